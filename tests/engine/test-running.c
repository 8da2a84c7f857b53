/* Time, faults, and edits to a plant that has been running. */
#include "tests/engine/fb-rig.h"

#define assert_near(rig, tag, expected) g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, tag), expected, 1e-9)

static void
assert_output (FbRig *rig, const char *expected)
{
  g_autofree char *output = fb_rig_take_output (rig);

  g_assert_cmpstr (output, ==, expected);
}

static void
test_rows_between_frames (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module I Integrator in=1 step=1s\nrecord I.out every=750ms\n"
                                      "advance 1s\nsnapshot S\nadvance 1500ms\nrestore s\nadvance 501ms");

  assert_output (rig, "time,I.out\n0,0\n0.75,0\n1.5,1\n2.25,2\n1.5,1\n");
}

static void
test_long_recording (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module I Integrator in=1 step=1s\nrecord I.out every=1s\nadvance 20000");
  g_autoptr (GString) expected = g_string_new ("time,I.out\n");

  for (int i = 0; i < 20000; i++)
    g_string_append_printf (expected, "%d,%d\n", i, i);
  assert_output (rig, expected->str);
}

/* From 2 s to 3 s at t = 3: the old step runs at 4, and the new one from 6. */
static void
test_change_of_step (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module I Integrator in=1 step=2s\nadvance 3s\nedit I step=3s\n"
                  "record I.out every=1s\nadvance 2s\nsnapshot S\nvar UNRELATED\nadvance 5s");

  assert_output (rig, "time,I.out\n3,2\n4,4\n5,4\n6,6\n7,6\n8,6\n9,9\n");
  fb_rig_do (rig, "restore S\nadvance 5s");
  assert_output (rig, "5,4\n6,6\n7,6\n8,6\n9,9\n");
}

static void
test_single_step_and_reset (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var U value=1 flags=operator\nmodule I Integrator in=U initial=5 step=1s\n"
                  "step\nwrite U 2\nstep\nstep");

  assert_near (rig, "I.out", 8);
  g_assert_cmpint (fb_engine_get_status (fb_rig_get_engine (rig)).time_us, ==, 3000000);
  fb_rig_do (rig, "reset\nstep\nstep");
  assert_near (rig, "I.out", 6);
}

static void
test_wired_initial (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module L Lag initial=G.out\nmodule G Gain in=C.out k=2\n"
                                      "module C Constant value=3\n"
                                      "module M Integrator initial=H.out in=1\nmodule H Gain in=M.out\nstep");

  assert_near (rig, "L.out", 6);
  fb_rig_do (rig, "advance 1s");
  assert_near (rig, "H.out", 1);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_wired_coefficient (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module T Step time=1 before=1 after=2\nmodule L Lag in=1 tau=T.out\n"
                                      "advance 3100ms");

  assert_near (rig, "L.out", 1 - exp (-1 - 2.0 / 2));
  fb_rig_do (rig, "set T.after -1\nadvance 5s");
  assert_near (rig, "L.out", 1);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  g_assert_nonnull (strstr (g_ptr_array_index (fb_rig_get_faults (rig), 0), "L.tau"));
}

static void
test_fault_holds_one_module (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module A Divide a=1 b=2\nmodule B Divide a=3 b=4\nmodule C Divide a=5 b=5\n"
                  "step\nset B.b 0\nset A.a 4\nset C.a 10\nadvance 5s");
  g_autoptr (GArray) problems = fb_engine_list_problems (fb_rig_get_engine (rig));

  assert_near (rig, "A.out", 2);
  assert_near (rig, "B.out", 0.75);
  assert_near (rig, "C.out", 2);
  g_assert_cmpint (fb_rig_get_quality (rig, "A.out"), ==, FB_QUALITY_GOOD);
  g_assert_cmpint (fb_rig_get_quality (rig, "B.out"), ==, FB_QUALITY_BAD);
  g_assert_cmpuint (problems->len, ==, 1);
  g_assert_cmpuint (g_array_index (problems, FbProblem, 0).item, ==, 2);

  fb_rig_do (rig, "module D Divide b=1\nadvance 5s\nset B.b 1\nstep");
  g_assert_cmpint (fb_rig_get_quality (rig, "B.out"), ==, FB_QUALITY_GOOD);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
}

static void
test_overflowing_state (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module I Integrator in=1e308 step=1s\nadvance 10s");

  g_assert_cmpfloat (fb_rig_get (rig, "I.out"), ==, 1e308);
  g_assert_cmpint (fb_rig_get_quality (rig, "I.out"), ==, FB_QUALITY_BAD);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
}

static void
test_no_denormals (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module L Lag initial=1 tau=1\nadvance 720s");

  /* exp (-720) is 2e-313. The lag stops where its next change would be denormal. */
  g_assert_cmpint (fpclassify (fb_rig_get (rig, "L.out")), !=, FP_SUBNORMAL);
  g_assert_cmpfloat (fb_rig_get (rig, "L.out"), <, 1e-300);
}

static void
test_replace_is_bumpless (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module S Sine period=7\nmodule C Gain in=5 k=3 out=U\nadvance 1s\n"
                                      "replace C PID sp=2 pv=S.out kp=4 ff=1 ti=10");

  assert_near (rig, "U", 15);
  fb_rig_do (rig, "step");
  assert_near (rig, "U", 15);
  fb_rig_do (rig, "replace C Lag initial=2\nstep");
  assert_near (rig, "U", 2);
}

static void
test_tags_come_and_go (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module I Integrator in=1 step=1s\nmodule G Gain in=I.out k=2 step=1s\n"
                                      "trend T I.out G.out\nadvance 3s\nrename I.out LEVEL");

  assert_near (rig, "LEVEL", 2);
  fb_rig_do (rig, "rename LEVEL I.out\nstep\nedit I out=H\nstep");
  assert_near (rig, "G.out", 8);
  fb_rig_do (rig, "delete I\nadvance 5s");
  assert_near (rig, "H", 4);
  assert_near (rig, "G.out", 8);
  fb_rig_do (rig, "delete H G");
  g_assert_cmpint (fb_model_find (fb_rig_get_model (rig), "T")->n_bindings, ==, 0);
}

static void
test_station_values (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var SP value=1 flags=operator\nvar K value=1\nmodule G Gain in=SP k=K\n"
                  "write SP 5\nedit SP desc=moved\nvar OTHER\nsnapshot S\nundo");

  assert_near (rig, "SP", 5);
  fb_rig_do (rig, "set SP 1\nset K 2");
  assert_near (rig, "SP", 1);
  fb_rig_do (rig, "module NEW Integrator in=1 initial=7\nadvance 2s\nrestore S\nstep");
  assert_near (rig, "G.out", 10);
  assert_near (rig, "NEW.out", 7);
}

/* Enough modules for several blocks, some of which each edit leaves in place. */
static void
test_edits_in_a_large_plant (void)
{
  g_autoptr (GString) script = g_string_new ("option step=1s\n");
  g_autoptr (FbRig) rig = NULL;

  for (int i = 0; i < 1000; i++)
    g_string_append_printf (script, "module I%d Integrator in=%d\nmodule G%d Gain in=I%d.out k=2\n", i, i, i,
                            i);
  rig = fb_rig_new (script->str);
  fb_rig_do (rig, "advance 5s\ndelete I300 G700\nmodule X Integrator in=1\nset G999.k 3\nadvance 5s\n"
                  "connect I1.out G0.in\ndisable I512\nadvance 1s");
  for (int i = 1; i < 1000; i++)
    {
      g_autofree char *tag = g_strdup_printf ("G%d.out", i);

      if (i != 700)
        assert_near (rig, tag, (i == 999 ? 3.0 : 2.0) * i * (i == 300 ? 4 : i == 512 ? 9 : 10));
    }
  assert_near (rig, "G0.out", 20);
  assert_near (rig, "X.out", 5);
  g_assert_cmpint (fb_rig_get_quality (rig, "I512.out"), ==, FB_QUALITY_HELD);
}

static void
test_edit_shares_blocks (void)
{
  g_autoptr (GString) script = g_string_new (NULL);
  g_autoptr (FbRig) rig = NULL;
  FbRuntime *runtime;
  const double *before;

  for (int i = 0; i < 1000; i++)
    g_string_append_printf (script, "module L%d Lag\n", i);
  rig = fb_rig_new (script->str);
  runtime = fb_engine_get_runtime (fb_rig_get_engine (rig));
  before = fb_plan_find_output (fb_runtime_get_plan (runtime), (FbRef){ 900 }).value;
  fb_rig_do (rig, "delete L3");
  g_assert_true (fb_plan_find_output (fb_runtime_get_plan (runtime), (FbRef){ 900 }).value == before);
}

static void
test_long_chain (void)
{
  g_autoptr (GString) script = g_string_new ("module G30000 Constant value=1\n");
  g_autoptr (FbRig) rig = NULL;

  for (int i = 0; i < 30000; i++)
    g_string_append_printf (script, "module G%d Subtract a=G%d.out b=-1\n", i, i + 1);
  rig = fb_rig_new (g_string_append (script, "step")->str);
  assert_near (rig, "G0.out", 30001);
}

static void
test_handing_over (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module C Lag in=9 initial=5\nstep\nreset\nreplace C Integrator\nstep");

  assert_near (rig, "C.out", 5);

  /* An undo starts from the output of that moment, and a reset from the stored value. */
  fb_rig_do (rig, "advance 1s\nundo\nstep");
  assert_near (rig, "C.out", 14);
  fb_rig_do (rig, "reset\nstep");
  assert_near (rig, "C.out", 5);
}

static void
test_recording_follows_a_port (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "var A value=1\nvar B value=2\nmodule G Gain in=A\nrecord G.in\nstep\nconnect B G.in\nstep");
  g_autofree char *rows = fb_rig_take_output (rig);

  g_assert_cmpstr (rows, ==, "time,G.in\n0,1\n0.1,2\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/running/rows-between-frames", test_rows_between_frames);
  g_test_add_func ("/running/long-recording", test_long_recording);
  g_test_add_func ("/running/change-of-step", test_change_of_step);
  g_test_add_func ("/running/single-step-and-reset", test_single_step_and_reset);
  g_test_add_func ("/running/wired-initial", test_wired_initial);
  g_test_add_func ("/running/wired-coefficient", test_wired_coefficient);
  g_test_add_func ("/running/fault-holds-one-module", test_fault_holds_one_module);
  g_test_add_func ("/running/overflowing-state", test_overflowing_state);
  g_test_add_func ("/running/no-denormals", test_no_denormals);
  g_test_add_func ("/running/replace-is-bumpless", test_replace_is_bumpless);
  g_test_add_func ("/running/tags-come-and-go", test_tags_come_and_go);
  g_test_add_func ("/running/station-values", test_station_values);
  g_test_add_func ("/running/edits-in-a-large-plant", test_edits_in_a_large_plant);
  g_test_add_func ("/running/edit-shares-blocks", test_edit_shares_blocks);
  g_test_add_func ("/running/long-chain", test_long_chain);
  g_test_add_func ("/running/handing-over", test_handing_over);
  g_test_add_func ("/running/recording-follows-a-port", test_recording_follows_a_port);
  return g_test_run ();
}
