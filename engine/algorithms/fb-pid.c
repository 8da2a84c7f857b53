#include "engine/sdk/flyball-sdk.h"

enum
{
  SP,
  PV,
  FF,
  TRACK,
  FOLLOW,
  KP,
  TI,
  TD,
  N,
  LOW,
  HIGH,
  INITIAL,
  TT,
  OUT
};

static const FbPort pid_ports[] = {
  [SP] = { FB_INPUT, "sp", N_ ("Set point"), .alike = true },
  [PV] = { FB_INPUT, "pv", N_ ("Measured value"), .alike = true },
  [FF] = { FB_INPUT, "ff", N_ ("Feedforward, added to the output"), .optional = true },
  [TRACK] = { FB_INPUT, "track", N_ ("Manual mode: the output copies follow"), FB_BOOL, .optional = true },
  [FOLLOW] = { FB_INPUT, "follow", N_ ("Output while tracking"), .optional = true },
  [KP] = { FB_COEFFICIENT, "kp", N_ ("Gain; negative if the output must rise with pv"), .preset = 1 },
  [TI] = { FB_COEFFICIENT, "ti", N_ ("Integral time; 0 for no integral action"), .unit = "s",
           FB_AT_LEAST (0) },
  [TD] = { FB_COEFFICIENT, "td", N_ ("Derivative time; 0 for no derivative action"), .unit = "s",
           FB_AT_LEAST (0) },
  [N] = { FB_COEFFICIENT, "n", N_ ("The derivative is filtered over td/n"), .preset = 10, FB_POSITIVE },
  [LOW] = { FB_COEFFICIENT, "low", N_ ("Lowest output"), .preset = -INFINITY },
  [HIGH] = { FB_COEFFICIENT, "high", N_ ("Highest output"), .preset = INFINITY },
  [INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Integral term at the start"), .at_start = true },
  [TT] = { FB_COEFFICIENT, "tt",
           N_ ("Behind a selector: time in which the integral is drawn to follow; 0 for never"), .unit = "s",
           FB_AT_LEAST (0) },
  [OUT] = { FB_OUTPUT, "out", N_ ("Control signal") },
};

/* As they were at the end of the last step. */
typedef struct
{
  double integral, derivative, pv, kp;
} Pid;

typedef struct
{
  double integral_rate; /* h/ti, or 0 for no integral action */
  double tracking_rate; /* h/tt, but at most 1, or 0 */
  double derivative_kept, derivative_gain;
} PidTuning;

typedef struct
{
  double proportional, integral, derivative;
  double demand; /* the output before limits and tracking */
  double out;
} PidTerms;

FB_INLINE PidTerms
pid_terms (FbCall call, const Pid *self, const PidTuning *tuning)
{
  double kp = fb_get (call, KP);
  double pv = fb_get (call, PV);
  double follow = fb_get (call, FOLLOW);
  double error = fb_get (call, SP) - pv;
  double dropped = tuning->derivative_kept == 0 ? self->derivative : 0;
  PidTerms terms;

  terms.proportional = kp * error;
  /* The integral takes up what a new gain would add, so retuning does not kick. */
  terms.integral = self->integral + (tuning->integral_rate > 0 ? self->kp - kp : 0) * error;
  /* So it does a derivative term that is switched off, which would otherwise fade. */
  terms.integral += tuning->integral_rate > 0 ? dropped : 0;
  terms.derivative = tuning->derivative_kept * self->derivative - tuning->derivative_gain * (pv - self->pv);
  terms.demand = terms.proportional + terms.integral + terms.derivative + fb_get (call, FF);
  terms.out =
      fb_clamp (fb_get_bool (call, TRACK) ? follow : terms.demand, fb_get (call, LOW), fb_get (call, HIGH));
  return terms;
}

FB_INLINE void
pid_start (FbCall call, Pid *self)
{
  *self = (Pid){ .integral = fb_get (call, INITIAL), .pv = fb_get (call, PV), .kp = fb_get (call, KP) };
  if (fb_resumes (call))
    self->integral -= self->kp * (fb_get (call, SP) - self->pv) + fb_get (call, FF);
}

FB_INLINE void
pid_tune (FbCall call, PidTuning *tuning)
{
  double h = fb_step_s (call);
  double ti = fb_get (call, TI);
  double td = fb_get (call, TD);
  double tt = fb_get (call, TT);
  double filter = td / fb_get (call, N);

  tuning->integral_rate = ti > 0 ? h / ti : 0;
  tuning->tracking_rate = tt > 0 ? fmin (h / tt, 1) : 0;
  tuning->derivative_kept = filter / (filter + h);
  tuning->derivative_gain = fb_get (call, KP) * td / (filter + h);
}

FB_INLINE void
pid_output (FbCall call, const Pid *self, const PidTuning *tuning)
{
  fb_put (call, OUT, pid_terms (call, self, tuning).out);
}

FB_INLINE void
pid_update (FbCall call, Pid *self, const PidTuning *tuning)
{
  PidTerms terms = pid_terms (call, self, tuning);
  double cut = terms.out - terms.demand;
  double growth = terms.proportional * tuning->integral_rate;

  /* At a limit, the integral may only move back towards the range. */
  growth = fb_clamp (growth, cut > 0 ? 0 : -INFINITY, cut < 0 ? 0 : INFINITY);
  growth += tuning->tracking_rate * (fb_get (call, FOLLOW) - terms.out);

  self->integral = terms.integral + (fb_get_bool (call, TRACK) ? cut : growth);
  self->derivative = terms.derivative;
  self->pv = fb_get (call, PV);
  self->kp = fb_get (call, KP);
}

FB_DEFINE_ALGORITHM (
    pid, Pid, PidTuning, .name = "PID", .group = N_ ("Control"), .summary = N_ ("PID controller"),
    .help = N_ ("Drives a measured value to its set point. The derivative acts on the measurement alone, the "
                "integral does not wind up at a limit, and leaving manual mode does not bump the output. "
                "With integral action, nor does a new gain."),
    .equation = "e = sp − pv\nout = kp·(e + ∫e dt/ti − td·d(pv)/dt) + ff\nlow ≤ out ≤ high",
    .details = N_ (
        "This is the ISA form. With f = td/n, each step takes d = (f·d′ − kp·td·(pv − pv′))/(f + "
        "h), which is 0 in the first. If ti > 0, the integral i gains (kp′ − kp)·e, which cancels "
        "the kick of a new gain, and d′ if td has become 0. The output is v = kp·e + i + d + ff, or follow "
        "while track is "
        "true, kept within low and high.\n"
        "While tracking, i then gains out − v. Otherwise it gains kp·h·e/ti, unless that would "
        "take v further past a limit. With ti = 0, i stays as a bias. A PID that replaces another "
        "algorithm picks i so that the output does not jump.\n"
        "If tt > 0, i also gains (follow − out)·h/tt. With follow wired to what the actuator really gets and "
        "tt = ti, this is external reset feedback: a controller that a selector overrides does not wind up."),
    .glyph = "M 10 88 L 20 88 L 20 14 C 24 52 30 64 42 58 L 92 28", .glyph_axes = "M 10 10 L 10 88 L 92 88");
