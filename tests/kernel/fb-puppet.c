#include "tests/kernel/fb-puppet.h"

#include "engine/libraries/fb-libraries.h"

#include <glib/gstdio.h>
#include <stdlib.h>

static FbProcessSpec cast;
static GString *trace;

static char *folder, *path;

static void
remove_copy (void)
{
  (void) g_remove (path);
  (void) g_rmdir (folder);
}

void
fb_puppet_load (void)
{
  static gsize n_loads;
  g_autoptr (GError) error = NULL;
  g_autofree char *image = NULL;
  gsize size;

  if (folder == NULL)
    {
      folder = g_dir_make_tmp ("flyball-puppet-XXXXXX", NULL);
      path = g_build_filename (folder, "libpuppet.so", NULL);
      trace = g_string_new (NULL);
      g_assert_cmpint (atexit (remove_copy), ==, 0);
    }

  /* Bytes at the end make it another build, and change nothing. */
  g_assert_true (g_file_get_contents (FB_PUPPET_LIBRARY, &image, &size, NULL));
  image = g_realloc (image, size + ++n_loads);
  memset (image + size, 0, n_loads);
  g_assert_true (g_file_set_contents (path, image, (gssize) (size + n_loads), NULL));
  fb_libraries_load_file (path, &error);
  g_assert_no_error (error);
}

void
fb_puppet_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, NULL);
  fb_puppet_load ();
}

bool
fb_puppet_configure (FbSetup *setup)
{
  FbProcessSpec spec = cast;

  spec.max_events = (int) fb_setup_constant (setup, FB_PUPPET_ROOM);
  fb_setup_reserve (setup, FB_PUPPET_WORDS);
  return fb_pro_module_declare (setup, &spec);
}

FbRig *
fb_puppet_rig_new (FbProcessSpec spec, const char *script)
{
  cast = spec;
  g_string_truncate (trace, 0);
  return fb_rig_new (script);
}

FbRig *
fb_puppet_rig_new_simple (void (*root) (FbProcessTurn *turn), const char *script)
{
  static FbProcessModel model = { "root" };

  model.run = root;
  return fb_puppet_rig_new ((FbProcessSpec){ &model, 1, .max_sets = 4, .wants_frames = true }, script);
}

void
fb_puppet_say (const char *format, ...)
{
  va_list arguments;

  if (trace->len > 0)
    g_string_append_c (trace, ' ');
  va_start (arguments, format);
  g_string_append_vprintf (trace, format, arguments);
  va_end (arguments);
}

void
fb_puppet_assert_said (const char *expected)
{
  g_assert_cmpstr (trace->str, ==, expected);
  g_string_truncate (trace, 0);
}

guint
fb_puppet_count_faults (FbRig *rig, const char *words)
{
  const GPtrArray *faults = fb_rig_get_faults (rig);
  guint n = 0;

  for (guint i = 0; i < faults->len; i++)
    n += strstr (g_ptr_array_index (faults, i), words) != NULL;
  return n;
}
