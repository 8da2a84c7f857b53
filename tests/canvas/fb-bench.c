#include "tests/canvas/fb-bench.h"

#include "engine/session/fb-local-session.h"

#include <glib/gstdio.h>
#include <time.h>

double
fb_bench_read_clock_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **) place = g_object_ref (result);
}

static void
wait_for (GAsyncResult **result)
{
  while (!*result)
    g_main_context_iteration (NULL, TRUE);
}

static void
remove_folder (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_remove (path);
    }
  g_rmdir (folder);
}

FbSession *
fb_bench_open (void)
{
  char *folder = g_dir_make_tmp ("flyball-bench-XXXXXX", NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, "bench.flyball", NULL);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  FbSession *session;

  fb_local_session_create (file, NULL, NULL, keep_result, &result);
  wait_for (&result);
  session = fb_local_session_open_finish (result, &error);
  g_assert_no_error (error);
  g_object_set_data_full (G_OBJECT (session), "folder", folder, g_free);
  return session;
}

void
fb_bench_close (FbSession *session)
{
  g_autoptr (GAsyncResult) result = NULL;

  fb_session_close (session, keep_result, &result);
  wait_for (&result);
  remove_folder (g_object_get_data (G_OBJECT (session), "folder"));
  g_object_unref (session);
}

void
fb_bench_submit (FbSession *session, const char *text)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  fb_session_submit (session, text, FB_SUBMIT_NONE, keep_result, &result);
  wait_for (&result);
  fb_session_submit_finish (session, result, NULL, &error);
  g_assert_no_error (error);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

double
fb_bench_get_percentile (GArray *times, guint percent)
{
  g_array_sort (times, compare_times);
  return g_array_index (times, double, MIN (times->len * percent / 100, times->len - 1));
}
