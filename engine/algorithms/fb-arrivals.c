#include "engine/algorithms/fb-customers.h"

#include <stdlib.h>

enum
{
  PACE,
  OUT
};
enum
{
  INTERVAL
};

static const FbPort arrivals_ports[] = {
  [PACE] = { FB_COEFFICIENT, "pace", N_ ("Multiplies the rate; at 0 nobody comes"), .preset = 1,
             FB_PACE_RANGE },
  [OUT] = { FB_OUTPUT, "out", N_ ("Arrivals so far"), FB_INT },
};

typedef struct
{
  FbPacer pacer;
  double count;
} Arrivals;

/* Intervals count from the last goal, so that rounding to microseconds does not gather. But one that is
 * overdue, after the module was disabled, must not bring all who would have come meanwhile. */
static double
find_last_goal (FbProcessTurn *turn, const FbPacer *pacer)
{
  double work = fb_pacer_get_work (turn, pacer);

  return work - pacer->goal > pacer->pace ? work : pacer->goal;
}

static void
arrivals_run (FbProcessTurn *turn)
{
  Arrivals *self = (Arrivals *) fb_memory (turn->call);
  bool is_due = fb_pacer_is_due (turn, &self->pacer);

  if (is_due)
    fb_send_customers (turn, OUT, &self->count, 1);

  if (is_due || turn->reason == FB_TURN_BEGIN)
    fb_pacer_set_goal (turn, &self->pacer,
                       find_last_goal (turn, &self->pacer) + fb_draw_work (turn, fb_config (turn->call)));
  if (turn->reason != FB_TURN_EVENT)
    fb_pacer_set_pace (turn, &self->pacer, fb_get (turn->call, PACE));
}

static bool
arrivals_configure (FbSetup *setup)
{
  static const FbProcessModel root = { "arrivals", arrivals_run };
  const FbProcessSpec spec = { &root, 1, .max_events = FB_PACER_EVENTS, .wants_frames = true,
                               .keeps_to_itself = true };
  FbDistribution *interval = fb_setup_keep_new (setup, sizeof *interval, free);

  fb_setup_reserve (setup, FB_WORDS (Arrivals));
  return fb_dist_option_load (setup, INTERVAL, "interval", interval) && fb_pro_module_declare (setup, &spec);
}

FB_INLINE void
arrivals_start (FbCall call)
{
}

FB_INLINE void
arrivals_output (FbCall call)
{
  fb_put (call, OUT, ((const Arrivals *) fb_memory (call))->count);
}

FB_DEFINE_PROCESSES (
    arrivals, .name = "Arrivals", .group = N_ ("Chance and Queues"),
    .summary = N_ ("Customers at random times"),
    .help = N_ (
        "Counts customers, parts or calls that come at random intervals. A Queue that is wired to it gets "
        "each "
        "at its own microsecond, however long the step. Wire “pace” to a time table for a rush hour."),
    .equation = N_ ("the next comes when ∫pace dt = X, where X ~ interval"),
    .details = N_ (
        "The interval is in seconds, and is written as for Random. An exponential one makes a Poisson "
        "process. A new distribution applies after the next arrival; a new pace applies at once."),
    .example = "module RUSH TimeTable points=\"0:1 1h:3 2h:1\"\n"
               "module CALLS Arrivals interval=\"exponential 20s\" pace=RUSH.out",
    .glyph = "M 16 80 L 16 30 M 26 80 L 26 30 M 52 80 L 52 30 M 60 80 L 60 30 M 84 80 L 84 30",
    .glyph_axes = "M 8 80 L 92 80",
    .options = { [INTERVAL] = { "interval", N_ ("Distribution of the time between arrivals"),
                                "exponential 1s" } },
    .is_state = true, .configure = arrivals_configure);
