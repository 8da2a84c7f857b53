/* What must hold after any edits. Run with `-m thorough` for a hundred times the seeds. */
#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-print.h"
#include "engine/store/fb-store.h"
#include "tests/engine/fb-random-edit.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

#define N_SEEDS 12
#define N_EDITS 250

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

  g_ptr_array_add (history, fb_print_items (model));
  if (seed % 2 == 0)
    {
      g_assert_true (execute (engine, FB_NESTED_MODEL));
      g_ptr_array_add (history, fb_print_items (model));
    }
  if (seed % 3 == 0)
    {
      g_assert_true (execute (engine, FB_PIPED_MODEL));
      g_ptr_array_add (history, fb_print_items (model));
    }
  for (int i = 0; i < N_EDITS; i++)
    {
      g_autofree char *edit = fb_random_edit (rand, model);
      gboolean is_taken = execute (engine, edit);
      g_autofree char *text = fb_print_items (model);
      const char *last = g_ptr_array_index (history, history->len - 1);

      fb_assert_model (replica, is_taken ? text : last);
      fb_assert_model (model, is_taken ? text : last);
      if (!g_str_equal (text, last))
        g_ptr_array_add (history, g_steal_pointer (&text));
      g_assert_true (execute (engine, "advance 120ms"));
    }
  g_assert_cmpuint (history->len, >, N_EDITS / 10);

  for (guint i = history->len - 1; i-- > 0;)
    {
      g_assert_true (execute (engine, "undo\nadvance 70ms"));
      fb_assert_model (model, g_ptr_array_index (history, i));
    }
  g_assert_false (execute (engine, "undo"));
  for (guint i = 1; i < history->len; i++)
    {
      g_assert_true (execute (engine, "redo\nadvance 70ms"));
      fb_assert_model (model, g_ptr_array_index (history, i));
      fb_assert_model (replica, g_ptr_array_index (history, i));
    }
}

static void
edit_at_random (FbRig *rig, guint seed, int n_edits)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  if (seed % 2 == 0)
    fb_rig_do (rig, FB_NESTED_MODEL);
  if (seed % 3 == 0)
    fb_rig_do (rig, FB_PIPED_MODEL);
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
  g_autoptr (GError) error = NULL;

  fb_engine_open (fb_rig_get_engine (rig), path, &error);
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
  model = fb_print_items (fb_rig_get_model (rig));
  record = fb_record_all (fb_rig_get_model (rig));
  first = record_a_while (rig, record);

  fb_rig_free (rig);
  rig = fb_rig_new ("");
  open_project (rig, path);
  fb_assert_model (fb_rig_get_model (rig), model);
  second = record_a_while (rig, record);
  g_assert_cmpstr (first, ==, second);

  fb_rig_free (rig);
  rig = fb_rig_new (model);
  fb_assert_model (fb_rig_get_model (rig), model);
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
