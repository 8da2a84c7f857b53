#include "widgets-lib/fb-pen.h"

static void
assert_ticks (const FbAxis *axis, const char *expected)
{
  g_autoptr (GString) ticks = g_string_new (NULL);

  for (int i = 0; i < fb_axis_count_ticks (axis); i++)
    {
      g_autofree char *label = fb_axis_format_tick (axis, i);

      g_string_append_printf (ticks, "%s%s", i > 0 ? " " : "", label);
    }
  g_assert_cmpstr (ticks->str, ==, expected);
}

static void
test_given_range (void)
{
  FbAxis axis;

  fb_axis_set_range (&axis, 0, 100, 4);
  assert_ticks (&axis, "0 25 50 75 100");
  fb_axis_set_range (&axis, -0.3, 0.3, 6);
  assert_ticks (&axis, "−0.3 −0.2 −0.1 0 0.1 0.2 0.3");
  fb_axis_set_range (&axis, 0, 1, 4);
  assert_ticks (&axis, "0 0.25 0.50 0.75 1.00");
  fb_axis_set_range (&axis, 0, 2.1e7, 2);
  assert_ticks (&axis, "0 2e7");
  fb_axis_set_range (&axis, 4, 19, 2);
  assert_ticks (&axis, "5 10 15");
}

static void
test_covers_anything (void)
{
  for (int i = 0; i < 20000; i++)
    {
      double min = ldexp (g_test_rand_double () - 0.5, g_test_rand_int_range (-900, 900));
      double max = min + fabs (ldexp (min, g_test_rand_int_range (-60, 10)));
      int divisions = g_test_rand_int_range (2, 11);
      FbAxis axis = { 0 };

      fb_axis_follow (&axis, min, max, divisions);
      g_assert_cmpfloat (axis.low, <=, min + axis.step * 1e-5);
      g_assert_cmpfloat (axis.high, >=, max - axis.step * 1e-5);
      g_assert_cmpint (fb_axis_count_ticks (&axis), ==, divisions + 1);
    }
}

static void
test_steady (void)
{
  FbAxis axis = { 0 };

  fb_axis_follow (&axis, 0.1, 7.5, 4);
  assert_ticks (&axis, "0 2 4 6 8");
  fb_axis_follow (&axis, 2, 5, 4);
  assert_ticks (&axis, "0 2 4 6 8");
  fb_axis_follow (&axis, 2, 8.1, 4);
  assert_ticks (&axis, "2 4 6 8 10");
  fb_axis_follow (&axis, 4.1, 4.9, 4);
  assert_ticks (&axis, "4.00 4.25 4.50 4.75 5.00");
}

static void
test_time_steps (void)
{
  g_assert_cmpint (fb_time_axis_get_step (130), ==, 200);
  g_assert_cmpint (fb_time_axis_get_step (11e6), ==, 15000000);
  g_assert_cmpint (fb_time_axis_get_step (31e6), ==, 60000000);
  g_assert_cmpint (fb_time_axis_get_step (100e9), ==, 2 * G_TIME_SPAN_DAY);
  g_assert_cmpint (fb_time_axis_get_decimals (50000), ==, 2);
  g_assert_cmpint (fb_time_axis_get_decimals (60000000), ==, 0);
}

static void
test_sharing (void)
{
  static const struct
  {
    const char *unit;
    FbType type;
    double low, high, from, to;
    int leader;
  } cases[] = {
    { "m", FB_REAL, NAN, NAN, 1.5, 1.5, 1 }, /* a set point joins its measurement */
    { "m", FB_REAL, 0, 2, 0, 1.4, 1 },       /* which has a range */
    { "m", FB_REAL, 0, 2, 1, 2, 1 },         /* the same range */
    { "m", FB_REAL, 0, 50, 0, 1, 3 },        /* another range */
    { "%", FB_REAL, NAN, NAN, 0, 1, 4 },     /* another unit */
    { "%", FB_REAL, NAN, NAN, 0.2, 0.9, 4 }, /* much the same size */
    { "%", FB_REAL, NAN, NAN, 0, 0.001, 6 }, /* would look flat */
    { NULL, FB_BOOL, NAN, NAN, 0, 1, -1 },
  };
  FbPen *pens[G_N_ELEMENTS (cases)];

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      pens[i] = fb_pen_new ((int) i);
      fb_pen_set_label (pens[i], "X", cases[i].unit);
      pens[i]->type = cases[i].type;
      pens[i]->low = cases[i].low;
      pens[i]->high = cases[i].high;
      fb_series_append (pens[i]->series, 0, cases[i].from);
      fb_series_append (pens[i]->series, 10, cases[i].to);
      fb_pen_look (pens[i], 0, 10, 1);
    }
  fb_pens_share_axes (pens, G_N_ELEMENTS (cases), FB_AXES_AUTOMATIC);
  fb_pens_set_axes (pens, G_N_ELEMENTS (cases), 4);

  assert_ticks (&pens[1]->axis, "0 0.5 1.0 1.5 2.0");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_cmpint (pens[i]->leader, ==, cases[i].leader);
      fb_pen_free (pens[i]);
    }
}

static FbAxis
scale_pen (double low, double high, double from, double to)
{
  g_autoptr (FbPen) pen = fb_pen_new (0);

  pen->low = low;
  pen->high = high;
  fb_series_append (pen->series, 0, from);
  fb_series_append (pen->series, 10, to);
  fb_pen_look (pen, 0, 10, 1);
  g_assert_cmpint (fb_pens_share_axes (&pen, 1, FB_AXES_AUTOMATIC), ==, 1);
  fb_pens_set_axes (&pen, 1, 4);
  return pen->axis;
}

static void
test_honest_scales (void)
{
  FbAxis flat = scale_pen (NAN, NAN, 43.68057, 43.68053), small = scale_pen (NAN, NAN, 1e-6, 3e-6);

  g_assert_cmpfloat (flat.high - flat.low, >=, 0.4368);
  g_assert_cmpfloat (small.high - small.low, <, 1e-5);
  g_assert_cmpfloat (scale_pen (0, 2, 1, 15).high, >=, 15);
  g_assert_cmpfloat (scale_pen (0, 2, 1, -3).low, <=, -3);
  g_assert_cmpfloat (scale_pen (0, 2, 1, 2.001).high, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/axis/honest-scales", test_honest_scales);
  g_test_add_func ("/axis/given-range", test_given_range);
  g_test_add_func ("/axis/covers-anything", test_covers_anything);
  g_test_add_func ("/axis/steady", test_steady);
  g_test_add_func ("/axis/time-steps", test_time_steps);
  g_test_add_func ("/axis/sharing", test_sharing);

  return g_test_run ();
}
