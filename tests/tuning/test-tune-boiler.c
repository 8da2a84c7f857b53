/* One-click tuning inside the boiler unit. */
#include "tests/tuning/fb-tuner.h"

/* The oil flow is a PID in a composite, behind a station, and the inner loop of a cascade. */
static void
test_oil_flow (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data", "examples", "boiler.fbs", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (FbRig) rig = fb_rig_new ("");
  g_autoptr (FbTuneResult) result = NULL;
  double flow;

  g_assert_true (fb_engine_run_file (fb_rig_get_engine (rig), file, path, NULL));
  fb_rig_do (rig, "set FIC-201.kp 2\nset FIC-201.ti 4\nadvance 1s");
  flow = fb_rig_get (rig, "FI-201");
  result = fb_tune_pid (rig, "FIC-201", FB_TUNE_USUAL_SPEED, FB_PID_AS_IT_IS);
  g_assert_true (g_str_has_prefix (result->commands, "set FIC-201.kp "));
  g_assert_cmpfloat (result->after.cost, <, result->before.cost / 2);
  g_assert_cmpfloat (result->after.responses[0].figures.ms, <, 1.6);

  /* The unit stays where it is with the new settings, and the loop takes up a fault of its valve. */
  fb_rig_do (rig, "%sadvance 1s", result->commands);
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "FI-201"), flow, 1e-3);
  fb_rig_do (rig, "fail FIC-201.out bias value=-2\nadvance 2min");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "FI-201"), fb_rig_get (rig, "FIC-201.sp"), 2e-3);
  g_assert_cmpuint (fb_rig_get_alarm_events (rig)->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tune-boiler/oil-flow", test_oil_flow);
  return g_test_run ();
}
