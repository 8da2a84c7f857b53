/* Scales with round ticks, for values and for time. */
#pragma once

#include <glib.h>

/* There is a tick at each multiple of `step` from `low` to `high`. All zero is an axis not yet set. */
typedef struct
{
  double low, high;
  double step;
} FbAxis;

/* Exactly @low to @high, which is above it, in about @divisions parts. */
void fb_axis_set_range (FbAxis *self, double low, double high, int divisions);

/* Makes it cover @min to @max in exactly @divisions parts, two at least, so that several axes can share a
 * grid. It stays as it is while the data fit and use a fair part of it. */
void fb_axis_follow (FbAxis *self, double min, double max, int divisions);

int fb_axis_count_ticks (const FbAxis *self);
double fb_axis_get_tick (const FbAxis *self, int index);

/* With as many decimals as the step needs. Returns: (transfer full). */
char *fb_axis_format_tick (const FbAxis *self, int index);

/* 0 at `low` and 1 at `high`. A value outside is held at the nearer end. */
static inline double
fb_axis_get_fraction (const FbAxis *self, double value)
{
  double fraction = (value - self->low) / (self->high - self->low);

  return CLAMP (fraction, 0, 1);
}

/* The shortest step that is round on a clock, and no shorter than @least_us. */
gint64 fb_time_axis_get_step (double least_us);

/* How many digits of the second tell ticks @step_us apart. */
int fb_time_axis_get_decimals (gint64 step_us);
