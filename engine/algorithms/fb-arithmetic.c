#include "engine/sdk/flyball-sdk.h"

enum
{
  GAIN_IN,
  GAIN_K,
  GAIN_OUT
};

static const FbPort gain_ports[] = {
  [GAIN_IN] = { FB_INPUT, "in", N_ ("Signal to scale") },
  [GAIN_K] = { FB_COEFFICIENT, "k", N_ ("Gain"), .preset = 1 },
  [GAIN_OUT] = { FB_OUTPUT, "out", N_ ("Scaled signal") },
};

FB_INLINE void
gain_output (FbCall call)
{
  fb_put (call, GAIN_OUT, fb_get (call, GAIN_K) * fb_get (call, GAIN_IN));
}

FB_DEFINE_FUNCTION (gain, .name = "Gain", .group = N_ ("Arithmetic"), .summary = N_ ("Multiply by a factor"),
                    .help = N_ ("Multiplies a signal by a factor. A negative factor also inverts it."),
                    .equation = "out = k·in", .glyph = "M 24 18 L 82 50 L 24 82 Z",
                    .glyph_axes = "M 6 50 L 24 50 M 82 50 L 96 50");

enum
{
  SUM_OUT,
  SUM_IN,
  SUM_K
};

static const FbPort sum_ports[] = {
  [SUM_OUT] = { FB_OUTPUT, "out", N_ ("Weighted sum") },
  [SUM_IN] = { FB_INPUT, "in", N_ ("Signal to add"), .repeats = true },
  [SUM_K] = { FB_COEFFICIENT, "k", N_ ("Weight of the input with the same number"), .preset = 1,
              .repeats = true },
};

FB_INLINE void
sum_output (FbCall call)
{
  double sum = 0;

  for (int p = SUM_IN; p < fb_n_ports (call); p += 2)
    sum += fb_get (call, p + 1) * fb_get (call, p);
  fb_put (call, SUM_OUT, sum);
}

FB_DEFINE_FUNCTION (
    sum, .name = "Sum", .group = N_ ("Arithmetic"), .summary = N_ ("Add signals"),
    .help = N_ ("Adds two or more signals, each with its own weight. A weight of −1 subtracts."),
    .equation = "out = k1·in1 + k2·in2 + …",
    .glyph = "M 74 30 L 74 20 L 26 20 L 54 50 L 26 80 L 74 80 L 74 70");

enum
{
  A,
  B,
  OUT
};

static const FbPort subtract_ports[] = {
  [A] = { FB_INPUT, "a", N_ ("Signal to subtract from"), .alike = true },
  [B] = { FB_INPUT, "b", N_ ("Signal to subtract"), .alike = true },
  [OUT] = { FB_OUTPUT, "out", N_ ("Difference") },
};

FB_INLINE void
subtract_output (FbCall call)
{
  fb_put (call, OUT, fb_get (call, A) - fb_get (call, B));
}

FB_DEFINE_FUNCTION (
    subtract, .name = "Subtract", .group = N_ ("Arithmetic"), .summary = N_ ("Difference of two signals"),
    .help = N_ ("Takes one signal from another, such as a measurement from its set point."),
    .equation = "out = a − b", .glyph = "M 32 50 L 68 50",
    .glyph_axes =
        "M 86 50 C 86 70 70 86 50 86 C 30 86 14 70 14 50 C 14 30 30 14 50 14 C 70 14 86 30 86 50 Z");

enum
{
  PRODUCT_OUT,
  PRODUCT_IN
};

static const FbPort product_ports[] = {
  [PRODUCT_OUT] = { FB_OUTPUT, "out", N_ ("Product of the inputs") },
  [PRODUCT_IN] = { FB_INPUT, "in", N_ ("Signal to multiply"), .repeats = true },
};

FB_INLINE void
product_output (FbCall call)
{
  double product = 1;

  for (int p = PRODUCT_IN; p < fb_n_ports (call); p++)
    product *= fb_get (call, p);
  fb_put (call, PRODUCT_OUT, product);
}

FB_DEFINE_FUNCTION (
    product, .name = "Product", .group = N_ ("Arithmetic"), .summary = N_ ("Multiply signals"),
    .help = N_ ("Multiplies two or more signals. An input that is left at 0 makes the product 0."),
    .equation = "out = in1·in2·…", .glyph = "M 36 36 L 64 64 M 64 36 L 36 64",
    .glyph_axes =
        "M 86 50 C 86 70 70 86 50 86 C 30 86 14 70 14 50 C 14 30 30 14 50 14 C 70 14 86 30 86 50 Z");

static const FbPort divide_ports[] = {
  [A] = { FB_INPUT, "a", N_ ("Signal to divide") },
  [B] = { FB_INPUT, "b", N_ ("Signal to divide by") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Quotient") },
};

FB_INLINE void
divide_output (FbCall call)
{
  fb_put (call, OUT, fb_get (call, A) / fb_get (call, B));
}

FB_DEFINE_FUNCTION (
    divide, .name = "Divide", .group = N_ ("Arithmetic"), .summary = N_ ("Ratio of two signals"),
    .help = N_ ("Divides one signal by another. While the divisor is 0, the output keeps its last value and "
                "is marked bad."),
    .equation = "out = a / b",
    .glyph = "M 30 50 L 70 50 M 50 32 L 52 34 L 50 36 L 48 34 Z M 50 64 L 52 66 L 50 68 L 48 66 Z",
    .glyph_axes =
        "M 86 50 C 86 70 70 86 50 86 C 30 86 14 70 14 50 C 14 30 30 14 50 14 C 70 14 86 30 86 50 Z");
