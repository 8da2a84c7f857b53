/* Measures pens between two cursors, exactly, from the history. Needs no GTK. */
#pragma once

#include "canvas/fb-pens.h"

typedef enum
{
  FB_MEASURE_A,
  FB_MEASURE_B,
  FB_MEASURE_DIFFERENCE,
  FB_MEASURE_MIN,
  FB_MEASURE_MAX,
  FB_MEASURE_MEAN, /* weighted by time */
  FB_N_MEASURES
} FbMeasure;

typedef struct
{
  gint64 cursors_us[2];
  double values[FB_MAX_PENS][FB_N_MEASURES]; /* NAN where there is none */
} FbMeasures;

/* @measures is NULL when there are no cursors. */
typedef void (*FbMeasuredFunc) (const FbMeasures *measures, gpointer user_data);

typedef struct FbMeasurer FbMeasurer;

/* It borrows @session and @pens. */
FbMeasurer *fb_measurer_new (FbSession *session, const FbPens *pens, FbMeasuredFunc measured,
                             gpointer user_data);
void fb_measurer_free (FbMeasurer *self);

/* Two times, in either order, or NULL. Call it again when the pens are renewed. */
void fb_measurer_set_cursors (FbMeasurer *self, const gint64 *cursors_us);
