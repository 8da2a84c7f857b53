/* Linear blocks against their step responses. */
#include "engine/sdk/fb-words.h"
#include "tests/algorithms/fb-expect.h"

#include <complex.h>

static void
test_integrator (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module I Integrator in=2 k=5 initial=1 low=0 high=2.5");

  fb_expect_series (rig, "I.out", 1, 2, 2.5, 2.5);
  fb_rig_do (rig, "set I.in -2");
  fb_expect_series (rig, "I.out", 2.5, 1.5, 0.5, 0, 0);
}

static void
test_lag (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module L Lag in=1 k=3 tau=2 initial=1\nmodule NONE Lag in=4 tau=0");

  fb_expect_series (rig, "NONE.out", 0, 4);
  fb_rig_do (rig, "advance 800ms\nedit L step=10ms\nadvance 1010ms");
  fb_expect (rig, "L.out", 3 - 2 * exp (-1));
  fb_rig_assert_refused (rig, "set L.tau -1", "tau");
}

static void
test_lead_lag (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module L LeadLag in=1 k=2 lead=3 lag=0.5");

  fb_expect_series (rig, "L.out", 2, 2);
  fb_rig_do (rig, "set L.in 2");
  fb_expect_series (rig, "L.out", 14, 4 + 10 * exp (-0.2), 4 + 10 * exp (-0.4));
  fb_rig_assert_refused (rig, "set L.lag 0", "lag");
}

/* By partial fractions, for a gain of 1 and two distinct poles. */
static double
two_pole_response (double complex p, double complex q, double t)
{
  return creal (1 + (q * cexp (p * t) - p * cexp (q * t)) / (p - q));
}

static void
test_second_order (void)
{
  static const double cases[][2] = { { 4, 0 },     { 4, 0.3 }, { 600, 0.001 }, { 4, 0.999 },
                                     { 4, 1.001 }, { 4, 5 },   { 1e6, 1e6 },   { 1e9, 2 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double wn = cases[i][0], zeta = cases[i][1];
      double complex fast = -wn * (zeta + csqrt (zeta * zeta - 1));
      char wn_text[FB_NUMBER_SIZE], zeta_text[FB_NUMBER_SIZE];
      g_autoptr (FbRig) rig = fb_rig_new ("");

      fb_rig_do (rig, "module S SecondOrder in=1 k=3 initial=1 wn=%s zeta=%s\nadvance 1100ms",
                 fb_format_number (wn_text, wn), fb_format_number (zeta_text, zeta));
      fb_expect (rig, "S.out", 1 + 2 * two_pole_response (fast, wn * wn / fast, 1));
    }
}

static void
test_second_order_edges (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module AT SecondOrder in=1 wn=2\n"
                                      "module BELOW SecondOrder in=1 wn=2 zeta=0.999999999999999\n"
                                      "module OVER SecondOrder in=1 wn=2 zeta=1.000000000000001\n"
                                      "advance 1s\nset AT.wn 0\nadvance 100ms");

  fb_expect (rig, "AT.out", 1 - 3 * exp (-2));
  fb_expect (rig, "BELOW.out", 1 - 3 * exp (-2));
  fb_expect (rig, "OVER.out", 1 - 3 * exp (-2));

  /* With no spring and no damper, it coasts at the rate that it had. */
  fb_rig_do (rig, "advance 1s");
  fb_expect (rig, "AT.out", 1 - 3 * exp (-2) + 4 * exp (-2));
}

static void
test_transfer_function (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module ZERO TransferFunction in=1 num=\"0 0 2 6\" den=\"0 2 6 4\"\n"
                                      "module LEAD TransferFunction in=1 num=\"4 1\" den=\"2 1\"\n"
                                      "module FREE TransferFunction in=1 num=6 den=\"1 0 0 0\"\n"
                                      "module GAIN TransferFunction in=2 num=3 den=4\n"
                                      "module NONE TransferFunction in=2 num=0\n"
                                      "module GROW TransferFunction in=1 den=\"1 -1\"\n"
                                      "module NOTCH TransferFunction in=1 num=\"1 0 1\" den=\"1 2 1\"\n"
                                      "module STIFF TransferFunction in=1 den=\"1 1000000001 1e9\" num=1e9\n"
                                      "advance 100ms");

  fb_expect (rig, "ZERO.out", 0);
  fb_expect (rig, "LEAD.out", 2);
  fb_expect (rig, "GAIN.out", 1.5);

  fb_rig_do (rig, "advance 2s");
  fb_expect (rig, "ZERO.out", 1.5 - 2 * exp (-2) + 0.5 * exp (-4));
  fb_expect (rig, "LEAD.out", 1 + exp (-1));
  fb_expect (rig, "FREE.out", 8);
  fb_expect (rig, "NONE.out", 0);
  fb_expect (rig, "GROW.out", exp (2) - 1);
  fb_expect (rig, "NOTCH.out", 1 - 4 * exp (-2));
  fb_expect (rig, "STIFF.out", two_pole_response (-1, -1e9, 2));
}

/* 1/(tau·s + 1)ⁿ, whose step response is the Erlang distribution. */
static void
assert_equal_lags (int order, int tau_us, int step_us)
{
  g_autoptr (GString) den = g_string_new (NULL);
  g_autoptr (FbRig) rig = fb_rig_new ("");
  double binomial = 1, term = exp (-order), expected = 1;

  for (int k = 0; k <= order; k++)
    {
      char text[FB_NUMBER_SIZE];

      g_string_append_printf (den, "%s ", fb_format_number (text, binomial * pow (tau_us / 1e6, order - k)));
      binomial = binomial * (order - k) / (k + 1);
    }
  for (int k = 1; k <= order; k++)
    {
      expected -= term;
      term = term * order / k;
    }
  fb_rig_do (rig, "module G TransferFunction in=1 step=%dus den=\"%s\"\nadvance %dus", step_us, den->str,
             order * tau_us + step_us);
  fb_expect_within (rig, "G.out", expected, 1e-10);
}

static void
test_transfer_function_of_high_order (void)
{
  assert_equal_lags (8, 10, 1);
  assert_equal_lags (8, 1000000, 1000);
  assert_equal_lags (20, 100, 10);
  assert_equal_lags (20, 100, 1000);
  assert_equal_lags (20, 100000000, 1000000);
}

static void
test_transfer_function_is_direct_only_if_degrees_match (void)
{
  /* The first loop is algebraic: y = 2(1 - y) at the start. The second is not, so it needs no rounds. */
  g_autoptr (FbRig) rig = fb_rig_new ("module E Subtract a=1 b=G.out\n"
                                      "module G TransferFunction in=E.out num=\"4 1\" den=\"2 1\"\n"
                                      "module H TransferFunction num=\"0 1\" den=\"2 1\"\n"
                                      "advance 100ms");

  fb_expect_within (rig, "G.out", 2 / 3.0, 1e-9);
  g_assert_false (fb_model_find (fb_rig_get_model (rig), "H")->module.shape->ports[0].direct);
}

static void
test_transfer_function_through_edits (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module G TransferFunction in=1 num=\"1 3\" den=\"1 3 2\"\n"
                                      "advance 1s\nedit G step=10ms\nadvance 1010ms");

  fb_expect (rig, "G.out", 1.5 - 2 * exp (-2) + 0.5 * exp (-4));

  /* At rest, other dynamics with the same gain change nothing. */
  fb_rig_do (rig, "advance 40s\nedit G num=\"5 1 6\" den=\"3 9 4\"");
  fb_expect_series (rig, "G.out", 1.5, 1.5, 1.5);
  fb_rig_do (rig, "edit G num=3 den=\"1 4 5 2\"");
  fb_expect_series (rig, "G.out", 1.5, 1.5, 1.5);

  /* A new gain is approached from where the output stands. */
  fb_rig_do (rig, "edit G num=2 den=\"1 1\"\nadvance 1010ms");
  fb_expect (rig, "G.out", 2 - 0.5 * exp (-1));
}

static void
test_transfer_function_refusals (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module G TransferFunction");

  fb_rig_assert_refused (rig, "edit G num=\"1 2 3\"", "num");
  fb_rig_assert_refused (rig, "edit G den=\"0 0\"", "den");
  fb_rig_assert_refused (rig, "edit G den=\" \"", "den");
  fb_rig_assert_refused (rig, "edit G den=\"1,5 1\"", "1,5");
  fb_rig_assert_refused (rig, "edit G num=inf", "inf");
  fb_rig_assert_refused (rig, "edit G den=\"1e-300 1e300 1\"", "den");
  fb_rig_assert_refused (rig, "edit G den=\"1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1\"", "20");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/dynamics/integrator", test_integrator);
  g_test_add_func ("/dynamics/lag", test_lag);
  g_test_add_func ("/dynamics/lead-lag", test_lead_lag);
  g_test_add_func ("/dynamics/second-order", test_second_order);
  g_test_add_func ("/dynamics/second-order-edges", test_second_order_edges);
  g_test_add_func ("/dynamics/transfer-function", test_transfer_function);
  g_test_add_func ("/dynamics/transfer-function-of-high-order", test_transfer_function_of_high_order);
  g_test_add_func ("/dynamics/transfer-function-is-direct-only-if-degrees-match",
                   test_transfer_function_is_direct_only_if_degrees_match);
  g_test_add_func ("/dynamics/transfer-function-through-edits", test_transfer_function_through_edits);
  g_test_add_func ("/dynamics/transfer-function-refusals", test_transfer_function_refusals);
  return g_test_run ();
}
