/* Pumps and fans. The presets of a pump are 100 m³/h at 40 m, 50 m at no flow, and 75 % efficient. */
#include "tests/networks/fb-works.h"

#define RATED_FLOW (100 * FB_OIL_RHO / 3600)
#define RATED_POWER (RATED_FLOW * FB_GRAVITY * 40 / 0.75 / 1000)

/* A pump P that works against a valve V, which takes 40 m at 100 m³/h. */
static FbRig *
circuit_new (void)
{
  FbRig *rig = fb_rig_new ("module A Boundary p=0.2 fluid=oil\nmodule B Boundary p=0.2 fluid=oil\n"
                           "module N Node\nmodule P Pump from=A to=N\nmodule V HandValve from=N to=B");

  fb_rig_do (rig, "set V.kv %.17g\nadvance 10s", RATED_FLOW / fb_kv_flow (1, fb_oil_column (40), FB_OIL_RHO));
  return rig;
}

static void
test_rated_point (void)
{
  g_autoptr (FbRig) rig = circuit_new ();

  fb_expect_near (rig, "P.q", RATED_FLOW, 1e-7);
  fb_expect_near (rig, "P.dp", fb_oil_column (40), 1e-7);
  fb_expect_near (rig, "P.power", RATED_POWER, 1e-7);
  fb_expect_within (rig, "N.t", 20 + 0.25 * RATED_POWER / (RATED_FLOW * FB_OIL_CP), 1e-7);

  /* With 30 m of static head, 50 − 10·x² = 30 + 40·x². */
  fb_rig_do (rig, "set B.p %.17g\nadvance 1s", 0.2 + fb_oil_column (30));
  fb_expect_near (rig, "P.q", sqrt (0.4) * RATED_FLOW, 1e-7);
  fb_expect_no_fault (rig);
}

static void
test_affinity (void)
{
  g_autoptr (FbRig) rig = circuit_new ();

  fb_rig_do (rig, "set P.demand 60\nadvance 10s");
  fb_expect_near (rig, "P.q", 0.6 * RATED_FLOW, 1e-7);
  fb_expect_near (rig, "P.dp", 0.36 * fb_oil_column (40), 1e-7);
  fb_expect_near (rig, "P.power", 0.216 * RATED_POWER, 1e-7);
}

static void
test_coast_and_run_up (void)
{
  g_autoptr (FbRig) rig = circuit_new ();

  fb_rig_do (rig, "set P.run false\nadvance 2100ms");
  fb_expect_within (rig, "P.speed", 50, 1e-9);
  fb_expect_near (rig, "P.q", 0.5 * RATED_FLOW, 1e-7);
  fb_rig_do (rig, "advance 1min");
  fb_expect (rig, "P.speed", 0);
  fb_expect (rig, "P.power", 0);
  fb_expect_within (rig, "P.q", 0, 1e-6);
  fb_rig_do (rig, "set P.run true\nadvance 1600ms");
  fb_expect_within (rig, "P.speed", 50, 1e-9);
  fb_expect_no_fault (rig);
}

static void
test_shut_valve (void)
{
  g_autoptr (FbRig) rig = circuit_new ();

  fb_rig_do (rig, "set V.opening 0\nadvance 10min");
  fb_expect_within (rig, "P.q", 0, 1e-6);
  fb_expect_near (rig, "P.dp", fb_oil_column (50), 1e-7);
  fb_expect_near (rig, "P.power", RATED_POWER / 2, 1e-6);
  fb_rig_do (rig, "set V.opening 100\nadvance 1s");
  fb_expect_near (rig, "P.q", RATED_FLOW, 1e-7);
  fb_expect_no_fault (rig);
}

static void
test_stopped (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Boundary p=0.2 fluid=oil\nmodule B Boundary fluid=oil\n"
                                      "module P Pump from=A to=B run=false");

  fb_rig_do (rig, "set B.p %.17g\nadvance 1s", 0.2 + fb_oil_column (40));
  fb_expect_near (rig, "P.q", -RATED_FLOW, 1e-7);
  fb_rig_do (rig, "set B.p %.17g\nadvance 1s", 0.2 - fb_oil_column (10));
  fb_expect_near (rig, "P.q", RATED_FLOW, 1e-7);
  fb_expect_no_fault (rig);
}

static void
test_standby (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module A Boundary p=0.2 fluid=oil\nmodule B Boundary fluid=oil\nmodule N1 Node\n"
                  "module N2 Node\nmodule P1 Pump from=A to=N1\nmodule P2 Pump from=A to=N2 run=false\n"
                  "module C1 CheckValve from=N1 to=B kv=1e5\nmodule C2 CheckValve from=N2 to=B kv=1e5");

  fb_rig_do (rig, "set B.p %.17g\nadvance 5s", 0.2 + fb_oil_column (40));
  fb_expect_near (rig, "A.q", RATED_FLOW, 1e-5);
  fb_rig_do (rig, "set P1.run false\nadvance 2s");
  fb_expect_within (rig, "A.q", 0, 1e-6);
  fb_rig_do (rig, "set P2.run true\nadvance 5s");
  fb_expect_near (rig, "C2.q", RATED_FLOW, 1e-5);
  fb_expect (rig, "C1.q", 0);
  fb_expect_no_fault (rig);
}

/* At 90 °C, water boils under 0.070182 MPa and weighs 965.3 kg/m³. */
static void
test_cavitation (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Boundary p=0.101325 t=90\nmodule N Node\n"
                                      "module P Pump from=A to=N\nadvance 5s");
  double metre = 965.3 * FB_GRAVITY / 1e6;

  fb_expect (rig, "P.cavitates", 0);
  fb_expect_near (rig, "P.dp", 50 * metre, 1e-3);
  fb_rig_do (rig, "set A.p %.17g\nadvance 1s", 0.070182 + 1.5 * metre);
  fb_expect (rig, "P.cavitates", 1);
  fb_expect_near (rig, "P.dp", 25 * metre, 2e-3);

  /* Full of steam, it neither pumps nor sucks. */
  fb_rig_do (rig, "set A.t 300\nadvance 1s");
  fb_expect (rig, "P.cavitates", 1);
  fb_expect_within (rig, "P.dp", 0, 1e-6);
  fb_expect_no_fault (rig);
}

/* A fan moves the same volume at any density, and its pressure goes with the density. */
static void
test_fan (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Boundary p=0.1 t=150 fluid=air\nmodule B Boundary fluid=air\n"
                                      "module F Fan from=A to=B");
  double rho = 1e5 / (287.05 * 423.15), rise = 2 * rho / 1.2;

  fb_rig_do (rig, "set B.p %.17g\nadvance 5s", 0.1 + rise / 1000);
  fb_expect_near (rig, "F.q", 10000 * rho / 3600, 1e-6);
  fb_expect_near (rig, "F.power", 10000.0 / 3600 * rise / 0.75, 1e-6);
  fb_expect_no_fault (rig);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pump/rated-point", test_rated_point);
  g_test_add_func ("/pump/affinity", test_affinity);
  g_test_add_func ("/pump/coast-and-run-up", test_coast_and_run_up);
  g_test_add_func ("/pump/shut-valve", test_shut_valve);
  g_test_add_func ("/pump/stopped", test_stopped);
  g_test_add_func ("/pump/standby", test_standby);
  g_test_add_func ("/pump/cavitation", test_cavitation);
  g_test_add_func ("/fan/rated-point", test_fan);
  return g_test_run ();
}
