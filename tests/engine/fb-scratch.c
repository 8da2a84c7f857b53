#include "tests/engine/fb-scratch.h"

#include <glib/gstdio.h>

/* G_TEST_OPTION_ISOLATE_DIRS would do this, but the leak checker reports what it allocates. */
static char *folder;

static void
remove_folder (gpointer unused)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_assert_cmpint (g_unlink (path), ==, 0);
    }
  g_assert_cmpint (g_rmdir (folder), ==, 0);
  g_clear_pointer (&folder, g_free);
}

const char *
fb_scratch_path (const char *name)
{
  char *path;

  if (folder == NULL)
    {
      folder = g_dir_make_tmp ("flyball-test-XXXXXX", NULL);
      g_assert_nonnull (folder);
      g_test_queue_destroy (remove_folder, NULL);
    }
  path = g_build_filename (folder, name, NULL);
  g_test_queue_free (path);
  return path;
}

const char *
fb_scratch_write (const char *name, const char *text)
{
  const char *path = fb_scratch_path (name);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

GBytes *
fb_scratch_read (const char *path)
{
  char *contents;
  gsize length;

  g_assert_true (g_file_get_contents (path, &contents, &length, NULL));
  return g_bytes_new_take (contents, length);
}

char *
fb_read_source (const char *path)
{
  g_autofree char *whole = g_test_build_filename (G_TEST_DIST, path, NULL);
  g_autoptr (GError) error = NULL;
  char *text = NULL;

  g_file_get_contents (whole, &text, NULL, &error);
  g_assert_no_error (error);
  return text;
}

char *
fb_read_example (const char *name)
{
  g_autofree char *path = g_build_filename ("data", "examples", name, NULL);

  return fb_read_source (path);
}
