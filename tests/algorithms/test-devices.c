/* Motors, valves and transmitters. The first three answer a command in the next frame. */
#include "tests/algorithms/fb-expect.h"

static void
test_motor_permits_and_trips (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module M Motor count=3");

  fb_expect_chart (rig, ">M.start     01110 01111 101 000\n"
                        ">M.permit2   00010 11111 111 111\n"
                        ">M.trip3     00000 01100 000 000\n"
                        ">M.trip1     00000 00110 000 000\n"
                        ">M.reset     00000 00011 000 000\n"
                        ">M.stop      00000 00000 000 100\n"
                        "M.running    00001 11000 000 100\n"
                        "M.blocked_by 02220 20000 000 000\n"
                        "M.tripped_by 00000 00333 000 000\n"
                        "M.tripped    00000 00111 000 000\n"
                        "M.ready      00000 00000 111 011");
}

static void
test_motor_local (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module M Motor");

  fb_expect_chart (rig, ">M.local       01111 000\n"
                        ">M.start       01000 000\n"
                        ">M.stop        00010 000\n"
                        ">M.local_start 10100 000\n"
                        ">M.local_stop  00000 010\n"
                        "M.run          00011 110");
}

static void
test_motor_feedback (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module M Motor timeout=0.3\nmodule DEAD Motor start=true powered=false timeout=0.3");

  fb_expect_chart (rig, ">M.start     1000 00000\n"
                        ">M.feedback  0011 00000\n"
                        "M.run        0111 11110\n"
                        "M.running    0001 10000\n"
                        "M.tripped    0000 00001\n"
                        "DEAD.tripped 0000 11111\n"
                        "DEAD.speed   0000 00000");
  fb_expect (rig, "M.tripped_by", -1);
}

static void
test_motor_speed (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module M Motor start=true run_up=4 coast=2\nmodule ON Motor initial=100\nadvance 1100ms");

  fb_expect (rig, "M.speed", 25);
  fb_rig_do (rig, "advance 9s\nset M.stop true\nadvance 2100ms");
  fb_expect (rig, "M.speed", 100 / G_E);
  fb_rig_do (rig, "advance 12s");
  fb_expect_chart (rig, "M.speed 0\n"
                        "ON.running 1");
}

static void
test_motor_valve_travel (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module V MotorValve travel=30 open=true\nadvance 100ms\nset V.open false\nadvance 15s");

  fb_expect (rig, "V.position", 50);
  fb_rig_do (rig, "advance 14800ms");
  fb_expect_chart (rig, "V.opened  01\n"
                        "V.opening 10\n"
                        "V.closed  00");
  fb_rig_do (rig, "set V.close true\nadvance 29900ms");
  fb_expect_chart (rig, "V.closed  01\n"
                        "V.closing 10\n"
                        "V.opened  00");
}

/* With a travel of 10 s, it moves 1 % in a frame. */
static void
test_motor_valve_commands (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module V MotorValve travel=10 initial=3");

  fb_expect_chart (rig, ">V.open        11000 10 111 00\n"
                        ">V.close       00000 10 000 00\n"
                        ">V.stop        00010 00 000 10\n"
                        ">V.may_open2   01000 11 111 00\n"
                        ">V.force_close 00000 00 110 00\n"
                        ">V.force_open  00000 00 010 10\n"
                        "V.position     33455 54 321 23\n"
                        "V.open_block   02022 20 000 02");
  fb_expect_chart (rig, ">V.seal_in     00000\n"
                        ">V.may_open2   11111\n"
                        ">V.local       01110\n"
                        ">V.local_open  11000\n"
                        ">V.close       01100\n"
                        ">V.local_close 00010\n"
                        "V.position     44554");
}

static void
test_motor_valve_fails (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module V MotorValve travel=10 timeout=0.2");

  fb_expect_chart (rig, ">V.open    1001 010\n"
                        ">V.powered 0001 111\n"
                        ">V.reset   0000 100\n"
                        "V.failed   0011 100\n"
                        "V.opening  0110 001\n"
                        "V.position 0000 001");
}

static void
test_control_valve_actuator (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module SMALL ControlValve in=52 initial=50 tau=2\n"
                                      "module LARGE ControlValve in=150 travel=20 safe=0\nadvance 2100ms");

  fb_expect (rig, "SMALL.position", 52 - 2 / G_E);
  fb_expect (rig, "LARGE.position", 10);
  fb_rig_do (rig, "advance 60s\nset LARGE.trip true\nset LARGE.stuck true\nadvance 10s");
  fb_expect (rig, "LARGE.position", 100);
  fb_rig_do (rig, "set LARGE.stuck false\nadvance 60s");
  fb_expect_chart (rig, "LARGE.position 0\n"
                        "LARGE.flow 0");
}

static void
test_control_valve_trim (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module L ControlValve initial=25 kvs=80 dp=-2 density=500\n"
                  "module E ControlValve initial=50 characteristic=equal rangeability=25\n"
                  "module Q ControlValve initial=25 characteristic=quick\n"
                  "module SHUT ControlValve characteristic=equal\n"
                  "module WORN ControlValve leakage=0.5 dp=4\nadvance 100ms");

  fb_expect (rig, "L.kv", 20);
  fb_expect (rig, "L.flow", -40);
  fb_expect (rig, "E.kv", 20);
  fb_expect (rig, "Q.kv", 50);
  fb_expect (rig, "SHUT.flow", 0);
  fb_expect (rig, "WORN.flow", 1);
}

static void
test_transmitter (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module T Transmitter in=0 zero=-80 span=160 tau=2 bias=1");

  fb_expect_series (rig, "T.current", 12.1);
  fb_rig_do (rig, "set T.in 10\nadvance 2100ms");
  fb_expect (rig, "T.out", 11 - 10 / G_E);
  fb_rig_do (rig, "set T.frozen true\nset T.tau 0\nset T.in 500");
  fb_expect_series (rig, "T.out", 11 - 10 / G_E, 11 - 10 / G_E);
  fb_rig_do (rig, "set T.frozen false");
  fb_expect_series (rig, "T.out", 85);
  fb_rig_do (rig, "set T.in -500");
  fb_expect_series (rig, "T.current", 3.8);
  fb_expect (rig, "T.bad", 0);
  fb_rig_do (rig, "set T.fail true");
  fb_expect_series (rig, "T.current", 3.6);
  fb_rig_do (rig, "set T.fail_high true");
  fb_expect_series (rig, "T.out", 90);
  fb_expect (rig, "T.bad", 1);
}

static void
test_transmitter_noise (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module T Transmitter in=50 sigma=2\nmodule E Expression text=\"(x - 50)^2\" x=T.out\n"
                  "module MEAN MovingAverage in=T.out window=4000s\n"
                  "module VARIANCE MovingAverage in=E.out window=4000s\nadvance 4000s");

  /* Of 40000 samples, within five standard errors. */
  fb_expect_within (rig, "MEAN.out", 50, 5 * 2 / 200.0);
  fb_expect_within (rig, "VARIANCE.out", 4, 5 * 4 * sqrt (2) / 200);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/devices/motor-permits-and-trips", test_motor_permits_and_trips);
  g_test_add_func ("/devices/motor-local", test_motor_local);
  g_test_add_func ("/devices/motor-feedback", test_motor_feedback);
  g_test_add_func ("/devices/motor-speed", test_motor_speed);
  g_test_add_func ("/devices/motor-valve-travel", test_motor_valve_travel);
  g_test_add_func ("/devices/motor-valve-commands", test_motor_valve_commands);
  g_test_add_func ("/devices/motor-valve-fails", test_motor_valve_fails);
  g_test_add_func ("/devices/control-valve-actuator", test_control_valve_actuator);
  g_test_add_func ("/devices/control-valve-trim", test_control_valve_trim);
  g_test_add_func ("/devices/transmitter", test_transmitter);
  g_test_add_func ("/devices/transmitter-noise", test_transmitter_noise);
  return g_test_run ();
}
