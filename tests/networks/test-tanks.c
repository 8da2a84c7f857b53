#include "tests/networks/fb-works.h"

/* Through a hole a, √level falls by cd·a/area·√(g/2) a second, and this tank is empty after 452 s. */
static void
test_torricelli (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module T Tank area=1 initial=4\n"
                                      "module L Leak from=T.bottom area=4000 cd=0.5\nadvance 200100ms");

  fb_expect_near (rig, "T.level", pow (2 - 200 * 0.002 * sqrt (FB_GRAVITY / 2), 2), 1e-3);
  fb_rig_do (rig, "advance 5min");
  fb_expect_within (rig, "T.level", 0, 1e-6);
  fb_expect_no_fault (rig);
}

/* The valve would level them in far less than a step. */
static void
test_joined_tanks_settle (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("option step=10s\nmodule A Tank area=0.1 initial=4 fluid=oil\n"
                                      "module B Tank area=0.3 initial=0 fluid=oil\n"
                                      "module V HandValve from=A.bottom to=B.bottom kv=5000");

  for (int i = 0; i < 20; i++)
    {
      fb_rig_do (rig, "advance 10s");
      g_assert_cmpfloat (fb_rig_get (rig, "V.q"), >, -1e-6);
    }
  fb_expect_within (rig, "A.level", 1, 1e-6);
  fb_expect_within (rig, "B.level", 1, 1e-6);
  fb_expect_no_fault (rig);
}

static void
test_overflow (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Boundary p=0.201325 fluid=oil\n"
                                      "module T Tank area=1 height=2 initial=0 fluid=oil\n"
                                      "module V HandValve from=A to=T.top\nadvance 36100ms");

  /* What comes in at the top does not feel the level. */
  fb_expect_near (rig, "T.mass", 36 * fb_kv_flow (100, 0.1, FB_OIL_RHO), 2e-4);
  fb_expect (rig, "T.spill", 0);
  fb_rig_do (rig, "advance 1min");
  fb_expect (rig, "T.level", 2);
  fb_expect_near (rig, "T.spill", fb_rig_get (rig, "V.q"), 1e-7);
  fb_rig_do (rig, "set A.p 0.05\nadvance 10s");
  fb_expect_within (rig, "V.q", 0, 1e-6);
  fb_expect_within (rig, "T.level", 2, 1e-6);
  fb_expect_no_fault (rig);
}

static void
test_runs_dry_under_a_pump (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "module MAIN Boundary p=0.201325\nmodule T Tank area=1 initial=0.5\n"
      "module FILL HandValve from=MAIN to=T.top opening=0 kv=200\nmodule N1 Node\nmodule N2 Node\n"
      "module SUCTION Pipe from=T.bottom to=N1 length=5\nmodule P Pump from=N1 to=N2\n"
      "module V HandValve from=N2 to=OUT.top kv=50\nmodule OUT Tank initial=0\nadvance 1min");

  fb_expect_within (rig, "T.level", 0, 1e-6);
  fb_expect_within (rig, "P.q", 0, 1e-4);
  fb_expect (rig, "P.cavitates", 1);
  fb_expect_near (rig, "OUT.mass", 0.5 * FB_WATER_RHO, 1e-4);

  fb_rig_do (rig, "set FILL.opening 5\nadvance 10s");
  fb_expect_near (rig, "P.q", fb_kv_flow (10, 0.1, FB_WATER_RHO), 1e-3);
  fb_expect_within (rig, "T.level", 0, 1e-3);

  fb_rig_do (rig, "set FILL.opening 100\nadvance 30s");
  fb_expect (rig, "P.cavitates", 0);
  fb_expect_near (rig, "P.q", 100 * FB_WATER_RHO / 3600, 0.02);
  g_assert_cmpfloat (fb_rig_get (rig, "T.level"), >, 0.5);
  fb_expect_no_fault (rig);
}

/* A full tank with 8.6 kg/s through it has a time constant of 100 s. */
static void
test_stirred (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Boundary p=0.101325 t=80 fluid=oil\n"
                                      "module T Tank area=1 height=1 initial=1 fluid=oil\n"
                                      "module B Branch from=A to=T.top rise=8.6 r=1 n=1\nadvance 100100ms");

  fb_expect_within (rig, "T.t", 80 - 60 / M_E, 0.02);
}

/* From 500 kJ/kg, (500 − 419)/2256.5 of the water flashes off in the open air. */
static void
test_boils (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Boundary p=0.5 t=119.06\nmodule T Tank initial=0\n"
                                      "module V HandValve from=A to=T.top kv=10\nadvance 1min");

  fb_expect_within (rig, "T.t", 100, 0.05);
  fb_expect_near (rig, "T.spill", 81 / 2256.5 * fb_rig_get (rig, "V.q"), 0.01);
  fb_expect_near (rig, "T.level", fb_rig_get (rig, "T.mass") / 9584, 1e-3);
  fb_expect_no_fault (rig);
}

static void
test_takes_the_fluid_of_its_pipes (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module T Tank area=1 initial_t=50\nadvance 1s");

  fb_expect_near (rig, "T.mass", 2 * 988.05, 1e-4);
  fb_rig_do (rig,
             "module A Boundary p=1 fluid=oil\nmodule V HandValve from=A to=T.top opening=0\nadvance 1s");
  fb_expect_near (rig, "T.mass", 2 * FB_OIL_RHO, 1e-9);
  fb_expect_within (rig, "T.t", 50, 1e-3);
}

static void
test_cushion (gconstpointer exponent)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Boundary fluid=oil\nmodule T ClosedTank fluid=oil\n"
                                      "module V HandValve from=A to=T.bottom");
  double p = 0.3 * pow (4, g_ascii_strtod (exponent, NULL));

  /* The pressure that squeezes the gas into a quarter. */
  fb_rig_do (rig, "set T.n %s\nset A.p %.17g\nadvance 2min", (const char *) exponent,
             p + fb_oil_column (1.75));
  fb_expect_within (rig, "T.level", 1.75, 1e-6);
  fb_expect_near (rig, "T.p", p, 1e-6);

  fb_rig_do (rig, "set A.p 0.1\nadvance 5min");
  fb_expect_within (rig, "T.level", 0, 1e-6);
  fb_expect_within (rig, "V.q", 0, 1e-4);
  fb_expect_near (rig, "T.p", 0.3 * pow (0.5, g_ascii_strtod (exponent, NULL)), 1e-6);
  fb_expect_no_fault (rig);
}

/* It could fill many times over in one step. */
static void
test_cushion_settles_at_a_long_step (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("option step=1s\nmodule A Boundary p=3 fluid=oil\n"
                                      "module T ClosedTank area=0.01 n=1 fluid=oil\n"
                                      "module V HandValve from=A to=T.bottom\nadvance 1min");

  fb_expect_near (rig, "T.p", 3 - fb_oil_column (1.9), 1e-3);
  fb_expect_no_fault (rig);
}

static void
test_pump_on_the_nozzle (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (FB_OPEN_AIR "module T Tank area=1 initial=1\n"
                                                  "module P Pump from=T.bottom to=AIR\nadvance 5s");

  fb_expect (rig, "P.cavitates", 0);
  fb_rig_do (rig, "advance 1min");
  fb_expect (rig, "T.level", 0);
  fb_expect (rig, "P.cavitates", 1);
  fb_rig_do (rig, "module MAIN Boundary p=0.3\nmodule FILL HandValve from=MAIN to=T.top kv=10\nadvance 5s");
  fb_expect (rig, "P.cavitates", 1);
  fb_rig_do (rig, "set FILL.kv 300\nadvance 5s");
  fb_expect (rig, "P.cavitates", 0);
  fb_expect_no_fault (rig);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tank/torricelli", test_torricelli);
  g_test_add_func ("/tank/joined-tanks-settle", test_joined_tanks_settle);
  g_test_add_func ("/tank/overflow", test_overflow);
  g_test_add_func ("/tank/runs-dry-under-a-pump", test_runs_dry_under_a_pump);
  g_test_add_func ("/tank/stirred", test_stirred);
  g_test_add_func ("/tank/boils", test_boils);
  g_test_add_func ("/tank/takes-the-fluid-of-its-pipes", test_takes_the_fluid_of_its_pipes);
  g_test_add_data_func ("/closed-tank/boyle", "1", test_cushion);
  g_test_add_data_func ("/closed-tank/adiabatic", "1.4", test_cushion);
  g_test_add_func ("/closed-tank/long-step", test_cushion_settles_at_a_long_step);
  g_test_add_func ("/tank/pump-on-the-nozzle", test_pump_on_the_nozzle);
  return g_test_run ();
}
