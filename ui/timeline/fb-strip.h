/* The picture of a timeline: a time axis, a lane for each kind of mark, the branches, and a playhead. Needs
 * no GTK. */
#pragma once

#include "engine/session/fb-ask-timeline.h"
#include "ui/timeline/fb-branches.h"
#include "widgets-lib/fb-geometry.h"

#include <cairo.h>

#define FB_STRIP_HEIGHT 116
#define FB_STRIP_AXIS_HEIGHT 20
#define FB_STRIP_LANE_HEIGHT 16
#define FB_STRIP_FORKS_TOP (FB_STRIP_AXIS_HEIGHT + FB_N_LANES * FB_STRIP_LANE_HEIGHT)
#define FB_STRIP_MARK_WIDTH 10
#define FB_STRIP_MOST_FORKS 4

/* See FB_MARK_TYPE. */
typedef struct
{
  guint lane;
  gint64 first_us, last_us;
  guint count, priority;
  const char *label;
} FbStripMark;

/* A branch that is drawn, as a line at `y`. */
typedef struct
{
  const FbBranchInfo *branch;
  double y;
  gint64 shared_us; /* it is part of the present lineage from its start until this; -1 if it is not */
} FbFork;

typedef struct
{
  GVariant *answer;
  GArray *branches; /* of FbBranchInfo */
  GArray *marks;    /* of FbStripMark */

  guint branch;
  gint64 now_us;
  gboolean is_replaying;

  gint64 from_us, span_us;
  int width;
} FbStrip;

/* Takes in an answer to FB_ASK_TIMELINE, or with NULL an empty one. The other fields are the caller's to set.
 */
void fb_strip_set_answer (FbStrip *self, GVariant *answer);
void fb_strip_clear (FbStrip *self);

/* ---- Layout ---- */

const char *fb_lane_get_label (FbLane lane);

/* What is right of the lanes' names. Its width is the span. */
FbRect fb_strip_get_plot (const FbStrip *self);
double fb_strip_get_x (const FbStrip *self, gint64 time_us);

/* The time at @x, as round as a pixel can tell, and a multiple of @step_us. */
gint64 fb_strip_get_time_us (const FbStrip *self, double x, gint64 step_us);

/* The first and last moments of the present lineage. */
void fb_strip_get_extent (const FbStrip *self, gint64 *start_us, gint64 *end_us);

/* Shows the whole run, with room to grow, so that the scale seldom changes. */
void fb_strip_fit (FbStrip *self);

/* The request for what is in view. It stays the same while the view moves a little. Returns: floating. */
GVariant *fb_strip_make_request (const FbStrip *self);

/* The marks of @lane that are in view, with those that would overlap made one.
 * Returns: (transfer full): of FbStripMark. */
GArray *fb_strip_merge_marks (const FbStrip *self, FbLane lane);

/* The present branch, its nearest ancestors, and then the newest others of its run. Returns how many. */
int fb_strip_list_forks (const FbStrip *self, FbFork forks[FB_STRIP_MOST_FORKS]);

gboolean fb_strip_find_mark (const FbStrip *self, FbPoint point, FbStripMark *mark);
gboolean fb_strip_find_fork (const FbStrip *self, FbPoint point, FbFork *fork);

/* ---- Drawing ---- */

void fb_strip_draw (const FbStrip *self, cairo_t *cr, gboolean dark);
