/* Algorithms whose output is one of their inputs. */
#include "engine/sdk/flyball-sdk.h"

enum
{
  EXTREME_OUT,
  EXTREME_IN
};

static const FbPort min_ports[] = {
  [EXTREME_OUT] = { FB_OUTPUT, "out", N_ ("Lowest input") },
  [EXTREME_IN] = { FB_INPUT, "in", N_ ("Signal to compare"), .repeats = true, .alike = true },
};

FB_INLINE void
min_output (FbCall call)
{
  double lowest = INFINITY;

  for (int p = EXTREME_IN; p < fb_n_ports (call); p++)
    lowest = fb_get (call, p) < lowest ? fb_get (call, p) : lowest;
  fb_put (call, EXTREME_OUT, lowest);
}

FB_DEFINE_FUNCTION (
    min, .name = "Min", .group = N_ ("Limits and Selectors"), .summary = N_ ("Low selector"),
    .help = N_ ("Passes the lowest of two or more signals, as when one controller may override another."),
    .equation = "out = min(in1, in2, …)", .glyph = "M 10 82 L 50 46 L 90 82",
    .glyph_axes = "M 14 14 L 50 46 L 86 14");

static const FbPort max_ports[] = {
  [EXTREME_OUT] = { FB_OUTPUT, "out", N_ ("Highest input") },
  [EXTREME_IN] = { FB_INPUT, "in", N_ ("Signal to compare"), .repeats = true, .alike = true },
};

FB_INLINE void
max_output (FbCall call)
{
  double highest = -INFINITY;

  for (int p = EXTREME_IN; p < fb_n_ports (call); p++)
    highest = fb_get (call, p) > highest ? fb_get (call, p) : highest;
  fb_put (call, EXTREME_OUT, highest);
}

FB_DEFINE_FUNCTION (
    max, .name = "Max", .group = N_ ("Limits and Selectors"), .summary = N_ ("High selector"),
    .help = N_ ("Passes the highest of two or more signals, such as the hottest of several temperatures."),
    .equation = "out = max(in1, in2, …)", .glyph = "M 10 18 L 50 54 L 90 18",
    .glyph_axes = "M 14 86 L 50 54 L 86 86");

enum
{
  LIMIT_IN,
  LIMIT_LOW,
  LIMIT_HIGH,
  LIMIT_OUT
};

static const FbPort limit_ports[] = {
  [LIMIT_IN] = { FB_INPUT, "in", N_ ("Signal to limit") },
  [LIMIT_LOW] = { FB_COEFFICIENT, "low", N_ ("Lowest output"), .preset = -INFINITY },
  [LIMIT_HIGH] = { FB_COEFFICIENT, "high", N_ ("Highest output"), .preset = INFINITY },
  [LIMIT_OUT] = { FB_OUTPUT, "out", N_ ("Limited signal") },
};

FB_INLINE void
limit_output (FbCall call)
{
  fb_put (call, LIMIT_OUT,
          fb_clamp (fb_get (call, LIMIT_IN), fb_get (call, LIMIT_LOW), fb_get (call, LIMIT_HIGH)));
}

FB_DEFINE_FUNCTION (limit, .name = "Limit", .group = N_ ("Limits and Selectors"),
                    .summary = N_ ("Saturation"),
                    .help = N_ ("Keeps a signal between two limits, like a valve that can open no further."),
                    .equation = "out = clamp(in, low, high)", .glyph = "M 8 76 L 30 76 L 70 24 L 92 24",
                    .glyph_axes = "M 8 50 L 92 50 M 50 10 L 50 90");

enum
{
  SWITCH_SELECT,
  SWITCH_A,
  SWITCH_B,
  SWITCH_OUT
};

static const FbPort switch_ports[] = {
  [SWITCH_SELECT] = { FB_INPUT, "select", N_ ("Chooses b when true"), FB_BOOL },
  [SWITCH_A] = { FB_INPUT, "a", N_ ("Passed while select is false"), .alike = true },
  [SWITCH_B] = { FB_INPUT, "b", N_ ("Passed while select is true"), .alike = true },
  [SWITCH_OUT] = { FB_OUTPUT, "out", N_ ("Chosen signal") },
};

FB_INLINE void
switch_output (FbCall call)
{
  double a = fb_get (call, SWITCH_A);
  double b = fb_get (call, SWITCH_B);

  fb_put (call, SWITCH_OUT, fb_get_bool (call, SWITCH_SELECT) ? b : a);
}

FB_DEFINE_FUNCTION (switch, .name = "Switch", .group = N_ ("Limits and Selectors"),
                    .summary = N_ ("Choose one of two signals"),
                    .help = N_ ("Passes one of two signals, chosen by a true or false input. The change is "
                                "immediate; follow it with a RateLimit to soften it."),
                    .equation = "out = select ? b : a",
                    .glyph = "M 8 36 L 32 36 L 68 56 L 92 56 M 8 76 L 32 76",
                    .glyph_axes = "M 50 12 L 50 46");

enum
{
  MULTIPLEXER_SELECT,
  MULTIPLEXER_OUT,
  MULTIPLEXER_IN
};

static const FbPort multiplexer_ports[] = {
  [MULTIPLEXER_SELECT] = { FB_INPUT, "select", N_ ("Number of the input to pass"), FB_INT, .preset = 1 },
  [MULTIPLEXER_OUT] = { FB_OUTPUT, "out", N_ ("Chosen signal") },
  [MULTIPLEXER_IN] = { FB_INPUT, "in", N_ ("Signal to choose from"), .repeats = true, .alike = true },
};

FB_INLINE void
multiplexer_output (FbCall call)
{
  int number = (int) fb_clamp (fb_get (call, MULTIPLEXER_SELECT), 1, fb_n_ports (call) - MULTIPLEXER_IN);

  fb_put (call, MULTIPLEXER_OUT, fb_get (call, MULTIPLEXER_IN + number - 1));
}

FB_DEFINE_FUNCTION (
    multiplexer, .name = "Multiplexer", .group = N_ ("Limits and Selectors"),
    .summary = N_ ("Choose a signal by number"),
    .help = N_ ("Passes the input whose number is given, by a rotary switch or a sequencer's step. A number "
                "out of range chooses the first or the last."),
    .equation = "out = in[select]",
    .glyph =
        "M 32 8 L 68 28 L 68 72 L 32 92 Z M 68 50 L 92 50 M 10 28 L 32 28 M 10 50 L 32 50 M 10 72 L 32 72");
