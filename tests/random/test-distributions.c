/* The Distributions service as a library calls it, and as an option names it. */
#include "engine/libraries/fb-libraries.h"
#include "engine/sdk/fb-distributions.h"
#include "tests/algorithms/fb-expect.h"

/* Has P do @action, a letter of probe.c, and returns its result, which shows in the frame after. */
static double
act (FbRig *rig, char action, FbKernelError error)
{
  fb_rig_do (rig, "set P.action %d\nadvance 100ms\nset P.action 0\nadvance 100ms", action);
  fb_expect (rig, "P.error", error);
  return fb_rig_get (rig, "P.value");
}

static void
test_load_draw_unload (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module P Probe");

  g_assert_cmpfloat (act (rig, 'l', FB_OK), ==, 1);
  g_assert_cmpfloat_with_epsilon (act (rig, 'd', FB_OK), 15, 5);
  g_assert_cmpfloat (act (rig, 't', FB_OK), ==, 77);
  g_assert_cmpfloat (act (rig, 'u', FB_OK), ==, 1);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 0);

  g_assert_cmpfloat (act (rig, 'd', FB_STALE_HANDLE), ==, 0);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  g_assert_nonnull (strstr (fb_rig_get_faults (rig)->pdata[0], "fb_dist_distribution_draw"));
  g_assert_cmpfloat (act (rig, 'u', FB_STALE_HANDLE), ==, 0);
}

static void
test_errors_lose_nothing (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module P Probe");

  act (rig, 'l', FB_OK);
  g_assert_cmpfloat (act (rig, 'n', FB_NO_SUCH_NAME), ==, 0);
  g_assert_cmpuint (fb_rig_get_faults (rig)->len, ==, 1);
  g_assert_nonnull (strstr (fb_rig_get_faults (rig)->pdata[0], "unicorn"));
  act (rig, 'b', FB_BAD_ARGUMENT);
  act (rig, 'm', FB_BAD_ARGUMENT);
  act (rig, '0', FB_NO_SUCH_NAME);
  g_assert_cmpfloat_with_epsilon (act (rig, 'd', FB_OK), 15, 5);
}

static void
test_streams (void)
{
  g_autoptr (FbRig) alone = fb_rig_new ("module P Probe");
  g_autoptr (FbRig) rig = fb_rig_new ("module OTHER Probe\nmodule P Probe");
  g_autoptr (FbRig) seeded = fb_rig_new ("option seed=2\nmodule P Probe");
  double first = act (rig, 0, FB_OK), drawn;

  g_assert_cmpfloat (act (alone, 0, FB_OK), ==, first);
  g_assert_cmpfloat (act (seeded, 0, FB_OK), !=, first);
  g_assert_cmpfloat (fb_rig_get (rig, "OTHER.value"), !=, first);

  act (rig, 'l', FB_OK);
  fb_rig_do (rig, "snapshot LOADED");
  drawn = act (rig, 'd', FB_OK);
  act (rig, 'u', FB_OK);
  fb_rig_do (rig, "restore LOADED");
  g_assert_cmpfloat (act (rig, 'd', FB_OK), ==, drawn);
}

/* By χ² with 9 degrees of freedom, which chance passes once in 10,000. */
static void
test_plain_uniform (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module P Probe\nadvance 100ms");
  double bins[10] = { 0 }, chi_squared = 0;

  for (int i = 0; i < 3000; i++)
    {
      fb_rig_do (rig, "advance 100ms");
      g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "P.value"), 0.5, 0.5);
      bins[(int) (10 * fb_rig_get (rig, "P.value"))]++;
    }
  for (int i = 0; i < 10; i++)
    chi_squared += (bins[i] - 300) * (bins[i] - 300) / 300;
  g_assert_cmpfloat (chi_squared, <, 33.7);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "", "Choose one of" },
    { "gaussian 0 1", "lognormal" },
    { "exponential", "a mean above 0" },
    { "exponential 0", "a mean above 0" },
    { "exponential 1 2 3", "a mean" },
    { "normal 0 wide", "“wide”" },
    { "normal 0 inf", "finite" },
    { "normal 0 -1", "deviation" },
    { "integer 0.5 3", "whole" },
    { "bernoulli 1.1", "chance" },
    { "triangular 1 5 3", "order" },
    { "erlang 2.5 1", "stages" },
    { "poisson 1e16", "1e15" },
    { "table 1 2", "pair" },
    { "table 1:0 2:0", "weight" },
    { "cumulative 0:0 1:0.9", "chance of 1" },
    { "cumulative 2:0 1:1", "falls" },
  };
  g_autoptr (FbRig) rig = fb_rig_new ("module R Random");
  g_autoptr (GString) long_table = g_string_new ("edit R distribution=\"table");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *command = g_strdup_printf ("edit R distribution=\"%s\"", cases[i][0]);

      fb_rig_assert_refused (rig, command, cases[i][1]);
    }
  for (int i = 0; i < 64; i++)
    g_string_append (long_table, " 1:1");
  fb_rig_do (rig, "%s\"", long_table->str);
  fb_rig_assert_refused (rig, g_string_append (long_table, " 1:1\"")->str, "64 pairs");
}

static void
test_edge_arguments (void)
{
  static const char *const fives[] = { "constant 5",        "uniform 5 5",   "integer 5 5",
                                       "normal 5 0",        "lognormal 5 0", "triangular 5 5 5",
                                       "table 1:0 5:1 9:0", "cumulative 5:1" };
  g_autoptr (FbRig) rig = fb_rig_new ("module R Random scale=2 offset=1");

  for (guint i = 0; i < G_N_ELEMENTS (fives); i++)
    {
      fb_rig_do (rig, "edit R distribution=\"%s\"", fives[i]);
      fb_expect_series (rig, "R.out", 11, 11, 11, 11, 11, 11);
    }
}

static void
test_holds (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("module R Random every=0.3\nadvance 100ms");
  double first = fb_rig_get (rig, "R.out");

  fb_expect_series (rig, "R.out", first, first);
  fb_rig_do (rig, "advance 100ms");
  g_assert_cmpfloat (fb_rig_get (rig, "R.out"), !=, first);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  g_test_init (&argc, &argv, NULL);
  fb_libraries_load_file (PROBE_LIBRARY, &error);
  g_assert_no_error (error);
  g_test_add_func ("/distributions/load-draw-unload", test_load_draw_unload);
  g_test_add_func ("/distributions/errors-lose-nothing", test_errors_lose_nothing);
  g_test_add_func ("/distributions/streams", test_streams);
  g_test_add_func ("/distributions/plain-uniform", test_plain_uniform);
  g_test_add_func ("/distributions/refusals", test_refusals);
  g_test_add_func ("/distributions/edge-arguments", test_edge_arguments);
  g_test_add_func ("/distributions/holds", test_holds);
  return g_test_run ();
}
