/* Arithmetic and pictures that several algorithms share. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

#define FB_CORNER_AXES "M 10 10 L 10 88 L 92 88"
#define FB_CROSSED_AXES "M 8 50 L 92 50 M 50 8 L 50 92"

/* The part of the gap to its target that a lag closes in one step. For `tune`. */
FB_INLINE double
fb_lag_rate (FbCall call, double tau)
{
  return tau > 0 ? -expm1 (-fb_step_s (call) / tau) : 1;
}

/* What lies beyond @band on either side of 0. */
FB_INLINE double
fb_beyond (double value, double band)
{
  return value - fb_clamp (value, -band, band);
}

/* The number, from 1, of the first repeating bool that is @wanted, or 0 if none is. They are the ports
 * @first, @first + @stride... */
FB_INLINE int
fb_first_that_is (FbCall call, int first, int stride, bool wanted)
{
  for (int p = first; p < fb_n_ports (call); p += stride)
    if (fb_get_bool (call, p) == wanted)
      return (p - first) / stride + 1;
  return 0;
}

/* A period in whole microseconds, at least 1, so that a wave never drifts against the clock. */
FB_INLINE double
fb_period_us (double seconds)
{
  return fb_clamp (rint (seconds * 1e6), 1, 1e18);
}

/* One round of SplitMix64. */
FB_INLINE uint64_t
fb_scramble (uint64_t bits)
{
  bits += UINT64_C (0x9e3779b97f4a7c15);
  bits = (bits ^ (bits >> 30)) * UINT64_C (0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C (0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

/* The `configure` of an algorithm that calls fb_normal(). */
bool fb_normal_configure (FbSetup *setup);

/* A sample of N(0, 1): a hash of a stream's key and the time. With no generator to advance, there
 * is nothing to save, and a loop may ask for it as often as it likes. */
FB_INLINE double
fb_normal_at (uint64_t key, int64_t time_us)
{
  uint64_t bits = fb_scramble (key ^ fb_scramble ((uint64_t) time_us));

  /* The Box-Muller transform, of fractions in (0, 1]. */
  double radius = sqrt (-2 * log ((double) ((bits >> 11) + 1) * 0x1p-53));
  double angle = 2 * M_PI * ((double) ((fb_scramble (bits) >> 11) + 1) * 0x1p-53);

  return radius * cos (angle);
}

/* The same, of the module's own stream. */
FB_INLINE double
fb_normal (FbCall call)
{
  return fb_normal_at (*(const uint64_t *) fb_config (call), fb_time_us (call));
}
