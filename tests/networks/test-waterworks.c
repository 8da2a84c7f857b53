/* The example does what its notes say. */
#include "tests/engine/fb-scratch.h"
#include "tests/networks/fb-works.h"

static FbRig *
waterworks_new (void)
{
  g_autofree char *text = fb_read_example ("waterworks.fbs");

  return fb_rig_new (text);
}

static void
test_a_day (void)
{
  g_autoptr (FbRig) rig = waterworks_new ();
  gboolean has_helped = FALSE;

  for (int i = 0; i < 24 * 12; i++)
    {
      fb_rig_do (rig, "advance 5min");
      has_helped |= fb_rig_get (rig, "P-B.q") > 10;
      fb_expect_within (rig, "LT-1", 3, 0.6);
      fb_expect_near (rig, "FT-2", -fb_rig_get (rig, "HOMES.q"), 1e-7);
    }
  g_assert_true (has_helped);
  fb_expect_within (rig, "LT-2", 4, 0.1);
  fb_expect (rig, "P-B.speed", 0);
  g_assert_cmpuint (fb_rig_get_alarm_events (rig)->len, ==, 0);
  fb_expect_no_fault (rig);
}

static void
test_standby_takes_over (void)
{
  g_autoptr (FbRig) rig = waterworks_new ();
  double flow;

  fb_rig_do (rig, "advance 1min");
  flow = fb_rig_get (rig, "FT-1");
  fb_expect_near (rig, "FT-2", flow, 0.05);
  fb_rig_do (rig, "write FAULT-A true\nadvance 20s");
  fb_expect (rig, "NRV-A.q", 0);
  fb_expect_near (rig, "P-B.q", flow, 0.05);
  g_assert_cmpfloat (fb_rig_get (rig, "TRIP-A"), >, 0);

  fb_rig_do (rig, "write FAULT-A false\npress RESET\nlift RESET\nadvance 2s\n"
                  "press START-A\nlift START-A\nadvance 1min");
  fb_expect (rig, "NRV-B.q", 0);
  g_assert_cmpfloat (fb_rig_get (rig, "P-A.q"), >, flow);
  fb_expect_no_fault (rig);
}

static void
test_burst (void)
{
  g_autoptr (FbRig) rig = waterworks_new ();

  fb_rig_do (rig, "advance 10s");
  g_assert_cmpfloat (fb_rig_get (rig, "RING-4.q"), >, 0);
  fb_rig_do (rig, "write HOLE 6000\nadvance 15min");
  g_assert_cmpfloat (fb_rig_get (rig, "RING-4.q"), <, 0);
  g_assert_cmpfloat (fb_rig_get (rig, "PAL-3"), >, 0);
  fb_expect (rig, "M-B.running", 1);

  /* With the well lost too, the pumps trip and everything drains. */
  fb_rig_do (rig, "write SP-1 0\nadvance 2h");
  fb_expect (rig, "M-B.tripped", 1);
  fb_expect_within (rig, "LT-2", 0, 1e-6);
  fb_expect_within (rig, "FT-2", 0, 1e-3);

  fb_rig_do (rig, "write HOLE 0\nwrite SP-1 3\nadvance 30min\npress RESET\nlift RESET\nadvance 2s\n"
                  "press START-A\nlift START-A\nadvance 4h");
  fb_expect_within (rig, "LT-2", 4, 0.1);
  fb_expect_no_fault (rig);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/waterworks/a-day", test_a_day);
  g_test_add_func ("/waterworks/standby-takes-over", test_standby_takes_over);
  g_test_add_func ("/waterworks/burst", test_burst);
  return g_test_run ();
}
