/* A frame allocates nothing. */
#include "engine/libraries/fb-libraries.h"
#include "engine/runtime/fb-runtime-outside.h"
#include "tests/plants/fb-allocations.h"

static void
test_boiler (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data/examples/boiler.fbs", NULL);
  g_autofree char *script = NULL;
  g_autoptr (FbRig) rig = NULL;

  g_assert_true (g_file_get_contents (path, &script, NULL, NULL));
  rig = fb_rig_new (script);
  fb_assert_frames_allocate_nothing (rig, "reset cold", 100);
  fb_assert_frames_allocate_nothing (rig, "reset\nwrite LOAD-SP 30", 1000);
  g_assert_cmpfloat (fb_rig_get (rig, "JI-401"), >, 25);
  fb_assert_frames_allocate_nothing (rig, "write FP-A-PUSH 1\nwrite FP-B-PUSH 1", 3000);
  g_assert_cmpfloat (fb_rig_get (rig, "JI-401"), <, 1);
}

static void
test_failing_network (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module UP Boundary p=1\nmodule DOWN Boundary p=0.1\nmodule N Node\n"
                                      "module A Branch from=UP to=N\nmodule B Branch from=N to=DOWN\n");

  fb_assert_frames_allocate_nothing (rig, "module SHORT Branch from=UP to=DOWN r=0", 10);
  g_assert_cmpint (fb_rig_get_quality (rig, "N.p"), ==, FB_QUALITY_BAD);
  fb_assert_frames_allocate_nothing (rig, "set SHORT.r 1\nmodule G Gain in=B.q k=-20\nconnect G.out A.rise",
                                     10);
  g_assert_cmpint (fb_rig_get_quality (rig, "N.p"), ==, FB_QUALITY_GOOD);
}

static void
test_upsets (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var U value=1 flags=operator\nmodule L Lag in=U\n"
                                      "module E Subtract a=L.out b=Y.out\nmodule Y Gain in=E.out k=4\n");

  fb_assert_frames_allocate_nothing (
      rig,
      "fail U noise value=1 for=1s\nfail Y.out bias value=1 ramp=1s\nfail L.out stuck delay=1s\n"
      "override L.tau 2\noverride L.out 1\nat 1h freeze\nwhen \"sqrt('Y.out') > 9\" freeze",
      100);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "Y.out"), 1, 1e-9);

  /* A condition that holds stops the clock after its frame. */
  fb_assert_frames_allocate_nothing (rig, "when \"U > 0\" freeze", 10);
  g_assert_cmpint (fb_engine_get_status (fb_rig_get_engine (rig)).time_us, ==, 10100000);
}

/* The probes load a distribution, fail to load one, and draw from none, in each frame. */
static void
test_chance (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("");

  g_assert_nonnull (fb_libraries_load_file (PROBE_LIBRARY, NULL));
  fb_rig_do (rig, "module LOADS Probe action=%d\nmodule FAILS Probe action=%d\nmodule DRAWS Probe action=%d",
             'l', 'n', 'd');
  fb_assert_frames_allocate_nothing (
      rig,
      "module R Random distribution=\"poisson 1e6\"\nmodule A Arrivals\nmodule F Failure\n"
      "module Q Queue in1=A.out speed=F.up\nmodule NEXT Queue in1=Q.served service=\"gamma 2 0.3\"",
      1000);
  g_assert_cmpfloat (fb_rig_get (rig, "LOADS.value"), ==, 1);
  g_assert_cmpfloat (fb_rig_get (rig, "NEXT.served"), >, 20);
}

static void
test_outlet (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module I Integrator in=1\n");
  FbRuntime *runtime = fb_engine_get_runtime (fb_rig_get_engine (rig));
  g_autoptr (GArray) variables = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (FbRef)), 1);
  FbOutlet *outlet;

  fb_model_resolve (fb_rig_get_model (rig), "I.out", &g_array_index (variables, FbRef, 0), NULL);
  outlet = fb_outlet_new (variables, -1);
  fb_runtime_add_outlet (runtime, outlet);
  fb_assert_frames_allocate_nothing (rig, "module G Gain", 101);
  g_assert_cmpfloat_with_epsilon (fb_outlet_read (outlet)->readings[0].value, 10, 1e-9);
  fb_runtime_remove_outlet (runtime, outlet);
  fb_outlet_free (outlet);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/allocation/boiler", FB_CAN_COUNT_ALLOCATIONS ? test_boiler : fb_skip_allocations);
  g_test_add_func ("/allocation/failing-network",
                   FB_CAN_COUNT_ALLOCATIONS ? test_failing_network : fb_skip_allocations);
  g_test_add_func ("/allocation/upsets", FB_CAN_COUNT_ALLOCATIONS ? test_upsets : fb_skip_allocations);
  g_test_add_func ("/allocation/chance", FB_CAN_COUNT_ALLOCATIONS ? test_chance : fb_skip_allocations);
  g_test_add_func ("/allocation/outlet", FB_CAN_COUNT_ALLOCATIONS ? test_outlet : fb_skip_allocations);
  return g_test_run ();
}
