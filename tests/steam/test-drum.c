/* The CSV files beside this are the equations of Åström and Bell, integrated with SciPy 1.10.1 and the Python
 * package iapws, after a step of 10 MW in the heat or 10 kg/s in the steam flow. */
#include "tests/algorithms/fb-expect.h"
#include "tests/engine/fb-scratch.h"

/* The branches are so stiff that they force their flows, FEED and STEAM. The feed has 1037 kJ/kg. */
#define FORCED                                                                                               \
  "var HEAT value=85.69801\nvar FEED value=50\nvar STEAM value=50\n"                                         \
  "module D Drum heat=HEAT initial_feed_t=239.767773\n"                                                      \
  "module SOURCE Boundary p=8.5 t=239.767773\nmodule SINK Boundary p=8.5\n"                                  \
  "module PUSH Gain in=FEED k=1e7\nmodule PULL Gain in=STEAM k=1e7\n"                                        \
  "module IN Branch from=SOURCE to=D.feed n=1 r=1e7 rise=PUSH.out\n"                                         \
  "module OUT Branch from=D.steam to=SINK n=1 r=1e7 rise=PULL.out\n"

/* The same with ways to the open air, each of which passes 50 kg/s at about 10 MPa. */
#define VENTED                                                                                               \
  FORCED "var VENTING type=bool\nvar LEAKING type=bool\nmodule AIR Boundary p=0.101325 t=110\n"              \
         "module VENT Branch from=D.steam to=AIR r=0.004 open=VENTING\n"                                     \
         "module LEAK Branch from=D.water to=AIR r=0.004 open=LEAKING\n"

#define EMPTY (-1.258)
#define FULL 0.742

static void
assert_response (const char *change, const char *path)
{
  static const char *const tags[] = { "D.p", "D.quality", "D.circulation", "D.level" };
  g_autoptr (FbRig) rig = fb_rig_new (FORCED);
  g_autofree char *table = fb_read_source (path);
  g_auto (GStrv) rows = NULL;
  double low[4] = { 0 }, high[4] = { 0 }, worst[4] = { 0 };

  rows = g_strsplit (g_strstrip (table), "\n", -1);
  g_assert_cmpuint (g_strv_length (rows), ==, 102);

  fb_rig_do (rig, "%s\nstep", change);
  for (int row = 1; rows[row] != NULL; row++)
    {
      g_auto (GStrv) cells = g_strsplit (rows[row], ",", -1);

      for (int i = 0; i < 4; i++)
        {
          double expected = g_ascii_strtod (cells[i + 1], NULL);

          low[i] = row == 1 ? expected : fmin (low[i], expected);
          high[i] = row == 1 ? expected : fmax (high[i], expected);
          worst[i] = fmax (worst[i], fabs (fb_rig_get (rig, tags[i]) - expected));
        }
      fb_rig_do (rig, "advance 2s");
    }
  for (int i = 0; i < 4; i++)
    {
      g_test_message ("%s is within %.3f %% of its range", tags[i], 100 * worst[i] / (high[i] - low[i]));
      g_assert_cmpfloat (worst[i], <, 0.01 * (high[i] - low[i]));
    }
}

static void
test_heat_step (void)
{
  assert_response ("set HEAT 95.69801", "tests/steam/drum-heat.csv");
}

static void
test_steam_step (void)
{
  assert_response ("set STEAM 60", "tests/steam/drum-steam.csv");
}

static void
test_starts_at_rest (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (FORCED "edit D initial_flow=25 initial_level=-0.1\n"
                                             "set HEAT 42.849005\nset FEED 25\nset STEAM 25\n");

  for (int i = 0; i < 30; i++)
    {
      fb_rig_do (rig, "advance 10s");
      fb_expect_within (rig, "D.p", 8.5, 1e-5);
      fb_expect_within (rig, "D.level", -0.1, 1e-5);
    }
}

/* Runs for @minutes, in which nothing may be implausible. */
static void
endure (FbRig *rig, const char *changes, int minutes)
{
  fb_rig_do (rig, "%s", changes);
  for (int i = 0; i < 12 * minutes; i++)
    {
      double level;

      fb_rig_do (rig, "advance 5s");
      level = fb_rig_get (rig, "D.level");
      g_test_message ("p %g, t %g, level %g, mass %g, quality %g", fb_rig_get (rig, "D.p"),
                      fb_rig_get (rig, "D.t"), level, fb_rig_get (rig, "D.mass"),
                      fb_rig_get (rig, "D.quality"));
      g_assert_true (level > EMPTY - 1e-9 && level < FULL + 1e-9);
      g_assert_true (fb_rig_get (rig, "D.p") > 0 && fb_rig_get (rig, "D.p") < 40);
      g_assert_true (fb_rig_get (rig, "D.mass") > 0 && fb_rig_get (rig, "D.mass") < 88 * 1020);
      g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
    }
}

/* Bottled up, it keeps its pressure. The bubbles go, and leave 57.82 m³ of water over 48 m³ of tubes. */
static void
test_no_heat (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (FORCED);

  endure (rig, "set HEAT 0\nset FEED 0\nset STEAM 0", 30);
  fb_expect_within (rig, "D.p", 8.5, 1e-4);
  fb_expect_within (rig, "D.level", (57.817 - 48) / 20 + EMPTY, 0.002);
  fb_expect_within (rig, "D.circulation", 0, 50);
  endure (rig, "set HEAT 85.69801\nset FEED 50\nset STEAM 50", 5);
  fb_expect_within (rig, "D.level", 0, 0.005);
}

static void
test_boiling_dry (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (VENTED);

  endure (rig, "set FEED 0\nset STEAM 0\nset VENTING true", 20);
  fb_expect (rig, "D.level", EMPTY);
  fb_expect (rig, "D.circulation", 0);
  g_assert_cmpfloat (fb_rig_get (rig, "D.t"), >, 400);

  fb_rig_do (rig, "advance 20min");
  g_assert_cmpint (fb_rig_get_quality (rig, "D.p"), ==, FB_QUALITY_BAD);
  fb_rig_do (rig, "set HEAT 0\nset FEED 50\nedit SOURCE t=20\nadvance 32min");
  g_assert_cmpint (fb_rig_get_quality (rig, "D.p"), ==, FB_QUALITY_GOOD);
  g_assert_cmpfloat (fb_rig_get (rig, "D.level"), >, 0);
}

/* In the end the feed runs straight through: 0.004·60² MPa above the air. */
static void
test_flooding (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (VENTED);

  endure (rig, "set HEAT 0\nset FEED 60\nset STEAM 0\nset VENTING true\nedit SOURCE t=20", 180);
  fb_expect (rig, "D.level", FULL);
  fb_expect_within (rig, "VENT.q", 60, 0.1);
  fb_expect_within (rig, "D.p", 14.5, 0.05);
  fb_expect_within (rig, "D.t", 20, 2);
  endure (rig, "set HEAT 85\nset FEED 0\nset LEAKING true", 30);
  g_assert_cmpfloat (fb_rig_get (rig, "D.level"), <, 0);
}

static void
test_blowing_down (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (VENTED);

  endure (rig, "set HEAT 0\nset FEED 0\nset STEAM 0\nset VENTING true\nedit VENT r=0.0001", 20);
  fb_expect_within (rig, "D.p", FB_ATMOSPHERE, 1e-4);
  fb_expect_within (rig, "D.t", 99.974, 0.05);

  /* Cold feed pulls a vacuum, and the fire brings it back. */
  endure (rig, "set VENTING false\nset FEED 50\nedit SOURCE t=20", 10);
  g_assert_cmpfloat (fb_rig_get (rig, "D.p"), <, 0.06);
  endure (rig, "set FEED 0\nset HEAT 85", 10);
  g_assert_cmpfloat (fb_rig_get (rig, "D.p"), >, 1);
}

static void
test_past_the_critical_point (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (VENTED "step");
  double mass = fb_rig_get (rig, "D.mass");

  endure (rig, "set FEED 0\nset STEAM 0", 7);
  g_assert_cmpfloat (fb_rig_get (rig, "D.p"), >, FB_CRITICAL_P);
  fb_expect_within (rig, "D.mass", mass, 0.01);
  endure (rig, "set HEAT -85.69801", 7);
  fb_expect_within (rig, "D.p", 8.5, 0.005);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/drum/heat-step", test_heat_step);
  g_test_add_func ("/drum/steam-step", test_steam_step);
  g_test_add_func ("/drum/starts-at-rest", test_starts_at_rest);
  g_test_add_func ("/drum/no-heat", test_no_heat);
  g_test_add_func ("/drum/boiling-dry", test_boiling_dry);
  g_test_add_func ("/drum/flooding", test_flooding);
  g_test_add_func ("/drum/blowing-down", test_blowing_down);
  g_test_add_func ("/drum/past-the-critical-point", test_past_the_critical_point);
  return g_test_run ();
}
