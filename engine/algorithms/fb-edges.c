/* Logic that acts when a condition changes. */
#include "engine/sdk/flyball-sdk.h"

enum
{
  EDGE_IN,
  EDGE_RISING,
  EDGE_FALLING
};

static const FbPort edge_ports[] = {
  [EDGE_IN] = { FB_INPUT, "in", N_ ("Condition to watch"), FB_BOOL },
  [EDGE_RISING] = { FB_OUTPUT, "rising", N_ ("It has just turned true"), FB_BOOL },
  [EDGE_FALLING] = { FB_OUTPUT, "falling", N_ ("It has just turned false"), FB_BOOL },
};

typedef struct
{
  double last;
} Edge;

FB_INLINE void
edge_start (FbCall call, Edge *self)
{
  self->last = fb_get (call, EDGE_IN);
}

FB_INLINE void
edge_output (FbCall call, const Edge *self)
{
  fb_put_bool (call, EDGE_RISING, fb_get (call, EDGE_IN) > self->last);
  fb_put_bool (call, EDGE_FALLING, fb_get (call, EDGE_IN) < self->last);
}

FB_INLINE void
edge_update (FbCall call, Edge *self)
{
  self->last = fb_get (call, EDGE_IN);
}

FB_DEFINE_STATEFUL (edge, Edge, .name = "Edge", .group = N_ ("Logic"),
                    .summary = N_ ("Rising and falling edges"),
                    .help = N_ ("Gives a pulse of one step when a condition changes. One that is true from "
                                "the start has no edge, so a model that opens running sets nothing off."),
                    .equation = "rising = in ∧ ¬in′\nfalling = ¬in ∧ in′",
                    .glyph = "M 10 82 L 50 82 L 50 18 L 90 18 M 36 58 L 50 40 L 64 58");

enum
{
  SHOT_IN,
  SHOT_TIME,
  SHOT_RETRIGGER,
  SHOT_OUT
};

static const FbPort one_shot_ports[] = {
  [SHOT_IN] = { FB_INPUT, "in", N_ ("Sets the pulse off as it turns true"), FB_BOOL },
  [SHOT_TIME] = { FB_COEFFICIENT, "time", N_ ("Length of the pulse; at least one step is used"), .unit = "s",
                  .preset = 1, FB_AT_LEAST (0) },
  [SHOT_RETRIGGER] = { FB_COEFFICIENT, "retrigger", N_ ("An edge during the pulse begins the time again"),
                       FB_BOOL },
  [SHOT_OUT] = { FB_OUTPUT, "out", N_ ("The pulse"), FB_BOOL },
};

typedef struct
{
  double in, out, elapsed_us;
} OneShot;

FB_INLINE OneShot
one_shot_next (FbCall call, const OneShot *self)
{
  double in = fb_get (call, SHOT_IN);
  bool goes_on = self->out != 0 && !fb_has_reached (self->elapsed_us, fb_get (call, SHOT_TIME));
  bool fires = in > self->in && (!goes_on || fb_get_bool (call, SHOT_RETRIGGER));

  return (OneShot){ in, fires || goes_on,
                    (goes_on && !fires ? self->elapsed_us : 0) + (double) fb_step_us (call) };
}

FB_INLINE void
one_shot_start (FbCall call, OneShot *self)
{
  *self = (OneShot){ .in = fb_get (call, SHOT_IN) };
}

FB_INLINE void
one_shot_output (FbCall call, const OneShot *self)
{
  fb_put_bool (call, SHOT_OUT, one_shot_next (call, self).out != 0);
}

FB_INLINE void
one_shot_update (FbCall call, OneShot *self)
{
  *self = one_shot_next (call, self);
}

static double
one_shot_measure_wait (const FbPortValues *now)
{
  return now->values[SHOT_OUT] != 0 ? now->values[SHOT_TIME] : 0;
}

FB_DEFINE_STATEFUL (
    one_shot, OneShot, .name = "OneShot", .group = N_ ("Logic"), .measure_wait = one_shot_measure_wait,
    .summary = N_ ("Pulse timer (TP)"),
    .help = N_ ("Gives a pulse of fixed length each time its input turns true, however long or briefly the "
                "input stays. An input that is true from the start gives none."),
    .equation = "out = edge ≤ t < edge + time", .glyph = "M 8 86 L 22 86 L 22 58 L 48 58 L 48 86 L 92 86",
    .glyph_axes = "M 8 42 L 22 42 L 22 14 L 76 14 L 76 42 L 92 42");

enum
{
  COUNTER_UP,
  COUNTER_DOWN,
  COUNTER_RESET,
  COUNTER_TARGET,
  COUNTER_OUT,
  COUNTER_REACHED
};

static const FbPort counter_ports[] = {
  [COUNTER_UP] = { FB_INPUT, "up", N_ ("Adds 1 as it turns true"), FB_BOOL },
  [COUNTER_DOWN] = { FB_INPUT, "down", N_ ("Takes 1 away as it turns true"), FB_BOOL, .optional = true },
  [COUNTER_RESET] = { FB_INPUT, "reset", N_ ("Holds the count at 0"), FB_BOOL, .optional = true },
  [COUNTER_TARGET] = { FB_COEFFICIENT, "target", N_ ("Count at which reached turns true"), FB_INT,
                       .preset = 10 },
  [COUNTER_OUT] = { FB_OUTPUT, "out", N_ ("The count"), FB_INT },
  [COUNTER_REACHED] = { FB_OUTPUT, "reached", N_ ("The count is at the target or above"), FB_BOOL },
};

typedef struct
{
  double count, up, down;
} Counter;

FB_INLINE Counter
counter_next (FbCall call, const Counter *self)
{
  double up = fb_get (call, COUNTER_UP), down = fb_get (call, COUNTER_DOWN);
  double count = self->count + up * (1 - self->up) - down * (1 - self->down);

  return (Counter){ fb_get_bool (call, COUNTER_RESET) ? 0 : count, up, down };
}

FB_INLINE void
counter_start (FbCall call, Counter *self)
{
  *self = (Counter){ 0, fb_get (call, COUNTER_UP), fb_get (call, COUNTER_DOWN) };
}

FB_INLINE void
counter_output (FbCall call, const Counter *self)
{
  double count = counter_next (call, self).count;

  fb_put (call, COUNTER_OUT, count);
  fb_put_bool (call, COUNTER_REACHED, count >= fb_get (call, COUNTER_TARGET));
}

FB_INLINE void
counter_update (FbCall call, Counter *self)
{
  *self = counter_next (call, self);
}

FB_DEFINE_STATEFUL (
    counter, Counter, .name = "Counter", .group = N_ ("Logic"), .summary = N_ ("Up and down counter (CTUD)"),
    .help = N_ ("Counts events, such as the starts of a motor or the attempts to light a burner. It starts "
                "at 0, and may go below it."),
    .equation = N_ ("out = edges of up − edges of down\nreached = out ≥ target"),
    .glyph = "M 24 20 L 24 80 M 41 20 L 41 80 M 59 20 L 59 80 M 76 20 L 76 80 M 10 68 L 90 32");
