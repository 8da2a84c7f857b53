/* Long chains and large loops: their answers, and that their plans stay small. Then the short cuts that
 * large models need. */
#include "engine/model/fb-composite.h"
#include "engine/runtime/fb-order.h"
#include "tests/engine/fb-rig.h"
#include "tests/scale/fb-large.h"

#define N_LINKS 300
#define N_LARGE 20000

static guint
count_blocks (FbRig *rig)
{
  return fb_plan_get_state (fb_runtime_get_plan (fb_engine_get_runtime (fb_rig_get_engine (rig))))
      ->blocks->len;
}

static gboolean
is_in_strand (FbRig *rig, const char *name)
{
  g_autoptr (FbOrdering) ordering = fb_ordering_new (fb_rig_get_model (rig));

  return fb_ordering_get_strand (ordering, fb_model_find (fb_rig_get_model (rig), name)->id) != 0;
}

/* Two chains of mixed algorithms and steps, with wires forwards and back. */
static FbRig *
make_tangle (void)
{
  g_autoptr (GString) text = g_string_new ("module M0 Sine period=3\nmodule M1 Sine period=2\n");
  g_autoptr (GRand) random = g_rand_new_with_seed (11);

  for (int i = 2; i < N_LINKS; i++)
    {
      int last = i - 2, any = g_rand_int_range (random, 0, N_LINKS),
          earlier = g_rand_int_range (random, 0, i);

      g_string_append_printf (text, "module L%d Lag in=M%d.out initial=M%d.out tau=0.3\nmodule M%d ", i, any,
                              last, i);
      if (i % 5 == 0)
        g_string_append_printf (text, "Subtract a=M%d.out b=L%d.out", last, i);
      else if (i % 5 == 1)
        g_string_append_printf (text, "PID sp=M%d.out pv=L%d.out kp=0.9 ti=2 low=-9 high=9", last, i);
      else if (i % 5 == 2)
        g_string_append_printf (text, "Subtract a=M%d.out b=M%d.out", last, earlier);
      else if (i % 5 == 3)
        g_string_append_printf (text, "Limit in=M%d.out low=-9 high=9", last);
      else
        g_string_append_printf (text, "Gain in=M%d.out k=-0.9", last);
      g_string_append (text, i % 7 == 0 ? " step=300ms\n" : "\n");
    }
  return fb_rig_new (text->str);
}

/* Adds so many modules to each level that none is thin. */
static void
thicken (FbRig *rig)
{
  g_autoptr (GString) text = g_string_new ("module P0 Sine\n");

  for (int level = 1; level < N_LINKS; level++)
    {
      g_string_append_printf (text, "module P%d Gain in=P%d.out\n", level, level - 1);
      for (int i = 0; i < 16; i++)
        g_string_append_printf (text, "module P%d_%d Gain in=P%d.out\n", level, i, level - 1);
    }
  fb_rig_do (rig, "%s", text->str);
}

static void
assert_same (FbRig *a, FbRig *b)
{
  for (int i = 0; i < N_LINKS; i++)
    {
      g_autofree char *tag = g_strdup_printf ("M%d.out", i);

      g_assert_cmpfloat (fb_rig_get (a, tag), ==, fb_rig_get (b, tag));
      g_assert_cmpint (fb_rig_get_quality (a, tag), ==, fb_rig_get_quality (b, tag));
    }
}

static void
test_strand_is_as_levels (void)
{
  static const char *const deeds[] = {
    "advance 1s",
    "override M200.out 2\nfail M200.out bias value=1\nfail M140.out drift value=1\noverride M31.out -1",
    "module NEW Gain in=M48.out k=3\nconnect NEW.out M50.a",
    "replace M104 Lag tau=1",
    "release M200.out\ndisable M90",
    "module BAD Divide a=M98.out b=0\nconnect BAD.out M100.a",
    "undo\nundo\nundo",
    "snapshot S\nadvance 1s\nrestore S",
    "backtrack 1500ms",
  };
  g_autoptr (FbRig) thin = make_tangle ();
  g_autoptr (FbRig) thick = make_tangle ();

  thicken (thick);
  g_assert_true (is_in_strand (thin, "M200"));
  g_assert_false (is_in_strand (thick, "M200"));
  for (guint i = 0; i < G_N_ELEMENTS (deeds); i++)
    {
      fb_rig_do (thin, "%s\nadvance 700ms", deeds[i]);
      fb_rig_do (thick, "%s\nadvance 700ms", deeds[i]);
      assert_same (thin, thick);
      g_assert_cmpfloat (fb_rig_get (thin, "M298.out"), !=, 0);
      g_assert_cmpuint (fb_rig_get_faults (thin)->len, ==, fb_rig_get_faults (thick)->len);
    }
}

/* The blocks are cut elsewhere after the edits, which leave the same model. */
static void
test_edits_change_no_bit (void)
{
  g_autoptr (FbRig) quiet = make_tangle ();
  g_autoptr (FbRig) edited = make_tangle ();

  for (int i = 0; i < 10; i++)
    {
      fb_rig_do (edited, "module LOOP%d Subtract a=M%d.out b=LOOP%d.out\nadvance 100ms", i, 29 * i, i);
      fb_rig_do (edited, "delete LOOP%d\nadvance 100ms", i);
      fb_rig_do (quiet, "advance 200ms");
      assert_same (quiet, edited);
    }
}

/* N0 reads the last module of the list, and so sees what that showed a frame before. */
static void
test_long_list (void)
{
  g_autoptr (GString) text = g_string_new ("option order=listed\nmodule N0 Gain in=N200.out\n");
  g_autoptr (FbRig) rig = NULL;

  for (int i = 1; i <= 200; i++)
    g_string_append_printf (text, "module N%d Subtract a=N%d.out b=-1\n", i, i - 1);
  rig = fb_rig_new (text->str);
  g_assert_true (is_in_strand (rig, "N100"));
  fb_rig_do (rig, "advance 300ms");
  g_assert_cmpfloat (fb_rig_get (rig, "N200.out"), ==, 600);
  fb_rig_do (rig, "override N200.out 7\nadvance 300ms");
  g_assert_cmpfloat (fb_rig_get (rig, "N0.out"), ==, 7);
  g_assert_cmpfloat (fb_rig_get (rig, "N199.out"), ==, 206);
}

static void
test_large (gconstpointer data)
{
  FbLargeShape shape = GPOINTER_TO_UINT (data);
  g_autofree char *text = fb_large_print (shape, N_LARGE);
  g_autofree char *last = g_strdup_printf ("S%d.out", N_LARGE / 2 - 1);
  g_autoptr (FbRig) rig = fb_rig_new (text);

  fb_rig_do (rig, "advance 20ms\nmodule EXTRA Gain in=G0.out\nconnect EXTRA.out S1.b\nadvance 10ms");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, last), 1 - fb_rig_get (rig, "BACK.out"), 1e-11);
  g_assert_cmpfloat (fb_rig_get (rig, "BACK.out"), >, 0);
  if (shape == FB_LARGE_ALGEBRAIC)
    g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, last), 1 / 1.001, 1e-11);
  g_assert_cmpuint (count_blocks (rig), <, 2 * N_LARGE / FB_BLOCK_LANES + 10);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

/* The netlist has a quicker way through composites than the model's. */
static void
test_netlist_follows_as_the_model_does (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "composite IN\nvar IN/u port=input\nvar IN/k port=parameter value=2\nvar IN/y port=output\n"
      "var IN/idle port=output\nmodule IN/G Gain in=u k=k out=y\n"
      "composite OUT\nvar OUT/u port=input\nvar OUT/y port=output\nmodule OUT/A IN u=u\n"
      "module OUT/B IN u=A.y k=A.k y=y\n"
      "var FREE value=3\nvar TAG\nmodule FIRST OUT u=FREE y=TAG\nmodule SECOND OUT u=TAG\nmodule OFF OUT\n"
      "module THIRD IN u=SECOND.y k=OFF.y\nmodule END Subtract a=THIRD.y b=THIRD.idle\ndisable OFF");
  const FbModel *model = fb_rig_get_model (rig);
  g_autoptr (FbOrdering) ordering = fb_ordering_new (model);
  guint n_wires = 0;

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    for (guint i = 0; fb_item_computes (item) && i < fb_netlist_count_wires (ordering->netlist, item->id);
         i++)
      {
        const FbNetWire *wire = fb_netlist_get_wires (ordering->netlist, item->id) + i;
        FbRef end = fb_model_follow (model, item->bindings[wire->port].to);
        FbVariableInfo info;

        g_assert_true (fb_model_describe (model, end, &info));
        g_assert_cmpuint (wire->holder, ==, info.writer.id != 0 ? info.writer.id : end.id);
        g_assert_cmpuint (wire->writer, ==, fb_order_find_writer (model, item, wire->port));
        n_wires++;
      }
  g_assert_cmpuint (n_wires, ==, 16);
  fb_rig_do (rig, "step");
  g_assert_cmpfloat (fb_rig_get (rig, "SECOND.y"), ==, 48);
}

/* An undone or refused item leaves its kind behind in the index. */
static void
test_walk_of_a_kind (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var A\nmodule M Lag\nvar B id=200\nvar C");
  const FbModel *model = fb_rig_get_model (rig);
  g_autoptr (GString) names = g_string_new (NULL);

  fb_rig_do (rig, "delete A");
  fb_rig_assert_refused (rig, "var D\nvar E\nmodule F Nothing", "Nothing");
  fb_rig_do (rig, "module N Lag");
  for (const FbItem *item = NULL; (item = fb_model_next_of (model, FB_ITEM_VARIABLE, item));)
    g_string_append (names, item->name);
  g_assert_cmpstr (names->str, ==, "BC");
}

static void
test_snapshot_keeps_its_own_index (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module M Lag");
  FbRuntime *runtime = fb_engine_get_runtime (fb_rig_get_engine (rig));
  g_autoptr (FbState) first = fb_runtime_snapshot (runtime);
  g_autoptr (FbState) second = fb_runtime_snapshot (runtime);

  fb_state_forget (first, 1);
  g_assert_null (fb_state_find (first, 1).block);
  g_assert_true (fb_state_find (second, 1).block == second->blocks->pdata[0]);
  g_assert_nonnull (fb_state_find (fb_plan_get_state (fb_runtime_get_plan (runtime)), 1).block);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scale/a-strand-computes-as-its-levels-would", test_strand_is_as_levels);
  g_test_add_func ("/scale/edits-change-no-bit", test_edits_change_no_bit);
  g_test_add_func ("/scale/long-list", test_long_list);
  g_test_add_data_func ("/scale/chain", GUINT_TO_POINTER (FB_LARGE_CHAIN), test_large);
  g_test_add_data_func ("/scale/ring", GUINT_TO_POINTER (FB_LARGE_RING), test_large);
  g_test_add_data_func ("/scale/algebraic-ring", GUINT_TO_POINTER (FB_LARGE_ALGEBRAIC), test_large);
  g_test_add_func ("/scale/the-netlist-follows-as-the-model-does", test_netlist_follows_as_the_model_does);
  g_test_add_func ("/scale/walk-of-a-kind", test_walk_of_a_kind);
  g_test_add_func ("/scale/a-snapshot-keeps-its-own-index", test_snapshot_keeps_its_own_index);
  return g_test_run ();
}
