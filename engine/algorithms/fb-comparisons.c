/* Conditions made from real signals. */
#include "engine/sdk/flyball-sdk.h"

typedef struct
{
  double last;
} Held;

enum
{
  IN,
  LEVEL,
  BAND,
  OUT
};

static const FbPort above_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Signal to watch") },
  [LEVEL] = { FB_COEFFICIENT, "level", N_ ("Turns true above this") },
  [BAND] = { FB_COEFFICIENT, "band", N_ ("Turns false this far below the level"), FB_AT_LEAST (0) },
  [OUT] = { FB_OUTPUT, "out", N_ ("True if the signal is high"), FB_BOOL },
};

FB_INLINE bool
above_next (FbCall call, const Held *self)
{
  return fb_get (call, IN) > fb_get (call, LEVEL) - self->last * fb_get (call, BAND);
}

FB_INLINE void
above_start (FbCall call, Held *self)
{
  self->last = 0;
}

FB_INLINE void
above_output (FbCall call, const Held *self)
{
  fb_put_bool (call, OUT, above_next (call, self));
}

FB_INLINE void
above_update (FbCall call, Held *self)
{
  self->last = above_next (call, self) ? 1 : 0;
}

FB_DEFINE_STATEFUL (above, Held, .name = "Above", .group = N_ ("Logic"),
                    .summary = N_ ("Threshold with hysteresis"),
                    .help = N_ ("Turns true when a signal rises above a level, and false when it has fallen "
                                "back by the band. The band keeps a noisy signal from making it chatter."),
                    .equation = "in > level: out = 1\nin ≤ level − band: out = 0",
                    .glyph = "M 8 76 L 64 76 L 64 24 M 92 24 L 36 24 L 36 76");

static const FbPort below_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Signal to watch") },
  [LEVEL] = { FB_COEFFICIENT, "level", N_ ("Turns true below this") },
  [BAND] = { FB_COEFFICIENT, "band", N_ ("Turns false this far above the level"), FB_AT_LEAST (0) },
  [OUT] = { FB_OUTPUT, "out", N_ ("True if the signal is low"), FB_BOOL },
};

FB_INLINE bool
below_next (FbCall call, const Held *self)
{
  return fb_get (call, IN) < fb_get (call, LEVEL) + self->last * fb_get (call, BAND);
}

FB_INLINE void
below_start (FbCall call, Held *self)
{
  self->last = 0;
}

FB_INLINE void
below_output (FbCall call, const Held *self)
{
  fb_put_bool (call, OUT, below_next (call, self));
}

FB_INLINE void
below_update (FbCall call, Held *self)
{
  self->last = below_next (call, self) ? 1 : 0;
}

FB_DEFINE_STATEFUL (below, Held, .name = "Below", .group = N_ ("Logic"),
                    .summary = N_ ("Low threshold with hysteresis"),
                    .help = N_ ("Turns true when a signal falls below a level, and false when it has risen "
                                "again by the band, like a low-pressure switch."),
                    .equation = "in < level: out = 1\nin ≥ level + band: out = 0",
                    .glyph = "M 8 24 L 64 24 L 64 76 M 92 76 L 36 76 L 36 24");

enum
{
  WITHIN_IN,
  WITHIN_LOW,
  WITHIN_HIGH,
  WITHIN_OUT
};

static const FbPort within_ports[] = {
  [WITHIN_IN] = { FB_INPUT, "in", N_ ("Signal to watch") },
  [WITHIN_LOW] = { FB_COEFFICIENT, "low", N_ ("Bottom of the range"), .preset = -INFINITY },
  [WITHIN_HIGH] = { FB_COEFFICIENT, "high", N_ ("Top of the range"), .preset = INFINITY },
  [WITHIN_OUT] = { FB_OUTPUT, "out", N_ ("True if the signal is in the range"), FB_BOOL },
};

FB_INLINE void
within_output (FbCall call)
{
  double in = fb_get (call, WITHIN_IN), low = fb_get (call, WITHIN_LOW), high = fb_get (call, WITHIN_HIGH);

  fb_put_bool (call, WITHIN_OUT, low <= in && in <= high);
}

FB_DEFINE_FUNCTION (
    within, .name = "Within", .group = N_ ("Logic"), .summary = N_ ("Signal is in a range"),
    .help = N_ ("True while a signal lies between two limits or on one, as for a permissive that the drum "
                "level is normal."),
    .equation = "out = low ≤ in ≤ high",
    .glyph =
        "M 32 20 L 16 20 L 16 80 L 32 80 M 68 20 L 84 20 L 84 80 L 68 80 M 38 36 L 62 64 M 62 36 L 38 64");

enum
{
  COMPARE_A,
  COMPARE_B,
  COMPARE_TOLERANCE,
  COMPARE_GREATER,
  COMPARE_EQUAL,
  COMPARE_LESS
};

static const FbPort compare_ports[] = {
  [COMPARE_A] = { FB_INPUT, "a", N_ ("Signal to compare"), .alike = true },
  [COMPARE_B] = { FB_INPUT, "b", N_ ("Signal to compare it with"), .alike = true },
  [COMPARE_TOLERANCE] = { FB_COEFFICIENT, "tolerance", N_ ("Largest difference that counts as equal"),
                          FB_AT_LEAST (0) },
  [COMPARE_GREATER] = { FB_OUTPUT, "greater", N_ ("a is above b"), FB_BOOL },
  [COMPARE_EQUAL] = { FB_OUTPUT, "equal", N_ ("a and b agree"), FB_BOOL },
  [COMPARE_LESS] = { FB_OUTPUT, "less", N_ ("a is below b"), FB_BOOL },
};

FB_INLINE void
compare_output (FbCall call)
{
  double difference = fb_get (call, COMPARE_A) - fb_get (call, COMPARE_B);
  double tolerance = fb_get (call, COMPARE_TOLERANCE);

  fb_put_bool (call, COMPARE_GREATER, difference > tolerance);
  fb_put_bool (call, COMPARE_EQUAL, fabs (difference) <= tolerance);
  fb_put_bool (call, COMPARE_LESS, difference < -tolerance);
}

FB_DEFINE_FUNCTION (
    compare, .name = "Compare", .group = N_ ("Logic"), .summary = N_ ("Greater, equal or less"),
    .help = N_ ("Compares two signals, such as a valve's demand and its position, or a mode and a number. "
                "Exactly one output is true."),
    .equation = "greater = a − b > tolerance\nequal = |a − b| ≤ tolerance\nless = b − a > tolerance",
    .glyph = "M 28 8 L 72 22 L 28 36 M 28 50 L 72 50 M 72 64 L 28 78 L 72 92");
