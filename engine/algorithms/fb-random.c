#include "engine/algorithms/fb-pieces.h"
#include "engine/sdk/fb-distributions.h"

#include <stdlib.h>

enum
{
  EVERY,
  SCALE,
  OFFSET,
  OUT
};
enum
{
  DISTRIBUTION
};

static const FbPort random_ports[] = {
  [EVERY] = { FB_COEFFICIENT, "every", N_ ("Time for which a value is held; 0 is one step"), .unit = "s",
              FB_AT_LEAST (0) },
  [SCALE] = { FB_COEFFICIENT, "scale", N_ ("Multiplies each value"), .preset = 1 },
  [OFFSET] = { FB_COEFFICIENT, "offset", N_ ("Added after that") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Random signal") },
};

typedef struct
{
  uint64_t stream;
  FbDistribution distribution;
} Source;

static bool
random_configure (FbSetup *setup)
{
  Source *self = fb_setup_keep_new (setup, sizeof *self, free);

  self->stream = fb_setup_stream (setup);
  return fb_dist_option_load (setup, DISTRIBUTION, "distribution", &self->distribution);
}

FB_INLINE void
random_output (FbCall call)
{
  const Source *self = fb_config (call);
  int64_t began_us = fb_time_us (call) - fb_time_us (call) % (int64_t) fb_period_us (fb_get (call, EVERY));
  double value = fb_dist_indexed_draw (&self->distribution, self->stream, began_us);

  fb_put (call, OUT, fb_get (call, OFFSET) + fb_get (call, SCALE) * value);
}

FB_DEFINE_FUNCTION (
    random, .name = "Random", .group = N_ ("Chance and Queues"),
    .summary = N_ ("Values from any distribution"),
    .help = N_ (
        "Draws a new value at each step, or holds each for a while. Write the distribution as its name and "
        "its arguments, such as “triangular 1 2 5”. Each module has its own stream, which is the same in "
        "every run with the same seed."),
    .equation = "out = offset + scale·X, where X ~ distribution",
    .details = N_ (
        "The distributions are: constant VALUE; uniform LOW HIGH; integer LOW HIGH; bernoulli CHANCE; "
        "exponential MEAN; normal MEAN DEVIATION; lognormal MEAN DEVIATION; triangular LOW LIKELIEST HIGH; "
        "weibull SHAPE SCALE; erlang STAGES MEAN; gamma SHAPE SCALE; poisson MEAN; table VALUE:WEIGHT…; "
        "and cumulative VALUE:CHANCE…\n"
        "An argument may be a duration, such as 5min, which stands for its seconds."),
    .example = "module WIND Random distribution=\"weibull 2 8\" every=10s\n"
               "module ROTOR Lag in=WIND.out tau=5",
    .glyph = "M 10 88 C 22 88 24 18 38 18 C 52 18 56 82 92 86", .glyph_axes = FB_CORNER_AXES,
    .options = { [DISTRIBUTION] = { "distribution", N_ ("Name and arguments"), "uniform 0 1" } },
    .reads_clock = true, .configure = random_configure);
