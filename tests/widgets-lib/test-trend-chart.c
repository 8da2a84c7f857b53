#include "widgets-lib/fb-raster.h"
#include "widgets-lib/fb-trend-chart.h"

#define WIDTH 600
#define HEIGHT 200

static cairo_surface_t *
draw (const FbTrendChart *chart)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, chart->width, chart->height);
  cairo_t *cr = cairo_create (image);
  PangoContext *context = pango_cairo_create_context (cr);

  fb_trend_chart_draw (chart, cr, context);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  g_object_unref (context);
  cairo_destroy (cr);
  cairo_surface_flush (image);

  return image;
}

static guint32
get_pixel (cairo_surface_t *image, int x, int y)
{
  return (
      (guint32 *) cairo_image_surface_get_data (image))[y * cairo_image_surface_get_stride (image) / 4 + x];
}

/* The first ink is blue and all else is grey. Counts the pixels of each column that are mostly ink. */
static void
measure_ink (FbPen *pen, gint64 span_us, int heights[WIDTH])
{
  FbTrendChart chart = { &pen, 1, 0, span_us, WIDTH, HEIGHT, 1, .cursor_x = -1 };
  cairo_surface_t *image = draw (&chart);

  for (int x = 0; x < WIDTH; x++)
    {
      heights[x] = 0;
      for (int y = 0; y < HEIGHT; y++)
        heights[x] +=
            (int) (get_pixel (image, x, y) & 0xff) - (int) (get_pixel (image, x, y) >> 16 & 0xff) > 90;
    }
  cairo_surface_destroy (image);
}

/* In the middle of the chart, clear of the axis. */
static int
count_columns (const int heights[WIDTH], int least, int most)
{
  int count = 0;

  for (int x = WIDTH / 4; x < WIDTH * 7 / 8; x++)
    count += heights[x] >= least && heights[x] <= most;

  return count;
}

static void
test_spike (void)
{
  for (gint64 count = 2000; count <= 2000000; count *= 10)
    {
      g_autoptr (FbPen) pen = fb_pen_new (0);
      int heights[WIDTH];

      for (gint64 i = 0; i <= count; i++)
        fb_series_append (pen->series, i * 100, i == count / 2 + 1);
      measure_ink (pen, count * 100, heights);

      g_assert_cmpint (count_columns (heights, HEIGHT / 2, HEIGHT), >=, 1);
      g_assert_cmpint (count_columns (heights, 4, HEIGHT), <=, 4);
      g_assert_cmpint (count_columns (heights, 0, 0), ==, 0);
    }
}

static void
test_gap (void)
{
  g_autoptr (FbPen) pen = fb_pen_new (0);
  int heights[WIDTH];

  for (int i = 0; i <= 1000; i++)
    fb_series_append (pen->series, i, i > 500 && i < 600 ? NAN : 5);
  measure_ink (pen, 1000, heights);

  /* A tenth of a plot that is a little narrower than the chart. */
  g_assert_cmpint (count_columns (heights, 0, 0), >, WIDTH * 0.08);
  g_assert_cmpint (count_columns (heights, 0, 0), <, WIDTH * 0.1);
}

/* The chart is on a clear ground, so a tint shows in the opacity. */
static void
test_one_bad_sample (void)
{
  g_autoptr (FbPen) pen = fb_pen_new (0);
  FbTrendChart chart = { &pen, 1, 0, 100000, WIDTH, HEIGHT, 1, .cursor_x = -1 };
  cairo_surface_t *image;
  int marked = 0;

  for (int i = 0; i <= 100000; i++)
    fb_series_append (pen->series, i, i == 55555 ? NAN : 5);
  image = draw (&chart);
  for (int x = WIDTH / 4; x < WIDTH; x++)
    marked += get_pixel (image, x, HEIGHT / 8) >> 24 > 55;
  g_assert_cmpint (marked, ==, 1);
  cairo_surface_destroy (image);
}

/* Samples are further apart than pixels, so a mark for each would make stripes. */
static void
test_bad_stretch (void)
{
  g_autoptr (FbPen) pen = fb_pen_new (0);
  FbTrendChart chart = { &pen, 1, 0, 100000, WIDTH, HEIGHT, 1, .cursor_x = -1 };
  cairo_surface_t *image;
  int marked = 0;

  for (int i = 0; i <= 400; i++)
    fb_series_append (pen->series, (gint64) i * 250, i > 222 ? NAN : 5);
  image = draw (&chart);
  for (int x = WIDTH / 4; x < WIDTH; x++)
    marked += get_pixel (image, x, HEIGHT / 8) >> 24 > 55;
  g_assert_cmpint (marked, ==, 1);
  cairo_surface_destroy (image);
}

static FbRect
find_plot (FbPen *pen, int width)
{
  FbTrendChart chart = { &pen, 1, 0, 100000, width, HEIGHT, 1, .cursor_x = -1 };
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, HEIGHT);
  cairo_t *cr = cairo_create (image);
  PangoContext *context = pango_cairo_create_context (cr);
  FbRect plot = fb_trend_chart_draw (&chart, cr, context);

  g_object_unref (context);
  cairo_destroy (cr);
  cairo_surface_destroy (image);
  return plot;
}

static void
test_narrow (void)
{
  g_autoptr (FbPen) pen = fb_pen_new (0);
  FbRect wide, narrow;

  g_free (pen->name);
  pen->name = g_strdup ("LIC-101.out");
  wide = find_plot (pen, WIDTH);
  narrow = find_plot (pen, 220);

  /* The name has moved from beside the plot to above it. */
  g_assert_cmpfloat (narrow.x, <, wide.x - 40);
  g_assert_cmpfloat (narrow.y, >, wide.y + 8);
}

static void
test_lost_samples (void)
{
  g_autoptr (FbPen) pen = fb_pen_new (0);
  int heights[WIDTH];

  for (int i = 0; i <= 100; i++)
    if (i <= 50 || i >= 60)
      fb_pen_add_sample (pen, i * 1000, 5);
  measure_ink (pen, 100000, heights);

  g_assert_cmpint (count_columns (heights, 0, 0), >, WIDTH * 0.08);
  g_assert_cmpint (count_columns (heights, 0, 0), <, WIDTH * 0.1);
}

/* The gap is so old that it shares a run with the samples on both sides. */
static void
test_old_gap (void)
{
  g_autoptr (FbPen) pen = fb_pen_new (0);
  int heights[WIDTH];

  for (int i = 0; i <= 100000; i++)
    if (i <= 50001 || i >= 60000)
      fb_pen_add_sample (pen, i, i > 55000);
  measure_ink (pen, 100000, heights);

  g_assert_cmpint (count_columns (heights, 0, 0), >, WIDTH * 0.08);
}

static void
test_jumps (void)
{
  for (FbType type = FB_REAL; type <= FB_BOOL; type++)
    {
      g_autoptr (FbPen) pen = fb_pen_new (0);
      int heights[WIDTH];

      pen->type = type;
      for (int i = 0; i <= 4; i++)
        fb_series_append (pen->series, i * 1000, i >= 2);
      measure_ink (pen, 4000, heights);

      g_assert_cmpint (count_columns (heights, 20, HEIGHT), >, 0);
      g_assert_cmpint (count_columns (heights, 6, HEIGHT), <=, 2);
    }
}

/* A line covers its length times its width, at any slope and scale. */
static void
test_line_weight (void)
{
  for (int scale = 1; scale <= 2; scale++)
    for (int degrees = 0; degrees <= 90; degrees += 15)
      {
        const double area = (100 * 2 + G_PI) * scale * scale;
        g_autoptr (FbRaster) trace = fb_raster_new (120, 120, scale);
        cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 240, 240);
        cairo_t *cr = cairo_create (image);
        double covered = 0;

        fb_raster_add_line (trace, 10.3, 10.3, 10.3 + 100 * cos (degrees * G_PI / 180),
                            10.3 + 100 * sin (degrees * G_PI / 180));
        fb_raster_stroke (trace, fb_palette_get_ink (0, FALSE), 1, 2);
        cairo_scale (cr, scale, scale);
        fb_raster_paint (trace, cr, 0, 0);
        cairo_surface_flush (image);
        for (int i = 0; i < 240 * 240; i++)
          covered += (get_pixel (image, i % 240, i / 240) >> 24) / 255.0;

        /* Across the columns it is exact to a quarter of a pixel. */
        g_assert_cmpfloat_with_epsilon (covered, area, area * 0.15 / scale);
        cairo_destroy (cr);
        cairo_surface_destroy (image);
      }
}

/* As WCAG 2 defines it. */
static double
get_luminance (FbColour colour)
{
  const double channels[] = { (colour >> 24) / 255.0, (colour >> 16 & 0xff) / 255.0,
                              (colour >> 8 & 0xff) / 255.0 };
  const double weights[] = { 0.2126, 0.7152, 0.0722 };
  double sum = 0;

  for (int i = 0; i < 3; i++)
    sum += weights[i] *
           (channels[i] <= 0.04045 ? channels[i] / 12.92 : pow ((channels[i] + 0.055) / 1.055, 2.4));

  return sum;
}

static void
test_contrast (void)
{
  for (int dark = 0; dark < 2; dark++)
    for (int i = 0; i < FB_N_INKS; i++)
      {
        double ink = get_luminance (fb_palette_get_ink (i, dark).colour) + 0.05;
        double paper = get_luminance (fb_theme_get (dark)->paper) + 0.05;

        g_assert_cmpfloat (MAX (ink / paper, paper / ink), >=, 3);
      }
}

/* draw() asserts that Cairo was given nothing that it refuses. */
static void
test_extremes (void)
{
  static const double values[] = { 0, G_MAXDOUBLE, -G_MAXDOUBLE, 5e-324, NAN, INFINITY, 1 };
  static const int sizes[] = { 1, 30, 70, 200, 900 };
  FbPen *pens[FB_N_INKS];

  for (int i = 0; i < FB_N_INKS; i++)
    {
      pens[i] = fb_pen_new (i);
      pens[i]->type = (FbType) (i % 3);
      fb_pen_set_label (pens[i], "<b>汽包水位汽包水位汽包水位汽包水位", i % 2 ? "a\nb" : NULL);
      for (int n = 0; n < i % 5; n++)
        fb_series_append (pens[i]->series, n * 400, values[(i + n) % G_N_ELEMENTS (values)]);
    }

  for (int n_pens = 0; n_pens <= FB_N_INKS; n_pens += 4)
    for (guint i = 0; i < G_N_ELEMENTS (sizes) * G_N_ELEMENTS (sizes); i++)
      {
        FbTrendChart chart = { pens,
                               n_pens,
                               0,
                               i % 2 ? 1000 : G_TIME_SPAN_DAY * 1000,
                               sizes[i % G_N_ELEMENTS (sizes)],
                               sizes[i / G_N_ELEMENTS (sizes)],
                               1,
                               .cursor_x = 500 };

        cairo_surface_destroy (draw (&chart));
      }

  for (int i = 0; i < FB_N_INKS; i++)
    {
      if (pens[i]->leader == i)
        g_assert_true (isfinite (pens[i]->axis.high - pens[i]->axis.low) && pens[i]->axis.step > 0);
      fb_pen_free (pens[i]);
    }
}

static void
test_follow (void)
{
  g_autoptr (FbPen) pen = fb_pen_new (0);
  FbTrendChart chart = { &pen, 1, .span_us = 100 };

  g_assert_cmpint (fb_trend_chart_follow (&chart, 500), ==, 500);
  fb_series_append (pen->series, 500, 1);
  g_assert_cmpint (fb_trend_chart_follow (&chart, 560), ==, 500);
  g_assert_cmpint (fb_trend_chart_follow (&chart, 630), ==, 530);
}

static int
get_blueness (cairo_surface_t *image, int x, double y)
{
  return (int) (get_pixel (image, x, (int) y) & 0xff) - (int) (get_pixel (image, x, (int) y) >> 16 & 0xff);
}

static double
locate (const FbPen *pen, double value)
{
  return pen->bottom + (pen->top - pen->bottom) * fb_axis_get_fraction (&pen->axis, value);
}

/* The pen is at 1 until the present, the other branch at 10 throughout, and the forecast at -5. */
static void
test_other_times (void)
{
  g_autoptr (FbPen) pen = fb_pen_new (0), other = fb_pen_new (3), forecast = fb_pen_new (3);
  FbTrendChart chart = { &pen,
                         1,
                         0,
                         1000,
                         WIDTH,
                         HEIGHT,
                         1,
                         .cursor_x = -1,
                         .compared = &other,
                         .foreseen = { &forecast },
                         .compared_name = "",
                         .now_us = 500 };
  cairo_surface_t *image;
  int n_dashed = 0;

  for (int i = 0; i <= 1000; i++)
    {
      fb_series_append (i <= 500 ? pen->series : forecast->series, i, i <= 500 ? 1 : -5);
      fb_series_append (other->series, i, 10);
    }
  image = draw (&chart);
  g_assert_true (pen->axis.low <= -5 && pen->axis.high >= 10);
  for (int x = WIDTH / 4; x < WIDTH / 2; x++)
    {
      g_assert_cmpint (get_blueness (image, x, locate (pen, 10)), >, 20);
      g_assert_cmpint (2 * get_blueness (image, x, locate (pen, 10)), <,
                       get_blueness (image, x, locate (pen, 1)));
      g_assert_cmpint (get_blueness (image, x, locate (pen, -5)), <, 20);
    }
  for (int x = WIDTH * 2 / 3; x < WIDTH * 2 / 3 + 100; x++)
    n_dashed += get_blueness (image, x, locate (pen, -5)) > 90;
  g_assert_true (n_dashed > 35 && n_dashed < 85);
  cairo_surface_destroy (image);
}

static void
test_measured (void)
{
  g_autoptr (FbPen) pen = fb_pen_new (0), measured = fb_pen_new (3);
  FbTrendChart chart = {
    &pen, 1, 0, 1000, WIDTH, HEIGHT, 1, .cursor_x = -1, .measured = &measured, .measured_name = ""
  };
  cairo_surface_t *image;
  int n_dots = 0;

  for (int i = 0; i <= 1000; i++)
    {
      fb_series_append (pen->series, i, 1);
      fb_series_append (measured->series, i, 10);
    }
  image = draw (&chart);
  g_assert_cmpfloat (pen->axis.high, >=, 10);
  for (int x = WIDTH / 2; x < WIDTH / 2 + 140; x++)
    n_dots += get_blueness (image, x, locate (pen, 10)) > 110 &&
              get_blueness (image, x - 1, locate (pen, 10)) <= 110;
  g_assert_true (n_dots >= 19 && n_dots <= 21);
  cairo_surface_destroy (image);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trend-chart/spike", test_spike);
  g_test_add_func ("/trend-chart/gap", test_gap);
  g_test_add_func ("/trend-chart/lost-samples", test_lost_samples);
  g_test_add_func ("/trend-chart/one-bad-sample", test_one_bad_sample);
  g_test_add_func ("/trend-chart/bad-stretch", test_bad_stretch);
  g_test_add_func ("/trend-chart/narrow", test_narrow);
  g_test_add_func ("/trend-chart/old-gap", test_old_gap);
  g_test_add_func ("/trend-chart/jumps", test_jumps);
  g_test_add_func ("/trend-chart/line-weight", test_line_weight);
  g_test_add_func ("/trend-chart/contrast", test_contrast);
  g_test_add_func ("/trend-chart/extremes", test_extremes);
  g_test_add_func ("/trend-chart/follow", test_follow);
  g_test_add_func ("/trend-chart/other-times", test_other_times);
  g_test_add_func ("/trend-chart/measured", test_measured);

  return g_test_run ();
}
