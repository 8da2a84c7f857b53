/* A valve or a damper on a reversing motor. */
#include "engine/algorithms/fb-pieces.h"

enum
{
  OPEN,
  CLOSE,
  STOP,
  RESET,
  FORCE_OPEN,
  FORCE_CLOSE,
  LOCAL,
  LOCAL_OPEN,
  LOCAL_CLOSE,
  LOCAL_STOP,
  POWERED,
  SEAL_IN,
  TRAVEL,
  TIMEOUT,
  INITIAL,
  POSITION,
  OPENED,
  CLOSED,
  OPENING,
  CLOSING,
  FAILED,
  OPEN_BLOCK,
  CLOSE_BLOCK,
  MAY_OPEN,
  MAY_CLOSE
};

/* Steps that add up to the whole stroke must reach the limit switch, whatever their rounding. */
#define SEAT 1e-7

static const FbPort motor_valve_ports[] = {
  [OPEN] = { FB_INPUT, "open", N_ ("Opens it, in remote"), FB_BOOL },
  [CLOSE] = { FB_INPUT, "close", N_ ("Closes it, in remote, even against open"), FB_BOOL },
  [STOP] = { FB_INPUT, "stop", N_ ("Stops it where it is, in remote"), FB_BOOL, .optional = true },
  [RESET] = { FB_COEFFICIENT, "reset", N_ ("Clears a failure, as a stop also does"), FB_BOOL },
  [FORCE_OPEN] = { FB_COEFFICIENT, "force_open",
                   N_ ("Protection: opens it against commands, permits and a failure"), FB_BOOL },
  [FORCE_CLOSE] = { FB_COEFFICIENT, "force_close", N_ ("Protection: closes it against all else"), FB_BOOL },
  [LOCAL] = { FB_COEFFICIENT, "local", N_ ("The switch in the field is at local"), FB_BOOL },
  [LOCAL_OPEN] = { FB_COEFFICIENT, "local_open", N_ ("Opens it, in local"), FB_BOOL },
  [LOCAL_CLOSE] = { FB_COEFFICIENT, "local_close", N_ ("Closes it, in local"), FB_BOOL },
  [LOCAL_STOP] = { FB_COEFFICIENT, "local_stop", N_ ("Stops it, in local or remote"), FB_BOOL },
  [POWERED] = { FB_COEFFICIENT, "powered", N_ ("The supply is live and the stem is free"), FB_BOOL,
                .preset = 1 },
  [SEAL_IN] = { FB_COEFFICIENT, "seal_in", N_ ("A brief command runs it to the end; if false, it inches"),
                FB_BOOL, .preset = 1 },
  [TRAVEL] = { FB_COEFFICIENT, "travel", N_ ("Time for a full stroke"), .unit = "s", .preset = 30,
               FB_AT_LEAST (0) },
  [TIMEOUT] = { FB_COEFFICIENT, "timeout",
                N_ ("Fails if it is driven for this long without moving; 0 for never"), .unit = "s",
                .preset = 5, FB_AT_LEAST (0) },
  [INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Position at the start"), .unit = "%", FB_BETWEEN (0, 100),
                .at_start = true },
  [POSITION] = { FB_OUTPUT, "position", N_ ("How far it is open"), .unit = "%" },
  [OPENED] = { FB_OUTPUT, "opened", N_ ("Limit switch: fully open"), FB_BOOL },
  [CLOSED] = { FB_OUTPUT, "closed", N_ ("Limit switch: fully closed"), FB_BOOL },
  [OPENING] = { FB_OUTPUT, "opening", N_ ("It is being driven open"), FB_BOOL },
  [CLOSING] = { FB_OUTPUT, "closing", N_ ("It is being driven shut"), FB_BOOL },
  [FAILED] = { FB_OUTPUT, "failed", N_ ("It did not move in time, and takes no command until a reset"),
               FB_BOOL },
  [OPEN_BLOCK] = { FB_OUTPUT, "open_block", N_ ("Number of the first may_open that is false, or 0"), FB_INT },
  [CLOSE_BLOCK] = { FB_OUTPUT, "close_block", N_ ("Number of the first may_close that is false, or 0"),
                    FB_INT },
  [MAY_OPEN] = { FB_COEFFICIENT, "may_open", N_ ("Must be true to begin opening"), FB_BOOL, .preset = 1,
                 .repeats = true },
  [MAY_CLOSE] = { FB_COEFFICIENT, "may_close", N_ ("Must be true to begin closing"), FB_BOOL, .preset = 1,
                  .repeats = true },
};

typedef struct
{
  double position;
  double drive; /* 1, 0 or −1 */
  double failed, stalled_us, open_block, close_block;
} MotorValve;

FB_INLINE void
motor_valve_start (FbCall call, MotorValve *self)
{
  *self = (MotorValve){ .position = fb_get (call, INITIAL) };
}

FB_INLINE void
motor_valve_output (FbCall call, const MotorValve *self)
{
  fb_put (call, POSITION, self->position);
  fb_put_bool (call, OPENED, self->position >= 100);
  fb_put_bool (call, CLOSED, self->position <= 0);
  fb_put_bool (call, OPENING, self->drive > 0);
  fb_put_bool (call, CLOSING, self->drive < 0);
  fb_put_bool (call, FAILED, self->failed != 0);
  fb_put (call, OPEN_BLOCK, self->open_block);
  fb_put (call, CLOSE_BLOCK, self->close_block);
}

FB_INLINE bool
is_told_to_stop (FbCall call)
{
  return fb_get_bool (call, LOCAL_STOP) || (fb_get_bool (call, STOP) && !fb_get_bool (call, LOCAL));
}

/* In order of priority. */
FB_INLINE double
drive_of (FbCall call, const MotorValve *self)
{
  bool local = fb_get_bool (call, LOCAL);

  if (fb_get_bool (call, FORCE_CLOSE))
    return -1;
  if (fb_get_bool (call, FORCE_OPEN))
    return 1;
  if (self->failed != 0 || is_told_to_stop (call))
    return 0;
  if (fb_get_bool (call, local ? LOCAL_CLOSE : CLOSE) && (self->close_block == 0 || self->drive < 0))
    return -1;
  if (fb_get_bool (call, local ? LOCAL_OPEN : OPEN) && (self->open_block == 0 || self->drive > 0))
    return 1;
  return fb_get_bool (call, SEAL_IN) ? self->drive : 0;
}

FB_INLINE void
motor_valve_update (FbCall call, MotorValve *self)
{
  double h = fb_step_s (call), timeout = fb_get (call, TIMEOUT);
  double stride = fb_get (call, POWERED) * 100 * h / fb_clamp (fb_get (call, TRAVEL), h, INFINITY);
  double end;

  if (fb_get_bool (call, RESET) || is_told_to_stop (call))
    self->failed = 0;
  self->open_block = fb_first_that_is (call, MAY_OPEN, 2, false);
  self->close_block = fb_first_that_is (call, MAY_CLOSE, 2, false);
  self->drive = drive_of (call, self);

  end = self->drive > 0 ? 100 : 0;
  if (self->drive != 0 && fabs (end - self->position) <= stride + SEAT)
    {
      self->position = end;
      self->drive = 0;
    }
  self->position += self->drive * stride;

  self->stalled_us = self->drive != 0 && stride == 0 ? self->stalled_us + (double) fb_step_us (call) : 0;
  if (timeout > 0 && self->stalled_us > 0 && fb_has_reached (self->stalled_us, timeout))
    self->failed = 1;
}

FB_DEFINE_STATEFUL (
    motor_valve, MotorValve, .name = "MotorValve", .group = N_ ("Devices"), .measure_wait = fb_longest_time,
    .summary = N_ ("Motor-operated valve"),
    .help = N_ (
        "An isolating valve or a damper that travels at a steady speed between its limit switches, with "
        "permissives, protective commands, local and remote control, and a check that it moves."),
    .equation = "d(position)/dt = ±100/travel\n0 ≤ position ≤ 100",
    .details = N_ (
        "The order of priority is force_close, force_open, a failure or a stop, close, and open. A command "
        "the other way reverses it in mid-stroke. Losing a permit does not stop a stroke that has begun."),
    .glyph = "M 12 56 L 88 94 L 88 56 L 12 94 Z M 50 75 L 50 48 M 71 27 C 71 39 62 48 50 48 C 38 48 29 39 29 "
             "27 C 29 15 38 6 50 6 C 62 6 71 15 71 27 Z M 41 35 L 41 19 L 50 30 L 59 19 L 59 35",
    .is_state = true);
