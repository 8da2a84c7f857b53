/* The operator's side of a control loop.
 *
 * A module cannot write its inputs, so the set point and the manual output live here, and the operator's
 * entries are commands to change them. That is what lets both follow the plant while they are not in use. */
#include "engine/algorithms/fb-pieces.h"

enum
{
  IN,
  PV,
  REMOTE,
  TO_MANUAL,
  TO_AUTO,
  TO_CASCADE,
  NEW_SP,
  NEW_OUT,
  SET_SP,
  SET_OUT,
  RAISE,
  LOWER,
  REJECT,
  TRACK,
  FOLLOW,
  LOW,
  HIGH,
  SP_LOW,
  SP_HIGH,
  SP_TRACKS,
  RATE,
  SP_RATE,
  BALANCE,
  INITIAL_MODE,
  INITIAL,
  OUT,
  SP,
  MODE,
  PID_TRACK,
  MASTER_TRACK
};

enum
{
  MANUAL,
  AUTO,
  CASCADE
};

static const FbPort station_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("The controller's output") },
  [PV] = { FB_INPUT, "pv", N_ ("Measured value"), .optional = true, .alike = true },
  [REMOTE] = { FB_INPUT, "remote", N_ ("Set point in cascade, from the master controller"), .optional = true,
               .alike = true },
  [TO_MANUAL] = { FB_INPUT, "to_manual", N_ ("Selects manual, even against the other two"), FB_BOOL,
                  .optional = true },
  [TO_AUTO] = { FB_INPUT, "to_auto", N_ ("Selects automatic, even against cascade"), FB_BOOL,
                .optional = true },
  [TO_CASCADE] = { FB_INPUT, "to_cascade", N_ ("Selects cascade"), FB_BOOL, .optional = true },
  [NEW_SP] = { FB_INPUT, "new_sp", N_ ("The operator's set point, taken at the start and when it changes"),
               .optional = true, .alike = true },
  [NEW_OUT] = { FB_INPUT, "new_out", N_ ("The operator's output, taken when it changes in manual"),
                .optional = true },
  [SET_SP] = { FB_COEFFICIENT, "set_sp", N_ ("Takes new_sp though it has not changed"), FB_BOOL },
  [SET_OUT] = { FB_COEFFICIENT, "set_out", N_ ("Takes new_out though it has not changed"), FB_BOOL },
  [RAISE] = { FB_COEFFICIENT, "raise", N_ ("Raises the output in manual, or the set point in automatic"),
              FB_BOOL },
  [LOWER] = { FB_COEFFICIENT, "lower", N_ ("Lowers the output in manual, or the set point in automatic"),
              FB_BOOL },
  [REJECT] = { FB_COEFFICIENT, "reject", N_ ("Forces manual, as when the measurement is bad"), FB_BOOL },
  [TRACK] = { FB_COEFFICIENT, "track", N_ ("Interlock: the output copies follow, in any mode"), FB_BOOL },
  [FOLLOW] = { FB_COEFFICIENT, "follow", N_ ("Output while tracking") },
  [LOW] = { FB_COEFFICIENT, "low", N_ ("Lowest output") },
  [HIGH] = { FB_COEFFICIENT, "high", N_ ("Highest output"), .preset = 100 },
  [SP_LOW] = { FB_COEFFICIENT, "sp_low", N_ ("Lowest set point"), .preset = -INFINITY },
  [SP_HIGH] = { FB_COEFFICIENT, "sp_high", N_ ("Highest set point"), .preset = INFINITY },
  [SP_TRACKS] = { FB_COEFFICIENT, "sp_tracks",
                  N_ ("The set point follows pv in manual, and in cascade while tracking"), FB_BOOL },
  [RATE] = { FB_COEFFICIENT, "rate", N_ ("Speed of raise and lower for the output"), .unit = "/s",
             .preset = 2, FB_AT_LEAST (0) },
  [SP_RATE] = { FB_COEFFICIENT, "sp_rate", N_ ("Speed of raise and lower for the set point"), .unit = "/s",
                .preset = 1, FB_AT_LEAST (0) },
  [BALANCE] = { FB_COEFFICIENT, "balance", N_ ("Time constant with which a mismatch at a transfer fades"),
                .unit = "s", .preset = 10, FB_AT_LEAST (0) },
  [INITIAL_MODE] = { FB_COEFFICIENT, "initial_mode", N_ ("Mode at the start"), FB_INT,
                     FB_BETWEEN (MANUAL, CASCADE), .at_start = true },
  [INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Output at the start, in manual"), .at_start = true },
  [OUT] = { FB_OUTPUT, "out", N_ ("To the actuator, and to the controller's follow") },
  [SP] = { FB_OUTPUT, "sp", N_ ("Set point in use: to the controller's sp, and the master's follow") },
  [MODE] = { FB_OUTPUT, "mode", N_ ("0 in manual, 1 in automatic, 2 in cascade"), FB_INT },
  [PID_TRACK] = { FB_OUTPUT, "pid_track", N_ ("To the controller's track: its output is not in use"),
                  FB_BOOL },
  [MASTER_TRACK] = { FB_OUTPUT, "master_track", N_ ("To the master's track: its output is not in use"),
                     FB_BOOL },
};

typedef struct
{
  double mode, out, sp;
  double out_offset, sp_offset; /* from `in` and `remote`; they fade while those are in use */
  double new_sp, new_out;       /* as last seen */
} Station;

typedef struct
{
  double kept; /* of an offset, in a step */
} StationTuning;

FB_INLINE double
mode_of (FbCall call, const Station *self)
{
  if (fb_get_bool (call, REJECT) || fb_get_bool (call, TO_MANUAL))
    return MANUAL;
  if (fb_get_bool (call, TO_AUTO))
    return AUTO;
  return fb_get_bool (call, TO_CASCADE) ? CASCADE : self->mode;
}

FB_INLINE bool
uses_in (FbCall call, double mode)
{
  return mode != MANUAL && !fb_get_bool (call, TRACK);
}

FB_INLINE bool
uses_remote (FbCall call, double mode)
{
  return mode == CASCADE && uses_in (call, mode);
}

FB_INLINE double
nudge (FbCall call, int rate)
{
  return (fb_get (call, RAISE) - fb_get (call, LOWER)) * fb_get (call, rate) * fb_step_s (call);
}

FB_INLINE double
wanted_sp (FbCall call, const Station *self, double mode)
{
  if (uses_remote (call, mode))
    return fb_get (call, REMOTE) + self->sp_offset;
  if (mode != AUTO && fb_get_bool (call, SP_TRACKS))
    return fb_get (call, PV);
  if (mode == CASCADE)
    return self->sp;
  if (fb_get_bool (call, SET_SP) || fb_get (call, NEW_SP) != self->new_sp)
    return fb_get (call, NEW_SP);
  return self->sp + (mode == AUTO ? nudge (call, SP_RATE) : 0);
}

FB_INLINE double
wanted_out (FbCall call, const Station *self, double mode)
{
  if (uses_in (call, mode))
    return fb_get (call, IN) + self->out_offset;
  if (fb_get_bool (call, TRACK))
    return fb_get (call, FOLLOW);
  if (fb_get_bool (call, SET_OUT) || fb_get (call, NEW_OUT) != self->new_out)
    return fb_get (call, NEW_OUT);
  return self->out + nudge (call, RATE);
}

FB_INLINE Station
station_next (FbCall call, const Station *self, const StationTuning *tuning)
{
  Station next = { .mode = mode_of (call, self),
                   .new_sp = fb_get (call, NEW_SP),
                   .new_out = fb_get (call, NEW_OUT) };

  next.out = fb_clamp (wanted_out (call, self, next.mode), fb_get (call, LOW), fb_get (call, HIGH));
  next.sp = fb_clamp (wanted_sp (call, self, next.mode), fb_get (call, SP_LOW), fb_get (call, SP_HIGH));
  next.out_offset =
      uses_in (call, next.mode) ? self->out_offset * tuning->kept : next.out - fb_get (call, IN);
  next.sp_offset =
      uses_remote (call, next.mode) ? self->sp_offset * tuning->kept : next.sp - fb_get (call, REMOTE);
  return next;
}

FB_INLINE void
station_start (FbCall call, Station *self)
{
  double initial = fb_get (call, INITIAL), sp = fb_get (call, NEW_SP);

  *self = (Station){ .mode = fb_get (call, INITIAL_MODE),
                     .out = initial,
                     .sp = sp,
                     .out_offset = fb_resumes (call) ? initial - fb_get (call, IN) : 0,
                     .new_sp = sp,
                     .new_out = fb_get (call, NEW_OUT) };
}

FB_INLINE void
station_tune (FbCall call, StationTuning *tuning)
{
  tuning->kept = 1 - fb_lag_rate (call, fb_get (call, BALANCE));
}

FB_INLINE void
station_output (FbCall call, const Station *self, const StationTuning *tuning)
{
  Station next = station_next (call, self, tuning);

  fb_put (call, OUT, next.out);
  fb_put (call, SP, next.sp);
  fb_put (call, MODE, next.mode);
  fb_put_bool (call, PID_TRACK, !uses_in (call, next.mode));
  fb_put_bool (call, MASTER_TRACK, !uses_remote (call, next.mode));
}

FB_INLINE void
station_update (FbCall call, Station *self, const StationTuning *tuning)
{
  *self = station_next (call, self, tuning);
}

FB_DEFINE_ALGORITHM (
    station, Station, StationTuning, .name = "Station", .group = N_ ("Control"),
    .summary = N_ ("Manual, automatic and cascade station"),
    .help = N_ ("The operator's side of a loop: it holds the mode, the set point and the manual output, and "
                "tells the controller and its master when to track. No change of mode bumps the output."),
    .equation = "manual: out = the operator's\nautomatic: out = in, sp = the operator's\ncascade: out = in, "
                "sp = remote\nlow ≤ out ≤ high",
    .details = N_ ("A command need last only one step. The mode stays manual after reject has cleared, "
                   "whereas track leaves the mode as it is. An entry that the mode does not allow is "
                   "dropped. A panel that writes new_sp or new_out should also pulse set_sp or set_out, so "
                   "that the same number can be entered twice.\n"
                   "If in or remote does not track, the mismatch at the transfer is added to it and fades. "
                   "Give the controller the same limits as the station, so that it does not wind up. The two "
                   "form an algebraic loop, which has one solution and settles at once."),
    .example = "var FIC-SP value=40 flags=operator\nmodule FIC Station in=PI.out pv=FLOW.out new_sp=FIC-SP "
               "initial_mode=1\nmodule PI PID sp=FIC.sp pv=FLOW.out track=FIC.pid_track follow=FIC.out ti=5 "
               "low=0 high=100\nmodule FLOW Lag in=FIC.out tau=5",
    .glyph = "M 50 6 L 94 50 L 50 94 L 6 50 Z M 25 60 L 34 38 L 43 60 M 29 54 L 39 54 M 54 60 L 54 39 L 63 "
             "54 L 72 39 L 72 60");
