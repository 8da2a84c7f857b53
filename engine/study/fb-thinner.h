/* Keeps few of a signal's samples, and loses no spike: of each slot of time, the first, the least, the
 * greatest, the first bad one and the last. */
#pragma once

#include <glib.h>

#define FB_THINNER_PICKS 5

typedef struct
{
  gint64 time_us;
  double value; /* NAN if it is bad */
} FbTimedValue;

typedef struct
{
  gint64 slot_us; /* slots begin at its multiples */
  GArray *kept;   /* of FbTimedValue */

  gboolean is_open;
  FbTimedValue picks[FB_THINNER_PICKS];
} FbThinner;

/* Times must rise. */
void fb_thinner_add (FbThinner *self, FbTimedValue sample);

/* Ends the slot that is under way. */
void fb_thinner_flush (FbThinner *self);
