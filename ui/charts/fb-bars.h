/* The present values of some pens as bars, with the limits and set points that the model gives them.
 * Needs no GTK. */
#pragma once

#include "canvas/fb-pens.h"
#include "widgets-lib/fb-trend-chart.h"
#include "widgets-lib/instruments/fb-bar-chart.h"

/* What the bars deviate from. One that has no such thing shows its value. */
typedef enum
{
  FB_REFERENCE_NONE,
  FB_REFERENCE_SET_POINT,
  FB_REFERENCE_MEAN, /* of those with its unit */
  FB_REFERENCE_KEPT,
} FbReference;

typedef struct FbBars FbBars;

/* It borrows @pens. @changed is called when a set point moves. */
FbBars *fb_bars_new (FbSession *session, const FbPens *pens, FbWatchFunc changed, gpointer user_data);
void fb_bars_free (FbBars *self);

/* Call it when the model or the set of pens has changed. */
void fb_bars_forget (FbBars *self);

/* Takes the present values for FB_REFERENCE_KEPT. */
void fb_bars_keep_values (FbBars *self);

/* One for each pen, good until the next call. A bar's limits are the innermost of its tag's alarms. Its set
 * point is the reference of a deviation alarm, or else the `sp` of a module whose `pv` it is. Bars of one
 * unit that have no display range share a scale, which follows them. */
const FbBar *fb_bars_get (FbBars *self, FbReference reference);

/* Of @chart, it uses only the size, the scale and the darkness. */
void fb_bars_draw (FbBars *self, FbReference reference, const FbTrendChart *chart, cairo_t *cr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbBars, fb_bars_free)
