#include "tests/algorithms/fb-expect.h"

static void
test_proportional_and_integral (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module C PID sp=3 pv=1 kp=2 ti=4 ff=10 initial=1");

  fb_expect_series (rig, "C.out", 15, 15.1, 15.2);
}

static void
test_derivative (void)
{
  /* The filter's time equals the step, so the kick halves in each. */
  g_autoptr (FbRig) rig = fb_rig_new ("module C PID sp=5 pv=5 kp=2 td=1");

  fb_expect_series (rig, "C.out", 0, 0);
  fb_rig_do (rig, "set C.sp 6");
  fb_expect_series (rig, "C.out", 2);
  fb_rig_do (rig, "set C.pv 6");
  fb_expect_series (rig, "C.out", -10, -5, -2.5);
}

static void
test_no_windup (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module C PID sp=5 ti=1 low=-2 high=2\nadvance 1min");

  fb_expect (rig, "C.out", 2);
  fb_rig_do (rig, "set C.sp -5\nadvance 1min");
  fb_expect (rig, "C.out", -2);
  fb_rig_do (rig, "set C.sp 1");
  fb_expect_series (rig, "C.out", 1, 1.1);
}

static void
test_unwinds_while_limited (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module C PID sp=-1 ti=0.1 high=2 initial=5");

  fb_expect_series (rig, "C.out", 2, 2, 2, 1, 0);
}

static void
test_tracking (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module C PID sp=1 ti=1 high=8 track=true follow=9");

  fb_expect_series (rig, "C.out", 8);
  fb_rig_do (rig, "set C.follow 3\nadvance 1s\nset C.track false");
  fb_expect_series (rig, "C.out", 3, 3.1);
}

static void
test_retuning (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module PI PID sp=1 ti=1\nmodule P PID sp=1\nadvance 200ms\n"
                                      "set PI.kp 5\nset P.kp 5");

  fb_expect_series (rig, "PI.out", 1.2, 1.7);
  fb_expect (rig, "P.out", 5);
  fb_rig_do (rig, "set PI.kp 0");
  fb_expect_series (rig, "PI.out", 2.2, 2.2);
}

static void
test_takes_over_smoothly (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module C Constant value=7\nadvance 1s\n"
                                      "replace C PID sp=3 pv=1 kp=2 ti=4 td=1 ff=10");

  fb_expect_series (rig, "C.out", 7, 7.1);
}

static void
test_refusals (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module C PID");

  fb_rig_assert_refused (rig, "set C.ti -1", "ti");
  fb_rig_assert_refused (rig, "set C.td -1", "td");
  fb_rig_assert_refused (rig, "set C.n 0", "n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pid/proportional-and-integral", test_proportional_and_integral);
  g_test_add_func ("/pid/derivative", test_derivative);
  g_test_add_func ("/pid/no-windup", test_no_windup);
  g_test_add_func ("/pid/unwinds-while-limited", test_unwinds_while_limited);
  g_test_add_func ("/pid/tracking", test_tracking);
  g_test_add_func ("/pid/retuning", test_retuning);
  g_test_add_func ("/pid/takes-over-smoothly", test_takes_over_smoothly);
  g_test_add_func ("/pid/refusals", test_refusals);
  return g_test_run ();
}
