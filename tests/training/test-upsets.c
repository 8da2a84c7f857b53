/* Overrides, malfunctions and triggers. tests/cases/training has each kind by its definition. */
#include "tests/engine/fb-rig.h"

static void
assert_value (FbRig *rig, const char *tag, double expected)
{
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, tag), expected, 1e-9);
}

static void
test_override_wins (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module I Integrator in=1\nmodule G Gain in=I.out k=2\nadvance 1100ms\n"
                                      "fail I.out bias value=10\noverride I.out 7");

  assert_value (rig, "I.out", 7);
  g_assert_cmpint (fb_rig_get_quality (rig, "I.out"), ==, FB_QUALITY_GOOD);
  fb_rig_do (rig, "advance 1s");
  assert_value (rig, "G.out", 14);
  fb_rig_do (rig, "release I.out");
  assert_value (rig, "I.out", 12);
  fb_rig_do (rig, "fail I.out gain value=3\nadvance 1s");
  assert_value (rig, "I.out", 9);
  fb_rig_do (rig, "clear");
  assert_value (rig, "I.out", 3);
}

/* What is set or written meanwhile is there afterwards, and a coefficient is tuned each time. */
static void
test_unwritten (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var U value=1 flags=operator\nmodule L Lag in=U tau=1\n"
                  "override U 2\noverride L.tau -5\nwrite U 3\nset L.tau 2\nadvance 200ms");

  assert_value (rig, "L.out", 2);
  fb_rig_do (rig, "release\nadvance 2100ms");
  assert_value (rig, "L.out", 3 - exp (-1));
}

/* y = 4 (1 − y) + 1, and the bias is in the loop. */
static void
test_in_loop (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module E Subtract a=1 b=Y.out\nmodule Y Gain in=E.out k=4\n"
                                      "fail Y.out bias value=1\nadvance 1s");

  assert_value (rig, "Y.out", 1);
  assert_value (rig, "E.out", 0);
  fb_rig_do (rig, "clear Y.out\nstep");
  assert_value (rig, "Y.out", 0.8);
}

static void
test_through_edits (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module I Integrator in=1 out=X\nadvance 1s\nfail X stuck\n"
                  "at 3s clear X\nadvance 1s\nmodule G Gain in=X\nrename X Y\nadvance 1s");

  assert_value (rig, "G.out", 1);
  fb_rig_do (rig, "step");
  assert_value (rig, "G.out", 3);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

/* Taking a snapshot must not change the run, however the loop was solved or not. */
static void
test_loop_is_not_disturbed (void)
{
  static const char *const loops[] = {
    "module Y Sum in1=1 in2=Y.out",
    "module Y Gain in=E.out k=4.1\nmodule E Subtract a=S.out b=Y.out",
    "module E Subtract a=S.out b=Y.out\nmodule Y Gain in=E.out k=4.1",
  };

  for (guint i = 0; i < G_N_ELEMENTS (loops); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new ("module S Sine period=7");

      fb_rig_do (rig, "%s\nfail Y.out bias value=0.3", loops[i]);
      for (int frame = 0; frame < 50; frame++)
        {
          double before;

          fb_rig_do (rig, "step");
          before = fb_rig_get (rig, "Y.out");
          fb_rig_do (rig, "snapshot X");
          g_assert_cmpfloat (fb_rig_get (rig, "Y.out"), ==, before);
        }
      fb_rig_do (rig, "clear");
      if (i == 0)
        assert_value (rig, "Y.out", 0);
    }
}

/* It begins and ends on time, whether its writer is slow, in a slow loop, or disabled. */
static void
test_idle_writer (void)
{
  static const char *const writers[] = {
    "module W Constant value=1 step=10s",
    "module W Sum in1=0.5 in2=W.out k2=0.5 step=10s",
    "module W Constant value=1\nstep\ndisable W",
  };

  for (guint i = 0; i < G_N_ELEMENTS (writers); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new (writers[i]);

      fb_rig_do (rig, "module G Gain in=W.out\nadvance 1s\nfail W.out drift value=10 delay=200ms for=300ms");
      fb_rig_do (rig, "advance 500ms");
      assert_value (rig, "G.out", 3);
      fb_rig_do (rig, "step");
      assert_value (rig, "G.out", 1);
      g_assert_cmpuint (fb_runtime_count_upsets (fb_engine_get_runtime (fb_rig_get_engine (rig))), ==, 0);
    }
}

/* The model keeps only true values. */
static void
test_writer_is_lost (void)
{
  static const char *const edits[] = { "delete C", "disconnect C.out", "replace C Lag in=1" };

  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_autoptr (FbRig) rig =
          fb_rig_new ("module C Constant value=1 out=X\nmodule G Gain in=X\nfail X bias value=10\nstep");

      fb_rig_do (rig, "%s\nstep", edits[i]);
      assert_value (rig, "G.out", 11);
      fb_rig_do (rig, "reset\nstep");
      assert_value (rig, "G.out", 1);
    }
}

static void
test_two_become_one (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var X\nmodule C Constant value=1\nfail X bias value=10\n"
                                      "fail C.out bias value=100\nstep\nedit C out=X\nstep");

  assert_value (rig, "X", 101);
}

static void
test_name_is_reused (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "var X flags=local\nvar GO flags=local\nmodule G Gain\nwhen \"GO > 0 && 1-go < 1\" write X 1\n"
      "rename X Y\nrename GO ON\nvar X flags=local\nvar GO\nsnapshot S");
  g_autofree char *script = fb_engine_print (fb_rig_get_engine (rig));
  g_autoptr (FbRig) other = fb_rig_new (script);

  fb_rig_do (rig, "write ON 1\nadvance 1s");
  assert_value (rig, "Y", 1);
  assert_value (rig, "X", 0);
  fb_rig_do (other, "restore S\nwrite ON 1\nadvance 1s");
  assert_value (other, "Y", 1);
}

static void
test_disarm (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var U flags=local\nmodule G Gain\noverride G.k 2\nat 1s write U 1\n"
                                      "at 2s disarm 2\nat 3s write U 3\nadvance 2500ms");

  fb_rig_assert_refused (rig, "disarm 1", "release");
  fb_rig_assert_refused (rig, "disarm 5", "no trigger");
  fb_rig_do (rig, "disarm 2\ndisarm 4\nadvance 1s");
  assert_value (rig, "U", 1);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_injected_at_once (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Gain\nmodule B Gain\nmalfunction M\n"
                                      "effect M-1 malfunction=M tag=A.out value=1\n"
                                      "effect M-2 malfunction=M tag=B.out value=1");
  FbRuntime *runtime = fb_engine_get_runtime (fb_rig_get_engine (rig));
  FbScenario scenario = { 0 };

  fb_runtime_start_thread (runtime);
  fb_rig_do (rig, "speed max\nrun\ninject M");
  g_assert_true (fb_engine_get_status (fb_rig_get_engine (rig)).running);
  fb_runtime_copy_scenario (runtime, &scenario);
  g_assert_cmpuint (scenario.n_upsets, ==, 2);
  g_assert_cmpint (scenario.upsets[0].given_us, ==, scenario.upsets[1].given_us);
  fb_scenario_clear (&scenario);
}

static void
keep_text (const FbEvent *event, gpointer text)
{
  if (event->kind == FB_EVENT_RUN)
    g_string_append_printf (text, "%s\n", event->text);
}

static void
test_run_events (void)
{
  g_autoptr (GString) log = g_string_new (NULL);
  FbEngine *engine = fb_engine_new (&(FbEngineHooks){ .logged = keep_text, .user_data = log });
  int line;
  g_autoptr (FbScript) script = fb_script_parse ("module G Gain\nlesson L limit=5s\n"
                                                 "objective L-1 lesson=L kind=never when=\"'G.out' > 5\"\n"
                                                 "start L\nfail G.out stuck\nadvance 1min\nremark 1 Slow",
                                                 -1, &line, NULL);

  g_assert_true (fb_engine_execute (engine, script, FB_SUBMIT_NONE, &line, NULL));
  g_assert_cmpstr (log->str, ==, "start L\nfreeze\nadvance 5s\nremark 1\n");
  fb_engine_free (engine);
}

static void
test_noise (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module C Constant value=5\nfail C.out noise value=2");
  double sum = 0, squares = 0;
  int n = 10000;

  for (int i = 0; i < n; i++)
    {
      fb_rig_do (rig, "step");
      sum += fb_rig_get (rig, "C.out") - 5;
      squares += pow (fb_rig_get (rig, "C.out") - 5, 2);
    }
  g_assert_cmpfloat_with_epsilon (sum / n, 0, 4 * 2 / sqrt (n));
  g_assert_cmpfloat_with_epsilon (sqrt (squares / n), 2, 4 * 2 / sqrt (2 * n));
}

static void
test_triggers (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var U flags=local\nmodule I Integrator in=1\nat 1s write U 1\nat 1s write U 2\n"
                  "at 2s module G Gain in=U k=3\nat 2s set G.k 4\n"
                  "when \"'I.out' > 2.45\" at 0 write U 5\nat 4s freeze\nadvance 1s");

  assert_value (rig, "U", 0);
  fb_rig_do (rig, "step");
  assert_value (rig, "U", 2);
  fb_rig_do (rig, "advance 1500ms");
  assert_value (rig, "G.out", 8);
  fb_rig_do (rig, "step");
  assert_value (rig, "G.out", 20);
  fb_rig_do (rig, "advance 1min");
  g_assert_cmpint (fb_engine_get_status (fb_rig_get_engine (rig)).time_us, ==, 4000000);
}

static void
test_trigger_in_snapshot (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var U flags=local\nmodule G Gain in=U\nat 2s write U 1\nadvance 1s\n"
                                      "snapshot S\ndisarm\nadvance 2s");

  assert_value (rig, "G.out", 0);
  fb_rig_do (rig, "restore S\nadvance 2s");
  assert_value (rig, "G.out", 1);
}

#define UPSET_PLANT                                                                                          \
  "var U flags=local\nmodule S Sine\nmodule A Gain in=S.out\nmodule B Gain in=S.out\nmodule C Gain in=U\n"

static char *
record_from_snapshot (FbRig *rig)
{
  fb_rig_do (rig, "restore X\nrecord A.out B.out C.out S.out\nadvance 10s");
  return fb_rig_take_output (rig);
}

/* As text they go by name, so the second model may have other IDs. */
static void
test_stored_forms (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var EARLIER\n" UPSET_PLANT
                  "rename S OLD\nadvance 300ms\nfail A.out stuck for=3s\nfail B.out noise value=1 ramp=2s\n"
                  "override C.k 3\nat 2s write U 1\nwhen \"'OLD.out' < -0.9 && U > 0\" write U 2\n"
                  "rename OLD S\nadvance 1s\nsnapshot X");
  g_autoptr (FbRig) other = fb_rig_new (UPSET_PLANT);
  g_autofree char *script = fb_engine_print (fb_rig_get_engine (rig));
  g_autofree char *expected = record_from_snapshot (rig), *from_text = NULL, *from_bytes = NULL;
  FbSnapshot *snapshot = g_ptr_array_index (fb_engine_get_snapshots (fb_rig_get_engine (rig)), 0);
  g_autoptr (GBytes) bytes = fb_state_encode (snapshot->state);

  assert_value (rig, "C.out", 6);
  fb_rig_do (other, "%s", strstr (script, "\nsaved "));
  from_text = record_from_snapshot (other);
  g_assert_cmpstr (from_text, ==, expected);

  fb_state_free (snapshot->state);
  snapshot->state = fb_state_decode (bytes, NULL);
  from_bytes = record_from_snapshot (rig);
  g_assert_cmpstr (from_bytes, ==, expected);

  fb_rig_assert_refused (other, "saved Y\nstate 1 trigger at=1s", "not whole");
  fb_rig_assert_refused (other, "saved Y\nstate 2 override tag=U\nstate 1 override tag=C.k", "out of turn");
}

static void
test_refused_when_fired (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var U flags=local\nmodule C Constant\nat 1s write U 1\ndelete U\nadvance 2s");

  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  g_assert_nonnull (strstr (g_ptr_array_index (fb_rig_get_faults (rig), 0), "write U 1"));

  fb_rig_do (rig, "when \"'C.out' > 1\" freeze\ndelete C");
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 2);
  g_assert_nonnull (strstr (g_ptr_array_index (fb_rig_get_faults (rig), 1), "1 trigger"));
}

static void
test_refusals (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module G Gain\nmodule A Above\nmodule N Node\nadvance 1s");

  fb_rig_assert_refused (rig, "fail G.out stuk", "stuck");
  fb_rig_assert_refused (rig, "fail G.out bias ramp=-1s", "-1s");
  fb_rig_assert_refused (rig, "fail A.out drift value=1", "bool");
  fb_rig_assert_refused (rig, "override A.out 2", "A.out");
  fb_rig_assert_refused (rig, "override G.out nan", "finite");
  fb_rig_assert_refused (rig, "override N.joint 1", "pipe");
  fb_rig_assert_refused (rig, "at 2s", "COMMAND");
  fb_rig_assert_refused (rig, "at 2s advance 1s", "advance");
  fb_rig_assert_refused (rig, "at 2s set G.kk 1", "kk");
  fb_rig_assert_refused (rig, "at 2s write G.out 1", "output");
  fb_rig_assert_refused (rig, "when \"NONE > 1\" freeze", "NONE");
  fb_rig_assert_refused (rig, "backtrack 2s", "1s");
  fb_rig_assert_refused (rig, "seek 0 branch=9", "9");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/upsets/override-wins", test_override_wins);
  g_test_add_func ("/upsets/unwritten", test_unwritten);
  g_test_add_func ("/upsets/in-loop", test_in_loop);
  g_test_add_func ("/upsets/through-edits", test_through_edits);
  g_test_add_func ("/upsets/loop-is-not-disturbed", test_loop_is_not_disturbed);
  g_test_add_func ("/upsets/idle-writer", test_idle_writer);
  g_test_add_func ("/upsets/writer-is-lost", test_writer_is_lost);
  g_test_add_func ("/upsets/two-become-one", test_two_become_one);
  g_test_add_func ("/upsets/name-is-reused", test_name_is_reused);
  g_test_add_func ("/upsets/disarm", test_disarm);
  g_test_add_func ("/upsets/injected-at-once", test_injected_at_once);
  g_test_add_func ("/upsets/run-events", test_run_events);
  g_test_add_func ("/upsets/noise", test_noise);
  g_test_add_func ("/upsets/triggers", test_triggers);
  g_test_add_func ("/upsets/trigger-in-snapshot", test_trigger_in_snapshot);
  g_test_add_func ("/upsets/stored-forms", test_stored_forms);
  g_test_add_func ("/upsets/refused-when-fired", test_refused_when_fired);
  g_test_add_func ("/upsets/refusals", test_refusals);
  return g_test_run ();
}
