/* Pipes, valves and leaks, against the laws that their data sheets assume. */
#include "tests/networks/fb-works.h"

#define OIL_ENDS "module A Boundary p=0.5 fluid=oil\nmodule B Boundary p=0.3 fluid=oil\n"

static void
test_kv (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Boundary p=0.3 t=4\nmodule B Boundary p=0.2 t=4\n"
                                      "module V HandValve from=A to=B kv=36\nadvance 1s");

  /* 36 m³/h of cold water at 1 bar. */
  fb_expect_near (rig, "V.q", 10, 1e-4);
  fb_expect (rig, "V.dp", 0.1);
  fb_rig_do (rig, "set V.opening 25\nset B.p 0.7\nadvance 1s");
  fb_expect_near (rig, "V.q", -5, 2e-4);
  fb_rig_do (rig, "set B.p 0.3\nadvance 1s");
  fb_expect_within (rig, "V.q", 0, 1e-6);
  fb_rig_do (rig, "set V.opening 0\nset B.p 0.1\nadvance 100ms");
  fb_expect (rig, "V.q", 0);
  fb_expect_no_fault (rig);
}

static void
test_characteristics (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (OIL_ENDS "var X value=25\nmodule L Valve from=A to=B demand=X leakage=0.5\n"
                           "module E Valve from=A to=B demand=X characteristic=equal-percentage\n"
                           "module Q Valve from=A to=B demand=X characteristic=quick\nadvance 1100ms");
  double full = fb_kv_flow (100, 0.2, FB_OIL_RHO);

  fb_expect (rig, "L.position", 10);
  fb_expect_near (rig, "L.q", 0.1 * full, 1e-7);
  fb_rig_do (rig, "advance 5s");
  fb_expect_near (rig, "L.q", 0.25 * full, 1e-7);
  fb_expect_near (rig, "E.q", pow (50, -0.75) * full, 1e-7);
  fb_expect_near (rig, "Q.q", 0.5 * full, 1e-7);
  fb_rig_do (rig, "set X -20\nadvance 5s");
  fb_expect_near (rig, "L.q", 0.005 * full, 1e-6);
  fb_expect (rig, "E.q", 0);
  fb_expect (rig, "Q.q", 0);
  fb_rig_do (rig, "set X 120\nadvance 11s");
  fb_expect_near (rig, "E.q", full, 1e-7);
  fb_expect_no_fault (rig);
}

/* The sizing equation for a gas: q = Kv·Y·√(ρ·x·p)/36, where Y = 1 − x/(3·xt), and x stops at xt. */
static double
air_flow (double p, double x, double xt)
{
  return 100 * (1 - x / (3 * xt)) * sqrt (p / (287.05e-6 * 293.15) * x * p) / 36;
}

static void
test_choking (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module A Boundary p=1 fluid=air\nmodule B Boundary p=0.98 fluid=air\n"
                                      "module V Valve from=A to=B initial_position=100 xt=0.6\nadvance 1s");

  fb_expect_near (rig, "V.q", air_flow (1, 0.02, 0.6), 0.01);
  fb_rig_do (rig, "set B.p 0.3\nadvance 1s");
  fb_expect_near (rig, "V.q", air_flow (1, 0.6, 0.6), 0.01);
  fb_rig_do (rig, "set B.p 0.01\nadvance 1s");
  fb_expect_near (rig, "V.q", air_flow (1, 0.6, 0.6), 0.01);
  fb_rig_do (rig, "set A.p 0.1\nset B.p 2\nadvance 1s");
  fb_expect_near (rig, "V.q", -air_flow (2, 0.6, 0.6), 0.01);
  fb_expect_no_fault (rig);
}

static void
test_flow_control (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (OIL_ENDS "module V Valve from=A to=B demand=C.out\n"
                                               "module C PID sp=10 pv=V.q kp=1 ti=1 low=0 high=100\n"
                                               "advance 2min");

  fb_expect_near (rig, "V.position", 1000 / fb_kv_flow (100, 0.2, FB_OIL_RHO), 1e-6);
  fb_expect_no_fault (rig);
}

static void
test_check_valve (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (OIL_ENDS "module V CheckValve from=A to=B cracking=0.05\nadvance 1s");

  fb_expect_near (rig, "V.q", fb_kv_flow (100, 0.15, FB_OIL_RHO), 1e-7);
  fb_rig_do (rig, "set B.p 0.46\nadvance 100ms");
  fb_expect (rig, "V.q", 0);
  fb_rig_do (rig, "set B.p 5\nadvance 100ms");
  fb_expect (rig, "V.q", 0);
  fb_expect_no_fault (rig);
}

/* A forced flow into a dead end is the stiffest thing that a relief valve can guard. */
static void
test_relief_valve (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module OUT Boundary p=0.1\nmodule N Node draw=-4\n"
                                      "module V ReliefValve from=N to=OUT set=2 flow=10");

  for (int i = 0; i < 10; i++)
    {
      fb_rig_do (rig, "advance 100ms");
      fb_expect_near (rig, "N.p", 0.1 + 2 * 1.04, 1e-7);
      fb_expect_near (rig, "V.lift", 40, 1e-7);
    }
  fb_rig_do (rig, "set N.draw -20\nadvance 1s");
  fb_expect_near (rig, "N.p", 0.1 + 4 * 2.2, 1e-7);
  fb_rig_do (rig, "set N.draw 0\nmodule IN Boundary p=2\nmodule H HandValve from=IN to=N\nadvance 1s");
  fb_expect (rig, "V.q", 0);
  fb_expect_no_fault (rig);
}

static void
test_leak (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module A Boundary p=0.601325 fluid=oil\nmodule L Leak from=A area=50\nadvance 1s");

  fb_expect_near (rig, "L.q", 0.61 * 50e-6 * sqrt (2 * FB_OIL_RHO * 0.5e6), 1e-7);
  fb_rig_do (rig, "set A.p 0.05\nadvance 1s");
  fb_expect (rig, "L.q", 0);
  fb_rig_do (rig, "set A.p 1\nset L.area 0\nadvance 1s");
  fb_expect (rig, "L.q", 0);
  fb_expect_no_fault (rig);
}

static void
test_darcy_weisbach (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (OIL_ENDS "module P Pipe from=A to=B length=200 bore=80 friction=0.02 fittings=6 lift=10\n"
                           "advance 1s");
  double velocity = sqrt (2e6 * (0.2 - fb_oil_column (10)) / (FB_OIL_RHO * (0.02 * 200 / 0.08 + 6)));

  fb_expect_near (rig, "P.velocity", velocity, 1e-7);
  fb_expect_near (rig, "P.q", FB_OIL_RHO * velocity * M_PI * 0.04 * 0.04, 1e-7);
  fb_rig_do (rig, "set P.lift 30\nadvance 1s");
  fb_expect_near (rig, "P.velocity", -sqrt (2e6 * (fb_oil_column (30) - 0.2) / (FB_OIL_RHO * 56)), 1e-7);
  fb_expect_no_fault (rig);
}

/* For a given loss, Colebrook's equation gives the velocity outright. */
static double
colebrook_velocity (double drop, double rho, double viscosity, double roughness)
{
  double v_root_f = sqrt (2e6 * drop * 0.1 / (100 * rho));

  return -2 * v_root_f * log10 (roughness / 0.1 / 3.7 + 2.51 * viscosity / (rho * 0.1 * v_root_f));
}

static void
test_colebrook (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (OIL_ENDS "module SMOOTH Pipe from=A to=B viscosity=2 roughness=0\n"
                                               "module ROUGH Pipe from=A to=B viscosity=2 roughness=2\n"
                                               "module C Boundary p=0.12\nmodule D Boundary p=0.1\n"
                                               "module WATER Pipe from=C to=D\nadvance 2s");

  fb_expect_near (rig, "SMOOTH.velocity", colebrook_velocity (0.2, FB_OIL_RHO, 2e-3, 0), 1e-7);
  fb_expect_near (rig, "ROUGH.velocity", colebrook_velocity (0.2, FB_OIL_RHO, 2e-3, 2e-3), 1e-7);
  fb_expect_near (rig, "WATER.velocity", colebrook_velocity (0.02, FB_WATER_RHO, 1.002e-3, 5e-5), 1e-3);
}

static void
test_poiseuille (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (OIL_ENDS "module P Pipe from=A to=B bore=25\nadvance 3s");

  fb_expect_near (rig, "P.velocity", 0.2e6 * 0.025 * 0.025 / (32 * 0.03 * 100), 1e-7);
}

/* Friction warms a liquid by Δp/(ρ·cp), but pressure that is spent on height does not. */
static void
test_lift_does_not_warm (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (OIL_ENDS "module N Node\nmodule P Pipe from=A to=N lift=15\n"
                                               "module V HandValve from=N to=B\nadvance 10s");
  double friction = 0.5 - fb_rig_get (rig, "N.p") - fb_oil_column (15);

  fb_expect_within (rig, "N.t", 20 + 1000 * friction / (FB_OIL_RHO * FB_OIL_CP), 1e-7);
}

static void
test_isolated_and_opened (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (OIL_ENDS "var X value=100\nmodule N1 Node\nmodule N2 Node\n"
                           "module IN Valve from=A to=N1 demand=X stroke=2\nmodule P Pipe from=N1 to=N2\n"
                           "module OUT Valve from=N2 to=B demand=X stroke=2\nadvance 10s");
  double flow = fb_rig_get (rig, "P.q");

  fb_rig_do (rig, "set X 0\nadvance 10s");
  fb_expect_within (rig, "P.q", 0, 1e-6);
  fb_expect_within (rig, "N1.p", 0.4, 0.01);
  fb_rig_do (rig, "set X 100\nadvance 10s");
  fb_expect_near (rig, "P.q", flow, 1e-7);
  g_assert_cmpfloat (flow, >, 10);
  fb_expect_no_fault (rig);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/valve/kv", test_kv);
  g_test_add_func ("/valve/characteristics", test_characteristics);
  g_test_add_func ("/valve/choking", test_choking);
  g_test_add_func ("/valve/flow-control", test_flow_control);
  g_test_add_func ("/valve/check", test_check_valve);
  g_test_add_func ("/valve/relief", test_relief_valve);
  g_test_add_func ("/valve/isolated-and-opened", test_isolated_and_opened);
  g_test_add_func ("/leak/orifice", test_leak);
  g_test_add_func ("/pipe/darcy-weisbach", test_darcy_weisbach);
  g_test_add_func ("/pipe/colebrook", test_colebrook);
  g_test_add_func ("/pipe/poiseuille", test_poiseuille);
  g_test_add_func ("/pipe/lift-does-not-warm", test_lift_does_not_warm);
  return g_test_run ();
}
