/* What the parts of the trend chart share during one drawing. */
#pragma once

#include "widgets-lib/fb-palette.h"
#include "widgets-lib/fb-trend-chart.h"

#define FB_MARKER_ROOM 9 /* above the plot */

/* Where a pen is drawn. */
typedef struct
{
  FbAxis axis;
  double top, bottom;
} FbTrendBand;

typedef struct
{
  const FbTrendChart *chart;
  const FbTheme *theme;
  cairo_t *cr;
  PangoLayout *layout;
  int line_height;

  int left, right, top, bottom; /* of the plot */
  FbTrendBand *bands;           /* one for each pen */
} FbTrendFrame;

static inline double
fb_trend_band_get_y (const FbTrendBand *self, double value)
{
  return self->bottom + (self->top - self->bottom) * fb_axis_get_fraction (&self->axis, value);
}

static inline double
fb_trend_frame_get_x (const FbTrendFrame *self, gint64 time_us)
{
  return self->left + (double) (time_us - self->chart->from_us) / (double) self->chart->span_us *
                          (self->right - self->left);
}

/* With the whole chart, less margins and a line at the bottom, as its plot. The caller frees its layout. */
FbTrendFrame fb_trend_frame_start (const FbTrendChart *chart, cairo_t *cr, PangoContext *context);

static inline FbRect
fb_trend_frame_get_plot (const FbTrendFrame *self)
{
  return (FbRect){ self->left, self->top, self->right - self->left, self->bottom - self->top };
}

/* Makes @text, cut to @most pixels, the next to be shown. Returns its width. */
int fb_trend_frame_set_text (const FbTrendFrame *self, const char *text, int most);

/* The same with the label of a tick, at any width. */
int fb_trend_frame_set_tick (const FbTrendFrame *self, const FbAxis *axis, int index);

/* Starts the text at @x, centred on @y. */
void fb_trend_frame_show_text (const FbTrendFrame *self, double x, double y, FbColour colour);

/* Fills whole pixels with a faint tint. */
void fb_trend_frame_tint (const FbTrendFrame *self, double x, double y, double width, double height,
                          double alpha);

/* Sets `left` and `bands`, may lower `top`, and draws the lanes with their names and scales. */
void fb_trend_draw_lanes (FbTrendFrame *frame);

void fb_trend_draw_curves (const FbTrendFrame *frame);
void fb_trend_draw_markers (const FbTrendFrame *frame);
void fb_trend_draw_present (const FbTrendFrame *frame);
void fb_trend_draw_measures (const FbTrendFrame *frame);
void fb_trend_draw_cursor (const FbTrendFrame *frame);
