/* A delayed ramp shows at once which moment it came from. */
#include "tests/algorithms/fb-expect.h"

static void
test_unit_delay (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (FB_RAMP "module Z UnitDelay in=R.out initial=7");

  fb_expect_series (rig, "Z.out", 7, 0, 0.1);
}

static void
test_whole_steps (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module S Step after=1\nmodule D Delay in=S.out time=0.3 initial=-1e9");

  fb_expect_series (rig, "D.out", -1e9, -1e9, -1e9, 1, 1);
}

static void
test_part_of_a_step (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (FB_RAMP "module D Delay in=R.out time=0.225 initial=4");

  fb_expect_series (rig, "D.out", 4, 4, 1, 0.075, 0.175);
  fb_rig_do (rig, "advance 60s");
  fb_expect (rig, "D.out", 60.175);
}

static void
test_at_least_one_step (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (FB_RAMP "module D Delay in=R.out time=0 initial=4");

  fb_expect_series (rig, "D.out", 4, 0, 0.1);
}

static void
test_wired_time (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (FB_RAMP "var T value=2 flags=operator\n"
                                              "module D Delay in=R.out time=T longest=30s\nadvance 100s");

  fb_expect_series (rig, "D.out", 98);
  fb_rig_do (rig, "write T 25.05");
  fb_expect_series (rig, "D.out", 75.05);
  fb_rig_do (rig, "write T 1000");
  fb_expect_series (rig, "D.out", 70.2);
}

static void
test_new_time (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (FB_RAMP "module D Delay in=R.out time=20\nadvance 100s\nset D.time 35");

  fb_expect_series (rig, "D.out", 65, 65.1);
  fb_rig_do (rig, "set D.time 1");
  fb_expect_series (rig, "D.out", 99.2, 99.3);
}

static void
test_new_step (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module R Integrator in=1 step=1ms\n"
                                      "module D Delay in=R.out time=2\nadvance 3s\nedit D step=1ms");

  for (int i = 1; i <= 30; i++)
    fb_expect_series (rig, "D.out", 1 + i / 10.0 - 0.001);

  /* The second edit shrinks the line, while the history still has the short step. */
  fb_rig_do (rig, "edit D step=100ms\nadvance 100ms\nset D.time 1.5");
  for (int i = 1; i <= 30; i++)
    fb_expect_series (rig, "D.out", 4.5 + i / 10.0);
}

static void
test_disabled (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (FB_RAMP "module D Delay in=R.out time=0.2\n"
                                              "advance 1s\ndisable D\nadvance 4s\nenable D");

  fb_expect_series (rig, "D.out", 0.8, 0.9, 5, 5.1);
}

static void
test_refusals (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var T flags=operator\nmodule D Delay");

  fb_rig_assert_refused (rig, "set D.time 1000001", "ten million");
  fb_rig_assert_refused (rig, "module E Delay step=1us time=11", "time");
  fb_rig_assert_refused (rig, "module E Delay step=1us time=T", "longest");
  fb_rig_assert_refused (rig, "edit D longest=soon", "soon");
  fb_rig_assert_refused (rig, "set D.time -1", "time");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/delay/unit-delay", test_unit_delay);
  g_test_add_func ("/delay/whole-steps", test_whole_steps);
  g_test_add_func ("/delay/part-of-a-step", test_part_of_a_step);
  g_test_add_func ("/delay/at-least-one-step", test_at_least_one_step);
  g_test_add_func ("/delay/wired-time", test_wired_time);
  g_test_add_func ("/delay/new-time", test_new_time);
  g_test_add_func ("/delay/new-step", test_new_step);
  g_test_add_func ("/delay/disabled", test_disabled);
  g_test_add_func ("/delay/refusals", test_refusals);
  return g_test_run ();
}
