#include "widgets-lib/fb-time-window.h"

#include "widgets-lib/fb-axis.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SHORTEST_US 100

static gint64
get_live_start (const FbTimeWindow *self, gint64 now_us)
{
  return MAX (now_us - self->span_us, 0);
}

void
fb_time_window_follow (FbTimeWindow *self, gint64 now_us)
{
  self->is_live |= now_us < self->from_us;
  if (self->is_live)
    self->from_us = get_live_start (self, now_us);
}

static double
limit_span (double span_us, gint64 now_us)
{
  return CLAMP (span_us, SHORTEST_US, (double) MAX (now_us, G_TIME_SPAN_DAY));
}

void
fb_time_window_show (FbTimeWindow *self, double from_us, double span_us, gint64 now_us)
{
  self->span_us = llround (limit_span (span_us, now_us));
  self->from_us = llround (CLAMP (from_us, 0, (double) get_live_start (self, now_us)));
  self->is_live = self->from_us == get_live_start (self, now_us);
}

void
fb_time_window_zoom (FbTimeWindow *self, double factor, double fraction, gint64 now_us)
{
  double span_us = round (limit_span ((double) self->span_us * factor, now_us));

  fb_time_window_show (self, (double) self->from_us + ((double) self->span_us - span_us) * fraction, span_us,
                       now_us);
}

gint64
fb_time_window_pick (const FbTimeWindow *self, double fraction, double n_columns)
{
  gint64 step_us = fb_time_axis_get_step ((double) self->span_us / MAX (n_columns, 1));
  double time_us = (double) self->from_us + CLAMP (fraction, 0, 1) * (double) self->span_us;

  return llround (time_us / (double) step_us) * step_us;
}

char *
fb_format_span (gint64 span_us, int digits)
{
  double seconds = (double) span_us / G_USEC_PER_SEC;

  if (fabs (seconds) >= 3600)
    return g_strdup_printf (_ ("%.*g h"), MAX (digits, (int) log10 (fabs (seconds) / 3600) + 1),
                            seconds / 3600);
  if (fabs (seconds) >= 120 || fabs (seconds) == 60)
    return g_strdup_printf (_ ("%.*g min"), digits, seconds / 60);
  if (fabs (seconds) >= 0.9995 || span_us == 0)
    return g_strdup_printf (_ ("%.*g s"), digits, seconds);

  return g_strdup_printf (_ ("%.*g ms"), digits, seconds * 1000);
}
