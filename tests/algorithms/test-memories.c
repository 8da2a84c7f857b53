/* Dynamics beyond the classical linear blocks. */
#include "tests/algorithms/fb-expect.h"

static void
test_washout (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module S Step time=1 before=5 after=7\nmodule W Washout in=S.out k=3 tau=2\nadvance 1s");

  fb_expect (rig, "W.out", 0);
  fb_expect_series (rig, "W.out", 6, 6 * exp (-0.05), 6 * exp (-0.1));
}

static void
test_moving_average (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A MovingAverage window=0.3");

  fb_expect_chart (rig, ">A.in 33 9999 0603\n"
                        "A.out 33 5799 6523");
  fb_rig_do (rig, "edit A window=0.2");
  fb_expect_chart (rig, ">A.in 777\n"
                        "A.out 577");
  fb_rig_do (rig, "set A.in 1e300\nadvance 100ms\nset A.in 1\nadvance 500ms");
  fb_expect (rig, "A.out", 1);
  fb_rig_assert_refused (rig, "edit A window=0", "window");
  fb_rig_assert_refused (rig, "edit A window=1000h", "million");
}

static void
test_moving_average_removes_ripple (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "module S Sine period=2 offset=4 step=50ms\nmodule A MovingAverage in=S.out window=2s\nadvance 3s");

  fb_expect_series (rig, "A.out", 4, 4, 4);
  fb_rig_do (rig, "edit A step=200ms\nadvance 3s");
  fb_expect_series (rig, "A.out", 4, 4, 4);
  fb_rig_do (rig, "edit A step=50ms\nadvance 3s");
  fb_expect_series (rig, "A.out", 4, 4, 4);
}

/* x″ + 4x = u1 + 2·u2, from x = 1 at rest, so x = u/4 + (1 − u/4)·cos 2t. The step is near the period. */
static void
test_state_space (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module S StateSpace a=\"0 1; -4 0\" b=\"0 0; 1 2\" c=\"1 0; 0 1\" "
                                      "d=\"0 0; 0 10\" x0=\"1 0\" in1=6 in2=3 step=3s");

  for (int t = 0; t < 30; t += 3)
    {
      fb_rig_do (rig, "advance 3s");
      fb_expect (rig, "S.out1", 3 - 2 * cos (2 * t));
      fb_expect (rig, "S.out2", 4 * sin (2 * t) + 30);
    }
  fb_rig_assert_refused (rig, "edit S a=\"0 1 0; 1 0 0\"", "2 by 2");
  fb_rig_assert_refused (rig, "edit S b=\"0 1\"", "“b”");
  fb_rig_assert_refused (rig, "edit S x0=1", "1 by 2");
  fb_rig_assert_refused (rig, "edit S a=\"1e300 0; 0 1\"", "too large");
}

static void
test_state_space_stiff_and_direct (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module S StateSpace a=\"-1e6 0; 0 -0.001\" b=\"1e6; 0.001\" c=\"1 1\" in1=1\n"
                  "module D StateSpace b=0 d=2 in1=R.out\n" FB_RAMP "advance 10100ms");

  fb_expect (rig, "S.out1", 2 - exp (-0.01));
  fb_expect (rig, "D.out1", 20);
}

/* The inlet carries the time at which each parcel entered, less half a step since it is held. */
static void
test_transport (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "option step=10ms\n" FB_RAMP "module P Transport in=R.out flow=2 volume=20 initial=-1\nadvance 9900ms");

  fb_expect (rig, "P.out", -1);
  fb_rig_do (rig, "advance 5110ms");
  fb_expect_within (rig, "P.out", 5 - 0.005, 1e-9);

  /* It stands from 15.01 s to 115.01 s, and then one more second brings out 4 s of the old flow. */
  fb_rig_do (rig, "set P.flow 0\nadvance 50s\nset P.flow -3\nadvance 50s");
  fb_expect_within (rig, "P.out", 5.01 - 0.005, 1e-9);
  fb_rig_do (rig, "set P.flow 8\nadvance 1010ms");
  fb_expect_within (rig, "P.out", 9.01 - 0.005, 1e-9);

  fb_rig_do (rig, "set P.flow 1e9\nadvance 20ms");
  fb_expect_within (rig, "P.out", fb_rig_get (rig, "R.out") - 0.01, 1e-9);
}

static void
test_backlash_and_stiction (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var X\nmodule B Backlash in=X width=4\nmodule S Stiction in=X stick=2 slip=2\n"
                  "module U Stiction in=X stick=2.5 slip=1.5");

  fb_expect_chart (rig, ">X    1234567 8765432\n"
                        "B.out 1112345 6666654\n"
                        "S.out 1114447 7777444\n"
                        "U.out 1113355 7777553");
}

static void
test_sample_hold (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var X\nmodule G SampleHold in=X\nmodule P SampleHold in=X period=0.25");

  fb_expect_chart (rig, ">X        123456789\n"
                        ">G.sample 001100100\n"
                        "G.out     113444777\n"
                        "P.out     111446669");
}

static void
test_peak_hold (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module P PeakHold");

  fb_expect_chart (rig, ">P.in     5748 2645\n"
                        ">P.reset  0000 0100\n"
                        "P.highest 5778 8666\n"
                        "P.lowest  5544 2644");
}

static void
test_totaliser (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module T Totaliser per=0.1 cutoff=2 target=6 initial=1\n"
                                      "module BIG Totaliser in=36 initial=1e15");

  fb_expect_chart (rig, ">T.in     21322 22\n"
                        ">T.reset  00001 00\n"
                        "T.out     13368 02\n"
                        "T.reached 00011 00");

  /* Each step adds 0.001, which is far below the last digit of the total. */
  fb_rig_do (rig, "advance 3599400ms");
  g_assert_cmpfloat (fb_rig_get (rig, "BIG.out"), ==, 1e15 + 36);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/memories/washout", test_washout);
  g_test_add_func ("/memories/moving-average", test_moving_average);
  g_test_add_func ("/memories/moving-average-removes-ripple", test_moving_average_removes_ripple);
  g_test_add_func ("/memories/state-space", test_state_space);
  g_test_add_func ("/memories/state-space-stiff-and-direct", test_state_space_stiff_and_direct);
  g_test_add_func ("/memories/transport", test_transport);
  g_test_add_func ("/memories/backlash-and-stiction", test_backlash_and_stiction);
  g_test_add_func ("/memories/sample-hold", test_sample_hold);
  g_test_add_func ("/memories/peak-hold", test_peak_hold);
  g_test_add_func ("/memories/totaliser", test_totaliser);
  return g_test_run ();
}
