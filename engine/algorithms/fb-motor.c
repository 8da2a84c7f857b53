/* A motor with its starter and the logic that guards it. */
#include "engine/algorithms/fb-pieces.h"

enum
{
  START,
  STOP,
  RESET,
  LOCAL,
  LOCAL_START,
  LOCAL_STOP,
  POWERED,
  FEEDBACK,
  TIMEOUT,
  RUN_UP,
  COAST,
  INITIAL,
  SPEED,
  RUN,
  RUNNING,
  READY,
  TRIPPED,
  BLOCKED_BY,
  TRIPPED_BY,
  PERMIT,
  TRIP
};

#define NO_FEEDBACK (-1)

static const FbPort motor_ports[] = {
  [START] = { FB_INPUT, "start", N_ ("Starts it, in remote"), FB_BOOL },
  [STOP] = { FB_INPUT, "stop", N_ ("Stops it, in remote, even against start"), FB_BOOL, .optional = true },
  [RESET] = { FB_INPUT, "reset", N_ ("Clears a trip, once no cause is left"), FB_BOOL, .optional = true },
  [LOCAL] = { FB_COEFFICIENT, "local", N_ ("The switch in the field is at local"), FB_BOOL },
  [LOCAL_START] = { FB_COEFFICIENT, "local_start", N_ ("Starts it, in local"), FB_BOOL },
  [LOCAL_STOP] = { FB_COEFFICIENT, "local_stop", N_ ("Stops it, in local or remote"), FB_BOOL },
  [POWERED] = { FB_COEFFICIENT, "powered", N_ ("The supply is live"), FB_BOOL, .preset = 1 },
  [FEEDBACK] = { FB_COEFFICIENT, "feedback",
                 N_ ("Proof from the plant that it runs, such as a pressure switch"), FB_BOOL, .preset = 1 },
  [TIMEOUT] = { FB_COEFFICIENT, "timeout",
                N_ ("Trips if run is true for this long without running; 0 for never"), .unit = "s",
                .preset = 3, FB_AT_LEAST (0) },
  [RUN_UP] = { FB_COEFFICIENT, "run_up", N_ ("Time from rest to full speed"), .unit = "s", .preset = 3,
               FB_AT_LEAST (0) },
  [COAST] = { FB_COEFFICIENT, "coast", N_ ("Time constant of the coast-down"), .unit = "s", .preset = 5,
              FB_AT_LEAST (0) },
  [INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Speed at the start; above 0, it starts out running"),
                .unit = "%", FB_BETWEEN (0, 100), .at_start = true },
  [SPEED] = { FB_OUTPUT, "speed", N_ ("Shaft speed"), .unit = "%" },
  [RUN] = { FB_OUTPUT, "run", N_ ("Command to the contactor"), FB_BOOL },
  [RUNNING] = { FB_OUTPUT, "running", N_ ("Commanded, powered and proved by the feedback"), FB_BOOL },
  [READY] = { FB_OUTPUT, "ready", N_ ("Stopped, powered, in remote, permitted and not tripped"), FB_BOOL },
  [TRIPPED] = { FB_OUTPUT, "tripped", N_ ("Tripped, until a reset"), FB_BOOL },
  [BLOCKED_BY] = { FB_OUTPUT, "blocked_by", N_ ("Number of the first permit that is false, or 0"), FB_INT },
  [TRIPPED_BY] = { FB_OUTPUT, "tripped_by",
                   N_ ("Number of the trip that came first, −1 for the time-out, or 0"), FB_INT },
  [PERMIT] = { FB_INPUT, "permit", N_ ("Must be true to start, but not to go on running"), FB_BOOL,
               .preset = 1, .repeats = true, .optional = true },
  [TRIP] = { FB_INPUT, "trip", N_ ("Stops it, in local or remote, and latches"), FB_BOOL, .repeats = true,
             .optional = true },
};

typedef struct
{
  double speed, run, running, ready, blocked_by, tripped_by;
  double unproved_us;
  double spent; /* the start command must be released before it counts again */
} Motor;

typedef struct
{
  double rise, kept; /* of the speed, in a step */
} MotorTuning;

FB_INLINE void
motor_start (FbCall call, Motor *self)
{
  double speed = fb_get (call, INITIAL);

  *self = (Motor){ .speed = speed, .run = speed > 0, .running = speed > 0 };
}

FB_INLINE void
motor_tune (FbCall call, MotorTuning *tuning)
{
  double h = fb_step_s (call);

  tuning->rise = 100 * h / fmax (fb_get (call, RUN_UP), h);
  tuning->kept = 1 - fb_lag_rate (call, fb_get (call, COAST));
}

FB_INLINE void
motor_output (FbCall call, const Motor *self, const MotorTuning *tuning)
{
  fb_put (call, SPEED, self->speed);
  fb_put_bool (call, RUN, self->run != 0);
  fb_put_bool (call, RUNNING, self->running != 0);
  fb_put_bool (call, READY, self->ready != 0);
  fb_put_bool (call, TRIPPED, self->tripped_by != 0);
  fb_put (call, BLOCKED_BY, self->blocked_by);
  fb_put (call, TRIPPED_BY, self->tripped_by);
}

FB_INLINE double
trip_cause (FbCall call, const Motor *self)
{
  int present = fb_first_that_is (call, TRIP, 2, true);
  double timeout = fb_get (call, TIMEOUT);

  if (self->tripped_by != 0)
    return present == 0 && fb_get_bool (call, RESET) ? 0 : self->tripped_by;
  if (present == 0 && timeout > 0 && self->unproved_us > 0 && fb_has_reached (self->unproved_us, timeout))
    return NO_FEEDBACK;
  return present;
}

FB_INLINE void
motor_update (FbCall call, Motor *self, const MotorTuning *tuning)
{
  bool local = fb_get_bool (call, LOCAL), powered = fb_get_bool (call, POWERED);
  bool asked = fb_get_bool (call, local ? LOCAL_START : START);
  bool stops, run;

  self->tripped_by = trip_cause (call, self);
  self->blocked_by = fb_first_that_is (call, PERMIT, 2, false);
  stops = self->tripped_by != 0 || fb_get_bool (call, LOCAL_STOP) || (!local && fb_get_bool (call, STOP));
  run = !stops && (self->run != 0 || (asked && self->spent == 0 && self->blocked_by == 0));

  self->spent = asked && (self->spent != 0 || run || stops);
  self->run = run;
  self->running = run && powered && fb_get_bool (call, FEEDBACK);
  self->ready = !run && powered && !local && self->blocked_by == 0 && self->tripped_by == 0;
  self->unproved_us = run && self->running == 0 ? self->unproved_us + (double) fb_step_us (call) : 0;

  /* Friction stops a shaft that an exponential would leave turning for ever. */
  self->speed = run && powered ? fb_clamp (self->speed + tuning->rise, 0, 100) : self->speed * tuning->kept;
  if (!(run && powered) && self->speed < 0.1)
    self->speed = 0;
}

FB_DEFINE_ALGORITHM (
    motor, Motor, MotorTuning, .name = "Motor", .group = N_ ("Devices"), .measure_wait = fb_longest_time,
    .summary = N_ ("Motor with its starter"),
    .help = N_ (
        "A pump's or a fan's drive, with permissives, latched trips, local and remote control, and a check "
        "that it has started. It names the permit that blocks a start, and the trip that came first."),
    .equation = "run = (run′ ∨ (start ∧ all permits)) ∧ ¬stop ∧ ¬tripped\nrunning = run ∧ powered ∧ "
                "feedback\nd(speed)/dt = run ∧ powered ? 100/run_up : −speed/coast",
    .details = N_ (
        "A command need last only one step. A start that is held waits for the permits, but after a stop "
        "or a trip it must be released and given again, so a reset never starts the motor. Changing "
        "between local and remote does not stop it. A coasting shaft comes to rest at 0.1 %."),
    .example = "module DUTY Motor initial=100\nmodule STANDBY Motor start=DUTY.tripped",
    .glyph = "M 90 50 C 90 72 72 90 50 90 C 28 90 10 72 10 50 C 10 28 28 10 50 10 C 72 10 90 28 90 50 Z M 33 "
             "67 L 33 33 L 50 57 L 67 33 L 67 67",
    .is_state = true);
