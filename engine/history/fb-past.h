/* A question to the history, and its answer. Both are plain data.
 *
 * The history holds changes: a sample is in force until the next. A range has the times from `from_us`
 * up to, but not with, `to_us`. */
#pragma once

#include "engine/model/fb-item.h"
#include "engine/runtime/fb-reading.h"

#define FB_MAX_PAST_VARIABLES 1000
#define FB_MAX_PAST_ROWS 2000000 /* samples or columns in one answer, shared among its variables */

typedef enum
{
  FB_PAST_SAMPLES,
  FB_PAST_COLUMNS,
  FB_PAST_STATISTICS,
} FbPastKind;

typedef struct
{
  FbPastKind kind;
  gint64 from_us, to_us;
  guint limit;  /* the most samples or columns for each variable; 0 is as many as may be */
  guint branch; /* of the journal, whose lineage is read; 0 is the present one */
} FbPastQuery;

/* FB_QUALITY_UNKNOWN begins a gap, in which nothing was recorded. */
typedef struct
{
  gint64 time_us;
  FbReading reading;
} FbSample;

/* Consecutive samples. One that is bad or unknown counts as NAN; if all are, `min` is above `max`.
 *
 * The range is cut at the multiples of one width, so that a picture that scrolls does not shimmer. At most
 * one column starts in each piece, and it may reach into the next. Each sample is in just one column. */
typedef struct
{
  gint64 first_us, last_us;
  double first, last;
  double min, max;
  gboolean has_bad;
} FbPastColumn;

/* Of the values in force during the range, as far as `end_us`, that were neither bad nor unknown. They
 * last for `good_us`; if that is 0, the others are NAN. */
typedef struct
{
  double min, max;
  double mean; /* weighted by time */
  gint64 good_us;
} FbStatistics;

typedef struct
{
  FbRef variable;
  gboolean is_recorded; /* whether the history covers it now */
  FbSample start;       /* the last at or before `from_us`; unknown if there is none */

  /* The one that was asked for is filled in. */
  GArray *samples; /* of FbSample */
  GArray *columns; /* of FbPastColumn */
  FbStatistics statistics;
} FbTrace;

typedef struct
{
  /* The branch has the frames before this. In a replay, it is later than the clock. */
  gint64 end_us;

  /* `to_us`, unless there were too many samples: then every trace stops before this. Ask on from here. */
  gint64 until_us;

  guint n_traces;
  FbTrace traces[]; /* in the order asked */
} FbPast;

/* With nothing known of any of @variables. */
FbPast *fb_past_new (const FbRef *variables, guint n_variables);
void fb_past_free (FbPast *self);

/* The value to draw: NAN if it is bad or unknown. */
static inline double
fb_sample_get_value (const FbSample *self)
{
  return self->reading.quality & (FB_QUALITY_BAD | FB_QUALITY_UNKNOWN) ? NAN : self->reading.value;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbPast, fb_past_free)
