/* A timer counts its own steps and never reads the clock, so it waits while it is disabled. */
#include "engine/sdk/flyball-sdk.h"

enum
{
  IN,
  TIME,
  OUT
};

typedef struct
{
  double elapsed_us;
  double last; /* the output, so that a longer `time` does not restart a timer that has run out */
} Timer;

FB_INLINE double
timer_expired (FbCall call, const Timer *self)
{
  return fb_has_reached (self->elapsed_us, fb_get (call, TIME)) ? 1 : 0;
}

static double
timer_measure_wait (const FbPortValues *now)
{
  return now->values[IN] != now->values[OUT] ? now->values[TIME] : 0;
}

static const FbPort on_delay_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Condition to time"), FB_BOOL },
  [TIME] = { FB_COEFFICIENT, "time", N_ ("How long the input must be true"), .unit = "s", FB_AT_LEAST (0) },
  [OUT] = { FB_OUTPUT, "out", N_ ("Delayed condition"), FB_BOOL },
};

FB_INLINE bool
on_delay_next (FbCall call, const Timer *self)
{
  return fb_get (call, IN) * (self->last + timer_expired (call, self)) != 0;
}

FB_INLINE void
on_delay_start (FbCall call, Timer *self)
{
  *self = (Timer){ 0 };
}

FB_INLINE void
on_delay_output (FbCall call, const Timer *self)
{
  fb_put_bool (call, OUT, on_delay_next (call, self));
}

FB_INLINE void
on_delay_update (FbCall call, Timer *self)
{
  self->last = on_delay_next (call, self) ? 1 : 0;
  self->elapsed_us = fb_get (call, IN) * (self->elapsed_us + (double) fb_step_us (call));
}

FB_DEFINE_STATEFUL (on_delay, Timer, .name = "OnDelay", .group = N_ ("Logic"),
                    .measure_wait = timer_measure_wait, .summary = N_ ("On-delay timer (TON)"),
                    .help = N_ ("Turns true once its input has been true for the given time without a break, "
                                "and false as soon as the input does."),
                    .equation = "out(t) = min in(t − time … t)",
                    .details = N_ ("It counts whole microseconds, and waits while it is disabled. A new time "
                                   "does not restart a timer that has run out."),
                    .glyph = "M 8 86 L 48 86 L 48 58 L 76 58 L 76 86 L 92 86",
                    .glyph_axes = "M 8 42 L 22 42 L 22 14 L 76 14 L 76 42 L 92 42");

static const FbPort off_delay_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Condition to time"), FB_BOOL },
  [TIME] = { FB_COEFFICIENT, "time", N_ ("How long the output outlasts the input"), .unit = "s",
             FB_AT_LEAST (0) },
  [OUT] = { FB_OUTPUT, "out", N_ ("Prolonged condition"), FB_BOOL },
};

FB_INLINE bool
off_delay_next (FbCall call, const Timer *self)
{
  return fb_get (call, IN) + self->last > timer_expired (call, self) * self->last;
}

FB_INLINE void
off_delay_start (FbCall call, Timer *self)
{
  *self = (Timer){ 0 };
}

FB_INLINE void
off_delay_output (FbCall call, const Timer *self)
{
  fb_put_bool (call, OUT, off_delay_next (call, self));
}

FB_INLINE void
off_delay_update (FbCall call, Timer *self)
{
  self->last = off_delay_next (call, self) ? 1 : 0;
  self->elapsed_us = (1 - fb_get (call, IN)) * (self->elapsed_us + (double) fb_step_us (call));
}

FB_DEFINE_STATEFUL (off_delay, Timer, .name = "OffDelay", .group = N_ ("Logic"),
                    .measure_wait = timer_measure_wait, .summary = N_ ("Off-delay timer (TOF)"),
                    .help = N_ ("Turns true as soon as its input does, and false once the input has been "
                                "false for the given time without a break."),
                    .equation = "out(t) = max in(t − time … t)",
                    .details = N_ ("It counts whole microseconds, and waits while it is disabled. A new time "
                                   "does not restart a timer that has run out."),
                    .glyph = "M 8 86 L 22 86 L 22 58 L 76 58 L 76 86 L 92 86",
                    .glyph_axes = "M 8 42 L 22 42 L 22 14 L 50 14 L 50 42 L 92 42");
