#include "tests/kernel/fb-puppet.h"

#include "engine/libraries/fb-libraries.h"

static FbProcessSpec cast;
static GString *trace;

void
fb_puppet_load (void)
{
  g_autoptr (GError) error = NULL;

  fb_libraries_load_file (FB_PUPPET_LIBRARY, &error);
  g_assert_no_error (error);
  trace = g_string_new (NULL);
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
