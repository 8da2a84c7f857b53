/* One date, clock time or both, in the usual spellings. */
#pragma once

#include "engine/exchange/fb-recording.h"

#define FB_SECOND_NS ((gint64) 1000000000)
#define FB_DAY_NS (86400 * FB_SECOND_NS)

typedef struct
{
  gint64 clock_ns; /* since midnight, less the offset of its zone. Without a date it may pass 24 hours */
  guint16 date[3]; /* year, month and day if `is_ordered`, and else as written */
  guint has_date : 1, has_clock : 1;
  guint is_ordered : 1;
  guint has_dots : 1;      /* between the parts of its date */
  guint lacks_seconds : 1; /* 12:34 */
  guint lacks_hours : 1;   /* 12:34.5 */
} FbStamp;

gboolean fb_stamp_parse (const char *cell, FbStamp *stamp);

/* The number of its day if its date is in @order, or 0 if there is no such date. */
guint32 fb_stamp_get_day (const FbStamp *self, FbDateOrder order);
