/* A library is blamed if its code is on the stack of the thread that crashes. That costs a frame nothing. */
#include "engine/libraries/fb-crash-note.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <link.h>
#include <signal.h>
#include <unistd.h>
#include <unwind.h>

#define SPARE_STACK_BYTES (128 << 10)
#define MAX_DEPTH 200
#define GROUP "Crash"

/* All that the handler needs, made beforehand. */
typedef struct Suspect
{
  const struct Suspect *next;
  uintptr_t start, end;
  char *file, *note, *message;
} Suspect;

static const int fatal_signals[] = { SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP };
static struct sigaction old_actions[G_N_ELEMENTS (fatal_signals)];
static const Suspect *suspects;
static _Thread_local Suspect *loading;

/* ---- Notes ---- */

static char *
dup_file (const char *path)
{
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, path, -1);

  return g_strdup_printf ("%s/flyball/crashes/%.16s", g_get_user_state_dir (), hash);
}

FbCrashNote *
fb_crash_note_read (const char *path)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *file = dup_file (path);
  g_autoptr (FbCrashNote) self = NULL;

  if (!g_key_file_load_from_file (keys, file, G_KEY_FILE_NONE, NULL))
    return NULL;
  self = g_new (FbCrashNote, 1);
  *self = (FbCrashNote){ g_strdup (path), g_key_file_get_string (keys, GROUP, "name", NULL),
                         g_key_file_get_string (keys, GROUP, "build", NULL) };
  return self->name != NULL && self->build != NULL ? g_steal_pointer (&self) : NULL;
}

void
fb_crash_note_free (FbCrashNote *self)
{
  g_free (self->path);
  g_free (self->name);
  g_free (self->build);
  g_free (self);
}

void
fb_crash_note_clear (const char *path)
{
  g_autofree char *file = dup_file (path);

  g_unlink (file);
}

/* ---- The handler, which makes only calls that are safe in one ---- */

typedef struct
{
  const Suspect *found;
  int depth;
} Search;

static _Unwind_Reason_Code
examine_call (struct _Unwind_Context *context, void *data)
{
  Search *search = data;
  uintptr_t address = _Unwind_GetIP (context);

  for (const Suspect *suspect = g_atomic_pointer_get (&suspects); suspect != NULL; suspect = suspect->next)
    if (address >= suspect->start && address < suspect->end)
      search->found = suspect;
  return search->found != NULL || ++search->depth > MAX_DEPTH ? _URC_END_OF_STACK : _URC_NO_REASON;
}

static gboolean
write_text (int fd, const char *text)
{
  return fd >= 0 && write (fd, text, strlen (text)) >= 0;
}

static void
on_fatal_signal (int number, siginfo_t *info, void *context)
{
  gboolean was_sent = info->si_code <= 0;
  Search search = { loading };

  if (search.found == NULL)
    _Unwind_Backtrace (examine_call, &search);
  if (search.found != NULL && !(was_sent && info->si_pid != getpid ()))
    {
      write_text (open (search.found->file, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600),
                  search.found->note);
      write_text (STDERR_FILENO, search.found->message);
    }

  /* A fault comes again when this returns, and then goes its usual way. */
  for (guint i = 0; i < G_N_ELEMENTS (fatal_signals); i++)
    sigaction (fatal_signals[i], &old_actions[i], NULL);
  if (was_sent || number == SIGTRAP)
    (void) raise (number);
}

static void
free_spare_stack (gpointer memory)
{
  sigaltstack (&(stack_t){ .ss_flags = SS_DISABLE }, NULL);
  g_free (memory);
}

void
fb_crash_note_guard_thread (void)
{
  static GPrivate spare = G_PRIVATE_INIT (free_spare_stack);
  stack_t stack;

  if (sigaltstack (NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE))
    return;
  stack = (stack_t){ .ss_sp = g_malloc (SPARE_STACK_BYTES), .ss_size = SPARE_STACK_BYTES };
  g_private_set (&spare, stack.ss_sp);
  sigaltstack (&stack, NULL);
}

/* ---- Suspects ---- */

static Suspect *
suspect_new (const FbCrashNote *note)
{
  Suspect *self = g_new0 (Suspect, 1);
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *shown = g_filename_display_name (note->path);

  g_key_file_set_string (keys, GROUP, "path", shown);
  g_key_file_set_string (keys, GROUP, "name", note->name);
  g_key_file_set_string (keys, GROUP, "build", note->build);
  self->file = dup_file (note->path);
  self->note = g_key_file_to_data (keys, NULL, NULL);
  self->message = g_strdup_printf (_ ("Flyball has crashed in the library %s (%s).\n"), note->name, shown);
  return self;
}

static void
suspect_free (Suspect *self)
{
  g_free (self->file);
  g_free (self->note);
  g_free (self->message);
  g_free (self);
}

void
fb_crash_note_begin_load (const FbCrashNote *note)
{
  static gboolean is_handling;
  struct sigaction action = { .sa_sigaction = on_fatal_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK };
  g_autofree char *folder = NULL;

  loading = suspect_new (note);
  folder = g_path_get_dirname (loading->file);
  g_mkdir_with_parents (folder, 0700);
  fb_crash_note_guard_thread ();
  for (guint i = 0; !is_handling && i < G_N_ELEMENTS (fatal_signals); i++)
    sigaction (fatal_signals[i], &action, &old_actions[i]);
  is_handling = TRUE;
}

/* Widens the suspect from one address to all of the object that has it. */
static int
find_extent (struct dl_phdr_info *info, size_t size, void *data)
{
  Suspect *suspect = data;
  uintptr_t start = UINTPTR_MAX, end = 0;

  for (int i = 0; i < info->dlpi_phnum; i++)
    if (info->dlpi_phdr[i].p_type == PT_LOAD)
      {
        start = MIN (start, info->dlpi_addr + info->dlpi_phdr[i].p_vaddr);
        end = MAX (end, info->dlpi_addr + info->dlpi_phdr[i].p_vaddr + info->dlpi_phdr[i].p_memsz);
      }
  if (suspect->start < start || suspect->start >= end)
    return 0;
  suspect->start = start;
  suspect->end = end;
  return 1;
}

void
fb_crash_note_end_load (const FbCrashNote *note, const void *address)
{
  Suspect *suspect;

  suspect_free (g_steal_pointer (&loading));
  if (address == NULL)
    return;
  suspect = suspect_new (note);
  suspect->start = (uintptr_t) address;
  dl_iterate_phdr (find_extent, suspect);
  suspect->next = suspects;
  g_atomic_pointer_set (&suspects, suspect);
}
