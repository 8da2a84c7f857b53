/* The choices of a chart: axes, slopes, markers, cursors, X-Y, zooming, and pages. */
#include "tests/engine/fb-scratch.h"
#include "tests/widgets-lib/fb-plant-rig.h"
#include "ui/charts/fb-chart-page.h"
#include "widgets-lib/fb-palette.h"
#include "widgets-lib/fb-time-window.h"

#include <librsvg/rsvg.h>

#define WIDTH 600
#define HEIGHT 300

typedef struct
{
  FbPen *pens[2];
  FbTrendChart chart;
  cairo_surface_t *image;
  FbRect plot;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->pens[0] = fb_pen_new (0);
  self->pens[1] = fb_pen_new (1);
  self->chart = (FbTrendChart){ self->pens, 2, 0, 1000, WIDTH, HEIGHT, 1, .cursor_x = -1 };
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  fb_pen_free (self->pens[0]);
  fb_pen_free (self->pens[1]);
  cairo_surface_destroy (self->image);
}

static void
draw (Fixture *self, FbRect (*painter) (const FbTrendChart *, cairo_t *, PangoContext *))
{
  cairo_t *cr;
  PangoContext *context;

  cairo_surface_destroy (self->image);
  self->image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cr = cairo_create (self->image);
  context = pango_cairo_create_context (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  self->plot = painter (&self->chart, cr, context);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  g_object_unref (context);
  cairo_destroy (cr);
}

/* The box round the pixels of @area that are close to @colour. */
static FbRect
find_colour (const Fixture *self, FbRect area, FbColour colour)
{
  const guint32 *pixels = (guint32 *) cairo_image_surface_get_data (self->image);
  int stride = cairo_image_surface_get_stride (self->image) / 4;
  FbRect found = { 0 };

  for (int y = (int) area.y; y < area.y + area.height; y++)
    for (int x = (int) area.x; x < area.x + area.width; x++)
      {
        int distance = 0;

        for (int shift = 0; shift < 24; shift += 8)
          distance +=
              ABS ((int) (pixels[y * stride + x] >> shift & 0xff) - (int) (colour >> (shift + 8) & 0xff));
        if (distance < 110)
          found = fb_rect_union (found, (FbRect){ x, y, 1, 1 });
      }
  return found;
}

static FbRect
find_pen (const Fixture *self, int pen)
{
  return find_colour (self, self->plot, fb_palette_get_ink (pen, FALSE).colour);
}

static void
test_axes (Fixture *self, gconstpointer data)
{
  /* One rises to 100, and the other falls from 10. */
  for (int i = 0; i <= 1000; i++)
    {
      fb_series_append (self->pens[0]->series, i, i / 10.0);
      fb_series_append (self->pens[1]->series, i, 10 - i / 100.0);
    }
  fb_pen_set_label (self->pens[1], "", "m");

  self->chart.axes = FB_AXES_SHARED;
  draw (self, fb_trend_chart_draw);
  g_assert_cmpfloat_with_epsilon (find_pen (self, 1).height, find_pen (self, 0).height / 10, 3);

  self->chart.axes = FB_AXES_SEPARATE;
  draw (self, fb_trend_chart_draw);
  g_assert_cmpfloat (find_pen (self, 0).height, >, self->plot.height * 0.9);
  g_assert_cmpfloat (find_pen (self, 1).height, >, self->plot.height * 0.9);

  self->chart.axes = FB_AXES_STACKED;
  draw (self, fb_trend_chart_draw);
  g_assert_false (fb_rect_meets (find_pen (self, 0), find_pen (self, 1)));
  g_assert_cmpfloat (find_pen (self, 1).height, >, self->plot.height * 0.4);
}

/* How far the first pen rises or falls in the middle three fifths of the step before @time_us. */
static double
measure_rise (const Fixture *self, gint64 time_us)
{
  FbRect step = self->plot;

  step.x += step.width * (double) (time_us - 80) / 1000;
  step.width *= 0.06;
  return find_colour (self, step, fb_palette_get_ink (0, FALSE).colour).height;
}

static void
test_jump_on_a_slope (Fixture *self, gconstpointer data)
{
  self->chart.n_pens = 1;
  for (int i = 0; i <= 10; i++)
    fb_series_append (self->pens[0]->series, i * 100, i + (i >= 5) * 10);
  draw (self, fb_trend_chart_draw);

  /* A step of the ramp is a twentieth of the height. */
  g_assert_cmpfloat_with_epsilon (measure_rise (self, 300), self->plot.height / 20 * 0.6 + 1, 2);
  g_assert_cmpfloat (measure_rise (self, 500), <=, 2);
}

static void
test_markers_and_cursors (Fixture *self, gconstpointer data)
{
  const FbMarker list[] = { { 250, FB_MARKER_ALARM, "<b>High</b>" },
                            { 750, FB_MARKER_EDIT, "set\nK" },
                            { 1001, FB_MARKER_ALARM, "later" } };
  g_autoptr (GArray) markers = g_array_new (FALSE, FALSE, sizeof (FbMarker));
  g_autofree char *alarm = NULL, *edit = NULL;
  FbRect plot, found;

  self->chart.markers = g_array_append_vals (markers, list, G_N_ELEMENTS (list));
  self->chart.cursors_us = (const gint64[]){ 400, 600 };
  draw (self, fb_trend_chart_draw);
  plot = self->plot;

  found = find_colour (self, (FbRect){ 0, 0, WIDTH, plot.y }, fb_theme_get (FALSE)->fault);
  g_assert_cmpfloat_with_epsilon (fb_rect_centre (found).x, plot.x + plot.width / 4, 1.5);
  found = find_colour (self, (FbRect){ plot.x, HEIGHT / 2.0, plot.width, 1 }, fb_theme_get (FALSE)->ink);
  g_assert_cmpfloat_with_epsilon (found.x, plot.x + plot.width * 0.4, 1.5);
  g_assert_cmpfloat_with_epsilon (found.width, plot.width * 0.2 + 1, 1.5);

  alarm = fb_trend_chart_describe_markers (&self->chart, plot, (FbPoint){ plot.x + plot.width / 4, 5 });
  edit = fb_trend_chart_describe_markers (&self->chart, plot, (FbPoint){ plot.x + plot.width * 0.75 + 3, 5 });
  g_assert_cmpstr (alarm, ==, "00:00:00.0  <b>High</b>");
  g_assert_cmpstr (edit, ==, "00:00:00.0  set K");
  g_assert_null (fb_trend_chart_describe_markers (&self->chart, plot, (FbPoint){ plot.x + plot.width, 5 }));
}

static void
test_circle (Fixture *self, gconstpointer data)
{
  FbRect found;

  for (int i = 0; i < 2; i++)
    {
      self->pens[i]->low = -2;
      self->pens[i]->high = 2;
      for (int t = 0; t <= 1000; t++)
        fb_series_append (self->pens[i]->series, t, sin (2 * G_PI * (t / 1000.0 + i / 4.0)));
    }
  draw (self, fb_xy_chart_draw);

  /* It fills the middle half each way, with the dot on its top, and is empty inside. */
  found = find_pen (self, 1);
  g_assert_cmpfloat_with_epsilon (found.x, self->plot.x + self->plot.width / 4, 2);
  g_assert_cmpfloat_with_epsilon (found.width, self->plot.width / 2, 3);
  g_assert_cmpfloat_with_epsilon (found.height, self->plot.height / 2 + 4, 3);
  self->plot = (FbRect){ found.x + found.width * 0.2, found.y + found.height * 0.2, found.width * 0.6,
                         found.height * 0.6 };
  g_assert_true (fb_rect_is_empty (find_pen (self, 1)));

  fb_series_append (self->pens[0]->series, 500, G_MAXDOUBLE);
  fb_series_append (self->pens[1]->series, 500, NAN);
  for (self->chart.height = 1; self->chart.height < HEIGHT; self->chart.height *= 3)
    draw (self, fb_xy_chart_draw);
}

static void
test_time_window (void)
{
  FbTimeWindow window = { 0, 1000, TRUE };

  fb_time_window_follow (&window, 400);
  g_assert_cmpint (window.from_us, ==, 0);
  fb_time_window_follow (&window, 5000);
  g_assert_cmpint (window.from_us, ==, 4000);

  /* The time under the pointer stays there. */
  fb_time_window_zoom (&window, 0.5, 0.2, 5000);
  fb_time_window_follow (&window, 6000);
  g_assert_true (window.from_us == 4100 && window.span_us == 500 && !window.is_live);
  g_assert_cmpint (fb_time_window_pick (&window, 0.213, 50), ==, 4210);

  fb_time_window_show (&window, -1e30, 0, 6000);
  g_assert_true (window.from_us == 0 && window.span_us > 0 && !window.is_live);
  fb_time_window_show (&window, 1e30, 500, 6000);
  g_assert_true (window.from_us == 5500 && window.is_live);
  fb_time_window_show (&window, 3000, 500, 6000);
  fb_time_window_follow (&window, 0);
  g_assert_true (window.from_us == 0 && window.is_live);
}

static void
draw_trend (const FbTrendChart *chart, cairo_t *cr, PangoContext *context, gpointer plot)
{
  fb_trend_chart_draw (chart, cr, context);
}

static GBytes *
write_page (Fixture *self, const char *suffix)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Sans 11");
  FbChartPage page = { suffix, "<Title>",   "汽包",    (const char *[]){ "A & B", "C" },
                       font,   self->chart, draw_trend };
  g_autoptr (GFile) file = g_file_new_for_path (fb_scratch_path (suffix));
  g_autoptr (GAsyncResult) result = NULL;

  fb_chart_page_write (&page, file, fb_keep_result, &result);
  WAIT_UNTIL (result != NULL);
  g_assert_true (fb_chart_page_write_finish (result, NULL));
  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static gboolean
has (GBytes *bytes, const char *text)
{
  return memmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), text, strlen (text)) != NULL;
}

/* librsvg reads the SVG back, and must find the curve where the PNG has it. */
static void
test_pages (Fixture *self, gconstpointer data)
{
  g_autoptr (GBytes) pdf = NULL, svg = NULL, png = NULL;
  RsvgHandle *drawing;
  FbRect in_png, in_svg;
  cairo_t *cr;

  self->chart.n_pens = 1;
  self->chart.span_us = 100000;
  for (int i = 0; i <= 200000; i++)
    fb_series_append (self->pens[0]->series, i, i == 33333);
  pdf = write_page (self, "pdf");
  svg = write_page (self, "svg");
  png = write_page (self, "png");
  g_assert_true (has (pdf, "%PDF-") && has (pdf, "<Title>") && !has (pdf, "/Image"));
  g_assert_false (has (svg, "<image"));
  g_assert_cmpfloat (self->pens[0]->axis.step, ==, 0);

  self->image = cairo_image_surface_create_from_png (fb_scratch_path ("png"));
  self->plot = (FbRect){ 0, 500, cairo_image_surface_get_width (self->image), 600 };
  in_png = find_pen (self, 0);
  g_assert_true (in_png.height == 600 && in_png.width < 8);

  drawing = rsvg_handle_new_from_data (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg), NULL);
  cr = cairo_create (self->image);
  cairo_paint (cr);
  g_assert_true (rsvg_handle_render_document (
      drawing, cr, &(RsvgRectangle){ 0, 0, self->plot.width, cairo_image_surface_get_height (self->image) },
      NULL));
  in_svg = find_pen (self, 0);
  g_assert_true (in_svg.height == 600 && in_svg.width < 8 && fabs (in_svg.x - in_png.x) < 3);
  cairo_destroy (cr);
  g_object_unref (drawing);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/chart-forms/axes", Fixture, NULL, set_up, test_axes, tear_down);
  g_test_add ("/chart-forms/jump-on-a-slope", Fixture, NULL, set_up, test_jump_on_a_slope, tear_down);
  g_test_add ("/chart-forms/markers-and-cursors", Fixture, NULL, set_up, test_markers_and_cursors, tear_down);
  g_test_add ("/chart-forms/circle", Fixture, NULL, set_up, test_circle, tear_down);
  g_test_add ("/chart-forms/pages", Fixture, NULL, set_up, test_pages, tear_down);
  g_test_add_func ("/chart-forms/time-window", test_time_window);

  return g_test_run ();
}
