/* Each input in found/ once made its target fail. Some seeds are run too, so that no target decays. */
#include "tests/fuzz/fb-fuzz.h"

#define N_SEEDS 4

static void
run_bytes (const FbFuzzTarget *target, GBytes *input)
{
  fb_fuzz_run (target, g_bytes_get_data (input, NULL), g_bytes_get_size (input));
}

static void
test_target (gconstpointer data)
{
  const FbFuzzTarget *target = data;
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "tests/fuzz/found", target->name, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) seeds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  target->sow (seeds, lines);
  g_assert_cmpuint (seeds->len, >, 0);
  for (guint i = 0; i < seeds->len; i += 1 + seeds->len / N_SEEDS)
    run_bytes (target, seeds->pdata[i]);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir));)
    {
      g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);
      g_autoptr (GBytes) input = g_file_load_bytes (file, NULL, NULL, NULL);

      g_test_message ("%s", name);
      run_bytes (target, input);
    }
  fb_fuzz_remove_folder ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const FbFuzzTarget *const *target = fb_fuzz_targets; *target != NULL; target++)
    {
      g_autofree char *path = g_strconcat ("/found/", (*target)->name, NULL);

      g_test_add_data_func (path, *target, test_target);
    }
  return g_test_run ();
}
