/* Finding, getting and setting, through edits and from the command line. */
#include "tests/engine/fb-scratch.h"
#include "tests/kernel/fb-puppet.h"

#define NONE ((FbObjectHandle){ 0 })
#define BOX                                                                                                  \
  "composite Box\nvar Box/k port=parameter value=2\nvar Box/y port=output\n"                                 \
  "module Box/G Gain in=3 k=k out=y\n"

static double
get (FbProcessTurn *turn, FbObjectHandle object, const char *path, FbType type)
{
  double value = 0;

  fb_ima_attr_get (turn, object, path, type, &value);
  return value;
}

static void
look (FbProcessTurn *turn)
{
  FbObjectHandle self = fb_ima_self_get (turn), box = fb_ima_object_find (turn, "b1");

  if (turn->reason != FB_TURN_BEGIN)
    return;
  fb_puppet_say ("%g", get (turn, NONE, "G.out", FB_REAL));
  g_assert_cmpfloat (get (turn, self, "room", FB_INT), ==, 16);
  g_assert_cmpstr (fb_ima_text_get (turn, self, "word"), ==, "hello");
  g_assert_cmpfloat (get (turn, box, "k", FB_REAL), ==, 5);
  g_assert_cmpfloat (get (turn, box, "y", FB_REAL), ==, 15);
  g_assert_cmpfloat (get (turn, box, "G.in", FB_REAL), ==, 3);
  g_assert_cmpfloat (get (turn, NONE, "B1/G.out", FB_REAL), ==, 15);
  g_assert_cmpfloat (get (turn, fb_ima_object_find (turn, "ON"), "value", FB_INT), ==, 1);
  FB_ASSERT_FAILS (turn, get (turn, box, "y", FB_BOOL), FB_WRONG_TYPE);
  FB_ASSERT_FAILS (turn, get (turn, self, "word", FB_REAL), FB_WRONG_TYPE);
  FB_ASSERT_FAILS (turn, *fb_ima_text_get (turn, self, "room"), FB_WRONG_TYPE);
  FB_ASSERT_FAILS (turn, get (turn, box, "G.nothing", FB_REAL), FB_NO_SUCH_NAME);
  FB_ASSERT_FAILS (turn, get (turn, NONE, "Box/G.in", FB_REAL), FB_NO_SUCH_NAME);
  FB_ASSERT_FAILS (turn, get (turn, NONE, NULL, FB_REAL), FB_NO_SUCH_NAME);
  FB_ASSERT_FAILS (turn, fb_ima_attr_exists (turn, NONE, "."), FB_OK);

  g_assert_cmpfloat (fb_ima_sim_get (turn, "retries", FB_INT, 3), ==, 7);
  g_assert_cmpfloat (fb_ima_sim_get (turn, "patience", FB_REAL, 0.5), ==, 0.5);
  g_assert_cmpint (turn->error, ==, FB_OK);
  FB_ASSERT_FAILS (turn, fb_ima_sim_get (turn, "retries", FB_BOOL, 0), FB_WRONG_TYPE);
}

static void
test_get (void)
{
  g_autoptr (FbRig) rig = fb_puppet_rig_new_simple (
      look,
      BOX "module Box/P Puppet\nvar ON type=bool value=1\nvar retries value=7\nmodule B1 Box k=5\nstep");

  /* Each finds the G that is beside it. */
  fb_puppet_assert_said ("15");
  fb_rig_do (rig, "module G Gain in=4\nmodule P Puppet\nmodule B2 Box\nreset\nstep");
  fb_puppet_assert_said ("15 4 6");
}

static void
follow (FbProcessTurn *turn)
{
  FbObjectHandle *gain = (FbObjectHandle *) (fb_memory (turn->call) + 2);

  if (turn->reason == FB_TURN_BEGIN)
    *gain = fb_ima_object_find (turn, "G");
  else
    {
      double k = get (turn, *gain, "k", FB_REAL);
      gboolean is_stale = turn->error == FB_STALE_HANDLE;

      fb_puppet_say ("%g/%d/%d", k, is_stale, fb_ima_attr_exists (turn, NONE, "H.k"));
    }
}

static void
test_edits (void)
{
  g_autoptr (FbRig) rig = fb_puppet_rig_new_simple (follow, "module G Gain k=2\nmodule P Puppet\nstep");

  fb_rig_do (rig, "rename G H\nstep\nset H.k 3\nstep\ndelete H\nstep\nundo\nstep");
  fb_puppet_assert_said ("2/0/0 2/0/1 3/0/1 0/1/0 3/0/1");
}

static void
refuse (FbProcessTurn *turn)
{
  if (turn->reason != FB_TURN_BEGIN)
    return;
  if (fb_puppet_get_role (turn) == 1)
    {
      FB_ASSERT_FAILS (turn, fb_ima_attr_set (turn, NONE, "B/k", FB_REAL, 1), FB_HAS_WRITER);
      fb_puppet_say ("second");
      return;
    }
  g_assert_true (fb_ima_attr_set (turn, NONE, "B.k", FB_REAL, 10));
  g_assert_cmpfloat (get (turn, NONE, "B.k", FB_REAL), ==, 2);
  FB_ASSERT_FAILS (turn, fb_ima_attr_set (turn, NONE, "L.out", FB_REAL, 1), FB_HAS_WRITER);
  FB_ASSERT_FAILS (turn, fb_ima_attr_set (turn, NONE, "L.in", FB_REAL, 1), FB_HAS_WRITER);
  FB_ASSERT_FAILS (turn, fb_ima_attr_set (turn, NONE, "Y", FB_REAL, 1), FB_HAS_WRITER);
  FB_ASSERT_FAILS (turn, fb_ima_attr_set (turn, NONE, "L.tau", FB_REAL, -1), FB_OUT_OF_RANGE);
  FB_ASSERT_FAILS (turn, fb_ima_attr_set (turn, NONE, "L.tau", FB_REAL, NAN), FB_OUT_OF_RANGE);
  FB_ASSERT_FAILS (turn, fb_ima_attr_set (turn, NONE, "N", FB_INT, 0.5), FB_OUT_OF_RANGE);
  FB_ASSERT_FAILS (turn, fb_ima_attr_set (turn, NONE, "N", FB_REAL, 1), FB_WRONG_TYPE);
  FB_ASSERT_FAILS (turn, fb_ima_attr_set (turn, NONE, "P.room", FB_INT, 1), FB_IS_FIXED);
}

static void
test_one_writer (void)
{
  g_autoptr (FbRig) rig =
      fb_puppet_rig_new_simple (refuse, BOX "module B Box\nvar Y\nvar N type=int\nmodule L Lag in=N out=Y\n"
                                            "module P Puppet\nmodule Q Puppet role=1\nstep");

  fb_puppet_assert_said ("second");
  g_assert_cmpfloat (fb_rig_get (rig, "B.y"), ==, 6);
  fb_rig_do (rig, "step");
  g_assert_cmpfloat (fb_rig_get (rig, "B.y"), ==, 30);
}

static void
retune (FbProcessTurn *turn)
{
  if (turn->reason == FB_TURN_BEGIN)
    fb_ev_self_schedule (turn, 1000000, 0, NULL);
  if (turn->reason == FB_TURN_EVENT)
    {
      fb_ima_attr_set (turn, NONE, "G.k", FB_REAL, 5);
      fb_ima_attr_set (turn, NONE, "SP", FB_REAL, 3);
      fb_ima_attr_set (turn, NONE, "L.tau", FB_REAL, 0);
    }
}

static void
assert_gives (FbRig *rig, const char *commands, double expected)
{
  fb_rig_do (rig, "%s", commands);
  g_assert_cmpfloat (fb_rig_get (rig, "G.out"), ==, expected);
}

static void
test_set_is_saved (void)
{
  g_autoptr (FbRig) rig = fb_puppet_rig_new_simple (
      retune,
      "var SP value=1 flags=operator\nmodule G Gain in=SP k=2\nmodule L Lag in=9 tau=1h\nmodule P Puppet");

  assert_gives (rig, "advance 1s\nsnapshot BEFORE", 2);
  assert_gives (rig, "step\nsnapshot AFTER", 15);
  assert_gives (rig, "rename G F\nmodule G2 Gain in=SP\nstep\nrename F G\nstep", 15);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "L.out"), 9, 1e-12);
  assert_gives (rig, "restore BEFORE", 2);
  g_assert_cmpfloat (fb_rig_get (rig, "G.k"), ==, 2);
  assert_gives (rig, "restore AFTER\nstep", 15);
  assert_gives (rig, "set G.k 7\nwrite SP 4\nsnapshot EDITED\nrestore EDITED\nstep", 28);
  assert_gives (rig, "restore AFTER\nstep", 15);
  assert_gives (rig, "delete P\nstep", 21);
  assert_gives (rig, "undo\nreset\noverride G.k 1\nadvance 2s", 3);
  assert_gives (rig, "release\nstep", 15);

  /* The only remarks are that G2 is not in a snapshot. */
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, fb_puppet_count_faults (rig, "G2"));
}

static void
test_new_value_keeps_the_plan (void)
{
  g_autoptr (FbRig) rig = fb_puppet_rig_new_simple (
      retune, "var SP value=1\nmodule G Gain in=SP k=2\nmodule L Lag\nmodule P Puppet\nstep");
  FbRuntime *runtime = fb_engine_get_runtime (fb_rig_get_engine (rig));
  const FbPlan *plan = fb_runtime_get_plan (runtime);

  assert_gives (rig, "set G.k 7\nset SP 2\nstep", 14);
  g_assert_true (fb_runtime_get_plan (runtime) == plan);
  assert_gives (rig, "advance 1s", 15);
  assert_gives (rig, "delete P\nstep", 14);
}

/* Returns: (transfer full): what it printed, or NULL if it failed. */
static char *
run_cli (const char *script, const char *attribute)
{
  const char *argv[] = { g_getenv ("FLYBALL_CLI"),
                         "run",
                         fb_scratch_write ("m.fbs", script),
                         "-a",
                         attribute,
                         "-c",
                         "record retries",
                         "-c",
                         "step",
                         NULL };
  g_autofree char *output = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output,
                               NULL, &status, NULL));
  return status == 0 ? g_steal_pointer (&output) : NULL;
}

static void
test_command_line (void)
{
  g_autofree char *added = run_cli ("module G Gain", "retries=5");
  g_autofree char *changed =
      run_cli ("var retries value=1\nmodule G Gain in=retries\nrecord G.out\nstep", "retries=6");

  g_assert_true (g_str_has_suffix (added, "\n0,5\n"));
  g_assert_nonnull (strstr (changed, "\n0,6\n"));
  g_assert_null (run_cli ("var retries", "retries"));
  g_assert_null (run_cli ("var retries", "retries=many"));
  g_assert_null (run_cli ("var retries", "retries=1\nstep"));
}

int
main (int argc, char **argv)
{
  fb_puppet_init (&argc, &argv);
  g_test_add_func ("/attributes/get", test_get);
  g_test_add_func ("/attributes/edits", test_edits);
  g_test_add_func ("/attributes/one-writer", test_one_writer);
  g_test_add_func ("/attributes/set-is-saved", test_set_is_saved);
  g_test_add_func ("/attributes/new-value-keeps-the-plan", test_new_value_keeps_the_plan);
  g_test_add_func ("/attributes/command-line", test_command_line);
  return g_test_run ();
}
