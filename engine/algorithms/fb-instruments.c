/* The two ends of a control loop in the field. */
#include "engine/algorithms/fb-pieces.h"

enum
{
  VALVE_IN,
  VALVE_DP,
  VALVE_KVS,
  VALVE_RANGEABILITY,
  VALVE_LEAKAGE,
  VALVE_DENSITY,
  VALVE_TAU,
  VALVE_TRAVEL,
  VALVE_TRIP,
  VALVE_SAFE,
  VALVE_STUCK,
  VALVE_INITIAL,
  VALVE_POSITION,
  VALVE_KV,
  VALVE_FLOW
};
enum
{
  CHARACTERISTIC
};
enum
{
  LINEAR,
  EQUAL,
  QUICK
};

/* Below this lift, an equal-percentage plug closes along a straight line. */
#define SEATING 0.02

static const char *const characteristics[] = {
  [LINEAR] = "linear", [EQUAL] = "equal", [QUICK] = "quick", NULL
};

static const FbPort control_valve_ports[] = {
  [VALVE_IN] = { FB_INPUT, "in", N_ ("Position asked for"), .unit = "%" },
  [VALVE_DP] = { FB_INPUT, "dp", N_ ("Pressure drop across it"), .unit = "bar", .preset = 1, .direct = true,
                 .optional = true },
  [VALVE_KVS] = { FB_COEFFICIENT, "kvs", N_ ("Flow of water when fully open, at a drop of 1 bar"),
                  .unit = "m³/h", .preset = 100, FB_AT_LEAST (0), .direct = true },
  [VALVE_RANGEABILITY] = { FB_COEFFICIENT, "rangeability", N_ ("R of the equal-percentage curve"),
                           .preset = 50, FB_AT_LEAST (1), .direct = true },
  [VALVE_LEAKAGE] = { FB_COEFFICIENT, "leakage", N_ ("Least kv, as a part of kvs"), .unit = "%",
                      FB_BETWEEN (0, 100), .direct = true },
  [VALVE_DENSITY] = { FB_COEFFICIENT, "density", N_ ("Density of the liquid"), .unit = "kg/m³",
                      .preset = 1000, FB_POSITIVE, .direct = true },
  [VALVE_TAU] = { FB_COEFFICIENT, "tau", N_ ("Time constant of the actuator"), .unit = "s", .preset = 1,
                  FB_AT_LEAST (0) },
  [VALVE_TRAVEL] = { FB_COEFFICIENT, "travel", N_ ("Shortest time for a full stroke"), .unit = "s",
                     .preset = 10, FB_AT_LEAST (0) },
  [VALVE_TRIP] = { FB_COEFFICIENT, "trip", N_ ("The air is lost or vented, so it goes to safe"), FB_BOOL },
  [VALVE_SAFE] = { FB_COEFFICIENT, "safe", N_ ("Position that the spring gives"), .unit = "%",
                   FB_BETWEEN (0, 100) },
  [VALVE_STUCK] = { FB_COEFFICIENT, "stuck", N_ ("The stem cannot move"), FB_BOOL },
  [VALVE_INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Position at the start"), .unit = "%",
                      FB_BETWEEN (0, 100), .at_start = true },
  [VALVE_POSITION] = { FB_OUTPUT, "position", N_ ("How far it is open"), .unit = "%" },
  [VALVE_KV] = { FB_OUTPUT, "kv", N_ ("Flow coefficient at this position"), .unit = "m³/h" },
  [VALVE_FLOW] = { FB_OUTPUT, "flow", N_ ("Flow, with the sign of dp"), .unit = "m³/h" },
};

typedef struct
{
  double x;
} Lagged;

typedef struct
{
  double rate;
  double stride; /* the furthest that it moves in a step */
} ValveTuning;

static bool
control_valve_configure (FbSetup *setup)
{
  return fb_setup_keep_choice (setup, CHARACTERISTIC, "characteristic", characteristics);
}

/* Both the lift and the result are from 0 to 1. */
FB_INLINE double
capacity_at (FbCall call, double lift)
{
  if (fb_choice (call) == EQUAL)
    return pow (fb_get (call, VALVE_RANGEABILITY), fmax (lift, SEATING) - 1) * fmin (lift / SEATING, 1);
  return fb_choice (call) == QUICK ? sqrt (lift) : lift;
}

FB_INLINE void
control_valve_start (FbCall call, Lagged *self)
{
  self->x = fb_get (call, VALVE_INITIAL);
}

FB_INLINE void
control_valve_tune (FbCall call, ValveTuning *tuning)
{
  double h = fb_step_s (call);

  tuning->rate = fb_lag_rate (call, fb_get (call, VALVE_TAU));
  tuning->stride = 100 * h / fmax (fb_get (call, VALVE_TRAVEL), h);
}

FB_INLINE void
control_valve_output (FbCall call, const Lagged *self, const ValveTuning *tuning)
{
  double kv =
      fb_get (call, VALVE_KVS) * fmax (capacity_at (call, self->x / 100), fb_get (call, VALVE_LEAKAGE) / 100);
  double dp = fb_get (call, VALVE_DP);

  fb_put (call, VALVE_POSITION, self->x);
  fb_put (call, VALVE_KV, kv);
  fb_put (call, VALVE_FLOW, kv * copysign (sqrt (fabs (dp) * 1000 / fb_get (call, VALVE_DENSITY)), dp) + 0.0);
}

FB_INLINE void
control_valve_update (FbCall call, Lagged *self, const ValveTuning *tuning)
{
  double target = fb_clamp (fb_get (call, fb_get_bool (call, VALVE_TRIP) ? VALVE_SAFE : VALVE_IN), 0, 100);
  double move = fb_clamp (tuning->rate * (target - self->x), -tuning->stride, tuning->stride);

  /* A lag alone would never quite shut the valve. */
  if (!fb_get_bool (call, VALVE_STUCK))
    self->x = fabs (target - self->x - move) < 1e-9 ? target : self->x + move;
}

FB_DEFINE_ALGORITHM (
    control_valve, Lagged, ValveTuning, .name = "ControlValve", .group = N_ ("Devices"),
    .summary = N_ ("Control valve with its actuator"),
    .help = N_ ("Follows its demand with a lag and a limit on its speed, and gives the flow of a liquid "
                "through its trim. On a trip, it goes to its safe position."),
    .equation = "d(position)/dt = (in − position)/tau, within ±100/travel\nx = position/100\nkv = "
                "kvs·(linear: x; equal: R^(x − 1); quick: √x)\nflow = kv·√(dp·1000/density)",
    .details = /* xgettext:no-c-format */ N_ (
        "Below 2 % of its lift, the equal-percentage curve runs straight to 0, so that the valve "
        "shuts. The flow answers dp within the step, and does not choke."),
    .glyph = "M 12 52 L 88 92 L 88 52 L 12 92 Z M 50 72 L 50 32 M 24 32 C 26 4 74 4 76 32 Z",
    .options = { [CHARACTERISTIC] = { "characteristic", N_ ("Linear, equal-percentage or quick-opening trim"),
                                      "linear", .choices = characteristics } },
    .is_state = true, .configure = control_valve_configure);

enum
{
  IN,
  ZERO,
  SPAN,
  TAU,
  SIGMA,
  BIAS,
  FAIL,
  FAIL_HIGH,
  FROZEN,
  OUT,
  CURRENT,
  BAD
};

static const FbPort transmitter_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("True value") },
  [ZERO] = { FB_COEFFICIENT, "zero", N_ ("Value at 4 mA") },
  [SPAN] = { FB_COEFFICIENT, "span", N_ ("Width of the range, from 4 to 20 mA"), .preset = 100, FB_POSITIVE },
  [TAU] = { FB_COEFFICIENT, "tau", N_ ("Time constant of the sensor; 0 for none"), .unit = "s",
            FB_AT_LEAST (0) },
  [SIGMA] = { FB_COEFFICIENT, "sigma", N_ ("Standard deviation of the noise"), FB_AT_LEAST (0),
              .is_noise = true },
  [BIAS] = { FB_COEFFICIENT, "bias", N_ ("Error of calibration, added to the reading") },
  [FAIL] = { FB_COEFFICIENT, "fail", N_ ("It has failed, and signals that with 3.6 mA"), FB_BOOL },
  [FAIL_HIGH] = { FB_COEFFICIENT, "fail_high", N_ ("A failure gives 21 mA instead"), FB_BOOL },
  [FROZEN] = { FB_COEFFICIENT, "frozen", N_ ("The reading sticks, with no sign of a fault"), FB_BOOL },
  [OUT] = { FB_OUTPUT, "out", N_ ("Reading, in the unit of the input") },
  [CURRENT] = { FB_OUTPUT, "current", N_ ("Loop current"), .unit = "mA" },
  [BAD] = { FB_OUTPUT, "bad", N_ ("The current signals a failure"), FB_BOOL },
};

typedef struct
{
  double sensed, reading;
} Transmitter;

typedef struct
{
  double rate;
} TransmitterTuning;

FB_INLINE double
value_at (FbCall call, double current_ma)
{
  return fb_get (call, ZERO) + (current_ma - 4) / 16 * fb_get (call, SPAN);
}

FB_INLINE double
transmitter_read (FbCall call, const Transmitter *self)
{
  double sigma = fb_get (call, SIGMA);
  double sensed = fb_get (call, TAU) > 0 ? self->sensed : fb_get (call, IN);

  if (fb_get_bool (call, FROZEN))
    return self->reading;
  return sensed + fb_get (call, BIAS) + (sigma > 0 ? sigma * fb_normal (call) : 0);
}

FB_INLINE void
transmitter_start (FbCall call, Transmitter *self)
{
  *self = (Transmitter){ fb_get (call, IN), fb_get (call, IN) + fb_get (call, BIAS) };
}

FB_INLINE void
transmitter_tune (FbCall call, TransmitterTuning *tuning)
{
  tuning->rate = fb_lag_rate (call, fb_get (call, TAU));
}

FB_INLINE void
transmitter_output (FbCall call, const Transmitter *self, const TransmitterTuning *tuning)
{
  bool failed = fb_get_bool (call, FAIL);
  double out = failed ? value_at (call, fb_get_bool (call, FAIL_HIGH) ? 21 : 3.6)
                      : fb_clamp (transmitter_read (call, self), value_at (call, 3.8), value_at (call, 20.5));

  fb_put (call, OUT, out);
  fb_put (call, CURRENT, 4 + 16 * (out - fb_get (call, ZERO)) / fb_get (call, SPAN));
  fb_put_bool (call, BAD, failed);
}

FB_INLINE void
transmitter_update (FbCall call, Transmitter *self, const TransmitterTuning *tuning)
{
  self->reading = transmitter_read (call, self);
  self->sensed += tuning->rate * (fb_get (call, IN) - self->sensed);
}

FB_DEFINE_ALGORITHM (transmitter, Transmitter, TransmitterTuning, .name = "Transmitter",
                     .group = N_ ("Devices"), .summary = N_ ("Measurement with range, lag and noise"),
                     .help = N_ ("Turns a true value into what the control room sees: late, noisy, and no "
                                 "further than just beyond its range. It starts at rest at its first input."),
                     .equation = "out = in/(tau·s + 1) + bias + sigma·N(0, 1)\ncurrent = 4 + 16·(out − "
                                 "zero)/span\n3.8 ≤ current ≤ 20.5",
                     .details = N_ ("The currents for saturation and failure are informed by NAMUR NE 43. "
                                    "The noise is the same in every run with the same seed."),
                     .glyph = "M 82 38 C 82 56 68 70 50 70 C 32 70 18 56 18 38 C 18 20 32 6 50 6 C 68 6 82 "
                              "20 82 38 Z M 36 25 L 64 25 M 50 25 L 50 54 M 50 70 L 50 92",
                     .glyph_axes = "M 8 92 L 92 92", .configure = fb_normal_configure);
