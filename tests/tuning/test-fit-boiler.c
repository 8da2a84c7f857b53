/* Coefficients of the boiler unit come back from a noisy recording of it. */
#include "tests/engine/fb-scratch.h"
#include "tests/tuning/fb-fitting.h"

#define N_MATCHES 4

static void
test_boiler (void)
{
  static const char *const tags[N_MATCHES] = { "TI-101", "TI-301", "PI-101", "FI-201" };
  static const double noises[N_MATCHES] = { 0.05, 0.05, 0.01, 0.005 };
  static const double truths[] = { 600, 12000, 300, 41 };
  double times_s[N_ROWS], load[N_ROWS], feed[N_ROWS], measured[N_MATCHES][N_ROWS];
  FbFitColumn drives[] = { { "LOAD-SP", load }, { "FEED-TEMP", feed } }, matches[N_MATCHES];
  g_autoptr (FbFitResult) result = NULL;
  g_autofree char *script = fb_read_example ("boiler.fbs");
  g_autoptr (FbRig) rig = NULL;

  rig = fb_rig_new (script);
  fb_rig_do (rig, "reset");
  for (int row = 0; row < N_ROWS; row++)
    {
      times_s[row] = row / 2.0;
      load[row] = row < 10 ? 45 : 50;
      feed[row] = row < 60 ? 160 : 140;
      fb_rig_do (rig, "write LOAD-SP %d\nwrite FEED-TEMP %d\nadvance 100ms", (int) load[row],
                 (int) feed[row]);
      for (int i = 0; i < N_MATCHES; i++)
        measured[i][row] = fb_rig_get (rig, tags[i]) + noises[i] * fb_normal_at ((guint64) i + 1, row);
      fb_rig_do (rig, "advance 400ms");
    }
  for (int i = 0; i < N_MATCHES; i++)
    matches[i] = (FbFitColumn){ tags[i], measured[i] };

  fb_rig_do (rig, "set ECONOMISER.ua 400\nset ECONOMISER.capacity 20000\nset SH-2.ua 450\n"
                  "reset\nwrite HEATING-VALUE 38");
  result = fit_rig (
      rig,
      (FbFitRequest){ N_ROWS, times_s, 2, N_MATCHES, drives, matches, .n_starts = 2, .from_present = TRUE },
      "ECONOMISER.ua=200:1500 ECONOMISER.capacity=4000:30000 SH-2.ua=100:900 HEATING-VALUE=35:45");
  assert_no_warning (result);
  for (guint j = 0; j < G_N_ELEMENTS (truths); j++)
    {
      FbFitCoefficient found = COEFFICIENT (result, j);

      g_test_message ("%s = %g +/- %.2g", found.tag, found.value, found.uncertainty);
      assert_found (result, j, truths[j], 4 * found.uncertainty);
      assert_found (result, j, truths[j], 0.02 * truths[j]);
    }
  for (int i = 0; i < N_MATCHES; i++)
    g_assert_cmpfloat_with_epsilon (MATCH (result, i).rmse, noises[i], 0.15 * noises[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fit/boiler", test_boiler);
  return g_test_run ();
}
