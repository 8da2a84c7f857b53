/* Each sample is a hash of the module's stream and the time. With no generator to advance, there is
 * nothing to save, and a loop may ask for the output as often as it likes. */
#include "engine/sdk/flyball-sdk.h"

#include <stdlib.h>

enum
{
  MEAN,
  SIGMA,
  OUT
};

static const FbPort noise_ports[] = {
  [MEAN] = { FB_COEFFICIENT, "mean", N_ ("Average value") },
  [SIGMA] = { FB_COEFFICIENT, "sigma", N_ ("Standard deviation"), .preset = 1, FB_AT_LEAST (0) },
  [OUT] = { FB_OUTPUT, "out", N_ ("Random signal") },
};

/* One round of SplitMix64. */
static inline uint64_t
scramble (uint64_t bits)
{
  bits += UINT64_C (0x9e3779b97f4a7c15);
  bits = (bits ^ (bits >> 30)) * UINT64_C (0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C (0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

/* In (0, 1], so that it has a logarithm. */
static inline double
to_fraction (uint64_t bits)
{
  return (double) ((bits >> 11) + 1) * 0x1p-53;
}

static bool
noise_configure (FbSetup *setup)
{
  uint64_t *key = fb_setup_keep_new (setup, sizeof *key, free);

  *key = scramble (fb_setup_stream (setup));
  return true;
}

FB_INLINE void
noise_output (FbCall call)
{
  const uint64_t *key = fb_config (call);
  uint64_t bits = scramble (*key ^ scramble ((uint64_t) fb_time_us (call)));

  /* The Box-Muller transform. */
  double radius = sqrt (-2 * log (to_fraction (bits)));
  double angle = 2 * M_PI * to_fraction (scramble (bits));

  fb_put (call, OUT, fb_get (call, MEAN) + fb_get (call, SIGMA) * radius * cos (angle));
}

FB_DEFINE_FUNCTION (
    noise, .name = "Noise", .group = N_ ("Sources"), .summary = N_ ("Gaussian noise"),
    .help = N_ ("A new, normally distributed value at each step. Each module has its own stream, which is "
                "the same in every run with the same seed."),
    .equation = "out = mean + sigma·N(0, 1)",
    .glyph = "M 8 54 L 16 34 L 23 66 L 31 44 L 37 58 L 46 16 L 54 82 L 62 40 L 69 60 L 77 28 L 85 68 L 92 48",
    .glyph_axes = "M 8 50 L 92 50", .configure = noise_configure);
