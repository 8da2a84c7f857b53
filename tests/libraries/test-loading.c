/* Where libraries come from, what is refused, and crashes. */
#include "engine/algorithms/fb-registry.h"
#include "engine/commands/fb-apply-private.h"
#include "engine/libraries/fb-datasheet-text.h"
#include "engine/libraries/fb-descriptor.h"
#include "tests/libraries/fb-shelf.h"

#include <glib/gstdio.h>

static void
test_listed (void)
{
  FbOutcome list, help;

  fb_shelf_put ("one", fb_shelf_path ("sample.so"));
  list = fb_shelf_cli ("algorithms", NULL);
  help = fb_shelf_cli ("algorithms", "tally", NULL);
  g_assert_cmpstr (list.err, ==, "");
  ASSERT_HAS (list.out, "Adds up (Sample 1.0, by Test bench, from /");
  ASSERT_HAS (help.out, fb_shelf_path ("sample.so"));
  g_assert_true (fb_shelf_cli ("algorithms", "Named", NULL).is_ok);
  g_assert_null (strstr (fb_shelf_cli ("algorithms", "--manual", NULL).out, "Tally"));
  g_assert_false (fb_shelf_cli ("algorithms", "Tally", "--without-library=all", NULL).is_ok);
}

static void
test_folders (void)
{
  g_autofree char *own = g_build_filename (g_getenv ("XDG_DATA_HOME"), "flyball", "libraries", NULL);
  g_autofree char *path = g_build_filename (own, "sample.so", NULL);
  const char *script = fb_scratch_write ("plant.fbs", "module T Tally in=1\nrecord T.out\nadvance 300ms\n");
  g_autofree char *beside = g_path_get_dirname (script);

  /* Not from beside a project, even with an empty entry on the path. */
  fb_shelf_put ("one", fb_scratch_path ("sample.so"));
  g_assert_cmpint (g_chdir (beside), ==, 0);
  g_setenv (FB_LIBRARY_PATH, ":/nowhere:", TRUE);
  ASSERT_HAS (fb_shelf_cli ("run", script, NULL).err, "There is no algorithm “Tally”");

  /* Two slips that would else be silent. */
  g_setenv (FB_LIBRARY_PATH, fb_scratch_path ("sample.so"), TRUE);
  ASSERT_HAS (fb_shelf_cli ("run", script, NULL).err, "sample.so, which is a file");
  g_setenv (FB_LIBRARY_PATH, beside, TRUE);
  fb_scratch_write ("meson.build", "");
  ASSERT_HAS (fb_shelf_cli ("run", script, NULL).err, "Name its build folder");
  g_setenv (FB_LIBRARY_PATH, "", TRUE);

  g_mkdir_with_parents (own, 0700);
  fb_shelf_put ("ten", path);
  ASSERT_HAS (fb_shelf_cli ("run", script, NULL).out, "0.2,20\n");

  /* The path comes first. */
  g_setenv (FB_LIBRARY_PATH, beside, TRUE);
  ASSERT_HAS (fb_shelf_cli ("run", script, NULL).out, "0.2,2\n");
  ASSERT_HAS (fb_shelf_cli ("run", script, NULL).err, "Sample is already loaded");
}

static void
test_refused (void)
{
  static const struct
  {
    const char *build, *file, *words;
    FbLibraryState state;
  } cases[] = {
    { "abi", "a.so", "ABI 999", FB_LIBRARY_REFUSED },
    { "bad", "b.so", "Two ports are named “in”", FB_LIBRARY_REFUSED },
    { "foreign", "c.so", "not a Flyball library", FB_LIBRARY_FOREIGN }, /* opening it would crash */
    { "one", "d.so", "", FB_LIBRARY_LOADED },
    { "rival", "e.so", "Sample already has an algorithm “Tally”", FB_LIBRARY_REFUSED },
    { "standard", "f.so", "“lag” is a standard algorithm", FB_LIBRARY_REFUSED },
  };
  const FbLibrarySet *set;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    fb_shelf_put (cases[i].build, fb_shelf_path (cases[i].file));
  fb_shelf_put ("boom", fb_shelf_path ("other.so.1"));
  g_mkdir (fb_shelf_path ("folder.so"), 0700);
  fb_libraries_start (NULL);
  set = fb_libraries_get ();
  g_assert_cmpuint (set->libraries->len, ==, G_N_ELEMENTS (cases));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const FbLibrary *library = set->libraries->pdata[i];

      g_assert_cmpint (library->state, ==, cases[i].state);
      ASSERT_HAS (library->problem, cases[i].words);
    }
  g_assert_cmpint (set->algorithms->len, ==, fb_registry_count () + 2);
  g_assert_false (fb_libraries_rescan ());

  /* The rival gets its turn. */
  g_unlink (fb_shelf_path ("d.so"));
  g_assert_true (fb_libraries_rescan ());
  g_assert_cmpstr (fb_library_set_find_owner (fb_libraries_get (), "Tally")->name, ==, "Rival");
}

static void
test_crash_at_load (void)
{
  FbOutcome next;

  fb_shelf_put ("boom", fb_shelf_path ("libboom.so"));
  g_assert_false (fb_shelf_cli ("algorithms", NULL).is_ok);
  next = fb_shelf_cli ("algorithms", NULL);
  ASSERT_HAS (next.err,
              "crashed Flyball the last time. To go on without it, add: --without-library libboom.so");
  next = fb_shelf_cli ("--without-library", "boom", "algorithms", NULL);
  g_assert_true (next.is_ok);
  g_assert_cmpstr (next.err, ==, "");

  /* A new build gets a new chance. */
  fb_shelf_put ("one", fb_shelf_path ("libboom.so"));
  g_assert_cmpstr (fb_shelf_cli ("algorithms", "Tally", NULL).err, ==, "");
}

static void
test_crash_in_frame (void)
{
  const char *script = fb_scratch_write ("plant.fbs", "module N Named trip=1\nadvance 1s\n");
  g_autoptr (GPtrArray) notes = NULL;
  g_autoptr (GPtrArray) later = NULL;

  fb_shelf_put ("one", fb_shelf_path ("sample.so"));
  g_assert_false (fb_shelf_cli ("run", script, NULL).is_ok);

  /* As the window starts. */
  fb_libraries_start (NULL);
  notes = fb_crash_notes_list ();
  g_assert_cmpuint (notes->len, ==, 1);
  g_assert_cmpstr (((const FbCrashNote *) notes->pdata[0])->name, ==, "Sample");
  g_assert_null (fb_model_find_algorithm (NULL, "Tally"));
  fb_libraries_admit (((const FbCrashNote *) notes->pdata[0])->path);
  g_assert_nonnull (fb_model_find_algorithm (NULL, "Tally"));
  later = fb_crash_notes_list ();
  g_assert_cmpuint (later->len, ==, 0);
  g_assert_cmpstr (fb_shelf_cli ("algorithms", NULL).err, ==, "");
}

/* Whatever the standard library does, a user's may do, and its datasheet says it all again. */
static void
test_datasheets (void)
{
  FbOrigin origin = { "Standard", "", "", "0" };

  for (int i = 0; i < fb_registry_count (); i++)
    {
      const FbAlgorithm *algorithm = fb_registry_get (i);
      g_autofree char *text = fb_datasheet_print (algorithm, &origin, NULL, 0);
      g_autofree char *again = NULL;
      g_autoptr (GError) error = NULL;
      const FbDatasheet *sheet = fb_datasheet_read (algorithm->name, text, &error);

      g_assert_no_error (error);
      again = fb_datasheet_print (fb_datasheet_get_algorithm (sheet), &origin, NULL, 0);
      g_assert_cmpstr (again, ==, text);
      g_assert_cmpstr (fb_datasheet_get_algorithm (sheet)->help, ==, algorithm->help);
    }
  for (const char *const *key = fb_get_attribute_keys (FB_ITEM_MODULE); *key != NULL; key++)
    g_assert_false (fb_descriptor_check_port (fb_registry_get (0), &(FbPort){ FB_INPUT, *key }, NULL));
}

static void
test_left_out (void)
{
  static const FbPort ports[] = { { FB_INPUT, "from", NULL, FB_FLUID }, { FB_INPUT, "to", NULL, FB_FLUID } };
  static const FbAlgorithm *volatile copy; /* it is never freed */
  FbAlgorithm pipe = *fb_registry_find ("Pipe"), queue = *fb_registry_find ("Queue");
  g_autoptr (GError) error = NULL;

  pipe.name = "Öler";
  pipe.ports = ports;
  pipe.n_ports = G_N_ELEMENTS (ports);
  pipe.glyph = pipe.glyph_text = NULL;
  copy = fb_descriptor_complete (&pipe, "Mine");
  g_assert_cmpint (copy->ports[0].side, ==, FB_SIDE_USUAL);
  g_assert_cmpint (copy->ports[1].side, ==, FB_SIDE_RIGHT);
  g_assert_cmpstr (copy->glyph_text, ==, "Öl");

  queue.configure = NULL;
  g_assert_false (fb_descriptor_check (&queue, &error));
  ASSERT_HAS (error->message, "no .configure");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fb_shelf_add_case ("/loading/listed", test_listed);
  fb_shelf_add_case ("/loading/folders", test_folders);
  fb_shelf_add_case ("/loading/refused", test_refused);
  fb_shelf_add_case ("/loading/crash-at-load", test_crash_at_load);
  fb_shelf_add_case ("/loading/crash-in-frame", test_crash_in_frame);
  g_test_add_func ("/loading/datasheets", test_datasheets);
  g_test_add_func ("/loading/left-out", test_left_out);
  return g_test_run ();
}
