#include "engine/sdk/flyball-sdk.h"

enum
{
  IN,
  RISE,
  FALL,
  INITIAL,
  OUT
};

static const FbPort rate_limit_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Signal to follow") },
  [RISE] = { FB_COEFFICIENT, "rise", N_ ("Fastest rise"), .unit = "/s", .preset = 1, FB_AT_LEAST (0) },
  [FALL] = { FB_COEFFICIENT, "fall", N_ ("Fastest fall, as a positive number"), .unit = "/s", .preset = 1,
             FB_AT_LEAST (0) },
  [INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Value to start from"), .at_start = true },
  [OUT] = { FB_OUTPUT, "out", N_ ("Limited signal") },
};

typedef struct
{
  double last;
} RateLimit;

/* Clamping the value rather than the change makes the output meet the input to the bit. */
FB_INLINE double
rate_limit_next (FbCall call, const RateLimit *self)
{
  double h = fb_step_s (call);

  return fb_clamp (fb_get (call, IN), self->last - fb_get (call, FALL) * h,
                   self->last + fb_get (call, RISE) * h);
}

FB_INLINE void
rate_limit_start (FbCall call, RateLimit *self)
{
  self->last = fb_get (call, INITIAL);
}

FB_INLINE void
rate_limit_output (FbCall call, const RateLimit *self)
{
  fb_put (call, OUT, rate_limit_next (call, self));
}

FB_INLINE void
rate_limit_update (FbCall call, RateLimit *self)
{
  self->last = rate_limit_next (call, self);
}

FB_DEFINE_STATEFUL (
    rate_limit, RateLimit, .name = "RateLimit", .group = N_ ("Limits and Selectors"),
    .summary = N_ ("Limit the rate of change"),
    .help = N_ ("Follows its input, but no faster than the given rates, like a valve with a motor."),
    .equation = "−fall ≤ d(out)/dt ≤ rise", .glyph = "M 8 78 L 24 78 L 66 24 L 92 24",
    .glyph_axes = "M 24 78 L 24 24 L 66 24");
