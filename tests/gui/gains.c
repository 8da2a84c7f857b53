/* The library of test_libraries.py. Its second edition has another law, one more port and one more
 * algorithm. */
#include <flyball-sdk.h>

enum
{
  IN,
  BOMB,
  OUT,
  BIAS,
};

static const FbPort boost_ports[] = {
  [IN] = { FB_INPUT, "in", "Signal" },
  [BOMB] = { FB_COEFFICIENT, "bomb", "Above zero, it crashes the program" },
  [OUT] = { FB_OUTPUT, "out", "Amplified signal" },
#if EDITION == 2
  [BIAS] = { FB_INPUT, "bias", "Added to the output" },
#endif
};

FB_INLINE void
boost_output (FbCall call)
{
  if (fb_get (call, BOMB) > 0)
    __builtin_trap ();
#if EDITION == 2
  fb_put (call, OUT, 3 * fb_get (call, IN) + fb_get (call, BIAS));
#else
  fb_put (call, OUT, 2 * fb_get (call, IN));
#endif
}

FB_DEFINE_FUNCTION (boost, .name = "Boost", .group = "Amplifiers", .summary = "Fixed <b>gain</b> & no lag",
                    .help = "Multiplies its input.", .glyph = "M 15 15 L 90 50 L 15 85 Z",
                    .equation = EDITION == 2 ? "out = 3·in + bias" : "out = 2·in");

#if EDITION == 2
static const FbPort halve_ports[] = {
  { FB_INPUT, "in", "Signal" },
  { FB_OUTPUT, "out", "Half of it" },
};

FB_INLINE void
halve_output (FbCall call)
{
  fb_put (call, 1, fb_get (call, 0) / 2);
}

FB_DEFINE_FUNCTION (halve, .name = "Halve", .group = "Amplifiers", .summary = "Half of a signal",
                    .help = "Divides its input by two.", .glyph_text = "½");
#endif

static const FbAlgorithm *const algorithms[] = {
  &fb_algorithm_boost,
#if EDITION == 2
  &fb_algorithm_halve,
#endif
  NULL,
};

FB_DEFINE_LIBRARY (.name = "Gains", .author = "Control group", .version = EDITION == 2 ? "2.0" : "1.0",
                   .algorithms = algorithms);
