/* Times 16 noisy pens over 8 hours of 100 ms samples, which a plant has recorded: fetching them from the
 * history, and drawing them. With an argument, also writes the last picture there as a PNG. */
#include "tests/widgets-lib/fb-plant-rig.h"
#include "widgets-lib/fb-trend-chart.h"

#include <glib/gstdio.h>

#define SPAN_US (8 * G_TIME_SPAN_HOUR)
#define N_DRAWINGS 21

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static void
time_drawing (const FbTrendChart *chart, const char *what, const char *path)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, chart->width, chart->height);
  cairo_t *cr = cairo_create (image);
  PangoContext *context = pango_cairo_create_context (cr);
  gint64 times_us[N_DRAWINGS];

  for (int i = 0; i < N_DRAWINGS; i++)
    {
      gint64 start_us = g_get_monotonic_time ();

      cairo_set_source_rgb (cr, 1, 1, 1);
      cairo_paint (cr);
      fb_trend_chart_draw (chart, cr, context);
      times_us[i] = g_get_monotonic_time () - start_us;
    }
  qsort (times_us, N_DRAWINGS, sizeof times_us[0], compare_times);
  g_print ("Drawn at %d x %d, %s axes: median %.1f ms, best %.1f ms\n", chart->width, chart->height, what,
           (double) times_us[N_DRAWINGS >> 1] / 1000, (double) times_us[0] / 1000);

  if (path != NULL)
    cairo_surface_write_to_png (image, path);
  g_object_unref (context);
  cairo_destroy (cr);
  cairo_surface_destroy (image);
}

static void
time_pens (FbSession *session, const char *tags, const char *path)
{
  static const char *const names[] = { "automatic", "shared", "separate", "stacked" };
  g_autoptr (FbPens) pens = fb_plant_make_pens (session, tags);
  FbTrendChart chart = { fb_pens_get (pens), FB_MAX_PENS, 0, SPAN_US, 1600, 1000, 1, .cursor_x = -1 };
  gint64 start_us = g_get_monotonic_time ();

  fb_pens_follow (pens, SPAN_US, chart.width);
  WAIT_UNTIL (!fb_pens_is_loading (pens));
  g_print ("%d pens, 8 h of 100 ms samples: fetched in %.0f ms\n", FB_MAX_PENS,
           (double) (g_get_monotonic_time () - start_us) / 1000);

  for (chart.axes = FB_AXES_AUTOMATIC; chart.axes <= FB_AXES_STACKED; chart.axes++)
    time_drawing (&chart, names[chart.axes], path);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = g_dir_make_tmp ("flyball-XXXXXX", NULL);
  g_autofree char *project = g_build_filename (folder, "plant.flyball", NULL),
                  *history = g_strconcat (project, "-history", NULL);
  g_autoptr (GString) script = g_string_new (NULL), tags = g_string_new (NULL);
  g_autoptr (FbSession) session = NULL;

  for (int i = 0; i < FB_MAX_PENS; i++)
    {
      g_string_append_printf (script, "module W%d Sine amplitude=2 period=6283 phase=%d\nmodule N%d Noise\n",
                              i, i, i);
      g_string_append_printf (script, "module P%d Sum in1=W%d.out in2=N%d.out k2=0.05 in3=%d\n", i, i, i, i);
      g_string_append_printf (tags, " P%d.out", i);
    }
  session = fb_plant_open (project, g_string_append (script, "advance 8h")->str);
  time_pens (session, tags->str + 1, argc > 1 ? argv[1] : NULL);
  fb_close (session);

  return g_remove (history) | g_remove (project) | g_rmdir (folder);
}
