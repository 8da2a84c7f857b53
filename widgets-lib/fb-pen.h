/* One variable on one chart: its past, and how it is shown. A second chart that borrows it draws a copy. */
#pragma once

#include "engine/sdk/flyball-sdk.h"
#include "widgets-lib/fb-axis.h"
#include "widgets-lib/fb-series.h"

typedef enum
{
  FB_AXES_AUTOMATIC, /* pens that suit each other share a scale, and each scale has a lane */
  FB_AXES_SHARED,    /* one scale */
  FB_AXES_SEPARATE,  /* a scale each, in one lane */
  FB_AXES_STACKED,   /* a scale and a lane each */
} FbAxes;

typedef struct FbPen FbPen;

struct FbPen
{
  char *name;
  char *unit; /* or NULL */
  FbType type;
  double low, high; /* the display range; NAN where it follows the data */
  gboolean stepped; /* it jumps from sample to sample, as all but reals do anyway */
  int ink;          /* in the palette */
  FbSeries *series;
  gint64 last_us, interval_us; /* of the samples added; -1 and 0 until known */

  /* Kept from one drawing to the next, which makes the scales steady. */
  GArray *runs;       /* of FbRun: what is in view */
  double min, max;    /* what its axis must cover; `min` is above `max` if there is nothing */
  int leader;         /* the index of the pen whose axis it is drawn on; -1 for a bool */
  FbAxis axis;        /* if it leads */
  double top, bottom; /* where its axis was last drawn */
};

FbPen *fb_pen_new (int ink);
void fb_pen_free (FbPen *self);
void fb_pen_set_label (FbPen *self, const char *name, const char *unit);

/* Appends to the series. Samples come evenly, so a long silence before this one is drawn as a gap.
 * Returns whether it follows on from the last. */
gboolean fb_pen_add_sample (FbPen *self, gint64 time_us, double value);

/* Fills `runs`, `min` and `max`. */
void fb_pen_look (FbPen *self, gint64 from_us, gint64 to_us, double column_us);

/* Sets `leader` of @pens, which have looked. Automatically, pens of one unit share an axis if they have the
 * same display range, or if that leaves each of them readable. Bools get none. Returns how many axes there
 * are. */
int fb_pens_share_axes (FbPen *const *pens, int n_pens, FbAxes axes);

/* Then sets the leaders' `axis`. One whose pens leave their range grows to hold them. */
void fb_pens_set_axes (FbPen *const *pens, int n_pens, int divisions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbPen, fb_pen_free)
