/* What must hold after any edits. Run with `-m thorough` for a hundred times the seeds. */
#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-print.h"
#include "engine/store/fb-store.h"
#include "tests/engine/fb-random-edit.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

#define N_SEEDS 12
#define N_EDITS 250

/* Every other seed starts from this, so that most of its edits concern composites. */
#define NESTED                                                                                               \
  "module N1 Noise\nmodule N2 Lag in=N1.out out=N3\nmodule N4 Delay in=N3 time=0.3\ngroup N5 CN1 N2 N4 "     \
  "k=N2.k y=N4.out\n"                                                                                        \
  "module N6 CN1 in=N5.y\ngroup N7 CN2 N5 N6 z=N6.y\nmodule N8 CN2 in=N7.z\ntrend T N8/N5/N4.out N7/N6.y\n"

/* And every third from this, for pipes. */
#define PIPED                                                                                                \
  "module N21 Boundary p=0.2\nmodule N22 Pump from=N21\nmodule N23 CheckValve\nmodule N24 Valve\nmodule "    \
  "N25 Tank\n"                                                                                               \
  "module N26 Branch to=N21\npipe N22 N23\npipe N23 N24\npipe N24 N25\npipe N23 N26\ngroup N27 CN3 N22 "     \
  "N23\nmodule N28 CN3 from=N21\npipe N28 N24\n"

/* Without the last ID, which an undo does not give back. */
static char *
print_items (const FbModel *model)
{
  char *text = fb_print_model (model);
  char *last_id = strstr (text, "option last-id=");

  if (last_id != NULL)
    *last_id = '\0';
  return text;
}

static void
assert_model (const FbModel *model, const char *expected)
{
  g_autofree char *text = print_items (model);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_auto (GStrv) expected_lines = g_strsplit (expected, "\n", -1);

  for (int i = 0; i == 0 || lines[i - 1] != NULL; i++)
    g_assert_cmpstr (lines[i], ==, expected_lines[i]);
}

static gboolean
execute (FbEngine *engine, const char *text)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, NULL);

  if (g_test_verbose ())
    g_test_message ("%s", text);
  return script != NULL && fb_engine_execute (engine, script, FB_SUBMIT_NONE, &line, NULL);
}

static void
apply_to_replica (const FbEdit *done, gpointer replica)
{
  g_autofree char *resolved = fb_print_edit (done);
  g_autoptr (GError) error = NULL;
  g_autoptr (FbEdit) edit = fb_apply_text (replica, resolved, &error);

  g_assert_no_error (error);
  fb_edit_keep (edit);
}

static void
check_undo (guint seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (FbModel) replica = fb_model_new ();
  g_autoptr (FbEngine) engine =
      fb_engine_new (&(FbEngineHooks){ .edited = apply_to_replica, .user_data = replica });
  g_autoptr (GPtrArray) history = g_ptr_array_new_with_free_func (g_free);
  const FbModel *model = fb_engine_get_model (engine);

  g_ptr_array_add (history, print_items (model));
  if (seed % 2 == 0)
    {
      g_assert_true (execute (engine, NESTED));
      g_ptr_array_add (history, print_items (model));
    }
  if (seed % 3 == 0)
    {
      g_assert_true (execute (engine, PIPED));
      g_ptr_array_add (history, print_items (model));
    }
  for (int i = 0; i < N_EDITS; i++)
    {
      g_autofree char *edit = fb_random_edit (rand, model);
      gboolean is_taken = execute (engine, edit);
      g_autofree char *text = print_items (model);
      const char *last = g_ptr_array_index (history, history->len - 1);

      assert_model (replica, is_taken ? text : last);
      assert_model (model, is_taken ? text : last);
      if (!g_str_equal (text, last))
        g_ptr_array_add (history, g_steal_pointer (&text));
      g_assert_true (execute (engine, "advance 120ms"));
    }
  g_assert_cmpuint (history->len, >, N_EDITS / 10);

  for (guint i = history->len - 1; i-- > 0;)
    {
      g_assert_true (execute (engine, "undo\nadvance 70ms"));
      assert_model (model, g_ptr_array_index (history, i));
    }
  g_assert_false (execute (engine, "undo"));
  for (guint i = 1; i < history->len; i++)
    {
      g_assert_true (execute (engine, "redo\nadvance 70ms"));
      assert_model (model, g_ptr_array_index (history, i));
      assert_model (replica, g_ptr_array_index (history, i));
    }
}

static void
edit_at_random (FbRig *rig, guint seed, int n_edits)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  if (seed % 2 == 0)
    fb_rig_do (rig, NESTED);
  if (seed % 3 == 0)
    fb_rig_do (rig, PIPED);
  for (int i = 0; i < n_edits; i++)
    {
      g_autofree char *edit = fb_random_edit (rand, fb_rig_get_model (rig));

      if (fb_rig_try (rig, edit, NULL))
        fb_rig_do (rig, "advance 130ms");
    }
}

static char *
record_a_while (FbRig *rig, const char *record)
{
  fb_rig_do (rig, "%s\nadvance 4s", record);
  return fb_rig_take_output (rig);
}

/* Numbers are recorded exactly, so the same text means the same bits. */
static void
check_restore (guint seed)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var U flags=operator");
  g_autofree char *record = NULL;
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;

  edit_at_random (rig, seed, N_EDITS);
  record = fb_record_all (fb_rig_get_model (rig));
  fb_rig_do (rig, "snapshot S");
  first = record_a_while (rig, record);
  fb_rig_do (rig, "module LATER Noise\nadvance 1s\nundo\nrestore S");
  g_free (fb_rig_take_output (rig));
  second = record_a_while (rig, record);
  g_assert_cmpstr (first, ==, second);
}

static void
open_project (FbRig *rig, const char *path)
{
  g_autoptr (GPtrArray) events = NULL;
  g_autoptr (GError) error = NULL;

  fb_engine_open (fb_rig_get_engine (rig), path, &events, &error);
  g_assert_no_error (error);
}

static void
check_reopening (guint seed)
{
  const char *path = fb_scratch_path ("random.flyball");
  g_autoptr (FbModel) empty = fb_model_new ();
  g_autoptr (FbRig) rig = fb_rig_new ("");
  g_autofree char *model = NULL;
  g_autofree char *record = NULL;
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;

  g_assert_true (fb_store_create (path, empty, NULL, NULL));
  open_project (rig, path);
  edit_at_random (rig, seed, N_EDITS / 2);
  g_assert_true (fb_engine_checkpoint (fb_rig_get_engine (rig), NULL));
  model = print_items (fb_rig_get_model (rig));
  record = fb_record_all (fb_rig_get_model (rig));
  first = record_a_while (rig, record);

  fb_rig_free (rig);
  rig = fb_rig_new ("");
  open_project (rig, path);
  assert_model (fb_rig_get_model (rig), model);
  second = record_a_while (rig, record);
  g_assert_cmpstr (first, ==, second);

  fb_rig_free (rig);
  rig = fb_rig_new (model);
  assert_model (fb_rig_get_model (rig), model);
}

static void
for_each_seed (gconstpointer data)
{
  void (*const *check) (guint) = data;

  for (guint seed = 1; seed <= (g_test_thorough () ? 100 * N_SEEDS : N_SEEDS); seed++)
    {
      g_test_message ("seed %u", seed);
      (*check) (seed);
    }
}

int
main (int argc, char **argv)
{
  static void (*const checks[]) (guint) = { check_undo, check_restore, check_reopening };

  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/properties/undo-gives-the-same-model", &checks[0], for_each_seed);
  g_test_add_data_func ("/properties/restore-gives-the-same-bits", &checks[1], for_each_seed);
  g_test_add_data_func ("/properties/reopening-gives-both", &checks[2], for_each_seed);
  return g_test_run ();
}
