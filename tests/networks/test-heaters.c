/* Heaters, heat exchangers and mixing. */
#include "tests/networks/fb-works.h"

/* A drop so small that friction warms nothing. */
#define SLIGHT "0.0001"

static void
test_heater (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module A Boundary p=0.2001 fluid=oil\nmodule B Boundary p=0.2 t=40 fluid=oil\n"
                  "module H Heater from=A to=B flow=10 drop=" SLIGHT " ua=19 heat=950\nadvance 20min");

  fb_expect_near (rig, "H.duty", 950, 1e-6);
  fb_expect_within (rig, "H.t", 70, 1e-3);
  fb_expect_within (rig, "H.metal", 20 + 50 / (1 - 1 / M_E), 0.1);
  fb_rig_do (rig, "set B.p 0.2002\nadvance 20min");
  fb_expect_near (rig, "H.q", -10, 1e-5);
  fb_expect_within (rig, "H.t", 90, 1e-3);
  fb_expect_no_fault (rig);
}

static void
test_heater_with_no_flow (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (FB_OPEN_AIR "module A Boundary p=0.5\nmodule N Node\n"
                                                  "module H Heater from=A to=N heat=1000\n"
                                                  "module V Valve from=N to=AIR demand=0\nadvance 100100ms");

  fb_expect_within (rig, "H.metal", 20 + 1000 * 100 / 500.0, 1e-3);

  /* The first water flashes to steam. */
  fb_rig_do (rig, "set V.demand 100\nset H.heat 0");
  for (int i = 0; i < 100; i++)
    {
      fb_rig_do (rig, "advance 100ms");
      fb_expect_within (rig, "H.t", 120, 100.3);
    }
  fb_rig_do (rig, "advance 5min");
  fb_expect_within (rig, "H.metal", 20, 0.01);
  fb_rig_do (rig, "set V.demand 0\nset H.heat 100\nset H.loss 10\nadvance 20min");
  fb_expect_within (rig, "H.metal", 30, 0.02);
  fb_expect_no_fault (rig);
}

/* From the steam tables: 2786.4 kJ/kg at 8 MPa and 300 °C, and 3399.4 at 500 °C. */
static void
test_superheater (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module A Boundary p=8.0001 t=300\nmodule B Boundary p=8\n"
                  "module H Heater from=A to=B flow=10 drop=" SLIGHT " heat=6130\nadvance 10min");

  fb_expect_within (rig, "H.t", 500, 0.1);
  fb_expect_no_fault (rig);
}

/* 10 kg/s at 20 °C in the tubes, and @flow2 at 120 °C in the shell, whichever way. */
static FbRig *
exchanger_new (double flow2)
{
  FbRig *rig = fb_rig_new (
      "module A Boundary p=0.2001 fluid=oil\nmodule B Boundary p=0.2 fluid=oil\n"
      "module C Boundary p=0.2001 t=120 fluid=oil\nmodule D Boundary p=0.2 t=120 fluid=oil\n"
      "module X HeatExchanger from=A to=B from2=C to2=D ua=38 flow=10 drop=" SLIGHT " drop2=" SLIGHT);

  fb_rig_do (rig, "set X.flow2 %g\nadvance 20s", flow2);
  return rig;
}

static void
expect_effectiveness (FbRig *rig, double effectiveness)
{
  double duty = effectiveness * 10 * FB_OIL_CP * 100;

  fb_expect_near (rig, "X.duty", duty, 1e-5);
  fb_expect_near (rig, "X.duty2", fb_rig_get (rig, "X.duty"), 1e-9);
  fb_expect_within (rig, "X.t", 20 + 100 * effectiveness, 1e-3);
  fb_expect_within (rig, "X.t2", 120 - duty / (FB_OIL_CP * fabs (fb_rig_get (rig, "X.q2"))), 1e-3);
  fb_expect_no_fault (rig);
}

/* NTU is 2. */
static void
test_effectiveness (void)
{
  g_autoptr (FbRig) balanced = exchanger_new (10);
  g_autoptr (FbRig) rig = exchanger_new (20);

  expect_effectiveness (balanced, 2.0 / 3);
  expect_effectiveness (rig, (1 - exp (-1)) / (1 - 0.5 * exp (-1)));
  fb_rig_do (rig, "set D.p 0.2002\nadvance 20s");
  expect_effectiveness (rig, (1 - exp (-3)) / 1.5);
  fb_rig_do (rig, "set B.p 0.2002\nadvance 20s");
  expect_effectiveness (rig, (1 - exp (-1)) / (1 - 0.5 * exp (-1)));
}

static void
test_one_side_stops (void)
{
  g_autoptr (FbRig) rig = exchanger_new (20);

  fb_rig_do (rig, "set C.p 0.2\nadvance 1s");
  fb_expect_within (rig, "X.duty", 0, 0.01);
  fb_expect_within (rig, "X.t", 20, 1e-3);
  fb_rig_do (rig, "set A.p 0.2\nadvance 1s");
  fb_expect_within (rig, "X.duty2", 0, 0.01);
  fb_expect_no_fault (rig);
}

/* Oil goes round many times in a step, and is cooled by water. Every kJ that it loses must arrive. */
static void
test_closed_circuit (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      "option step=1s\nmodule T ClosedTank fluid=oil\nmodule N1 Node\nmodule N2 Node\nmodule N3 Node\n"
      "module V HandValve from=T.bottom to=N1\nmodule P Pump from=N1 to=N2\n"
      "module H Heater from=N2 to=N3 heat=500 ua=10\nmodule A Boundary p=0.35\nmodule B Boundary p=0.3\n"
      "module X HeatExchanger from=A to=B from2=N3 to2=N1 ua=300");
  double owed = 0;

  for (int i = 0; i < 1500; i++)
    {
      fb_rig_do (rig, "advance 1s");
      owed += fb_rig_get (rig, "X.duty2") - fb_rig_get (rig, "X.duty");
    }
  fb_expect_near (rig, "X.duty", 500 + fb_rig_get (rig, "P.power"), 1e-6);
  g_assert_cmpfloat_with_epsilon (owed, 0, 1e-6 * 500 * 1500);
  fb_expect_no_fault (rig);
}

static void
test_mixing_after_reversal (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module A Boundary p=0.2001 t=20 fluid=oil\nmodule B Boundary p=0.2001 t=80 fluid=oil\n"
                  "module C Boundary p=0.2 t=50 fluid=oil\nmodule N Node\n"
                  "module VA HandValve from=A to=N kv=3000\nmodule VB HandValve from=B to=N kv=1000\n"
                  "module VC HandValve from=N to=C kv=2000\nadvance 10s");

  fb_expect_within (rig, "N.t", (3 * 20 + 80) / 4.0, 1e-3);
  fb_rig_do (rig, "set A.p 0.2\nset C.p 0.2001\nadvance 10s");
  fb_expect_within (rig, "N.t", (80 + 2 * 50) / 3.0, 1e-3);
  fb_expect_no_fault (rig);
}

static void
assert_quality (FbRig *rig, const char *tag, FbQuality expected)
{
  g_assert_cmpint (fb_rig_get_quality (rig, tag), ==, expected);
}

/* 1 kg/s of steam has 2875 kJ/kg at 200 °C, and 4160 at 800 °C. */
static void
test_too_hot (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module IN Boundary p=0.1 t=200\nmodule OUT Boundary p=0.099\n"
                                      "module H Heater from=IN to=OUT flow=1 drop=0.001 ua=1 capacity=10 "
                                      "initial_t=200 heat=1100\nadvance 10min");

  g_assert_cmpfloat (fb_rig_get (rig, "H.metal"), >, 1000);
  fb_expect_no_fault (rig);
  fb_rig_do (rig, "set H.heat 1400\nadvance 10min");
  assert_quality (rig, "H.t", FB_QUALITY_BAD);
  fb_expect_near (rig, "H.duty", 1400, 1e-6);
  fb_rig_do (rig, "set H.heat 0\nadvance 10min");
  assert_quality (rig, "H.t", FB_QUALITY_GOOD);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);

  fb_rig_do (rig, "set IN.t 900\nstep");
  assert_quality (rig, "IN.q", FB_QUALITY_BAD);
  fb_rig_do (rig, "set IN.t 800\nstep");
  assert_quality (rig, "IN.q", FB_QUALITY_GOOD);
}

static void
test_too_cold (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("module IN Boundary p=0.15 t=5\nmodule T Tank area=0.1 height=1 initial_t=0\n"
                  "module ICY Boundary p=0.2 t=-40 fluid=oil\nmodule OUT Boundary p=0.2\n"
                  "module X HeatExchanger from=IN to=T.top from2=ICY to2=OUT\nadvance 1min");

  fb_expect_no_fault (rig);
  fb_rig_do (rig, "set ICY.p 0.25\nadvance 1min");
  assert_quality (rig, "X.t", FB_QUALITY_BAD);
  assert_quality (rig, "T.t", FB_QUALITY_BAD);
  fb_rig_do (rig, "set ICY.p 0.2\nadvance 2min");
  assert_quality (rig, "X.t", FB_QUALITY_GOOD);
  assert_quality (rig, "T.t", FB_QUALITY_GOOD);
  fb_expect_within (rig, "T.t", 5, 0.05);
}

static void
test_held_duty (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module IN Boundary p=0.35\nmodule OUT Boundary p=0.3\n"
                                      "module H Heater from=IN to=OUT heat=2000\nadvance 10min\n"
                                      "module SHORT Branch from=IN to=OUT r=0\nadvance 1s");

  assert_quality (rig, "H.duty", FB_QUALITY_BAD);
  fb_expect_near (rig, "H.duty", 2000, 1e-6);
}

static void
test_ring_with_no_mass (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module B Boundary p=1\nmodule A Node mass=0\nmodule C Node mass=0\n"
                                      "module TIE Pipe from=B to=A\nmodule P Pump from=A to=C\n"
                                      "module V HandValve from=C to=A\nadvance 10s");

  assert_quality (rig, "C.t", FB_QUALITY_BAD);
  fb_expect_within (rig, "C.t", 20, 1);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  fb_rig_do (rig, "set C.mass 1000\nadvance 1s");
  assert_quality (rig, "C.t", FB_QUALITY_GOOD);
  fb_expect_within (rig, "C.t", 20, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/heater/both-ways", test_heater);
  g_test_add_func ("/heater/no-flow", test_heater_with_no_flow);
  g_test_add_func ("/heater/superheater", test_superheater);
  g_test_add_func ("/exchanger/effectiveness", test_effectiveness);
  g_test_add_func ("/exchanger/one-side-stops", test_one_side_stops);
  g_test_add_func ("/exchanger/closed-circuit", test_closed_circuit);
  g_test_add_func ("/mixing/after-reversal", test_mixing_after_reversal);
  g_test_add_func ("/range/too-hot", test_too_hot);
  g_test_add_func ("/range/too-cold", test_too_cold);
  g_test_add_func ("/no-solution/held-duty", test_held_duty);
  g_test_add_func ("/no-solution/ring-with-no-mass", test_ring_with_no_mass);
  return g_test_run ();
}
