/* Stations, and what lies between a controller and its valves. */
#include "tests/algorithms/fb-expect.h"

#define CASCADE_LOOP                                                                                         \
  "module ST Station in=PI.out pv=FLOW.out remote=MASTER.out new_sp=20 initial=30\n"                         \
  "module PI PID sp=ST.sp pv=FLOW.out track=ST.pid_track follow=ST.out kp=2 ti=2 low=0 high=100\n"           \
  "module MASTER PID sp=45 pv=TEMP.out track=ST.master_track follow=ST.sp kp=1 ti=10\n"                      \
  "module FLOW Lag in=ST.out tau=2 initial=30\n"                                                             \
  "module TEMP Lag in=FLOW.out k=0.75 tau=10 initial=22.5\n"

static void
press (FbRig *rig, const char *tag)
{
  fb_rig_do (rig, "set %s true\nadvance 100ms\nset %s false", tag, tag);
}

static void
test_station_is_bumpless (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (CASCADE_LOOP "advance 5s");
  double held;

  /* The error is −10, and only the integral acts on it, by kp·h·e/ti in a step. */
  press (rig, "ST.to_auto");
  fb_expect (rig, "ST.out", 30);
  fb_expect_series (rig, "ST.out", 29);
  fb_rig_do (rig, "advance 400s");
  fb_expect (rig, "FLOW.out", 20);

  press (rig, "ST.to_cascade");
  fb_expect (rig, "ST.sp", 20);
  fb_expect (rig, "ST.out", 20);
  fb_rig_do (rig, "advance 600s");
  fb_expect_within (rig, "TEMP.out", 45, 1e-9);

  press (rig, "ST.to_auto");
  fb_expect_within (rig, "ST.sp", 60, 1e-9);
  fb_rig_do (rig, "set ST.new_sp 10\nadvance 1s");
  held = fb_rig_get (rig, "ST.out");
  press (rig, "ST.to_manual");
  fb_rig_do (rig, "advance 10s");
  fb_expect (rig, "ST.out", held);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

/* As in a DCS, where the station reads what its controllers gave a scan earlier. */
static void
test_station_is_bumpless_in_listed_order (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("option order=listed\n" CASCADE_LOOP "set ST.sp_tracks true\nadvance 5s");

  press (rig, "ST.to_cascade");
  fb_expect (rig, "ST.sp", 30);
  fb_expect_series (rig, "ST.out", 30);
  fb_rig_do (rig, "advance 600s");
  fb_expect_within (rig, "TEMP.out", 45, 1e-9);
}

static void
test_station_modes (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module S Station in=5 remote=7 follow=9 new_sp=2 initial=3 balance=0");

  fb_expect_chart (rig, ">S.to_manual   0000 0000 0001\n"
                        ">S.to_auto     0100 0000 1011\n"
                        ">S.to_cascade  0001 0000 0001\n"
                        ">S.track       0000 0100 0000\n"
                        ">S.reject      0000 0001 1000\n"
                        "S.mode         0112 2220 0010\n"
                        "S.out          3355 5999 9999\n"
                        "S.sp           2222 7777 7777\n"
                        "S.pid_track    1000 0101 1101\n"
                        "S.master_track 1110 0101 1111");
}

static void
test_station_entries (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module S Station in=1 pv=4 rate=10 sp_rate=20 high=8 sp_high=7 balance=0");

  fb_expect_chart (rig, ">S.new_out 055555 55\n"
                        ">S.raise   001111 00\n"
                        ">S.set_out 000000 10\n"
                        ">S.lower   000000 01\n"
                        "S.out      056788 54");
  fb_expect_chart (rig, ">S.lower   00000\n"
                        ">S.to_auto 10000\n"
                        ">S.new_out 55222\n"
                        ">S.new_sp  03339\n"
                        ">S.raise   00100\n"
                        "S.out      41111\n"
                        "S.sp       03557");
  fb_expect_chart (rig, ">S.to_manual 10\n"
                        ">S.sp_tracks 01\n"
                        "S.out        11\n"
                        "S.sp         74");
}

static void
test_station_tracks_in_cascade (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module S Station initial_mode=2");

  fb_expect_chart (rig, ">S.remote    55533\n"
                        ">S.pv        54333\n"
                        ">S.track     01110\n"
                        ">S.sp_tracks 00111\n"
                        "S.sp         55333");
}

static void
test_station_balances (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module S Station in=80 remote=5 new_sp=1 initial=30 balance=4\nadvance 1s");

  press (rig, "S.to_cascade");
  fb_rig_do (rig, "advance 4s");
  fb_expect (rig, "S.out", 80 - 50 / G_E);
  fb_expect (rig, "S.sp", 5 - 4 / G_E);
}

static void
test_override (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module FC PID sp=40 pv=F.out follow=SEL.out ti=5 tt=5\n"
                  "module PC PID sp=30 pv=P.out follow=SEL.out kp=2 ti=5 tt=5\n"
                  "module SEL LowSelect in1=FC.out in2=PC.out\n"
                  "module F Lag in=SEL.out tau=5\nmodule P Lag in=SEL.out k=0.5 tau=5\nadvance 400s");

  /* The one that is not selected waits kp·e above the other, and has not wound up. */
  fb_expect (rig, "SEL.selected", 1);
  fb_expect (rig, "SEL.out", 40);
  fb_expect (rig, "PC.out", 40 + 2 * (30 - 20));
  fb_rig_do (rig, "set FC.sp 80\nadvance 400s");
  fb_expect (rig, "SEL.selected", 2);
  fb_expect (rig, "P.out", 30);
  fb_expect (rig, "FC.out", 60 + (80 - 60));
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_high_select (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module H HighSelect in1=4 in2=2 in3=0 follow=1");

  fb_expect_chart (rig, ">H.in3     3455\n"
                        ">H.track   0001\n"
                        "H.out      4451\n"
                        "H.selected 1130");
}

static void
test_setpoint_ramp (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module R SetpointRamp rate=600 high=5 initial=1 follow=8");

  fb_expect_chart (rig, ">R.in         999999 0000 0\n"
                        ">R.hold       010000 0000 0\n"
                        ">R.block_rise 001000 1000 0\n"
                        ">R.block_fall 000100 0100 0\n"
                        ">R.track      000000 0001 0\n"
                        "R.out         222345 4438 7\n"
                        "R.done        000001 0000 0");
}

static void
test_ratio (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module R Ratio in=10 ratio=1.5 bias=2 follow=32 balance=2 high=40");

  fb_expect_series (rig, "R.out", 17);
  fb_expect (rig, "R.back", 10);
  press (rig, "R.track");
  fb_expect (rig, "R.back", 20);
  fb_expect_series (rig, "R.out", 32, 17 + 15 * exp (-0.05), 17 + 15 * exp (-0.1));
  fb_rig_do (rig, "set R.in 100");
  fb_expect_series (rig, "R.out", 40);
}

static void
test_split_range (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module R Ramp slope=250\nmodule S SplitRange in=R.out\n"
                                      "module H SplitRange in=R.out a_shut=40 a_open=0 b_shut=50 b_open=50");

  fb_expect_series (rig, "S.a", 0, 50, 100, 100, 100);
  fb_rig_do (rig, "reset");
  fb_expect_series (rig, "S.b", 0, 0, 0, 50, 100);
  fb_rig_do (rig, "reset");
  fb_expect_series (rig, "H.a", 100, 37.5, 0);
  fb_rig_do (rig, "reset");
  fb_expect_series (rig, "H.b", 0, 0, 0, 100);
}

/* A step of the error moves the valve by kp·e·(1 + t/ti), to within the shortest pulse. */
static void
test_step_controller (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module C StepController kp=2 ti=50 band=1 travel=20 opened=V.opened closed=V.closed\n"
                  "module V MotorValve open=C.raise close=C.lower seal_in=false travel=20 initial=20\n"
                  "set C.sp 0.9\nadvance 100s");
  double pulse = 100 * 0.5 / 20;

  fb_expect (rig, "V.position", 20);
  fb_rig_do (rig, "set C.sp 6\nadvance 100s");
  fb_expect_within (rig, "V.position", 20 + 2 * 5 * 3, pulse + 0.6);

  /* It has not wound up at the limit switch. */
  fb_rig_do (rig, "advance 1000s\nset C.sp 0\nadvance 10s");
  fb_expect_within (rig, "V.position", 100 - 2 * 5, 0.6);

  fb_rig_do (rig, "set C.manual true\nset C.ti 0\nset C.sp 30\nadvance 10s\nset C.manual false\nadvance 10s");
  fb_expect_within (rig, "V.position", 100 - 2 * 5, 0.6);
}

static void
test_step_controller_pulses (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module C StepController ti=0 travel=10 shortest=0.25");

  /* A unit of error is worth one step of movement. */
  fb_expect_chart (rig, ">C.sp   0123333 300000\n"
                        "C.raise 0000111 000000\n"
                        "C.lower 0000000 001110");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/control/station-is-bumpless", test_station_is_bumpless);
  g_test_add_func ("/control/station-is-bumpless-in-listed-order", test_station_is_bumpless_in_listed_order);
  g_test_add_func ("/control/station-modes", test_station_modes);
  g_test_add_func ("/control/station-entries", test_station_entries);
  g_test_add_func ("/control/station-tracks-in-cascade", test_station_tracks_in_cascade);
  g_test_add_func ("/control/station-balances", test_station_balances);
  g_test_add_func ("/control/override", test_override);
  g_test_add_func ("/control/high-select", test_high_select);
  g_test_add_func ("/control/setpoint-ramp", test_setpoint_ramp);
  g_test_add_func ("/control/ratio", test_ratio);
  g_test_add_func ("/control/split-range", test_split_range);
  g_test_add_func ("/control/step-controller", test_step_controller);
  g_test_add_func ("/control/step-controller-pulses", test_step_controller_pulses);
  return g_test_run ();
}
