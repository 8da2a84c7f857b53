/* Algorithms that remember something of a signal. */
#include "engine/algorithms/fb-pieces.h"

enum
{
  HOLD_IN,
  HOLD_SAMPLE,
  HOLD_PERIOD,
  HOLD_OUT
};

static const FbPort sample_hold_ports[] = {
  [HOLD_IN] = { FB_INPUT, "in", N_ ("Signal to sample") },
  [HOLD_SAMPLE] = { FB_INPUT, "sample", N_ ("Samples are taken only while this is true"), FB_BOOL,
                    .preset = 1, .optional = true },
  [HOLD_PERIOD] = { FB_COEFFICIENT, "period", N_ ("Time between samples; 0 for every step"), .unit = "s",
                    FB_AT_LEAST (0) },
  [HOLD_OUT] = { FB_OUTPUT, "out", N_ ("Latest sample") },
};

typedef struct
{
  double held;
} SampleHold;

/* A sample is due in the first step at or after each multiple of the period. */
FB_INLINE double
sample_hold_next (FbCall call, const SampleHold *self)
{
  double since_us = fmod ((double) fb_time_us (call), fb_period_us (fb_get (call, HOLD_PERIOD)));

  return fb_get_bool (call, HOLD_SAMPLE) && since_us < (double) fb_step_us (call) ? fb_get (call, HOLD_IN)
                                                                                  : self->held;
}

FB_INLINE void
sample_hold_start (FbCall call, SampleHold *self)
{
  self->held = fb_get (call, HOLD_IN);
}

FB_INLINE void
sample_hold_output (FbCall call, const SampleHold *self)
{
  fb_put (call, HOLD_OUT, sample_hold_next (call, self));
}

FB_INLINE void
sample_hold_update (FbCall call, SampleHold *self)
{
  self->held = sample_hold_next (call, self);
}

FB_DEFINE_STATEFUL (
    sample_hold, SampleHold, .name = "SampleHold", .group = N_ ("Dynamics"), .measure_wait = fb_longest_time,
    .summary = N_ ("Sample and hold"),
    .help = N_ ("Follows its input while sample is true, and keeps the last value while it is false. With a "
                "period, it reads only that often, like an analyser. It starts at its first input."),
    .equation = "out = sample ∧ (t mod period < h) ? in : out′",
    .glyph = "M 8 84 L 28 84 L 28 38 L 50 38 L 50 20 L 72 20 L 72 38 L 92 38",
    .glyph_axes = "M 8 84 C 24 36 36 20 50 20 C 64 20 76 36 92 84");

enum
{
  TOTAL_IN,
  TOTAL_RESET,
  TOTAL_PER,
  TOTAL_CUTOFF,
  TOTAL_TARGET,
  TOTAL_INITIAL,
  TOTAL_OUT,
  TOTAL_REACHED
};

static const FbPort totaliser_ports[] = {
  [TOTAL_IN] = { FB_INPUT, "in", N_ ("Rate, such as a flow") },
  [TOTAL_RESET] = { FB_INPUT, "reset", N_ ("Sets the total to 0"), FB_BOOL, .optional = true },
  [TOTAL_PER] = { FB_COEFFICIENT, "per", N_ ("Time unit of the rate: 1h for t/h"), .unit = "s",
                  .preset = 3600, FB_POSITIVE },
  [TOTAL_CUTOFF] = { FB_COEFFICIENT, "cutoff", N_ ("A smaller rate, of either sign, is not counted"),
                     FB_AT_LEAST (0) },
  [TOTAL_TARGET] = { FB_COEFFICIENT, "target", N_ ("Size of a batch; 0 for none"), FB_AT_LEAST (0),
                     .direct = true },
  [TOTAL_INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Total at the start"), .at_start = true },
  [TOTAL_OUT] = { FB_OUTPUT, "out", N_ ("Total") },
  [TOTAL_REACHED] = { FB_OUTPUT, "reached", N_ ("The batch is complete"), FB_BOOL },
};

typedef struct
{
  double total;
  double excess; /* what rounding has added to the total, so that a large one still counts a trickle */
} Totaliser;

FB_INLINE void
totaliser_start (FbCall call, Totaliser *self)
{
  *self = (Totaliser){ fb_get (call, TOTAL_INITIAL) };
}

FB_INLINE void
totaliser_output (FbCall call, const Totaliser *self)
{
  double target = fb_get (call, TOTAL_TARGET);

  fb_put (call, TOTAL_OUT, self->total);
  fb_put_bool (call, TOTAL_REACHED, target > 0 && self->total >= target);
}

FB_INLINE void
totaliser_update (FbCall call, Totaliser *self)
{
  double in = fb_get (call, TOTAL_IN), rate = fabs (in) < fb_get (call, TOTAL_CUTOFF) ? 0 : in;
  double added = rate * fb_step_s (call) / fb_get (call, TOTAL_PER) - self->excess;
  double total = self->total + added;

  *self = fb_get_bool (call, TOTAL_RESET) ? (Totaliser){ 0 }
                                          : (Totaliser){ total, (total - self->total) - added };
}

FB_DEFINE_STATEFUL (totaliser, Totaliser, .name = "Totaliser", .group = N_ ("Dynamics"), .never_rests = true,
                    .summary = N_ ("Total of a flow"),
                    .help = N_ ("Counts what has flowed since the last reset, and says when a batch is "
                                "complete. Fed with a motor's running signal, it counts running hours."),
                    .equation = "out = ∫ in dt / per\nreached = target > 0 ∧ out ≥ target",
                    .glyph = "M 70 14 C 54 6 52 26 50 50 C 48 74 46 94 30 86",
                    .glyph_axes = "M 10 34 L 90 34 L 90 66 L 10 66 Z M 30 34 L 30 66 M 70 34 L 70 66",
                    .is_state = true);

enum
{
  PEAK_IN,
  PEAK_RESET,
  PEAK_HIGHEST,
  PEAK_LOWEST
};

static const FbPort peak_hold_ports[] = {
  [PEAK_IN] = { FB_INPUT, "in", N_ ("Signal to watch") },
  [PEAK_RESET] = { FB_INPUT, "reset", N_ ("Brings both outputs to the input"), FB_BOOL, .optional = true },
  [PEAK_HIGHEST] = { FB_OUTPUT, "highest", N_ ("Highest value seen") },
  [PEAK_LOWEST] = { FB_OUTPUT, "lowest", N_ ("Lowest value seen") },
};

typedef struct
{
  double highest, lowest;
} Peaks;

FB_INLINE Peaks
peak_hold_next (FbCall call, const Peaks *self)
{
  double in = fb_get (call, PEAK_IN);
  bool reset = fb_get_bool (call, PEAK_RESET);

  return (Peaks){ reset || in > self->highest ? in : self->highest,
                  reset || in < self->lowest ? in : self->lowest };
}

FB_INLINE void
peak_hold_start (FbCall call, Peaks *self)
{
  self->highest = self->lowest = fb_get (call, PEAK_IN);
}

FB_INLINE void
peak_hold_output (FbCall call, const Peaks *self)
{
  Peaks next = peak_hold_next (call, self);

  fb_put (call, PEAK_HIGHEST, next.highest);
  fb_put (call, PEAK_LOWEST, next.lowest);
}

FB_INLINE void
peak_hold_update (FbCall call, Peaks *self)
{
  *self = peak_hold_next (call, self);
}

FB_DEFINE_STATEFUL (
    peak_hold, Peaks, .name = "PeakHold", .group = N_ ("Dynamics"),
    .summary = N_ ("Highest and lowest so far"),
    .help = N_ ("Keeps the extremes of a signal since the start or the last reset, like the drag pointers of "
                "a gauge: a turbine's peak speed after a load rejection, for one."),
    .equation = "highest = max(highest′, in)\nlowest = min(lowest′, in)",
    .glyph = "M 8 84 C 16 60 20 48 28 48 L 54 48 C 58 28 60 18 66 18 L 94 18",
    .glyph_axes = "M 28 48 C 36 48 36 76 42 76 C 48 76 50 66 54 48 M 66 18 C 76 18 80 64 92 78");
