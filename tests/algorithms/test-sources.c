/* Test signals, and tables against time. */
#include "tests/algorithms/fb-expect.h"

static void
test_ramp_and_pulse (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module R Ramp time=0.2 before=1 slope=20 high=8\n"
                                      "module D Ramp before=9 slope=-10 low=5\n"
                                      "module P Pulse time=0.1 width=0.2 height=4 offset=1");

  fb_expect_series (rig, "R.out", 1, 1, 1, 3, 5, 7, 8, 8);
  fb_rig_do (rig, "reset");
  fb_expect_chart (rig, "D.out 987655\n"
                        "P.out 155111");
}

static void
test_square (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module S Square period=0.5 duty=40 amplitude=2 offset=3\n"
                                      "module OFF Square duty=0\nmodule ON Square duty=100 period=0.3");

  fb_expect_chart (rig, "S.out  55111 55\n"
                        "S.on   11000 11\n"
                        "OFF.on 00000 00\n"
                        "ON.on  11111 11");
  fb_rig_do (rig, "advance 3599300ms");
  fb_expect_chart (rig, "S.on 11000 11");
}

/* A sequence of maximal length has one more high than low value in each period of 2^n − 1. That count
 * has no factor in common with the period, so no shorter cycle could give it. */
static void
test_prbs_is_maximal (void)
{
  for (int bits = 2; bits <= 16; bits++)
    {
      g_autoptr (FbRig) rig = fb_rig_new ("option step=1s");
      int period = (1 << bits) - 1;

      fb_rig_do (rig, "module P PRBS bits=%d\nmodule SUM Integrator in=P.out\nadvance %ds", bits, period + 1);
      fb_expect (rig, "SUM.out", 1);
      fb_rig_do (rig, "advance %ds", period);
      fb_expect (rig, "SUM.out", 2);
    }
}

/* Its autocorrelation is −1 at every shift but 0. */
static void
test_prbs_is_white (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module P PRBS bits=5 interval=0.3 amplitude=2 offset=10");
  double values[31];

  for (int i = 0; i < 31; i++)
    {
      fb_rig_do (rig, "advance 100ms");
      values[i] = (fb_rig_get (rig, "P.out") - 10) / 2;
      fb_expect_series (rig, "P.out", 10 + 2 * values[i], 10 + 2 * values[i]);
    }
  for (int shift = 0; shift < 31; shift++)
    {
      double sum = 0;

      for (int i = 0; i < 31; i++)
        sum += values[i] * values[(i + shift) % 31];
      g_assert_cmpfloat (sum, ==, shift == 0 ? 31 : -1);
    }
}

static void
test_time_table (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module L TimeTable points=\"0.1:1 300ms:5 0.4:2\" period=0.6\n"
                                      "module S TimeTable points=\"0:7 0.3:4 8.3:9\" between=stairs");

  fb_expect_chart (rig, "L.out 113522 1135\n"
                        "S.out 777444 4444");
  fb_rig_do (rig, "advance 7200ms");
  fb_expect_chart (rig, "S.out 499");
  fb_rig_assert_refused (rig, "edit L points=\"1min:0 30s:1\"", "30s:1");
  fb_rig_assert_refused (rig, "edit L between=curves", "lines, stairs");
}

static void
test_clock (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module C Clock start_hour=23 step=1min\nadvance 91min");

  fb_expect (rig, "C.out", 5400);
  fb_expect (rig, "C.hour", 0.5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sources/ramp-and-pulse", test_ramp_and_pulse);
  g_test_add_func ("/sources/square", test_square);
  g_test_add_func ("/sources/prbs-is-maximal", test_prbs_is_maximal);
  g_test_add_func ("/sources/prbs-is-white", test_prbs_is_white);
  g_test_add_func ("/sources/time-table", test_time_table);
  g_test_add_func ("/sources/clock", test_clock);
  return g_test_run ();
}
