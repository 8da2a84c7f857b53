#include "tests/canvas/fb-bench.h"

#include <glib/gstdio.h>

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

  fb_local_session_create (file, NULL, NULL, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  session = fb_local_session_open_finish (result, &error);
  g_assert_no_error (error);
  g_object_set_data_full (G_OBJECT (session), "folder", folder, g_free);
  return session;
}

void
fb_bench_close (FbSession *session)
{
  fb_close (session);
  remove_folder (g_object_get_data (G_OBJECT (session), "folder"));
  g_object_unref (session);
}

double
fb_bench_get_percentile (GArray *times, guint percent)
{
  g_array_sort (times, fb_compare_doubles);
  return g_array_index (times, double, MIN (times->len * percent / 100, times->len - 1));
}
