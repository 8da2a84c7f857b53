/* Opens copies of the files that each release left here, and compares them with what their scripts make
 * today. With --make FOLDER, it makes those files. */
#include "engine/commands/fb-print.h"
#include "engine/libraries/fb-libraries.h"
#include "engine/session/fb-ask-lesson.h"
#include "engine/store/fb-users.h"
#include "tests/engine/fb-scratch.h"
#include "tests/history/fb-past-rig.h"

#define USER "maker"

/* Arithmetic may come to differ in the last bits. */
#define TOLERANCE 1e-9

static void
run_script (FbRig *rig, const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  fb_rig_do (rig, "%s", text);
}

static void
load_library (const char *path)
{
  g_autoptr (GError) error = NULL;

  fb_libraries_load_file (path, &error);
  g_assert_no_error (error);
}

static FbRig *
open_project (const char *path)
{
  g_autoptr (FbUser) user = fb_user_new (USER, FB_ENGINEER, NULL);
  g_autoptr (GError) error = NULL;
  FbRig *rig = fb_rig_new ("");

  fb_engine_serve (fb_rig_get_engine (rig), user, FB_SEEN_ALL);
  fb_engine_open (fb_rig_get_engine (rig), path, &error);
  g_assert_no_error (error);
  fb_engine_keep_history (fb_rig_get_engine (rig), path, FB_HISTORY_LIMITS);
  return rig;
}

static void
make_project (const char *folder, const char *path)
{
  g_autoptr (FbUser) user = fb_user_new ("Trainee", FB_OPERATOR, NULL);
  g_autoptr (FbRig) rig = fb_rig_new ("");
  g_autoptr (FbUsers) users = NULL;

  run_script (rig, folder, "plant.fbs");
  g_assert_true (fb_engine_save_copy (fb_rig_get_engine (rig), path, NULL));
  users = fb_users_open (path, NULL);
  g_free (fb_users_add (users, user, NULL));
  fb_rig_free (rig);
  rig = open_project (path);
  run_script (rig, folder, "run.fbs");
  g_assert_true (fb_engine_checkpoint (fb_rig_get_engine (rig), NULL));
}

static void
make_release (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "plant.flyball", NULL);
  g_autofree char *library = g_build_filename (folder, "library.so", NULL);
  g_autoptr (FbRig) rig = fb_rig_new ("");
  gboolean has_kind[FB_N_ITEM_KINDS] = { FALSE };

  load_library (library);
  run_script (rig, folder, "plant.fbs");
  for (const FbItem *item = NULL; (item = fb_model_next (fb_rig_get_model (rig), item));)
    has_kind[item->kind] = TRUE;
  for (int kind = 0; kind < FB_N_ITEM_KINDS; kind++)
    if (!has_kind[kind])
      g_error ("plant.fbs has no %s", fb_item_kind_name (kind));
  make_project (folder, path);
}

/* ---- Comparing ---- */

static const char *
copy_to_scratch (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autoptr (GBytes) bytes = fb_scratch_read (path);

  g_assert_true (g_file_set_contents (fb_scratch_path (name), g_bytes_get_data (bytes, NULL),
                                      (gssize) g_bytes_get_size (bytes), NULL));
  return fb_scratch_path (name);
}

static gboolean
is_signal (const FbItem *item)
{
  return item->kind == FB_ITEM_VARIABLE && item->scope != FB_SCOPE_MEMBER && item->variable.type != FB_FLUID;
}

/* All that is not the state of the plant. */
static char *
describe (FbRig *rig, const char *path)
{
  FbEngine *engine = fb_rig_get_engine (rig);
  g_autofree char *model = fb_print_model (fb_rig_get_model (rig));
  g_autoptr (GPtrArray) events = fb_engine_find_events (engine, NULL, FB_SESSION_EVENTS, NULL);
  g_autoptr (GVariant) results = fb_engine_ask (engine, FB_ASK_RESULTS, NULL, NULL);
  g_autoptr (FbUsers) users = fb_users_open (path, NULL);
  g_autoptr (GPtrArray) listed = fb_users_list (users, NULL);
  GString *text = g_string_new (model);

  for (guint i = 0; i < fb_engine_get_snapshots (engine)->len; i++)
    {
      const FbSnapshot *snapshot = g_ptr_array_index (fb_engine_get_snapshots (engine), i);

      g_string_append_printf (text, "snapshot %s %s %u\n", snapshot->name, snapshot->desc, snapshot->branch);
    }

  /* Their wording may change. */
  for (guint i = 0; i < events->len; i++)
    {
      const FbEvent *event = g_ptr_array_index (events, i);

      g_string_append_printf (text, "event %d %d %s\n", event->kind, (int) event->time_us, event->user);
    }
  for (gsize i = 0; i < g_variant_n_children (results); i++)
    {
      g_autoptr (GVariant) boxed = g_variant_get_child_value (results, i);
      g_autoptr (GVariant) result = g_variant_get_variant (boxed);
      FbScore *score = fb_score_from_variant (result);

      g_string_append_printf (text, "result %s %g %s\n", score->trainee, score->percent, score->note);
      fb_score_free (score);
    }
  for (guint i = 0; i < listed->len; i++)
    g_string_append_printf (text, "user %s\n", ((const FbUser *) g_ptr_array_index (listed, i))->name);
  return g_string_free (text, FALSE);
}

static void
compare_pasts (FbRig *old, FbRig *today, const char *tag, guint branch)
{
  FbPastQuery query = { FB_PAST_SAMPLES, 0, G_MAXINT64, .branch = branch };
  g_autoptr (FbPast) found = fb_past_rig_read (old, tag, query),
                     expected = fb_past_rig_read (today, tag, query);

  g_assert_cmpuint (found->traces->samples->len, ==, expected->traces->samples->len);
  g_assert_true (!g_str_equal (tag, "TOTAL") || found->traces->samples->len > 50);
  for (guint i = 0; i < found->traces->samples->len; i++)
    {
      const FbSample *a = &g_array_index (found->traces->samples, FbSample, i);
      const FbSample *b = &g_array_index (expected->traces->samples, FbSample, i);

      g_assert_cmpint (a->time_us, ==, b->time_us);
      g_assert_cmpint (a->reading.quality, ==, b->reading.quality);
      g_assert_cmpfloat_with_epsilon (a->reading.value, b->reading.value, TOLERANCE);
    }
}

static void
compare_after (FbRig *old, FbRig *today, const char *commands)
{
  gint64 time_us;

  fb_rig_do (old, "%s", commands);
  fb_rig_do (today, "%s", commands);
  time_us = fb_engine_get_status (fb_rig_get_engine (old)).time_us;
  g_assert_cmpint (time_us, ==, fb_engine_get_status (fb_rig_get_engine (today)).time_us);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (old, "TOTAL"), 2 * ((double) time_us / 1e6 - 0.1), TOLERANCE);
  for (const FbItem *item = NULL; (item = fb_model_next (fb_rig_get_model (today), item));)
    if (is_signal (item))
      g_assert_cmpfloat_with_epsilon (fb_rig_get (old, item->name), fb_rig_get (today, item->name),
                                      TOLERANCE);
}

static void
check_release (const char *folder)
{
  const char *path = copy_to_scratch (folder, "plant.flyball"), *fresh = fb_scratch_path ("today.flyball");
  g_autoptr (FbRig) old = NULL, today = NULL;
  g_autofree char *found = NULL, *expected = NULL;
  guint n_branches;

  copy_to_scratch (folder, "plant.flyball-history");
  load_library (copy_to_scratch (folder, "library.so"));
  old = open_project (path);
  make_project (folder, fresh);
  today = open_project (fresh);

  found = describe (old, path);
  expected = describe (today, fresh);
  g_assert_cmpstr (found, ==, expected);
  g_assert_nonnull (strstr (found, "\nresult Trainee "));

  n_branches = fb_engine_get_journal (fb_rig_get_engine (old))->branches->len;
  g_assert_cmpuint (n_branches, >=, 3);
  for (guint branch = 1; branch <= n_branches; branch++)
    for (const FbItem *item = NULL; (item = fb_model_next (fb_rig_get_model (today), item));)
      if (is_signal (item))
        compare_pasts (old, today, item->name, branch);

  compare_after (old, today, "advance 3s");
  compare_after (old, today, "seek 6s branch=1\nadvance 1s");
  compare_after (old, today, "restore Warm\nadvance 2s");
  g_assert_cmpuint (fb_rig_get_faults (old)->len, ==, fb_rig_get_faults (today)->len);
}

/* A library cannot be unloaded, so each release has a process of its own. */
static void
test_release (gconstpointer folder)
{
#ifdef __x86_64__
  if (g_test_subprocess ())
    {
      check_release (folder);
      return;
    }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();
#else
  (void) check_release;
  g_test_skip ("the library is for x86-64");
#endif
}

int
main (int argc, char **argv)
{
  g_autofree char *top = NULL;
  g_autoptr (GDir) releases = NULL;

  if (argc == 3 && g_str_equal (argv[1], "--make"))
    {
      make_release (argv[2]);
      return 0;
    }
  g_test_init (&argc, &argv, NULL);
  top = g_test_build_filename (G_TEST_DIST, "tests", "released", NULL);
  releases = g_dir_open (top, 0, NULL);
  for (const char *name; (name = g_dir_read_name (releases));)
    if (g_ascii_isdigit (*name))
      {
        g_autofree char *test = g_strconcat ("/released/", name, NULL);

        g_test_add_data_func_full (test, g_build_filename (top, name, NULL), test_release, g_free);
      }
  return g_test_run ();
}
