/* Linear blocks with one state. Each is exact for a held input, so it is stable at any step. */
#include "engine/algorithms/fb-pieces.h"

typedef struct
{
  double x;
} FirstOrder;

enum
{
  INTEGRATOR_IN,
  INTEGRATOR_K,
  INTEGRATOR_LOW,
  INTEGRATOR_HIGH,
  INTEGRATOR_INITIAL,
  INTEGRATOR_OUT
};

static const FbPort integrator_ports[] = {
  [INTEGRATOR_IN] = { FB_INPUT, "in", N_ ("Rate of change") },
  [INTEGRATOR_K] = { FB_COEFFICIENT, "k", N_ ("Gain"), .preset = 1 },
  [INTEGRATOR_LOW] = { FB_COEFFICIENT, "low", N_ ("Lowest output"), .preset = -INFINITY },
  [INTEGRATOR_HIGH] = { FB_COEFFICIENT, "high", N_ ("Highest output"), .preset = INFINITY },
  [INTEGRATOR_INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Output at the start"), .at_start = true },
  [INTEGRATOR_OUT] = { FB_OUTPUT, "out", N_ ("Running total") },
};

FB_INLINE void
integrator_start (FbCall call, FirstOrder *self)
{
  self->x = fb_get (call, INTEGRATOR_INITIAL);
}

FB_INLINE void
integrator_output (FbCall call, const FirstOrder *self)
{
  fb_put (call, INTEGRATOR_OUT, self->x);
}

FB_INLINE void
integrator_update (FbCall call, FirstOrder *self)
{
  double x = self->x + fb_step_s (call) * fb_get (call, INTEGRATOR_K) * fb_get (call, INTEGRATOR_IN);

  self->x = fb_clamp (x, fb_get (call, INTEGRATOR_LOW), fb_get (call, INTEGRATOR_HIGH));
}

FB_DEFINE_STATEFUL (integrator, FirstOrder, .name = "Integrator", .group = N_ ("Dynamics"),
                    .summary = N_ ("Accumulate over time"),
                    .help = N_ ("Adds up its input over time, as a tank turns a flow into a level. It stops "
                                "at its limits, and leaves them as soon as the input changes sign."),
                    .equation = "d(out)/dt = k·in\nlow ≤ out ≤ high", .glyph = "M 10 88 L 88 18",
                    .glyph_axes = "M 10 10 L 10 88 L 92 88", .is_state = true);

enum
{
  LAG_IN,
  LAG_K,
  LAG_TAU,
  LAG_INITIAL,
  LAG_OUT
};

static const FbPort lag_ports[] = {
  [LAG_IN] = { FB_INPUT, "in", N_ ("Signal to follow") },
  [LAG_K] = { FB_COEFFICIENT, "k", N_ ("Gain"), .preset = 1 },
  [LAG_TAU] = { FB_COEFFICIENT, "tau", N_ ("Time constant"), .unit = "s", .preset = 1, FB_AT_LEAST (0) },
  [LAG_INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Output at the start"), .at_start = true },
  [LAG_OUT] = { FB_OUTPUT, "out", N_ ("Lagged signal") },
};

typedef struct
{
  double rate;
} LagTuning;

FB_INLINE void
lag_start (FbCall call, FirstOrder *self)
{
  self->x = fb_get (call, LAG_INITIAL);
}

FB_INLINE void
lag_tune (FbCall call, LagTuning *tuning)
{
  tuning->rate = fb_lag_rate (call, fb_get (call, LAG_TAU));
}

FB_INLINE void
lag_output (FbCall call, const FirstOrder *self, const LagTuning *tuning)
{
  fb_put (call, LAG_OUT, self->x);
}

FB_INLINE void
lag_update (FbCall call, FirstOrder *self, const LagTuning *tuning)
{
  self->x += tuning->rate * (fb_get (call, LAG_K) * fb_get (call, LAG_IN) - self->x);
}

FB_DEFINE_ALGORITHM (lag, FirstOrder, LagTuning, .name = "Lag", .group = N_ ("Dynamics"),
                     .summary = N_ ("First-order lag"),
                     .help = N_ ("Follows its input smoothly, covering about two thirds of a step in one "
                                 "time constant. It can stand for a tank, a heater, a sensor or a filter."),
                     .equation = "out = k/(tau·s + 1) · in",
                     .details = N_ ("With tau = 0, the output is k·in, one step late."),
                     .glyph = "M 10 88 C 22 36 40 26 92 25", .glyph_axes = "M 10 10 L 10 88 L 92 88",
                     .is_state = true);

enum
{
  LEAD_LAG_IN,
  LEAD_LAG_K,
  LEAD_LAG_LEAD,
  LEAD_LAG_LAG,
  LEAD_LAG_OUT
};

static const FbPort lead_lag_ports[] = {
  [LEAD_LAG_IN] = { FB_INPUT, "in", N_ ("Signal to shape") },
  [LEAD_LAG_K] = { FB_COEFFICIENT, "k", N_ ("Gain"), .preset = 1 },
  [LEAD_LAG_LEAD] = { FB_COEFFICIENT, "lead", N_ ("Time constant of the lead"), .unit = "s",
                      FB_AT_LEAST (0) },
  [LEAD_LAG_LAG] = { FB_COEFFICIENT, "lag", N_ ("Time constant of the lag"), .unit = "s", .preset = 1,
                     FB_POSITIVE },
  [LEAD_LAG_OUT] = { FB_OUTPUT, "out", N_ ("Shaped signal") },
};

typedef struct
{
  double rate, ratio;
} LeadLagTuning;

FB_INLINE void
lead_lag_start (FbCall call, FirstOrder *self)
{
  self->x = fb_get (call, LEAD_LAG_IN);
}

FB_INLINE void
lead_lag_tune (FbCall call, LeadLagTuning *tuning)
{
  tuning->rate = fb_lag_rate (call, fb_get (call, LEAD_LAG_LAG));
  tuning->ratio = fb_get (call, LEAD_LAG_LEAD) / fb_get (call, LEAD_LAG_LAG);
}

FB_INLINE void
lead_lag_output (FbCall call, const FirstOrder *self, const LeadLagTuning *tuning)
{
  double gap = fb_get (call, LEAD_LAG_IN) - self->x;

  fb_put (call, LEAD_LAG_OUT, fb_get (call, LEAD_LAG_K) * (self->x + gap * tuning->ratio));
}

FB_INLINE void
lead_lag_update (FbCall call, FirstOrder *self, const LeadLagTuning *tuning)
{
  self->x += tuning->rate * (fb_get (call, LEAD_LAG_IN) - self->x);
}

FB_DEFINE_ALGORITHM (
    lead_lag, FirstOrder, LeadLagTuning, .name = "LeadLag", .group = N_ ("Dynamics"),
    .summary = N_ ("Lead and lag compensator"),
    .help = N_ ("Answers a step with a jump of lead/lag times its size, then settles. It is the usual way to "
                "time a feedforward signal. It starts at rest at its first input."),
    .equation = "out = k·(lead·s + 1)/(lag·s + 1) · in",
    .glyph = "M 10 88 L 22 88 L 22 16 C 32 50 48 56 92 57", .glyph_axes = "M 10 10 L 10 88 L 92 88");

enum
{
  WASHOUT_IN,
  WASHOUT_K,
  WASHOUT_TAU,
  WASHOUT_OUT
};

static const FbPort washout_ports[] = {
  [WASHOUT_IN] = { FB_INPUT, "in", N_ ("Signal to watch") },
  [WASHOUT_K] = { FB_COEFFICIENT, "k", N_ ("Gain"), .preset = 1 },
  [WASHOUT_TAU] = { FB_COEFFICIENT, "tau", N_ ("Time constant"), .unit = "s", .preset = 1, FB_POSITIVE },
  [WASHOUT_OUT] = { FB_OUTPUT, "out", N_ ("Recent change of the signal") },
};

FB_INLINE void
washout_start (FbCall call, FirstOrder *self)
{
  self->x = fb_get (call, WASHOUT_IN);
}

FB_INLINE void
washout_tune (FbCall call, LagTuning *tuning)
{
  tuning->rate = fb_lag_rate (call, fb_get (call, WASHOUT_TAU));
}

FB_INLINE void
washout_output (FbCall call, const FirstOrder *self, const LagTuning *tuning)
{
  fb_put (call, WASHOUT_OUT, fb_get (call, WASHOUT_K) * (fb_get (call, WASHOUT_IN) - self->x));
}

FB_INLINE void
washout_update (FbCall call, FirstOrder *self, const LagTuning *tuning)
{
  self->x += tuning->rate * (fb_get (call, WASHOUT_IN) - self->x);
}

FB_DEFINE_ALGORITHM (
    washout, FirstOrder, LagTuning, .name = "Washout", .group = N_ ("Dynamics"),
    .summary = N_ ("High-pass filter"),
    .help = N_ (
        "Passes a change and then forgets it, as for a kick of fuel on a load change. With k = 1/tau, and "
        "tau well above the step, it gives a filtered rate of change. It starts at rest at its first input."),
    .equation = "out = k·tau·s/(tau·s + 1) · in", .glyph = "M 10 88 L 24 88 L 24 16 C 34 72 50 86 92 87",
    .glyph_axes = FB_CORNER_AXES);
