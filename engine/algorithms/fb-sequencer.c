#include "engine/sdk/flyball-sdk.h"

enum
{
  START,
  HOLD,
  RESET,
  SKIP,
  REPEAT,
  CURRENT,
  ELAPSED,
  FINISHED,
  TIMED_OUT,
  DONE,
  DWELL,
  TIMEOUT,
  ACTIVE
};

#define STRIDE 4 /* ports for each step */

static const FbPort sequencer_ports[] = {
  [START] = { FB_INPUT, "start", N_ ("As it turns true: begins, or tries a step again after a time-out"),
              FB_BOOL },
  [HOLD] = { FB_INPUT, "hold", N_ ("Stays in the present step, with its time stopped"), FB_BOOL,
             .optional = true },
  [RESET] = { FB_INPUT, "reset", N_ ("Abandons the sequence"), FB_BOOL, .optional = true },
  [SKIP] = { FB_COEFFICIENT, "skip", N_ ("As it turns true: goes to the next step, whatever the condition"),
             FB_BOOL },
  [REPEAT] = { FB_COEFFICIENT, "repeat", N_ ("After the last step comes the first"), FB_BOOL },
  [CURRENT] = { FB_OUTPUT, "current", N_ ("Number of the present step; 0 when idle"), FB_INT },
  [ELAPSED] = { FB_OUTPUT, "elapsed", N_ ("Time in the present step"), .unit = "s", .is_stopwatch = true },
  [FINISHED] = { FB_OUTPUT, "finished", N_ ("The last step is done; true until a start or a reset"),
                 FB_BOOL },
  [TIMED_OUT] = { FB_OUTPUT, "timed_out", N_ ("The present step took too long"), FB_BOOL },
  [DONE] = { FB_INPUT, "done", N_ ("Condition for leaving the step"), FB_BOOL, .preset = 1, .repeats = true,
             .optional = true },
  [DWELL] = { FB_COEFFICIENT, "dwell", N_ ("Least time in the step"), .unit = "s", FB_AT_LEAST (0),
              .repeats = true },
  [TIMEOUT] = { FB_COEFFICIENT, "timeout",
                N_ ("Longest wait for the condition, from the step's start; 0 for no limit"), .unit = "s",
                FB_AT_LEAST (0), .repeats = true },
  [ACTIVE] = { FB_OUTPUT, "active", N_ ("The step's command"), FB_BOOL, .repeats = true },
};

typedef struct
{
  double current, elapsed_us, finished, timed_out;
} Progress;

typedef struct
{
  Progress progress;
  double start, skip; /* as last seen */
} Sequencer;

FB_INLINE int
count_steps (FbCall call)
{
  return (fb_n_ports (call) - DONE) / STRIDE;
}

FB_INLINE Progress
after_step (FbCall call, double current)
{
  if (current < count_steps (call))
    return (Progress){ .current = current + 1 };
  return fb_get_bool (call, REPEAT) ? (Progress){ .current = 1 } : (Progress){ .finished = 1 };
}

FB_INLINE Progress
work_on_step (FbCall call, Progress now)
{
  int offset = ((int) now.current - 1) * STRIDE;
  double timeout = fb_get (call, TIMEOUT + offset);

  now.elapsed_us += (double) fb_step_us (call);
  if (!fb_get_bool (call, DONE + offset))
    now.timed_out = timeout > 0 && fb_has_reached (now.elapsed_us, timeout);
  else if (fb_has_reached (now.elapsed_us, fb_get (call, DWELL + offset)))
    return after_step (call, now.current);
  return now;
}

FB_INLINE Progress
progress_next (FbCall call, const Sequencer *self)
{
  Progress now = self->progress;
  bool starts = fb_get (call, START) > self->start;

  /* An edit may have taken the present step away. */
  if (fb_get_bool (call, RESET) || now.current > count_steps (call))
    return (Progress){ 0 };
  if (!(now.current >= 1))
    return starts ? (Progress){ .current = 1 } : now;
  if (fb_get (call, SKIP) > self->skip)
    return after_step (call, now.current);
  if (now.timed_out != 0)
    return starts ? (Progress){ .current = now.current } : now;
  return fb_get_bool (call, HOLD) ? now : work_on_step (call, now);
}

FB_INLINE void
sequencer_start (FbCall call, Sequencer *self)
{
  *self = (Sequencer){ 0 };
}

FB_INLINE void
sequencer_output (FbCall call, const Sequencer *self)
{
  const Progress *now = &self->progress;

  fb_put (call, CURRENT, now->current);
  fb_put (call, ELAPSED, now->elapsed_us / 1e6);
  fb_put_bool (call, FINISHED, now->finished != 0);
  fb_put_bool (call, TIMED_OUT, now->timed_out != 0);
  for (int i = 0; i < count_steps (call); i++)
    fb_put_bool (call, ACTIVE + i * STRIDE, now->current == i + 1 && now->timed_out == 0);
}

FB_INLINE void
sequencer_update (FbCall call, Sequencer *self)
{
  *self = (Sequencer){ progress_next (call, self), fb_get (call, START), fb_get (call, SKIP) };
}

static double
sequencer_measure_wait (const FbPortValues *now)
{
  return now->values[CURRENT] != 0 ? fb_longest_time (now) : 0;
}

FB_DEFINE_STATEFUL (
    sequencer, Sequencer, .name = "Sequencer", .group = N_ ("Logic"), .measure_wait = sequencer_measure_wait,
    .summary = N_ ("Steps with conditions and time-outs"),
    .help = N_ ("Runs a start-up or a purge, one step after another. Each step gives a command, and waits "
                "for its condition and its least time. One that waits too long drops its command and stops "
                "the sequence, until a start, a skip or a reset."),
    .equation = N_ ("next step when done ∧ elapsed ≥ dwell\ntimed_out when ¬done ∧ elapsed ≥ timeout"),
    .details = N_ (
        "There may be 29 steps; for more, start a second sequencer from finished. Each lasts at least one "
        "step of the module. A condition that is not wired is true, which makes a step that only waits."),
    .example = "module SEQ Sequencer start=true done1=V.opened timeout1=10s done2=M.running timeout2=5s "
               "dwell3=1min\nmodule V MotorValve open=SEQ.active1 travel=5s\nmodule M Motor "
               "start=SEQ.active2 permit1=V.opened",
    .glyph =
        "M 28 6 L 72 6 L 72 32 L 28 32 Z M 50 32 L 50 68 M 36 50 L 64 50 M 28 68 L 72 68 L 72 94 L 28 94 Z",
    .is_state = true);
