/* Drawing a trend view's chart, and when. */
#include "ui/charts/fb-trend-view-private.h"
#include "ui/operate/fb-audience.h"

#include <glib/gi18n-lib.h>

/* The room that a plain view asks for. */
#define LEAST_HEIGHT 90

/* After a drawing, new samples wait this many times as long as it took; or, if that is longer, until the
 * chart has scrolled by a pixel. */
#define REST_RATIO 10
#define LONGEST_REST_US 500000

static GArray *
list_markers (FbTrendView *self)
{
  guint kinds = fb_audience_get_event_kinds (fb_get_audience (GTK_WIDGET (self)));
  GArray *markers = self->shows_markers ? fb_lineage_list_markers (self->lineage, kinds) : NULL;
  const GArray *alarms = self->forecast.alarms;
  gint64 now_us = fb_trend_view_get_now (self);

  if (alarms == NULL)
    return markers;
  if (markers == NULL)
    markers = g_array_new (FALSE, FALSE, sizeof (FbMarker));
  while (markers->len > 0 && g_array_index (markers, FbMarker, markers->len - 1).time_us > now_us)
    g_array_set_size (markers, markers->len - 1);
  for (guint i = 0; i < alarms->len; i++)
    if (g_array_index (alarms, FbMarker, i).time_us >= now_us)
      g_array_append_val (markers, g_array_index (alarms, FbMarker, i));
  return markers;
}

static const char *
label_present (FbTrendView *self)
{
  if (fb_session_get_status (self->session)->is_replaying)
    return C_ ("the plant’s time on a trend", "Replay");
  return self->forecast.alarms != NULL || self->compared.branch != 0 || fb_trend_view_shows_measured (self)
             ? _ ("Now")
             : NULL;
}

FbTrendChart
fb_trend_view_describe (FbTrendView *self, int width, int height)
{
  gboolean is_trend = self->kind == FB_CHART_TREND, foresees = is_trend && self->forecast.alarms != NULL;
  FbTrendChart chart = {
    .pens = fb_pens_get (self->pens),
    .n_pens = fb_pens_count (self->pens),
    .from_us = self->window.from_us,
    .span_us = self->window.span_us,
    .width = width,
    .height = height,
    .scale = gtk_widget_get_scale_factor (self->area),
    .dark = adw_style_manager_get_dark (adw_style_manager_get_default ()),
    .cursor_x = -1,
    .axes = self->axes,
    .markers = is_trend ? list_markers (self) : NULL,
    .cursors_us = is_trend && self->shows_cursors ? self->cursors_us : NULL,
    .compared = is_trend && self->compared.pens != NULL ? fb_pens_get (self->compared.pens) : NULL,
    .foreseen = { foresees ? self->forecast.pens[0] : NULL, foresees ? self->forecast.pens[1] : NULL },
    .compared_name = self->compared.name,
    .now_us = fb_trend_view_get_now (self),
    .now_label = label_present (self),
  };

  fb_trend_view_add_measured (self, &chart);
  return chart;
}

FbRect
fb_trend_view_draw (FbTrendView *self, const FbTrendChart *chart, cairo_t *cr, PangoContext *context)
{
  if (self->kind == FB_CHART_TREND)
    return fb_trend_chart_draw (chart, cr, context);
  if (self->kind == FB_CHART_XY)
    return fb_xy_chart_draw (chart, cr, context);

  fb_bars_draw (self->bars, self->reference, chart, cr);
  return (FbRect){ 0 };
}

static void
rest (FbTrendView *self, gint64 began_us)
{
  gint64 now_us = g_get_monotonic_time ();
  double pixel_us =
      fb_rect_is_empty (self->plot) || self->kind != FB_CHART_TREND
          ? 0
          : (double) self->window.span_us / self->plot.width / fb_session_get_status (self->session)->speed;

  self->rest_until_us =
      now_us + MIN (MAX ((now_us - began_us) * REST_RATIO, (gint64) pixel_us), LONGEST_REST_US);
}

static void
end_rest (gpointer user_data)
{
  FbTrendView *self = user_data;

  self->rest_timer = 0;
  gtk_widget_queue_draw (self->area);
}

void
fb_trend_view_draw_soon (FbTrendView *self)
{
  const FbStatus *status = fb_session_get_status (self->session);
  gint64 wait_us = self->rest_until_us - g_get_monotonic_time ();

  if (wait_us <= 0 || (!status->running && status->target_us < 0))
    gtk_widget_queue_draw (self->area);
  else if (self->rest_timer == 0)
    self->rest_timer = g_timeout_add_once ((guint) (wait_us / 1000), end_rest, self);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  FbTrendView *self = user_data;
  gint64 began_us = g_get_monotonic_time ();
  FbTrendChart chart = fb_trend_view_describe (self, width, height);
  g_autoptr (GArray) markers = (GArray *) chart.markers;

  chart.emphasised = fb_legend_get_pointed_pen (self->legend);
  if (self->pointer.y > self->plot.y && !self->drag.has_moved && !self->shows_cursors)
    chart.cursor_x = self->pointer.x;
  memcpy (chart.band_x, self->band_x, sizeof chart.band_x);
  self->plot = fb_trend_view_draw (self, &chart, cr, gtk_widget_get_pango_context (self->area));
  rest (self, began_us);
}

void
fb_trend_view_add_drawing (FbTrendView *self)
{
  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (self->area), LEAST_HEIGHT);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  g_signal_connect_object (self->legend, "pointed", G_CALLBACK (gtk_widget_queue_draw), self->area,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self->area, G_CONNECT_SWAPPED);
}
