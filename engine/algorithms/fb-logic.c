/* A bool is 0 or 1, so gates are written as arithmetic, which has no branches. */
#include "engine/sdk/flyball-sdk.h"

enum
{
  GATE_OUT,
  GATE_IN
};

static const FbPort and_ports[] = {
  [GATE_OUT] = { FB_OUTPUT, "out", N_ ("True if all inputs are true"), FB_BOOL },
  [GATE_IN] = { FB_INPUT, "in", N_ ("Condition"), FB_BOOL, .repeats = true },
};

FB_INLINE void
and_output (FbCall call)
{
  double all = 1;

  for (int p = GATE_IN; p < fb_n_ports (call); p++)
    all *= fb_get (call, p);
  fb_put_bool (call, GATE_OUT, all != 0);
}

FB_DEFINE_FUNCTION (and, .name = "And", .group = N_ ("Logic"), .summary = N_ ("All conditions hold"),
                    .help = N_ ("True while every input is true, as for the permissives of a motor."),
                    .equation = "out = in1 ∧ in2 ∧ …", .glyph_text = "&");

static const FbPort or_ports[] = {
  [GATE_OUT] = { FB_OUTPUT, "out", N_ ("True if any input is true"), FB_BOOL },
  [GATE_IN] = { FB_INPUT, "in", N_ ("Condition"), FB_BOOL, .repeats = true },
};

FB_INLINE void
or_output (FbCall call)
{
  double n_true = 0;

  for (int p = GATE_IN; p < fb_n_ports (call); p++)
    n_true += fb_get (call, p);
  fb_put_bool (call, GATE_OUT, n_true != 0);
}

FB_DEFINE_FUNCTION (or, .name = "Or", .group = N_ ("Logic"), .summary = N_ ("Any condition holds"),
                    .help = N_ ("True while at least one input is true, as for the causes of a trip."),
                    .equation = "out = in1 ∨ in2 ∨ …", .glyph_text = "≥1");

static const FbPort xor_ports[] = {
  [GATE_OUT] = { FB_OUTPUT, "out", N_ ("True if an odd number of inputs are true"), FB_BOOL },
  [GATE_IN] = { FB_INPUT, "in", N_ ("Condition"), FB_BOOL, .repeats = true },
};

FB_INLINE void
xor_output (FbCall call)
{
  double odd = 0;

  for (int p = GATE_IN; p < fb_n_ports (call); p++)
    odd = fabs (odd - fb_get (call, p));
  fb_put_bool (call, GATE_OUT, odd != 0);
}

FB_DEFINE_FUNCTION (xor, .name = "Xor", .group = N_ ("Logic"), .summary = N_ ("Exclusive or"),
                    .help = N_ ("With two inputs, true while they differ, as when a command and its feedback "
                                "disagree. With more, true while an odd number are true."),
                    .equation = "out = in1 ⊕ in2 ⊕ …", .glyph_text = "=1");

enum
{
  NOT_IN,
  NOT_OUT
};

static const FbPort not_ports[] = {
  [NOT_IN] = { FB_INPUT, "in", N_ ("Condition"), FB_BOOL },
  [NOT_OUT] = { FB_OUTPUT, "out", N_ ("True if the input is false"), FB_BOOL },
};

FB_INLINE void
not_output (FbCall call)
{
  fb_put_bool (call, NOT_OUT, !fb_get_bool (call, NOT_IN));
}

FB_DEFINE_FUNCTION (not, .name = "Not", .group = N_ ("Logic"), .summary = N_ ("Invert a condition"),
                    .help = N_ ("True while its input is false, and false while it is true."),
                    .equation = "out = ¬in",
                    .glyph = "M 18 22 L 68 50 L 18 78 Z M 68 50 C 68 39 84 39 84 50 C 84 61 68 61 68 50 Z",
                    .glyph_axes = "M 4 50 L 18 50 M 84 50 L 96 50");

typedef struct
{
  double last;
} Held;

enum
{
  LATCH_SET,
  LATCH_RESET,
  LATCH_OUT
};

static const FbPort latch_ports[] = {
  [LATCH_SET] = { FB_INPUT, "set", N_ ("Turns the output true"), FB_BOOL },
  [LATCH_RESET] = { FB_INPUT, "reset", N_ ("Turns the output false, even against set"), FB_BOOL },
  [LATCH_OUT] = { FB_OUTPUT, "out", N_ ("Remembered condition"), FB_BOOL },
};

FB_INLINE bool
latch_next (FbCall call, const Held *self)
{
  return (self->last + fb_get (call, LATCH_SET)) * (1 - fb_get (call, LATCH_RESET)) != 0;
}

FB_INLINE void
latch_start (FbCall call, Held *self)
{
  self->last = 0;
}

FB_INLINE void
latch_output (FbCall call, const Held *self)
{
  fb_put_bool (call, LATCH_OUT, latch_next (call, self));
}

FB_INLINE void
latch_update (FbCall call, Held *self)
{
  self->last = latch_next (call, self) ? 1 : 0;
}

FB_DEFINE_STATEFUL (
    latch, Held, .name = "Latch", .group = N_ ("Logic"), .summary = N_ ("Set and reset memory"),
    .help =
        N_ ("Stays true once set, until it is reset. If both inputs are true, reset wins. It starts false."),
    .equation = "out = (out ∨ set) ∧ ¬reset", .glyph_text = "RS");
