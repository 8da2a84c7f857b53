/* A library as a user of this release would write it. */
#include <flyball-sdk.h>

enum
{
  IN,
  K,
  OUT,
};

static const FbPort tally_ports[] = {
  [IN] = { FB_INPUT, "in", "Added at each step" },
  [K] = { FB_COEFFICIENT, "k", "Weight", .preset = 1, FB_AT_LEAST (0) },
  [OUT] = { FB_OUTPUT, "out", "The sum of the steps before" },
};

typedef struct
{
  double sum;
} Tally;

typedef struct
{
  double weight;
} TallyTuning;

FB_INLINE void
tally_start (FbCall call, Tally *self)
{
  self->sum = 0;
}

FB_INLINE void
tally_tune (FbCall call, TallyTuning *tuning)
{
  tuning->weight = fb_get (call, K) * fb_step_s (call);
}

FB_INLINE void
tally_output (FbCall call, const Tally *self, const TallyTuning *tuning)
{
  fb_put (call, OUT, self->sum);
}

FB_INLINE void
tally_update (FbCall call, Tally *self, const TallyTuning *tuning)
{
  self->sum += tuning->weight * fb_get (call, IN);
}

FB_DEFINE_ALGORITHM (tally, Tally, TallyTuning, .name = "Tally", .group = "Released",
                     .summary = "Running sum", .help = "Adds up its input over time.", .glyph_text = "Σ");

static const FbAlgorithm *const algorithms[] = { &fb_algorithm_tally, NULL };

FB_DEFINE_LIBRARY (.name = "Released", .author = "Flyball", .version = "1.0", .algorithms = algorithms);
