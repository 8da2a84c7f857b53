/* What a trend view shows of the time to come. */
#include "ui/charts/fb-trend-view-private.h"

#include <glib/gi18n-lib.h>

static void
clear_marker (gpointer data)
{
  g_free ((char *) ((FbMarker *) data)->text);
}

void
fb_trend_view_drop_forecast (FbTrendView *self)
{
  if (self->forecast.alarms == NULL)
    return;
  for (int i = 0; i < FB_MAX_PENS; i++)
    for (int faint = 0; faint < 2; faint++)
      g_clear_pointer (&self->forecast.pens[faint][i], fb_pen_free);
  g_clear_pointer (&self->forecast.alarms, g_array_unref);
  if (self->window.is_live)
    self->window.span_us = self->span_us;
}

void
fb_trend_view_end_forecast (FbTrendView *self)
{
  if (self->session == NULL)
    return;
  fb_trend_view_drop_forecast (self);
  fb_trend_view_update (self);
}

void
fb_trend_view_begin_forecast (FbTrendView *self, gint64 end_us)
{
  const FbStatus *status = fb_session_get_status (self->session);
  gint64 length_us = end_us - status->time_us, last_us = self->forecast.end_us - self->forecast.from_us;
  FbTimeWindow window = self->window;

  /* One that only renews the last leaves a zoom or a pan as it is. */
  if (self->forecast.alarms == NULL || ABS (length_us - last_us) > last_us / 2)
    window = (FbTimeWindow){ 0, MAX (self->span_us, 2 * length_us), TRUE };
  fb_trend_view_drop_forecast (self);
  self->forecast.branch = status->branch;
  self->forecast.from_us = status->time_us;
  self->forecast.end_us = end_us;
  self->forecast.alarms = g_array_new (FALSE, FALSE, sizeof (FbMarker));
  g_array_set_clear_func (self->forecast.alarms, clear_marker);
  for (int i = 0; i < fb_pens_count (self->pens); i++)
    for (int faint = 0; faint < 2; faint++)
      self->forecast.pens[faint][i] = fb_pen_new (0);
  self->window = window;
  fb_trend_view_update (self);
}

void
fb_trend_view_add_forecast_sample (FbTrendView *self, FbRef variable, gint64 time_us, double value,
                                   gboolean is_faint)
{
  for (int i = 0; self->forecast.alarms != NULL && i < fb_pens_count (self->pens); i++)
    if (fb_ref_equal (fb_pens_get_variables (self->pens)[i], variable))
      {
        fb_series_append (self->forecast.pens[is_faint ? 1 : 0][i]->series, time_us, value);
        gtk_widget_queue_draw (self->area);
      }
}

void
fb_trend_view_add_forecast_alarm (FbTrendView *self, gint64 time_us, const char *text, gboolean is_faint)
{
  FbMarker marker = { time_us, FB_MARKER_ALARM, .is_foreseen = TRUE, .is_faint = is_faint };
  guint place;

  if (self->forecast.alarms == NULL)
    return;
  marker.text = g_strdup_printf (_ ("Expected: %s"), text);
  for (place = self->forecast.alarms->len; place > 0; place--)
    if (g_array_index (self->forecast.alarms, FbMarker, place - 1).time_us <= time_us)
      break;
  g_array_insert_val (self->forecast.alarms, place, marker);
  gtk_widget_queue_draw (self->area);
}

gboolean
fb_trend_view_is_forecast_stale (FbTrendView *self)
{
  const FbStatus *status = fb_session_get_status (self->session);

  return self->forecast.alarms != NULL &&
         (status->branch != self->forecast.branch || status->time_us < self->forecast.from_us ||
          status->time_us >= self->forecast.end_us);
}
