/* Signals that depend only on the time. */
#include "engine/sdk/flyball-sdk.h"

enum
{
  CONSTANT_VALUE,
  CONSTANT_OUT
};

static const FbPort constant_ports[] = {
  [CONSTANT_VALUE] = { FB_COEFFICIENT, "value", N_ ("Value to give") },
  [CONSTANT_OUT] = { FB_OUTPUT, "out", N_ ("The value") },
};

FB_INLINE void
constant_output (FbCall call)
{
  fb_put (call, CONSTANT_OUT, fb_get (call, CONSTANT_VALUE));
}

FB_DEFINE_FUNCTION (constant, .name = "Constant", .group = N_ ("Sources"), .summary = N_ ("Fixed value"),
                    .help = N_ ("Gives one value, which can be changed while the model runs."),
                    .equation = "out = value", .glyph = "M 10 40 L 92 40",
                    .glyph_axes = "M 10 10 L 10 88 L 92 88");

enum
{
  STEP_TIME,
  STEP_BEFORE,
  STEP_AFTER,
  STEP_OUT
};

static const FbPort step_ports[] = {
  [STEP_TIME] = { FB_COEFFICIENT, "time", N_ ("When the step happens"), .unit = "s" },
  [STEP_BEFORE] = { FB_COEFFICIENT, "before", N_ ("Output before the step") },
  [STEP_AFTER] = { FB_COEFFICIENT, "after", N_ ("Output from the step on"), .preset = 1 },
  [STEP_OUT] = { FB_OUTPUT, "out", N_ ("Stepped signal") },
};

FB_INLINE void
step_output (FbCall call)
{
  double before = fb_get (call, STEP_BEFORE);
  double after = fb_get (call, STEP_AFTER);
  bool is_after = fb_has_reached ((double) fb_time_us (call), fb_get (call, STEP_TIME));

  fb_put (call, STEP_OUT, is_after ? after : before);
}

FB_DEFINE_FUNCTION (step, .name = "Step", .group = N_ ("Sources"), .reads_clock = true,
                    .summary = N_ ("Jump at a given time"),
                    .help = N_ ("Jumps from one value to another when the simulation clock reaches a given "
                                "time. Use it to see how a loop answers a new set point or a disturbance."),
                    .equation = "out = t ≥ time ? after : before", .glyph = "M 10 76 L 42 76 L 42 26 L 92 26",
                    .glyph_axes = "M 10 10 L 10 88 L 92 88");

enum
{
  SINE_AMPLITUDE,
  SINE_PERIOD,
  SINE_PHASE,
  SINE_OFFSET,
  SINE_OUT
};

static const FbPort sine_ports[] = {
  [SINE_AMPLITUDE] = { FB_COEFFICIENT, "amplitude", N_ ("Height of a peak above the offset"), .preset = 1 },
  [SINE_PERIOD] = { FB_COEFFICIENT, "period", N_ ("Length of one cycle"), .unit = "s", .preset = 1,
                    FB_POSITIVE },
  [SINE_PHASE] = { FB_COEFFICIENT, "phase", N_ ("Angle at time zero"), .unit = "rad" },
  [SINE_OFFSET] = { FB_COEFFICIENT, "offset", N_ ("Middle of the wave") },
  [SINE_OUT] = { FB_OUTPUT, "out", N_ ("The wave") },
};

FB_INLINE void
sine_output (FbCall call)
{
  double angle = 2 * M_PI * fb_time_s (call) / fb_get (call, SINE_PERIOD) + fb_get (call, SINE_PHASE);

  fb_put (call, SINE_OUT, fb_get (call, SINE_OFFSET) + fb_get (call, SINE_AMPLITUDE) * sin (angle));
}

FB_DEFINE_FUNCTION (
    sine, .name = "Sine", .group = N_ ("Sources"), .reads_clock = true, .summary = N_ ("Sine wave"),
    .help =
        N_ ("A sine wave that follows the simulation clock. Keep the module's step well below the period."),
    .equation = "out = offset + amplitude·sin(2π·t/period + phase)",
    .glyph = "M 8 50 C 23 6 35 6 50 50 C 65 94 77 94 92 50", .glyph_axes = "M 8 50 L 92 50");
