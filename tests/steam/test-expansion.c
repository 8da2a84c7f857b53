/* Volume and Turbine. The figures for steam were computed with the Python package iapws 1.5.2. */
#include "tests/algorithms/fb-expect.h"

#define GAMMA (1.005 / (1.005 - 0.28705))

/* With no heat, what flows in at T adds cp·T to the internal energy, p·V/(γ − 1). The fluid is the main's. */
static void
test_filling (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module MAIN Boundary fluid=air p=1 t=20\n"
                                      "module V Volume volume=2 initial_p=0.1 initial_t=20\n"
                                      "module B Branch from=MAIN to=V.inlet r=1\nadvance 2min");
  double mass = 2 * 1000 / (0.28705 * 293.15) * (0.1 + 0.9 / GAMMA);

  fb_expect_within (rig, "V.p", 1, 1e-9);
  fb_expect_within (rig, "V.mass", mass, 1e-6);
  fb_expect_within (rig, "V.t", 2 * 1000 / (0.28705 * mass) - FB_KELVIN, 1e-4);
}

/* What stays behind expands isentropically. */
static void
test_blowing_down (void)
{
  g_autoptr (FbRig) air = fb_rig_new ("module V Volume fluid=air initial_p=1 initial_t=20\n"
                                      "module AIR Boundary fluid=air p=0.2\n"
                                      "module B Branch from=V.outlet to=AIR r=1\nadvance 5min");
  g_autoptr (FbRig) steam =
      fb_rig_new ("module V Volume initial_p=5 initial_t=300\nmodule MAIN Boundary p=1 t=200\n"
                  "module B Branch from=V.outlet to=MAIN r=1\nadvance 5min");

  fb_expect_within (air, "V.t", 293.15 * pow (0.2, 1 - 1 / GAMMA) - FB_KELVIN, 0.05);
  fb_expect_within (steam, "V.t", 179.885632, 1e-5);
  fb_expect_within (steam, "V.mass", 56.1497, 0.02);
}

static void
test_heated_shut (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module V Volume fluid=air initial_p=0.1 initial_t=20 metal=5 heat=10\n"
                                      "advance 100100ms");
  double mass = 10 * 100 / (0.28705 * 293.15), t = 20 + 1000 / (5 + mass * (1.005 - 0.28705));

  fb_expect_within (rig, "V.t", t, 1e-7);
  fb_expect_within (rig, "V.p", 0.1 * (t + FB_KELVIN) / 293.15, 1e-9);

  fb_rig_do (rig, "edit V heat=1000\nadvance 1min");
  g_assert_cmpint (fb_rig_get_quality (rig, "V.t"), ==, FB_QUALITY_BAD);
  fb_rig_do (rig, "edit V heat=-100\nadvance 1s");
  g_assert_cmpint (fb_rig_get_quality (rig, "V.t"), ==, FB_QUALITY_GOOD);
}

/* The flow changes the contents twenty times in a step. */
static void
test_small_and_fast (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Boundary p=9 t=400\nmodule B Boundary p=7\n"
                                      "module V Volume volume=0.01 initial_p=8 initial_t=400 heat=5000\n"
                                      "module IN Branch from=A to=V.inlet r=0.0004\n"
                                      "module OUT Branch from=V.outlet to=B r=0.0004\n"
                                      "module GIVEN SteamPT p=9 t=400\nadvance 10s");

  fb_expect_within (rig, "V.p", 8, 1e-6);
  fb_expect_within (rig, "OUT.q", 50, 1e-4);
  fb_expect_within (rig, "V.h", fb_rig_get (rig, "GIVEN.h") + 100, 1e-3);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

/* Cold water sweeps the steam out of a short pipe. */
static void
test_slug (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Boundary p=9 t=20\nmodule B Boundary p=7\n"
                                      "module V Volume volume=0.1 initial_p=8 initial_t=400\n"
                                      "module IN Branch from=A to=V.inlet r=0.0004\n"
                                      "module OUT Branch from=V.outlet to=B r=0.0004\nadvance 2min");

  fb_expect_within (rig, "OUT.q", 50, 1e-4);
  fb_expect_within (rig, "V.mass", 100.2, 0.05);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

static void
test_turbine (void)
{
  /* Inlet p and t, exhaust p; inlet ρ, the isentropic drop, exhaust t and x. The first is the rated point. */
  static const double rows[][7] = {
    { 8, 500, 0.005, 23.9411536, 1348.91459, 32.8754895, 0.872897273 },
    { 4, 500, 0.005, 11.5685836, 1283.52205, 32.8754895, 0.91501385 },
    { 8, 500, 3, 23.9411536, 294.819113, 363.986468, 1 },
    { 4, 400, 3, 13.6180775, 81.848266, 362.278609, 1 },
    { 25, 560, 5, 76.7576046, 440.276602, 323.772489, 1 },
  };
  g_autoptr (FbRig) rig =
      fb_rig_new ("module A Boundary\nmodule B Boundary t=400\nmodule T Turbine from=A to=B");
  double rated = rows[0][3] * (8 * 8 - 0.005 * 0.005) / 8;

  for (int i = 0; i < FB_COUNT (rows); i++)
    {
      const double *row = rows[i];
      double q = 50 * sqrt (row[3] * (row[0] * row[0] - row[2] * row[2]) / row[0] / rated);

      fb_rig_do (rig, "edit A p=%g t=%g\nedit B p=%g\nadvance 1s", row[0], row[1], row[2]);
      fb_expect_within (rig, "T.q", q, 1e-4);
      fb_expect_within (rig, "T.power", q * 0.85 * row[4] / 1000, 1e-4);
      fb_expect_within (rig, "T.t", row[5], 1e-4);
      fb_expect_within (rig, "T.x", row[6], 1e-6);
    }

  fb_rig_do (rig, "edit A p=1\nadvance 1s");
  g_assert_cmpfloat (fb_rig_get (rig, "T.q"), <, 0);
  fb_expect (rig, "T.power", 0);
}

/* A trip leaves the casing at the condenser's vacuum. */
static void
test_trip (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Boundary p=8.25 t=500\nmodule B Boundary p=0.005 t=40\n"
                                      "module N Node\nmodule STOP Branch from=A to=N r=0.0001\n"
                                      "module T Turbine from=N to=B\nadvance 10s");
  double power = fb_rig_get (rig, "T.power");

  fb_expect_within (rig, "T.power", 50 * 0.85 * 1.349, 0.2);
  fb_rig_do (rig, "edit STOP open=false\nadvance 10s");
  fb_expect_within (rig, "T.power", 0, 1e-6);
  fb_expect_within (rig, "N.p", 0.005, 1e-6);
  fb_rig_do (rig, "edit STOP open=true\nadvance 10s");
  fb_expect_within (rig, "T.power", power, 1e-6);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/expansion/filling", test_filling);
  g_test_add_func ("/expansion/blowing-down", test_blowing_down);
  g_test_add_func ("/expansion/heated-shut", test_heated_shut);
  g_test_add_func ("/expansion/small-and-fast", test_small_and_fast);
  g_test_add_func ("/expansion/slug", test_slug);
  g_test_add_func ("/expansion/turbine", test_turbine);
  g_test_add_func ("/expansion/trip", test_trip);
  return g_test_run ();
}
