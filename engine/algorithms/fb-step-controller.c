/* A PI controller in velocity form, whose changes are paid out as time on a motor's contactors. */
#include "engine/algorithms/fb-pieces.h"

enum
{
  SP,
  PV,
  MANUAL,
  OPENED,
  CLOSED,
  KP,
  TI,
  BAND,
  TRAVEL,
  SHORTEST,
  RAISE,
  LOWER
};

static const FbPort step_controller_ports[] = {
  [SP] = { FB_INPUT, "sp", N_ ("Set point"), .alike = true },
  [PV] = { FB_INPUT, "pv", N_ ("Measured value"), .alike = true },
  [MANUAL] = { FB_INPUT, "manual", N_ ("Stops the pulses; leaving manual causes no kick"), FB_BOOL,
               .optional = true },
  [OPENED] = { FB_INPUT, "opened", N_ ("Limit switch: no more raising"), FB_BOOL, .optional = true },
  [CLOSED] = { FB_INPUT, "closed", N_ ("Limit switch: no more lowering"), FB_BOOL, .optional = true },
  [KP] = { FB_COEFFICIENT, "kp", N_ ("Per cent of travel for a unit of error; negative to reverse"),
           .preset = 1 },
  [TI] = { FB_COEFFICIENT, "ti", N_ ("Integral time; 0 for no integral action"), .unit = "s", .preset = 30,
           FB_AT_LEAST (0) },
  [BAND] = { FB_COEFFICIENT, "band", N_ ("An error within this is ignored"), FB_AT_LEAST (0) },
  [TRAVEL] = { FB_COEFFICIENT, "travel", N_ ("The actuator's time for a full stroke"), .unit = "s",
               .preset = 30, FB_POSITIVE },
  [SHORTEST] = { FB_COEFFICIENT, "shortest", N_ ("Movement is saved up until it makes a pulse this long"),
                 .unit = "s", .preset = 0.5, FB_AT_LEAST (0) },
  [RAISE] = { FB_OUTPUT, "raise", N_ ("Drives the actuator open"), FB_BOOL },
  [LOWER] = { FB_OUTPUT, "lower", N_ ("Drives the actuator shut"), FB_BOOL },
};

typedef struct
{
  double owed_s; /* movement that is yet to be made */
  double drive;  /* 1, 0 or −1 */
  double error;
  double has_error; /* 0 until the first update, since `start` cannot read an input */
} StepController;

FB_INLINE void
step_controller_start (FbCall call, StepController *self)
{
  *self = (StepController){ 0 };
}

FB_INLINE void
step_controller_output (FbCall call, const StepController *self)
{
  fb_put_bool (call, RAISE, self->drive > 0);
  fb_put_bool (call, LOWER, self->drive < 0);
}

FB_INLINE void
step_controller_update (FbCall call, StepController *self)
{
  double h = fb_step_s (call), ti = fb_get (call, TI), travel = fb_get (call, TRAVEL);
  double error = fb_beyond (fb_get (call, SP) - fb_get (call, PV), fb_get (call, BAND));
  double change = self->has_error * (error - self->error) + (ti > 0 ? error * h / ti : 0);
  double owed_s = self->owed_s - self->drive * h + fb_get (call, KP) * change * travel / 100;
  bool manual = fb_get_bool (call, MANUAL);
  double least_s;

  owed_s = fb_clamp (owed_s, manual || fb_get_bool (call, CLOSED) ? 0 : -travel,
                     manual || fb_get_bool (call, OPENED) ? 0 : travel);

  /* A pulse that has begun goes on to the nearest step. */
  least_s = owed_s * self->drive > 0 ? h / 2 : fb_clamp (fb_get (call, SHORTEST), h, INFINITY);
  *self = (StepController){ owed_s, fabs (owed_s) >= least_s ? copysign (1, owed_s) : 0, error, 1 };
}

FB_DEFINE_STATEFUL (
    step_controller, StepController, .name = "StepController", .group = N_ ("Control"),
    .summary = N_ ("Three-position step controller"),
    .help = N_ ("Controls through a motor that can only raise, stop or lower, with no position feedback. The "
                "pulses are timed so that the controller and the actuator together act as a PI controller."),
    .equation = N_ ("e = sp − pv, beyond the band\nchange of position = kp·(Δe + e·h/ti) per cent"),
    .example =
        "module TC StepController sp=60 pv=TEMP.out opened=V.opened closed=V.closed ti=40 band=0.5\nmodule V "
        "MotorValve open=TC.raise close=TC.lower seal_in=false\nmodule TEMP Lag in=V.position tau=40",
    .glyph = "M 8 80 L 32 80 L 32 50 L 68 50 L 68 20 L 92 20", .glyph_axes = FB_CROSSED_AXES,
    .is_state = true);
