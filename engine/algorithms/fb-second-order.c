#include "engine/sdk/flyball-sdk.h"

enum
{
  IN,
  K,
  WN,
  ZETA,
  INITIAL,
  OUT
};

static const FbPort second_order_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Signal to follow") },
  [K] = { FB_COEFFICIENT, "k", N_ ("Gain"), .preset = 1 },
  [WN] = { FB_COEFFICIENT, "wn", N_ ("Natural frequency"), .unit = "rad/s", .preset = 1, FB_AT_LEAST (0) },
  [ZETA] = { FB_COEFFICIENT, "zeta", N_ ("Damping ratio; below 1 it overshoots"), .preset = 1,
             FB_AT_LEAST (0) },
  [INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Output at the start"), .at_start = true },
  [OUT] = { FB_OUTPUT, "out", N_ ("Response") },
};

typedef struct
{
  double position, velocity;
} SecondOrder;

/* What one step makes of the offset from rest and of the velocity. */
typedef struct
{
  double move_by_offset, move_by_velocity;
  double velocity_by_offset, velocity_kept;
} SecondOrderTuning;

FB_INLINE void
tune_oscillating (SecondOrderTuning *tuning, double wn, double zeta, double h)
{
  double angle = wn * sqrt ((1 - zeta) * (1 + zeta)) * h;
  double decay = exp (-zeta * wn * h);
  double impulse = decay * h * (angle > 0 ? sin (angle) / angle : 1);

  tuning->move_by_offset = decay * cos (angle) + zeta * wn * impulse - 1;
  tuning->move_by_velocity = impulse;
  tuning->velocity_kept = decay * cos (angle) - zeta * wn * impulse;
}

/* In terms of the slow pole and its gap to the fast one. Unlike cosh and sinh, these neither
 * overflow when the poles are far apart nor cancel when they meet. */
FB_INLINE void
tune_damped (SecondOrderTuning *tuning, double wn, double zeta, double h)
{
  double root = sqrt (zeta - 1) * sqrt (zeta + 1);
  double slow = wn / (zeta + root);
  double gap = 2 * wn * root * h;
  double impulse = exp (-slow * h) * h * (gap > 0 ? -expm1 (-gap) / gap : 1);

  tuning->move_by_offset = expm1 (-slow * h) + slow * impulse;
  tuning->move_by_velocity = impulse;
  tuning->velocity_kept = exp (-slow * h - gap) - slow * impulse;
}

FB_INLINE void
second_order_tune (FbCall call, SecondOrderTuning *tuning)
{
  double wn = fb_get (call, WN);
  double zeta = fb_get (call, ZETA);

  if (zeta < 1)
    tune_oscillating (tuning, wn, zeta, fb_step_s (call));
  else
    tune_damped (tuning, wn, zeta, fb_step_s (call));
  tuning->velocity_by_offset = -wn * (wn * tuning->move_by_velocity);
}

FB_INLINE void
second_order_start (FbCall call, SecondOrder *self)
{
  *self = (SecondOrder){ .position = fb_get (call, INITIAL) };
}

FB_INLINE void
second_order_output (FbCall call, const SecondOrder *self, const SecondOrderTuning *tuning)
{
  fb_put (call, OUT, self->position);
}

FB_INLINE void
second_order_update (FbCall call, SecondOrder *self, const SecondOrderTuning *tuning)
{
  double offset = self->position - fb_get (call, K) * fb_get (call, IN);

  self->position += tuning->move_by_offset * offset + tuning->move_by_velocity * self->velocity;
  self->velocity = tuning->velocity_by_offset * offset + tuning->velocity_kept * self->velocity;
}

FB_DEFINE_ALGORITHM (
    second_order, SecondOrder, SecondOrderTuning, .name = "SecondOrder", .group = N_ ("Dynamics"),
    .summary = N_ ("Damped oscillator"),
    .help = N_ ("Behaves like a mass on a spring with a damper, such as a servo valve. It starts at rest, "
                "and is exact at any step and any damping."),
    .equation = "out = k·wn²/(s² + 2·zeta·wn·s + wn²) · in",
    .glyph = "M 10 88 C 22 88 24 16 36 16 C 45 16 47 54 56 54 C 64 54 66 34 74 34 C 81 34 84 42 92 42",
    .glyph_axes = "M 10 10 L 10 88 L 92 88", .is_state = true);
