#include "tests/engine/fb-rig.h"

#define ACTIVE FB_ALARM_ACTIVE
#define NEW (FB_ALARM_ACTIVE | FB_ALARM_UNACKNOWLEDGED)

static void
assert_state (FbRig *rig, const char *commands, const char *alarm, int state)
{
  fb_rig_do (rig, "%s", commands);
  g_assert_cmpint ((int) fb_rig_get (rig, alarm), ==, state);
}

static const FbEvent *
get_event (FbRig *rig, guint index)
{
  g_assert_cmpuint (index, <, fb_rig_get_alarm_events (rig)->len);
  return g_ptr_array_index (fb_rig_get_alarm_events (rig), index);
}

static void
test_limits_and_dead_band (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var X value=5 flags=operator\nalarm H X kind=high limit=8 band=1\n"
                                      "alarm L X kind=low-low limit=2 band=1\nmodule G Gain");

  assert_state (rig, "write X 8\nstep", "H", 0);
  assert_state (rig, "write X 8.1\nstep", "H", NEW);
  assert_state (rig, "write X 7.1\nstep\nack H", "H", ACTIVE);
  assert_state (rig, "write X 7\nstep", "H", 0);
  assert_state (rig, "write X 1.9\nstep\nwrite X 2.9\nstep", "L", NEW);
  assert_state (rig, "write X 3\nstep", "L", FB_ALARM_UNACKNOWLEDGED);
  assert_state (rig, "ack", "L", 0);
  g_assert_cmpuint (fb_rig_get_alarm_events (rig)->len, ==, 4);
}

/* The sine is above 1/2 from 1 s to 5 s of each period of 12 s. */
static void
test_delay (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "module S Sine period=12 step=10ms out=X\nedit X unit=m desc=Level\n"
      "alarm A X kind=high limit=0.501 delay=2s\nalarm B X kind=high limit=0.501 delay=4s\nadvance 12s");

  g_assert_cmpuint (fb_rig_get_alarm_events (rig)->len, ==, 2);
  g_assert_cmpint (get_event (rig, 0)->time_us, ==, 3010000);
  g_assert_cmpint (get_event (rig, 1)->time_us, ==, 5000000);
  g_assert_cmpstr (get_event (rig, 1)->text, ==, "A cleared: Level (0.5 m)");
}

static void
test_none_is_missed (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("option step=1ms\nmodule Z UnitDelay in=N.out\nmodule B Above in=Z.out level=0.5\n"
                  "module N Not in=B.out\nalarm A N.out\nadvance 50s");

  g_assert_cmpuint (fb_rig_get_alarm_events (rig)->len, ==, 50000);
  g_assert_cmpint (get_event (rig, 49999)->time_us, ==, 49999000);
}

static void
test_deviation_rate_and_quality (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var U flags=operator\nvar SP value=3\nmodule I Integrator in=U step=1s\n"
                  "module FAST Gain step=10ms\nmodule Q Divide a=1 b=U\n"
                  "alarm D I.out kind=deviation reference=SP limit=2\nalarm R I.out kind=rate "
                  "limit=1.5\nalarm B Q.out kind=bad");

  assert_state (rig, "step", "D", NEW);
  assert_state (rig, "", "B", NEW);
  assert_state (rig, "write U 1\nadvance 3s\nack", "D", 0);
  assert_state (rig, "", "B", 0);

  /* It moves by 1 in each of its own steps, however fast other frames come. */
  assert_state (rig, "", "R", 0);
  assert_state (rig, "write U -2\nadvance 2500ms", "R", NEW);
}

static void
test_shelving_and_suppression (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var X type=bool value=true flags=operator\nvar OFF type=bool flags=operator\n"
                  "alarm A X suppress=OFF\nmodule G Gain");

  assert_state (rig, "advance 1s\nshelve A 1min", "A", ACTIVE | FB_ALARM_SHELVED);
  assert_state (rig, "write X 0\nadvance 10s\nwrite X 1\nadvance 50s", "A", ACTIVE | FB_ALARM_SHELVED);
  g_assert_cmpuint (fb_rig_get_alarm_events (rig)->len, ==, 1);
  assert_state (rig, "step", "A", NEW);
  g_assert_cmpint (get_event (rig, 2)->time_us, ==, 61000000);
  assert_state (rig, "ack A\nshelve A 1h\nunshelve A", "A", NEW);
  assert_state (rig, "write OFF 1\nstep", "A", ACTIVE | FB_ALARM_SUPPRESSED);
  assert_state (rig, "write OFF 0\nstep", "A", NEW);
}

static void
test_first_out (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var X flags=operator\nmodule G Gain\nalarm A X kind=high limit=2 group=Trip\n"
                  "alarm B X kind=high limit=1 group=trip\nalarm C X kind=high limit=2 group=Other");

  assert_state (rig, "write X 1.5\nstep\nwrite X 3\nstep", "B", NEW | FB_ALARM_FIRST_OUT);
  assert_state (rig, "", "A", NEW);
  assert_state (rig, "", "C", NEW | FB_ALARM_FIRST_OUT);
  assert_state (rig, "write X 0\nstep", "B", FB_ALARM_UNACKNOWLEDGED | FB_ALARM_FIRST_OUT);
  assert_state (rig, "ack\nwrite X 3\nstep", "A", NEW | FB_ALARM_FIRST_OUT);
}

static void
test_snapshots_and_edits (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module G Gain in=5 out=X\nalarm A X kind=high limit=1\nstep\nsnapshot S");

  assert_state (rig, "ack\nmodule H Lag\nrename X Y\nedit A limit=2\nstep", "A", ACTIVE);
  assert_state (rig, "restore S", "A", NEW);
  assert_state (rig, "reset", "A", 0);

  /* With no tag it is silent, until one has that name again. */
  assert_state (rig, "delete G Y\nmodule K Gain in=9 out=Z\nstep", "A", 0);
  assert_state (rig, "rename Z Y\nstep", "A", NEW);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "alarm B LEVLE kind=high limit=1", "LEVEL" },
    { "alarm B LEVEL kind=hihg limit=1", "high" },
    { "alarm B LEVEL kind=high", "limit" },
    { "alarm B LEVEL kind=deviation limit=1", "reference" },
    { "alarm B LEVEL kind=rate limit=1 band=2", "never clear" },
    { "edit A priority=5", "priority" },
    { "edit A band=-1", "band" },
    { "edit A limit=1,5", "decimal point" },
    { "edit A suppress=NONE", "NONE" },
    { "module G Gain in=A", "alarm" },
    { "set A 1", "output" },
    { "write A 1", "output" },
    { "ack LEVEL", "not an alarm" },
    { "shelve A soon", "soon" },
  };
  g_autoptr (FbRig) rig = fb_rig_new ("var LEVEL\nalarm A LEVEL kind=low limit=1");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    fb_rig_assert_refused (rig, cases[i][0], cases[i][1]);
}

static void
test_with_no_module_due (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "var X flags=operator\nvar B type=bool flags=panel\nmodule L Lag step=1min\n"
      "alarm A X kind=high limit=5 band=1 delay=1s\nalarm P B\nadvance 1s\nwrite X 10\nadvance 3050ms");

  g_assert_cmpint (get_event (rig, 0)->time_us, ==, 2000000);
  assert_state (rig, "press B\nlift B\nadvance 1s", "P", FB_ALARM_UNACKNOWLEDGED);
  assert_state (rig, "ack\nedit A kind=low limit=9.5\nstep", "A", 0);
}

static void
test_following_a_definition (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "composite C\nvar C/y port=output\nmodule C/G Gain in=7 out=T\nmodule C/H Gain in=T out=y\n"
      "module I C\nalarm A I.y kind=high limit=5\nalarm B I/T kind=high limit=5\ntrend R I/T\nstep");

  assert_state (rig, "var C/b port=input\nrename C/y z\nrename C/T G.out\nstep", "A", NEW);
  assert_state (rig, "", "B", NEW);
  g_assert_cmpint (fb_model_find (fb_rig_get_model (rig), "R")->n_bindings, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/alarms/limits-and-dead-band", test_limits_and_dead_band);
  g_test_add_func ("/alarms/delay", test_delay);
  g_test_add_func ("/alarms/none-is-missed", test_none_is_missed);
  g_test_add_func ("/alarms/deviation-rate-and-quality", test_deviation_rate_and_quality);
  g_test_add_func ("/alarms/shelving-and-suppression", test_shelving_and_suppression);
  g_test_add_func ("/alarms/first-out", test_first_out);
  g_test_add_func ("/alarms/snapshots-and-edits", test_snapshots_and_edits);
  g_test_add_func ("/alarms/refusals", test_refusals);
  g_test_add_func ("/alarms/with-no-module-due", test_with_no_module_due);
  g_test_add_func ("/alarms/following-a-definition", test_following_a_definition);
  return g_test_run ();
}
