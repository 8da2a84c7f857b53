#include "tests/libraries/fb-shelf.h"

#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <sys/resource.h>

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *walk)
{
  return g_remove (path);
}

static void
set_folder (const char *variable, const char *root, const char *name)
{
  g_autofree char *path = g_build_filename (root, name, NULL);

  g_assert_cmpint (g_mkdir (path, 0700), ==, 0);
  g_setenv (variable, path, TRUE);
}

static void
run_case (gconstpointer data)
{
  g_autofree char *root = NULL;

  if (g_test_subprocess ())
    {
      setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
      (*(const GTestFunc *) data) ();
      return;
    }
  root = g_dir_make_tmp ("flyball-test-XXXXXX", NULL);
  set_folder (FB_LIBRARY_PATH, root, "shelf");
  set_folder ("XDG_DATA_HOME", root, "data");
  set_folder ("XDG_STATE_HOME", root, "state");
  set_folder ("XDG_CACHE_HOME", root, "cache");
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_assert_cmpint (nftw (root, remove_entry, 8, FTW_DEPTH | FTW_PHYS), ==, 0);
  g_test_trap_assert_passed ();
}

void
fb_shelf_add_case (const char *path, GTestFunc func)
{
  static GTestFunc funcs[32];
  static guint n_funcs;

  g_assert_cmpuint (n_funcs, <, G_N_ELEMENTS (funcs));
  funcs[n_funcs] = func;
  g_test_add_data_func (path, &funcs[n_funcs++], run_case);
}

const char *
fb_shelf_path (const char *name)
{
  char *path = g_build_filename (g_getenv (FB_LIBRARY_PATH), name, NULL);

  g_test_queue_free (path);
  return path;
}

GBytes *
fb_shelf_read_build (const char *build)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *path = g_strdup_printf ("%s/%s.so", folder, build);

  return fb_scratch_read (path);
}

void
fb_shelf_write (const char *path, GBytes *bytes)
{
  static time_t n_writes;
  int fd = open (path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  gsize size = g_bytes_get_size (bytes);

  g_assert_cmpint (fd, >=, 0);
  g_assert_cmpint (write (fd, g_bytes_get_data (bytes, NULL), size), ==, size);
  close (fd);

  /* Two writes may fall in one tick of the file system's clock. */
  g_assert_cmpint (utimensat (AT_FDCWD, path, (struct timespec[]){ { 0, 0 }, { ++n_writes, 0 } }, 0), ==, 0);
}

void
fb_shelf_put (const char *build, const char *path)
{
  g_autoptr (GBytes) bytes = fb_shelf_read_build (build);

  fb_shelf_write (path, bytes);
}

void
fb_shelf_rebuild (const char *build)
{
  fb_shelf_put (build, fb_shelf_path ("sample.so"));
  fb_libraries_rescan ();
}

FbOutcome
fb_shelf_cli (const char *first, ...)
{
  g_autoptr (GPtrArray) words = g_ptr_array_new ();
  FbOutcome outcome;
  va_list arguments;
  int status;

  g_ptr_array_add (words, (gpointer) g_getenv ("FLYBALL_CLI"));
  va_start (arguments, first);
  for (const char *word = first; word != NULL; word = va_arg (arguments, const char *))
    g_ptr_array_add (words, (gpointer) word);
  va_end (arguments);
  g_ptr_array_add (words, NULL);
  g_assert_true (g_spawn_sync (NULL, (char **) words->pdata, NULL, G_SPAWN_DEFAULT, NULL, NULL, &outcome.out,
                               &outcome.err, &status, NULL));
  outcome.is_ok = g_spawn_check_wait_status (status, NULL);
  g_test_queue_free (outcome.out);
  g_test_queue_free (outcome.err);
  return outcome;
}

double
fb_shelf_step (FbSession *session, const char *tag)
{
  g_autofree char *text = g_strdup_printf ("record %s\nadvance 100ms", tag);
  g_autofree char *output = NULL;

  g_assert_true (fb_try_submit (session, text, FB_SUBMIT_NONE, &output, NULL));
  return g_ascii_strtod (strrchr (output, ',') + 1, NULL);
}

gboolean
fb_shelf_has_logged (FbSession *session, const char *words)
{
  const GPtrArray *events = fb_session_get_events (session);

  for (guint i = 0; i < events->len; i++)
    if (strstr (((const FbEvent *) events->pdata[i])->text, words) != NULL)
      return TRUE;
  return FALSE;
}
