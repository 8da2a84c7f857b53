/* Sheets, subsystems, the listed order and the clipboard. */
#include "engine/commands/fb-clip.h"
#include "engine/model/fb-tree.h"
#include "engine/runtime/fb-order.h"
#include "tests/engine/fb-rig.h"

#define PLANT                                                                                                \
  "var FLOW value=2 sheet=Pumps pos=0,0\nvar SPARE sheet=Pumps\n"                                            \
  "module A Integrator in=FLOW sheet=Pumps\nmodule B Integrator in=FLOW system=Air sheet=Pumps\n"            \
  "module C Integrator in=FLOW\nsheet Pumps sheet=Feed\nsheet Feed system=Water\n"

static const FbItem *
find (FbRig *rig, const char *name)
{
  return fb_model_find (fb_rig_get_model (rig), name);
}

static void
test_subsystem_of_a_sheet (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT "advance 1100ms\ndisable system=water\nadvance 1s");

  g_assert_cmpstr (fb_model_get_system (fb_rig_get_model (rig), find (rig, "A")), ==, "Water");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "A.out"), 2, 1e-12);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "B.out"), 4, 1e-12);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "C.out"), 4, 1e-12);

  fb_rig_free (rig);
  rig = fb_rig_new (PLANT "disable system=Water");
  g_assert_true (find (rig, "A")->module.disabled);
}

static void
test_deleting_a_sheet (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT "advance 1s\ndelete Feed");

  g_assert_null (find (rig, "Pumps"));
  g_assert_null (find (rig, "A"));
  g_assert_null (find (rig, "SPARE"));
  g_assert_cmpuint (find (rig, "FLOW")->parent, ==, 0);
  fb_rig_do (rig, "undo");
  g_assert_cmpuint (find (rig, "FLOW")->parent, ==, find (rig, "Pumps")->id);
  g_assert_cmpuint (find (rig, "Pumps")->parent, ==, find (rig, "Feed")->id);

  fb_rig_assert_refused (rig, "edit Feed sheet=Pumps", "inside itself");
  fb_rig_assert_refused (rig, "edit A sheet=Pump", "Pumps");
  fb_rig_assert_refused (rig, "edit A sheet=B", "no sheet");
}

/* A module that runs before its source sees the value of the frame before. */
static void
test_reordering (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("option order=listed\nvar U flags=operator\nmodule B Gain in=A.out\n"
                                      "module A Gain in=U\nwrite U 1\nadvance 100ms");
  g_autofree FbTurn *turns = NULL;

  g_assert_cmpfloat (fb_rig_get (rig, "B.out"), ==, 0);
  fb_rig_do (rig, "reorder A before=B\nmodule C Gain in=B.out\nwrite U 2\nadvance 100ms");
  g_assert_cmpfloat (fb_rig_get (rig, "C.out"), ==, 2);
  fb_rig_do (rig, "group I Both A B\nwrite U 3\nadvance 100ms");
  g_assert_cmpfloat (fb_rig_get (rig, "C.out"), ==, 3);
  fb_rig_do (rig, "reorder Both/A after=Both/B\nwrite U 4\nadvance 100ms");
  g_assert_cmpfloat (fb_rig_get (rig, "C.out"), ==, 3);

  turns = fb_order_number_modules (fb_rig_get_model (rig));
  g_assert_cmpuint (turns[find (rig, "I")->id].number, ==, 1);
  g_assert_cmpuint (turns[find (rig, "I/A")->id].number, ==, 2);
  g_assert_cmpuint (turns[find (rig, "C")->id].number, ==, 3);
  fb_rig_assert_refused (rig, "reorder C before=Both/A", "different lists");
}

static void
paste (FbRig *rig, const char *clip, const FbPasting *pasting)
{
  g_auto (GStrv) names = NULL;
  g_autofree char *edit = fb_clip_paste (fb_rig_get_model (rig), clip, pasting, &names, NULL);

  fb_rig_do (rig, "%sadvance 100ms", edit);
}

static void
test_paste_with_replace (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "sheet S\nvar PUMP-A-SPEED value=3 unit=rpm flags=operator pos=0,0\nvar K value=2\n"
      "module PUMP-A Gain in=PUMP-A-SPEED k=K out=PUMP-A-FLOW desc=\"Drive of PUMP-A\" pos=100,0\n"
      "var PUMP-B-FLOW\nmodule TOTAL Sum in1=PUMP-A-FLOW in2=PUMP-B-FLOW");
  g_autofree char *clip = fb_clip_copy (fb_rig_get_model (rig), &find (rig, "PUMP-A")->id, 1);

  paste (rig, clip, &(FbPasting){ find (rig, "S")->id, 0, 0, "pump-a", "PUMP-B" });
  g_assert_cmpuint (find (rig, "PUMP-B")->parent, ==, find (rig, "S")->id);
  g_assert_cmpstr (find (rig, "PUMP-B-SPEED")->variable.unit, ==, "rpm");
  g_assert_null (find (rig, "K2"));
  fb_rig_do (rig, "write PUMP-B-SPEED 10\nadvance 100ms");
  g_assert_cmpfloat (fb_rig_get (rig, "TOTAL.out"), ==, 26);

  /* Cut and pasted, it writes its tag again. */
  fb_rig_do (rig, "delete PUMP-A\nwrite PUMP-A-SPEED 1");
  paste (rig, clip, &(FbPasting){ 0 });
  g_assert_cmpfloat (fb_rig_get (rig, "TOTAL.out"), ==, 22);

  g_assert_cmpstr (find (rig, "PUMP-B")->desc, ==, "Drive of PUMP-B");

  fb_rig_do (rig, "composite Skid\nmodule I Skid");
  paste (rig, clip, &(FbPasting){ find (rig, "Skid")->id });
  g_assert_cmpfloat (fb_rig_get (rig, "I/PUMP-A-FLOW"), ==, 6);
}

static void
test_cut_keeps_outgoing_wires (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("sheet S\nmodule A Gain in=1\nmodule B Gain in=A.out k=2");
  g_autofree char *clip = fb_clip_copy (fb_rig_get_model (rig), &find (rig, "A")->id, 1);

  paste (rig, clip, &(FbPasting){ 0 });
  fb_rig_do (rig, "set A2.in 7\nstep");
  g_assert_cmpfloat (fb_rig_get (rig, "B.out"), ==, 2);

  fb_rig_do (rig, "delete A");
  paste (rig, clip, &(FbPasting){ find (rig, "S")->id });
  fb_rig_do (rig, "set A.in 5\nstep");
  g_assert_cmpfloat (fb_rig_get (rig, "B.out"), ==, 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sheets/subsystem-of-a-sheet", test_subsystem_of_a_sheet);
  g_test_add_func ("/sheets/deleting-a-sheet", test_deleting_a_sheet);
  g_test_add_func ("/sheets/reordering", test_reordering);
  g_test_add_func ("/sheets/paste-with-replace", test_paste_with_replace);
  g_test_add_func ("/sheets/cut-keeps-outgoing-wires", test_cut_keeps_outgoing_wires);
  return g_test_run ();
}
