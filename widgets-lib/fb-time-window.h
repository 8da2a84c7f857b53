/* The stretch of time that a chart shows. It never starts before 0, nor is it moved past the present. */
#pragma once

#include <glib.h>

typedef struct
{
  gint64 from_us, span_us;
  gboolean is_live; /* it fills from the left, and then scrolls to keep the present in view */
} FbTimeWindow;

/* Tells it the time. */
void fb_time_window_follow (FbTimeWindow *self, gint64 now_us);

/* Shows that stretch, or the nearest that it can. It is live if that reaches the present. */
void fb_time_window_show (FbTimeWindow *self, double from_us, double span_us, gint64 now_us);

/* Multiplies the span by @factor, round the time that is at @fraction of it. */
void fb_time_window_zoom (FbTimeWindow *self, double factor, double fraction, gint64 now_us);

/* The time at @fraction of it, as round as @n_columns can tell. */
gint64 fb_time_window_pick (const FbTimeWindow *self, double fraction, double n_columns);

/* Such as "2 min" or "1.5 s". Returns: (transfer full). */
char *fb_format_span (gint64 span_us, int digits);
