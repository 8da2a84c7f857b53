/* Draws pens against time: in a lane for each scale, and below these one for each bool. */
#pragma once

#include "widgets-lib/fb-pen.h"

#include <pango/pangocairo.h>

typedef struct
{
  FbPen *const *pens;
  int n_pens;
  gint64 from_us, span_us;

  int width, height;
  int scale; /* device pixels to a logical one */
  gboolean dark;

  const FbPen *emphasised; /* stands out, and is sure to have its axis shown; or NULL */
  double cursor_x;         /* where the values are read out; none if it is outside the plot */
} FbTrendChart;

/* Draws on a clear ground, from 0,0, in the font of @context. Updates the pens' scales. */
void fb_trend_chart_draw (const FbTrendChart *self, cairo_t *cr, PangoContext *context);

/* The `from_us` at which the chart fills from the left, and then scrolls to keep @now_us in view. */
gint64 fb_trend_chart_follow (const FbTrendChart *self, gint64 now_us);
