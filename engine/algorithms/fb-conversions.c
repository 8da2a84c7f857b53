/* Changes of a signal's range, resolution and type. */
#include "engine/algorithms/fb-pieces.h"

enum
{
  IN,
  OUT
};

enum
{
  SCALE_IN_LOW = OUT + 1,
  SCALE_IN_HIGH,
  SCALE_OUT_LOW,
  SCALE_OUT_HIGH,
  SCALE_CLAMP
};

static const FbPort scale_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Signal in the first range") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Signal in the second range") },
  [SCALE_IN_LOW] = { FB_COEFFICIENT, "in_low", N_ ("Input that gives out_low") },
  [SCALE_IN_HIGH] = { FB_COEFFICIENT, "in_high", N_ ("Input that gives out_high"), .preset = 1 },
  [SCALE_OUT_LOW] = { FB_COEFFICIENT, "out_low", N_ ("Output at in_low") },
  [SCALE_OUT_HIGH] = { FB_COEFFICIENT, "out_high", N_ ("Output at in_high"), .preset = 100 },
  [SCALE_CLAMP] = { FB_COEFFICIENT, "clamp", N_ ("Keep the output within its range"), FB_BOOL },
};

FB_INLINE void
scale_output (FbCall call)
{
  double in_low = fb_get (call, SCALE_IN_LOW), out_low = fb_get (call, SCALE_OUT_LOW);
  double part = (fb_get (call, IN) - in_low) / (fb_get (call, SCALE_IN_HIGH) - in_low);
  double used = fb_get_bool (call, SCALE_CLAMP) ? fb_clamp (part, 0, 1) : part;

  fb_put (call, OUT, out_low + used * (fb_get (call, SCALE_OUT_HIGH) - out_low));
}

FB_DEFINE_FUNCTION (scale, .name = "Scale", .group = N_ ("Conversions"),
                    .summary = N_ ("From one range to another"),
                    .help = N_ ("Maps one range onto another along a straight line, such as 4–20 mA onto "
                                "0–250 bar, or °C onto °F. Either range may run backwards."),
                    .equation = "out = out_low + (out_high − out_low)·(in − in_low)/(in_high − in_low)",
                    .glyph = "M 22 36 L 12 36 L 12 64 L 22 64 M 78 12 L 88 12 L 88 88 L 78 88 M 34 50 L 66 "
                             "50 M 56 40 L 66 50 L 56 60",
                    .glyph_axes = "M 22 36 L 78 12 M 22 64 L 78 88");

enum
{
  QUANTISER_INTERVAL = OUT + 1
};

static const FbPort quantiser_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Smooth signal") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Nearest multiple of the interval") },
  [QUANTISER_INTERVAL] = { FB_COEFFICIENT, "interval", N_ ("Size of a stair"), .preset = 1, FB_POSITIVE },
};

FB_INLINE void
quantiser_output (FbCall call)
{
  double interval = fb_get (call, QUANTISER_INTERVAL);

  /* Adding 0 turns −0 into 0. */
  fb_put (call, OUT, interval * round (fb_get (call, IN) / interval) + 0.0);
}

FB_DEFINE_FUNCTION (quantiser, .name = "Quantiser", .group = N_ ("Conversions"),
                    .summary = N_ ("Round to a resolution"),
                    .help = N_ ("Rounds a signal to a multiple of an interval, like a converter with few "
                                "bits or a tap changer. A half is rounded away from zero."),
                    .equation = "out = interval·round(in/interval)",
                    .glyph = "M 10 84 L 29 84 L 29 61 L 50 61 L 50 39 L 71 39 L 71 16 L 90 16",
                    .glyph_axes = "M 10 93 L 90 7");

enum
{
  ROUNDING
};

static const char *const roundings[] = { "nearest", "down", "up", "truncate", NULL };

static const FbPort to_int_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Real signal") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Whole number"), FB_INT },
};

static bool
to_int_configure (FbSetup *setup)
{
  return fb_setup_keep_choice (setup, ROUNDING, "rounding", roundings);
}

FB_INLINE void
to_int_output (FbCall call)
{
  static double (*const functions[]) (double) = { round, floor, ceil, trunc };

  fb_put (call, OUT, functions[fb_choice (call)](fb_get (call, IN)) + 0.0);
}

FB_DEFINE_FUNCTION (to_int, .name = "ToInt", .group = N_ ("Conversions"),
                    .summary = N_ ("Real to whole number"),
                    .help = N_ ("Rounds a real signal, so that it can feed a port that takes whole numbers. "
                                "To the nearest, a half goes away from zero; truncating goes towards zero."),
                    .equation = "out = round(in)", .glyph_text = "int",
                    .options = { [ROUNDING] = { "rounding", N_ ("Which way to round"), "nearest",
                                                .choices = roundings } },
                    .configure = to_int_configure);

static const FbPort to_bool_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Real signal or whole number") },
  [OUT] = { FB_OUTPUT, "out", N_ ("True unless the input is 0"), FB_BOOL },
};

FB_INLINE void
to_bool_output (FbCall call)
{
  fb_put_bool (call, OUT, fb_get_bool (call, IN));
}

FB_DEFINE_FUNCTION (to_bool, .name = "ToBool", .group = N_ ("Conversions"),
                    .summary = N_ ("Number to true or false"),
                    .help = N_ ("Lets a number, such as the result of a comparison in an Expression, feed "
                                "logic. For a threshold on a measurement, use Above."),
                    .equation = "out = in ≠ 0", .glyph_text = "bool");

enum
{
  TO_REAL_OFF = OUT + 1,
  TO_REAL_ON
};

static const FbPort to_real_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Condition"), FB_BOOL },
  [OUT] = { FB_OUTPUT, "out", N_ ("One of the two values") },
  [TO_REAL_OFF] = { FB_COEFFICIENT, "off", N_ ("Output while the input is false") },
  [TO_REAL_ON] = { FB_COEFFICIENT, "on", N_ ("Output while the input is true"), .preset = 1 },
};

FB_INLINE void
to_real_output (FbCall call)
{
  double off = fb_get (call, TO_REAL_OFF), on = fb_get (call, TO_REAL_ON);

  fb_put (call, OUT, fb_get_bool (call, IN) ? on : off);
}

FB_DEFINE_FUNCTION (to_real, .name = "ToReal", .group = N_ ("Conversions"),
                    .summary = N_ ("True or false to two values"),
                    .help = N_ ("Gives a value to each state of a condition, such as a heater's power. A "
                                "bool or an int can also feed a real port with no conversion."),
                    .equation = "out = in ? on : off", .glyph_text = "real");
