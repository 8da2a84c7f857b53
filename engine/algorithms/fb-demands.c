/* Shaping a demand on its way to a controller or an actuator. */
#include "engine/algorithms/fb-pieces.h"

enum
{
  RAMP_IN,
  RAMP_HOLD,
  RAMP_TRACK,
  RAMP_FOLLOW,
  RAMP_RATE,
  RAMP_BLOCK_RISE,
  RAMP_BLOCK_FALL,
  RAMP_LOW,
  RAMP_HIGH,
  RAMP_INITIAL,
  RAMP_OUT,
  RAMP_DONE
};

static const FbPort setpoint_ramp_ports[] = {
  [RAMP_IN] = { FB_INPUT, "in", N_ ("Target"), .alike = true },
  [RAMP_HOLD] = { FB_INPUT, "hold", N_ ("Stops the ramp where it is"), FB_BOOL, .optional = true },
  [RAMP_TRACK] = { FB_INPUT, "track", N_ ("The output copies follow"), FB_BOOL, .optional = true },
  [RAMP_FOLLOW] = { FB_INPUT, "follow", N_ ("Output while tracking"), .optional = true, .alike = true },
  [RAMP_RATE] = { FB_COEFFICIENT, "rate", N_ ("Speed of the ramp"), .unit = "/min", .preset = 1,
                  FB_AT_LEAST (0) },
  [RAMP_BLOCK_RISE] = { FB_COEFFICIENT, "block_rise", N_ ("Stops the ramp from rising"), FB_BOOL },
  [RAMP_BLOCK_FALL] = { FB_COEFFICIENT, "block_fall", N_ ("Stops the ramp from falling"), FB_BOOL },
  [RAMP_LOW] = { FB_COEFFICIENT, "low", N_ ("Lowest target"), .preset = -INFINITY },
  [RAMP_HIGH] = { FB_COEFFICIENT, "high", N_ ("Highest target"), .preset = INFINITY },
  [RAMP_INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Value to start from"), .at_start = true },
  [RAMP_OUT] = { FB_OUTPUT, "out", N_ ("Ramped set point") },
  [RAMP_DONE] = { FB_OUTPUT, "done", N_ ("The output is at the target"), FB_BOOL },
};

typedef struct
{
  double last;
} SetpointRamp;

FB_INLINE double
setpoint_ramp_target (FbCall call)
{
  return fb_clamp (fb_get (call, RAMP_IN), fb_get (call, RAMP_LOW), fb_get (call, RAMP_HIGH));
}

FB_INLINE double
setpoint_ramp_next (FbCall call, const SetpointRamp *self)
{
  double stride = (1 - fb_get (call, RAMP_HOLD)) * fb_get (call, RAMP_RATE) / 60 * fb_step_s (call);
  double follow = fb_get (call, RAMP_FOLLOW);
  double ramped =
      fb_clamp (setpoint_ramp_target (call), self->last - stride * (1 - fb_get (call, RAMP_BLOCK_FALL)),
                self->last + stride * (1 - fb_get (call, RAMP_BLOCK_RISE)));

  return fb_get_bool (call, RAMP_TRACK) ? follow : ramped;
}

FB_INLINE void
setpoint_ramp_start (FbCall call, SetpointRamp *self)
{
  self->last = fb_get (call, RAMP_INITIAL);
}

FB_INLINE void
setpoint_ramp_output (FbCall call, const SetpointRamp *self)
{
  double next = setpoint_ramp_next (call, self);

  fb_put (call, RAMP_OUT, next);
  fb_put_bool (call, RAMP_DONE, next == setpoint_ramp_target (call));
}

FB_INLINE void
setpoint_ramp_update (FbCall call, SetpointRamp *self)
{
  self->last = setpoint_ramp_next (call, self);
}

FB_DEFINE_STATEFUL (setpoint_ramp, SetpointRamp, .name = "SetpointRamp", .group = N_ ("Control"),
                    .summary = N_ ("Move a set point at a given rate"),
                    .help = N_ ("Takes a set point to its target at so much a minute, as for a unit's load "
                                "or a turbine's run-up. It can be held, or blocked in one direction. While "
                                "the loop is in manual, let it track the measurement."),
                    .equation = "d(out)/dt = ±rate/60, until out = clamp(in, low, high)",
                    .glyph = "M 8 82 L 18 82 L 38 54 L 58 54 L 80 22 L 92 22",
                    .glyph_axes = "M 18 82 L 18 22 L 80 22");

enum
{
  RATIO_IN,
  RATIO_TRACK,
  RATIO_FOLLOW,
  RATIO_RATIO,
  RATIO_BIAS,
  RATIO_LOW,
  RATIO_HIGH,
  RATIO_BALANCE,
  RATIO_OUT,
  RATIO_BACK
};

static const FbPort ratio_ports[] = {
  [RATIO_IN] = { FB_INPUT, "in", N_ ("Leading signal, such as a fuel flow or a master demand") },
  [RATIO_TRACK] = { FB_INPUT, "track", N_ ("The output copies follow"), FB_BOOL, .optional = true },
  [RATIO_FOLLOW] = { FB_INPUT, "follow", N_ ("Output while tracking"), .optional = true },
  [RATIO_RATIO] = { FB_COEFFICIENT, "ratio", N_ ("Factor on the input"), .preset = 1 },
  [RATIO_BIAS] = { FB_COEFFICIENT, "bias", N_ ("Added after the factor") },
  [RATIO_LOW] = { FB_COEFFICIENT, "low", N_ ("Lowest output"), .preset = -INFINITY },
  [RATIO_HIGH] = { FB_COEFFICIENT, "high", N_ ("Highest output"), .preset = INFINITY },
  [RATIO_BALANCE] = { FB_COEFFICIENT, "balance",
                      N_ ("Time constant with which a mismatch at a transfer fades"), .unit = "s",
                      .preset = 10, FB_AT_LEAST (0) },
  [RATIO_OUT] = { FB_OUTPUT, "out", N_ ("Demand") },
  [RATIO_BACK] = { FB_OUTPUT, "back", N_ ("The input that would give this output, for the master's follow") },
};

typedef struct
{
  double offset;
} Ratio;

typedef struct
{
  double kept;
} RatioTuning;

FB_INLINE double
ratio_plain (FbCall call)
{
  return fb_get (call, RATIO_RATIO) * fb_get (call, RATIO_IN) + fb_get (call, RATIO_BIAS);
}

FB_INLINE double
ratio_out (FbCall call, const Ratio *self)
{
  double follow = fb_get (call, RATIO_FOLLOW), own = ratio_plain (call) + self->offset;

  return fb_clamp (fb_get_bool (call, RATIO_TRACK) ? follow : own, fb_get (call, RATIO_LOW),
                   fb_get (call, RATIO_HIGH));
}

FB_INLINE void
ratio_start (FbCall call, Ratio *self)
{
  self->offset = 0;
}

FB_INLINE void
ratio_tune (FbCall call, RatioTuning *tuning)
{
  tuning->kept = 1 - fb_lag_rate (call, fb_get (call, RATIO_BALANCE));
}

FB_INLINE void
ratio_output (FbCall call, const Ratio *self, const RatioTuning *tuning)
{
  double out = ratio_out (call, self), ratio = fb_get (call, RATIO_RATIO);

  fb_put (call, RATIO_OUT, out);
  fb_put (call, RATIO_BACK, ratio != 0 ? (out - fb_get (call, RATIO_BIAS)) / ratio : 0);
}

FB_INLINE void
ratio_update (FbCall call, Ratio *self, const RatioTuning *tuning)
{
  double mismatch = ratio_out (call, self) - ratio_plain (call);

  self->offset = fb_get_bool (call, RATIO_TRACK) ? mismatch : self->offset * tuning->kept;
}

FB_DEFINE_ALGORITHM (
    ratio, Ratio, RatioTuning, .name = "Ratio", .group = N_ ("Control"), .summary = N_ ("Ratio and bias"),
    .help = N_ ("Keeps one demand in proportion to another, as air to fuel, or biases one of two pumps that "
                "share a master. When tracking ends, it moves smoothly from follow to its own value."),
    .equation = "out = ratio·in + bias\nlow ≤ out ≤ high\nback = (out − bias)/ratio", .glyph_text = "a:b");

enum
{
  SPLIT_IN,
  SPLIT_A_SHUT,
  SPLIT_A_OPEN,
  SPLIT_B_SHUT,
  SPLIT_B_OPEN,
  SPLIT_A,
  SPLIT_B
};

static const FbPort split_range_ports[] = {
  [SPLIT_IN] = { FB_INPUT, "in", N_ ("The controller's output") },
  [SPLIT_A_SHUT] = { FB_COEFFICIENT, "a_shut", N_ ("Input at which a is 0") },
  [SPLIT_A_OPEN] = { FB_COEFFICIENT, "a_open", N_ ("Input at which a is 100"), .preset = 50 },
  [SPLIT_B_SHUT] = { FB_COEFFICIENT, "b_shut", N_ ("Input at which b is 0"), .preset = 50 },
  [SPLIT_B_OPEN] = { FB_COEFFICIENT, "b_open", N_ ("Input at which b is 100"), .preset = 100 },
  [SPLIT_A] = { FB_OUTPUT, "a", N_ ("Demand for the first valve"), .unit = "%" },
  [SPLIT_B] = { FB_OUTPUT, "b", N_ ("Demand for the second valve"), .unit = "%" },
};

/* With no range between its two ends, a valve is simply open beyond them. */
FB_INLINE double
share_of (double in, double shut, double open)
{
  return in == shut ? 0 : 100 * fb_clamp ((in - shut) / (open - shut), 0, 1);
}

FB_INLINE void
split_range_output (FbCall call)
{
  double in = fb_get (call, SPLIT_IN);

  fb_put (call, SPLIT_A, share_of (in, fb_get (call, SPLIT_A_SHUT), fb_get (call, SPLIT_A_OPEN)));
  fb_put (call, SPLIT_B, share_of (in, fb_get (call, SPLIT_B_SHUT), fb_get (call, SPLIT_B_OPEN)));
}

FB_DEFINE_FUNCTION (
    split_range, .name = "SplitRange", .group = N_ ("Control"), .summary = N_ ("One controller, two valves"),
    .help = N_ (
        "Shares a controller's output between two valves, such as a small and a large one. The ranges may "
        "overlap or leave a gap. For cooling and heating, reverse the first: a_shut = 50 and a_open = 0."),
    .equation = "a = 100·clamp((in − a_shut)/(a_open − a_shut), 0, 1)\nb = 100·clamp((in − b_shut)/(b_open − "
                "b_shut), 0, 1)",
    .glyph = "M 14 22 L 46 88 M 56 88 L 90 22", .glyph_axes = FB_CORNER_AXES);
