/* What all views of live values must agree on. */
#pragma once

#include "engine/runtime/fb-reading.h"
#include "widgets-lib/instruments/fb-instrument.h"

#define FB_HALF_BLINK_US 500000

static inline FbLiveState
fb_reading_get_state (FbReading reading)
{
  return reading.quality & (FB_QUALITY_UNKNOWN | FB_QUALITY_STALE) ? FB_LIVE_STALE
         : reading.quality & FB_QUALITY_BAD                        ? FB_LIVE_BAD
         : reading.quality & FB_QUALITY_HELD                       ? FB_LIVE_DISABLED
                                                                   : FB_LIVE_GOOD;
}

/* The phase comes from the monotonic clock, so that all that blinks does so together. */
static inline gboolean
fb_blink_is_dark (gint64 now_us)
{
  return now_us / FB_HALF_BLINK_US % 2 != 0;
}

/* How long it is until the other half has begun. */
static inline guint
fb_blink_get_wait_ms (gint64 now_us)
{
  return (guint) ((FB_HALF_BLINK_US - now_us % FB_HALF_BLINK_US) / 1000 + 1);
}
