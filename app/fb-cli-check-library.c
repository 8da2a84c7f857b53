/* Each file is checked in a process of its own, so that a crash or a hang can be reported. */
#include "app/fb-cli.h"
#include "engine/checks/fb-checks.h"
#include "engine/libraries/fb-libraries.h"
#include "engine/sdk/fb-instrument-entry.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define PATIENCE_S 60

/* Shared with that process. */
typedef struct
{
  char task[512];
  gboolean is_over, has_passed;
} Progress;

static void
begin (Progress *progress, const char *subject, const char *task)
{
  (void) fflush (stdout);
  g_snprintf (progress->task, sizeof progress->task, "%s: %s", subject, task);
  alarm (PATIENCE_S);
}

static gboolean
check_algorithm (const FbAlgorithm *algorithm, Progress *progress)
{
  gboolean has_passed = TRUE;

  for (const FbCheck *check = fb_checks; check->name != NULL; check++)
    {
      g_autoptr (GError) error = NULL;

      begin (progress, algorithm->name, check->name);
      if (check->run (algorithm, "", &error))
        g_print ("ok      %s\n", progress->task);
      else
        g_printerr ("FAILED  %s: %s\n", progress->task, error->message);
      has_passed &= error == NULL;
    }
  return has_passed;
}

/* The loader has already checked the instruments. */
static gboolean
load_and_check (const char *path, const char *shown, Progress *progress)
{
  g_autoptr (GError) error = NULL;
  const FbLibrary *library;
  gboolean has_passed = TRUE;

  begin (progress, shown, "load");
  if ((library = fb_libraries_load_file (path, &error)) == NULL)
    {
      g_printerr ("FAILED  %s: %s\n", progress->task, error->message);
      return FALSE;
    }
  g_print ("ok      %s\n", progress->task);
  for (const FbInstrumentEntry *const *entry = library->entry->instruments; entry != NULL && *entry != NULL;
       entry++)
    g_print ("ok      %s: instrument\n", (*entry)->name);
  for (guint i = 0; i < library->algorithms->len; i++)
    has_passed &= check_algorithm (library->algorithms->pdata[i], progress);
  return has_passed;
}

static void
report_death (const Progress *progress, int status)
{
  g_autofree char *cause = NULL;

  if (WIFSIGNALED (status) && WTERMSIG (status) == SIGPIPE) /* nobody reads the results any more */
    return;
  if (!WIFSIGNALED (status))
    cause = g_strdup (_ ("It ended the program."));
  else if (WTERMSIG (status) == SIGALRM)
    cause = g_strdup_printf (_ ("It did not return within %d s."), PATIENCE_S);
  else
    cause = g_strdup_printf (_ ("It crashed: %s."), g_strsignal (WTERMSIG (status)));
  g_printerr ("FAILED  %s: %s\n", progress->task, cause);
}

static gboolean
check_file (const char *path)
{
  g_autofree char *shown = g_filename_display_name (path);
  Progress *progress =
      mmap (NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autoptr (FbCrashNote) old_note = fb_crash_note_read (whole);
  gboolean has_passed;
  int status = 0;
  pid_t child;

  (void) fflush (stdout);
  if (progress == MAP_FAILED || (child = fork ()) < 0)
    {
      g_printerr ("FAILED  %s: %s\n", shown, g_strerror (errno));
      return FALSE;
    }
  if (child == 0)
    {
      progress->has_passed = load_and_check (path, shown, progress);
      progress->is_over = TRUE;
      (void) fflush (stdout);
      _exit (0);
    }

  while (waitpid (child, &status, 0) < 0 && errno == EINTR)
    ;
  if (!progress->is_over)
    report_death (progress, status);

  /* The next start should not take a failed check for a crash of Flyball. */
  if (!progress->is_over && old_note == NULL)
    fb_crash_note_clear (whole);
  has_passed = progress->has_passed;
  munmap (progress, sizeof *progress);
  return has_passed;
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static gboolean
check_path (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *shown = g_filename_display_name (path);
  gboolean has_passed = TRUE;

  if (folder == NULL)
    return check_file (path);
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    if (*name != '.' && g_str_has_suffix (name, ".so"))
      g_ptr_array_add (files, g_build_filename (path, name, NULL));
  g_ptr_array_sort (files, compare_paths);
  if (files->len == 0)
    g_printerr (_ ("%s has no file that ends in .so. Build the library, and name its build folder.\n"),
                shown);
  for (guint i = 0; i < files->len; i++)
    has_passed &= check_file (files->pdata[i]);
  return has_passed && files->len > 0;
}

int
fb_cli_check_library (GStrv *arguments)
{
  g_auto (GStrv) paths = NULL;
  const GOptionEntry entries[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, N_ ("FILE|FOLDER…") },
    { NULL },
  };
  const char *summary =
      _ ("Loads each library, and checks that its algorithms are documented, finite and\n"
         "deterministic, and keep all their state in the snapshot. Failures go to standard error.");
  g_autoptr (GError) error = NULL;
  gboolean has_passed = TRUE;

  if (!fb_cli_parse (arguments, summary, entries, &error))
    return fb_cli_wrong_call (error->message);
  if (paths == NULL)
    return fb_cli_wrong_call (_ ("Name a library’s file, or its build folder."));
  for (char **path = paths; *path != NULL; path++)
    has_passed &= check_path (*path);
  return has_passed ? 0 : FB_EXIT_REFUSED;
}
