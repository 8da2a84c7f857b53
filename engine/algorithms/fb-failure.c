#include "engine/algorithms/fb-pacer.h"
#include "engine/algorithms/fb-pieces.h"

#include <stdlib.h>

enum
{
  WEAR,
  EFFORT,
  FAIL,
  UP,
  FAILED,
  FAILURES,
  AVAILABILITY
};
enum
{
  UPTIME,
  REPAIR
};

static const FbPort failure_ports[] = {
  [WEAR] = { FB_COEFFICIENT, "wear", N_ ("Pace of ageing; at 0 it does not fail"), .preset = 1,
             FB_PACE_RANGE },
  [EFFORT] = { FB_COEFFICIENT, "effort", N_ ("Pace of repair; at 0 it stays failed"), .preset = 1,
               FB_PACE_RANGE },
  [FAIL] = { FB_COEFFICIENT, "fail", N_ ("Fails it now, on turning true"), FB_BOOL },
  [UP] = { FB_OUTPUT, "up", N_ ("It works"), FB_BOOL },
  [FAILED] = { FB_OUTPUT, "failed", N_ ("It is under repair"), FB_BOOL },
  [FAILURES] = { FB_OUTPUT, "failures", N_ ("Failures so far"), FB_INT },
  [AVAILABILITY] = { FB_OUTPUT, "availability", N_ ("Share of the time that it has worked") },
};

typedef struct
{
  FbDistribution uptime, repair;
} Times;

typedef struct
{
  double failures, was_told;
  FbStatistic down; /* 0 or 1 */
  FbPacer pacer;
} Failure;

static void
begin_spell (FbProcessTurn *turn, Failure *self, bool is_down)
{
  const Times *times = fb_config (turn->call);
  double work = fb_draw_work (turn, is_down ? &times->repair : &times->uptime);

  self->failures += is_down ? 1 : 0;
  fb_stat_value_write (turn, &self->down, is_down ? 1 : 0);
  fb_pacer_set_goal (turn, &self->pacer, fb_pacer_get_work (turn, &self->pacer) + work);
}

static void
failure_run (FbProcessTurn *turn)
{
  Failure *self = (Failure *) fb_memory (turn->call);

  if (turn->reason == FB_TURN_BEGIN)
    begin_spell (turn, self, false);
  if (fb_pacer_is_due (turn, &self->pacer))
    begin_spell (turn, self, self->down.last == 0);
  if (fb_get (turn->call, FAIL) > self->was_told && self->down.last == 0)
    begin_spell (turn, self, true);
  self->was_told = fb_get (turn->call, FAIL);
  fb_pacer_set_pace (turn, &self->pacer, fb_get (turn->call, self->down.last != 0 ? EFFORT : WEAR));
}

static bool
failure_configure (FbSetup *setup)
{
  static const FbProcessModel root = { "failure", failure_run };
  const FbProcessSpec spec = { &root, 1, .max_events = FB_PACER_EVENTS, .wants_frames = true,
                               .keeps_to_itself = true };
  Times *times = fb_setup_keep_new (setup, sizeof *times, free);

  fb_setup_reserve (setup, FB_WORDS (Failure));
  return fb_dist_option_load (setup, UPTIME, "uptime", &times->uptime) &&
         fb_dist_option_load (setup, REPAIR, "repair", &times->repair) &&
         fb_pro_module_declare (setup, &spec);
}

FB_INLINE void
failure_start (FbCall call)
{
}

FB_INLINE void
failure_output (FbCall call)
{
  const Failure *self = (const Failure *) fb_memory (call);

  fb_put_bool (call, UP, self->down.last == 0);
  fb_put_bool (call, FAILED, self->down.last != 0);
  fb_put (call, FAILURES, self->failures);
  fb_put (call, AVAILABILITY, 1 - fb_stat_summary_get (call, &self->down, FB_STAT_TIME_MEAN));
}

FB_DEFINE_PROCESSES (
    failure, .name = "Failure", .group = N_ ("Chance and Queues"),
    .summary = N_ ("Random failure and repair"),
    .help = N_ (
        "Works for a random time, fails, is repaired in a random time, and is then as good as new. Wire "
        "“failed” to a motor’s trip, or “up” to a queue’s speed. Wire “wear” to a running signal, and it "
        "ages "
        "only while it runs."),
    .equation = "fails when ∫wear dt = U, where U ~ uptime\nworks when ∫effort dt = R, where R ~ repair\n"
                "availability → mean(U)/(mean(U) + mean(R))",
    .details = N_ (
        "The times are in seconds, and are written as for Random. A failure that is over between two steps "
        "does not show in “failed”, but “failures” and “availability” count it."),
    .example = "module BEARING Failure uptime=\"weibull 2 8h\" repair=\"lognormal 30min 10min\"\n"
               "module SPEED Lag in=BEARING.up k=1480 tau=5",
    .glyph = "M 8 28 L 36 28 L 36 76 L 48 76 L 48 28 L 70 28 L 70 76 L 78 76 L 78 28 L 92 28",
    .glyph_axes = "M 8 76 L 92 76",
    .options = { [UPTIME] = { "uptime", N_ ("Distribution of the time to failure"), "exponential 1min" },
                 [REPAIR] = { "repair", N_ ("Distribution of the time to repair"), "exponential 10s" } },
    .is_state = true, .configure = failure_configure);
