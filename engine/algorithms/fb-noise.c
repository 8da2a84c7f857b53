#include "engine/algorithms/fb-pieces.h"

#include <stdlib.h>

enum
{
  MEAN,
  SIGMA,
  OUT
};

static const FbPort noise_ports[] = {
  [MEAN] = { FB_COEFFICIENT, "mean", N_ ("Average value") },
  [SIGMA] = { FB_COEFFICIENT, "sigma", N_ ("Standard deviation"), .preset = 1, FB_AT_LEAST (0),
              .is_noise = true },
  [OUT] = { FB_OUTPUT, "out", N_ ("Random signal") },
};

bool
fb_normal_configure (FbSetup *setup)
{
  uint64_t *key = fb_setup_keep_new (setup, sizeof *key, free);

  *key = fb_scramble (fb_setup_stream (setup));
  return true;
}

FB_INLINE void
noise_output (FbCall call)
{
  fb_put (call, OUT, fb_get (call, MEAN) + fb_get (call, SIGMA) * fb_normal (call));
}

FB_DEFINE_FUNCTION (
    noise, .name = "Noise", .group = N_ ("Sources"), .summary = N_ ("Gaussian noise"),
    .help = N_ ("A new, normally distributed value at each step. Each module has its own stream, which is "
                "the same in every run with the same seed."),
    .equation = "out = mean + sigma·N(0, 1)",
    .glyph = "M 8 54 L 16 34 L 23 66 L 31 44 L 37 58 L 46 16 L 54 82 L 62 40 L 69 60 L 77 28 L 85 68 L 92 48",
    .glyph_axes = "M 8 50 L 92 50", .configure = fb_normal_configure);
