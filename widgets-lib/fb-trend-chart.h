/* Draws pens against time: in a lane for each scale, and below these one for each bool. */
#pragma once

#include "widgets-lib/fb-geometry.h"
#include "widgets-lib/fb-pen.h"

#include <pango/pangocairo.h>

/* From the least to the most important. */
typedef enum
{
  FB_MARKER_EDIT,
  FB_MARKER_OPERATION,
  FB_MARKER_ALARM,
} FbMarkerKind;

typedef struct
{
  gint64 time_us;
  FbMarkerKind kind;
  const char *text;
  gboolean is_foreseen; /* so it is hollow */
  gboolean is_faint;
} FbMarker;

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

  FbAxes axes;
  gboolean has_given_scales; /* the caller has set each pen's `leader`, and the leaders' `axis` */
  gboolean is_thinned;       /* the samples are uneven, so a large change between two is no sign of a jump */
  gboolean is_clipped;       /* a curve that is off its scale is not drawn along the edge */
  const GArray *markers;     /* of FbMarker, in order of time; NULL leaves no room for them */
  const gint64 *cursors_us;  /* the two that measure; or NULL */
  double band_x[2];          /* a stretch that is being chosen; none if they are equal */

  /* Each is NULL, or has a pen for each of `pens`, which is drawn in its ink and on its scale. */
  FbPen *const *compared;    /* another branch: broad and pale */
  FbPen *const *foreseen[2]; /* what is to come after `now_us`: dashed, and the second faint */
  FbPen *const *measured;    /* from a file: dotted. This one has NULL for a pen with none */
  const char *compared_name, *measured_name;
  gint64 now_us;
  const char *now_label; /* of a line at the plant's time; NULL draws none */
} FbTrendChart;

/* Draws on a clear ground, from 0,0, in the font of @context; on a PDF or an SVG, all as vectors. Updates the
 * pens' scales. Returns the plot, whose width is the span; it is empty if there was no room. */
FbRect fb_trend_chart_draw (const FbTrendChart *self, cairo_t *cr, PangoContext *context);

/* The same for the other pens against the first, on one scale, with a dot where they end. */
FbRect fb_xy_chart_draw (const FbTrendChart *self, cairo_t *cr, PangoContext *context);

/* The times and texts of the markers at @point, a line each. Returns: (transfer full) (nullable). */
char *fb_trend_chart_describe_markers (const FbTrendChart *self, FbRect plot, FbPoint point);

/* The `from_us` at which the chart fills from the left, and then scrolls to keep @now_us in view. */
gint64 fb_trend_chart_follow (const FbTrendChart *self, gint64 now_us);
