#include "widgets-lib/fb-series.h"

#include <math.h>

static GArray *
summarise (const FbSeries *series, gint64 from_us, gint64 to_us, double column_us)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (FbRun));

  fb_series_summarise (series, from_us, to_us, column_us, runs);

  return runs;
}

/* Ten minutes of a servo, with one sample out of line in each direction. */
static void
test_spike (void)
{
  const gint64 count = 6000000, early_us = 1234500, late_us = 599999000;
  g_autoptr (FbSeries) series = fb_series_new ();

  for (gint64 time_us = 0; time_us < count * 100; time_us += 100)
    fb_series_append (series, time_us, time_us == early_us ? 7 : time_us == late_us ? -3 : 1);
  g_assert_cmpuint (fb_series_get_size (series), <, 4000000);

  for (gint64 span_us = 1000; span_us < count * 1000; span_us *= 3)
    for (int late = 0; late < 2; late++)
      {
        gint64 at_us = late ? late_us : early_us;
        g_autoptr (GArray) runs =
            summarise (series, at_us - span_us / 2, at_us + span_us / 2, (double) span_us / 500);
        int found = 0;

        for (guint i = 0; i < runs->len; i++)
          {
            const FbRun *run = &g_array_index (runs, FbRun, i);

            found +=
                run->first_us <= at_us && at_us <= run->last_us && (late ? run->min == -3 : run->max == 7);
          }
        g_assert_cmpint (found, ==, 1);

        /* An old run that crosses the edge of a column may come by itself. */
        g_assert_cmpuint (runs->len, <=, 2 * 500);
      }
}

/* Sample i is at 10i us, and a column has 37 of them. */
static void
assert_columns_match (const FbSeries *series, const double *values, int count)
{
  int first = MAX (count / 37 - 20, 0) * 37;
  g_autoptr (GArray) runs = summarise (series, first * 10, count * 10, 370);
  guint next = first > 0;

  for (int start = first; start < count; start += 37, next++)
    {
      int last = MIN (start + 37, count) - 1;
      FbRun expected = { start * 10, last * 10, values[start], values[last], INFINITY, -INFINITY };

      for (int i = start; i <= last; i++)
        {
          expected.min = fmin (expected.min, values[i]);
          expected.max = fmax (expected.max, values[i]);
        }
      g_assert_cmpuint (next, <, runs->len);
      g_assert_cmpmem (&g_array_index (runs, FbRun, next), sizeof (FbRun), &expected, sizeof expected);
    }
  g_assert_cmpuint (next, ==, runs->len);
}

static void
test_against_plain_array (void)
{
  g_autoptr (FbSeries) series = fb_series_new ();
  g_autofree double *values = g_new0 (double, 200 * 2000);
  int count = 0;

  for (int round = 0; round < 200; round++)
    {
      int probe;

      for (int n = g_test_rand_int_range (1000, 2000); n > 0; n--, count++)
        {
          values[count] = g_test_rand_double ();
          fb_series_append (series, count * 10, values[count]);
        }
      count -= g_test_rand_int_range (0, 900);
      fb_series_truncate (series, count * 10);

      assert_columns_match (series, values, count);
      probe = count - g_test_rand_int_range (1, 100);
      g_assert_cmpfloat (fb_series_get_value (series, probe * 10 + 5), ==, values[probe]);
    }
}

static void
test_going_back (void)
{
  for (gint64 back_us = 999990; back_us > 0; back_us = back_us * 2 / 3)
    {
      g_autoptr (FbSeries) series = fb_series_new ();
      FbRun whole;

      for (gint64 time_us = 0; time_us < 1000000; time_us += 10)
        fb_series_append (series, time_us, (double) time_us);
      fb_series_append (series, back_us, -1);

      /* An old cut may cost the run that it falls in, which is of 16 samples at most here. */
      g_assert_true (fb_series_get_whole (series, &whole));
      g_assert_cmpint (whole.last_us, ==, back_us);
      g_assert_cmpfloat (whole.last, ==, -1);
      g_assert_cmpfloat (whole.max, <, back_us);
      g_assert_cmpfloat (whole.max, >=, back_us - 170);

      fb_series_truncate (series, 0);
      g_assert_false (fb_series_get_whole (series, &whole));
    }
}

static void
test_bad_samples (void)
{
  g_autoptr (FbSeries) series = fb_series_new ();
  FbRun whole;

  fb_series_append (series, 10, 2);
  fb_series_append (series, 20, INFINITY);
  fb_series_append (series, 30, 3);
  fb_series_append (series, 40, NAN);

  g_assert_true (isnan (fb_series_get_value (series, 9)));
  g_assert_cmpfloat (fb_series_get_value (series, 19), ==, 2);
  g_assert_true (isnan (fb_series_get_value (series, 20)));
  g_assert_true (fb_series_get_whole (series, &whole));
  g_assert_cmpfloat (whole.min, ==, 2);
  g_assert_cmpfloat (whole.max, ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/series/spike", test_spike);
  g_test_add_func ("/series/against-plain-array", test_against_plain_array);
  g_test_add_func ("/series/going-back", test_going_back);
  g_test_add_func ("/series/bad-samples", test_bad_samples);

  return g_test_run ();
}
