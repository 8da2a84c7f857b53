/* Times the drawing of 16 noisy pens over 8 hours of 100 ms samples. With an argument, also writes the
 * picture there as a PNG. */
#include "widgets-lib/fb-trend-chart.h"

#define N_PENS 16
#define STEP_US 100000
#define N_DRAWINGS 21

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

int
main (int argc, char **argv)
{
  FbPen *pens[N_PENS];
  FbTrendChart chart = { pens, N_PENS, 0, 8 * G_TIME_SPAN_HOUR, 1600, 1000, 1, .cursor_x = -1 };
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, chart.width, chart.height);
  cairo_t *cr = cairo_create (image);
  PangoContext *context = pango_cairo_create_context (cr);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  gint64 times_us[N_DRAWINGS];

  for (int i = 0; i < N_PENS; i++)
    {
      pens[i] = fb_pen_new (i);
      for (gint64 time_us = 0; time_us <= chart.span_us; time_us += STEP_US)
        fb_series_append (pens[i]->series, time_us,
                          i + sin ((double) time_us * 1e-9 + i) * 2 + g_rand_double (random) / 4);
    }

  for (int i = 0; i < N_DRAWINGS; i++)
    {
      gint64 start_us = g_get_monotonic_time ();

      cairo_set_source_rgb (cr, 1, 1, 1);
      cairo_paint (cr);
      fb_trend_chart_draw (&chart, cr, context);
      times_us[i] = g_get_monotonic_time () - start_us;
    }
  qsort (times_us, N_DRAWINGS, sizeof times_us[0], compare_times);
  g_print ("%d pens, 8 h of 100 ms samples, %d x %d: median %.1f ms, best %.1f ms\n", N_PENS, chart.width,
           chart.height, (double) times_us[N_DRAWINGS >> 1] / 1000, (double) times_us[0] / 1000);

  if (argc > 1)
    cairo_surface_write_to_png (image, argv[1]);
  for (int i = 0; i < N_PENS; i++)
    fb_pen_free (pens[i]);
  g_object_unref (context);
  cairo_destroy (cr);
  cairo_surface_destroy (image);

  return 0;
}
