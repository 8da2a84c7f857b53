/* Dead times.
 *
 * A Delay keeps a ring of samples, stamped by a clock of its own that advances only when the module
 * does. So its history needs no repair when the step changes or the module has been disabled. */
#include "engine/sdk/flyball-sdk.h"

#include <stdlib.h>

enum
{
  UNIT_IN,
  UNIT_INITIAL,
  UNIT_OUT
};

static const FbPort unit_delay_ports[] = {
  [UNIT_IN] = { FB_INPUT, "in", N_ ("Signal to delay") },
  [UNIT_INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Output at the start"), .at_start = true },
  [UNIT_OUT] = { FB_OUTPUT, "out", N_ ("The input of one step ago") },
};

typedef struct
{
  double last;
} UnitDelay;

FB_INLINE void
unit_delay_start (FbCall call, UnitDelay *self)
{
  self->last = fb_get (call, UNIT_INITIAL);
}

FB_INLINE void
unit_delay_output (FbCall call, const UnitDelay *self)
{
  fb_put (call, UNIT_OUT, self->last);
}

FB_INLINE void
unit_delay_update (FbCall call, UnitDelay *self)
{
  self->last = fb_get (call, UNIT_IN);
}

FB_DEFINE_STATEFUL (unit_delay, UnitDelay, .name = "UnitDelay", .group = N_ ("Dynamics"),
                    .summary = N_ ("Delay by one step"),
                    .help = N_ ("Gives the input of the step before. Use it to build a difference equation, "
                                "or to break a loop that would otherwise be solved within the step."),
                    .equation = "out(t) = in(t − step)", .glyph_text = "z⁻¹", .is_state = true);

enum
{
  IN,
  TIME,
  INITIAL,
  OUT
};
enum
{
  LONGEST
};

static const FbPort delay_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Signal to delay") },
  [TIME] = { FB_COEFFICIENT, "time", N_ ("Dead time; at least one step is used"), .unit = "s", .preset = 1,
             FB_AT_LEAST (0), .direct = true, .structural = true },
  [INITIAL] = { FB_COEFFICIENT, "initial", N_ ("Input before the start"), .at_start = true },
  [OUT] = { FB_OUTPUT, "out", N_ ("Delayed signal") },
};

#define MOST_STEPS 1e7

/* The ring has as much again to spare, within these bounds, so that a dead time that is made longer
 * finds true history. */
#define LEAST_SPARE 128
#define MOST_SPARE 4096

typedef struct
{
  size_t capacity;
  double step_us;
  double longest_us;
} Delay;

typedef struct
{
  double time_us, value;
} Sample;

/* The layout of fb_memory(). */
typedef struct
{
  double clock_us, newest, count;
  Sample samples[];
} Line;

/* A line with its indices ready for use. */
typedef struct
{
  const Line *line;
  size_t capacity, newest, count;
} History;

/* The memory may have come from a file, so the indices are kept in bounds whatever it holds. */
static History
history_of (const Line *line, size_t capacity)
{
  return (History){
    .line = line,
    .capacity = capacity,
    .newest = line->newest >= 0 && line->newest < (double) capacity ? (size_t) line->newest : 0,
    .count = line->count >= 1 && line->count <= (double) capacity ? (size_t) line->count : 1,
  };
}

/* Sample 0 is the newest. */
static const Sample *
history_get (const History *self, size_t back)
{
  return &self->line
              ->samples[self->newest >= back ? self->newest - back : self->newest + self->capacity - back];
}

static double
history_age_us (const History *self, size_t back)
{
  return self->line->clock_us - history_get (self, back)->time_us;
}

/* The newest sample that is at least @age_us old. There must be one. */
static size_t
history_find (const History *self, double age_us, double step_us)
{
  size_t low = 1, high = self->count - 1;
  size_t guess = (size_t) fb_clamp (ceil (age_us / step_us) - 1, 1, (double) high);

  /* The guess is right unless the step has changed. */
  if (history_age_us (self, guess) >= age_us && history_age_us (self, guess - 1) < age_us)
    return guess;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;

      if (history_age_us (self, middle) >= age_us)
        high = middle;
      else
        low = middle + 1;
    }
  return low;
}

/* Linear between samples, and flat beyond both ends. */
static double
history_read (const History *self, double age_us, double step_us)
{
  const Sample *older, *newer;
  size_t back;
  double part;

  if (age_us <= history_age_us (self, 0))
    return history_get (self, 0)->value;
  if (self->count == 1 || age_us >= history_age_us (self, self->count - 1))
    return history_get (self, self->count - 1)->value;

  back = history_find (self, age_us, step_us);
  older = history_get (self, back);
  newer = history_get (self, back - 1);
  part = (history_age_us (self, back) - age_us) / (newer->time_us - older->time_us);
  return older->value + part * (newer->value - older->value);
}

/* A time that is whole microseconds but for rounding, as 0.3 s is, must land on its sample. */
static double
to_us (double seconds)
{
  double us = seconds * 1e6;

  return fabs (us - rint (us)) <= us * 1e-15 ? rint (us) : us;
}

static bool
delay_configure (FbSetup *setup)
{
  const char *option = fb_setup_option (setup, LONGEST);
  Delay *delay = fb_setup_keep_new (setup, sizeof *delay, free);
  double time = fb_setup_constant (setup, TIME);
  double longest, n_steps;

  fb_setup_point_at_option (setup, LONGEST);
  if (!fb_parse_duration (option, &longest) || !isfinite (longest) || longest <= 0)
    return fb_setup_refuse (setup, N_ ("“longest” must be a duration above 0, such as 60s, not “%s”."),
                            option);

  delay->step_us = rint (fb_setup_step_s (setup) * 1e6);
  delay->longest_us = to_us (isnan (time) ? longest : time);
  n_steps = ceil (delay->longest_us / delay->step_us);
  if (n_steps > MOST_STEPS && isnan (time))
    return fb_setup_refuse (setup, N_ ("“time” can reach “longest”, which is over ten million steps. Shorten "
                                       "“longest”, or lengthen the step."));
  if (n_steps > MOST_STEPS)
    return fb_setup_refuse (setup,
                            N_ ("“time” is over ten million steps. Shorten it, or lengthen the step."));

  delay->capacity = (size_t) (n_steps + fb_clamp (n_steps, LEAST_SPARE, MOST_SPARE));
  fb_setup_reserve (setup, FB_WORDS (Line) + delay->capacity * FB_WORDS (Sample));
  return true;
}

static bool
delay_carry (const void *config, const double *from, size_t n_from, double *to, size_t n_to)
{
  const Delay *delay = config;
  Line *line = (Line *) to;
  History old;
  size_t count;
  bool too_fine;

  if (n_from < FB_WORDS (Line) + FB_WORDS (Sample))
    return false;

  old = history_of ((const Line *) from, (n_from - FB_WORDS (Line)) / FB_WORDS (Sample));
  count = old.count < delay->capacity ? old.count : delay->capacity;

  /* Samples from a shorter step may fill the ring before they span the dead time. */
  too_fine = count < old.count && history_age_us (&old, count - 1) < delay->longest_us;

  for (size_t back = 0; back < count; back++)
    {
      double age_us = history_age_us (&old, 0) + (double) back * delay->step_us;
      Sample *sample = &line->samples[count - 1 - back];

      if (too_fine)
        *sample = (Sample){ old.line->clock_us - age_us, history_read (&old, age_us, delay->step_us) };
      else
        *sample = *history_get (&old, back);
    }
  line->clock_us = old.line->clock_us;
  line->newest = (double) (count - 1);
  line->count = (double) count;
  return true;
}

FB_INLINE void
delay_start (FbCall call)
{
  Line *line = (Line *) fb_memory (call);

  line->clock_us = 0;
  line->newest = 0;
  line->count = 1;
  line->samples[0] = (Sample){ (double) -fb_step_us (call), fb_get (call, INITIAL) };
}

FB_INLINE void
delay_tune (FbCall call)
{
}

FB_INLINE void
delay_output (FbCall call)
{
  const Delay *delay = fb_config (call);
  History history = history_of ((const Line *) fb_memory (call), delay->capacity);
  double step_us = (double) fb_step_us (call);
  double age_us = fb_clamp (to_us (fb_get (call, TIME)), step_us, delay->longest_us);

  fb_put (call, OUT, history_read (&history, age_us, step_us));
}

FB_INLINE void
delay_update (FbCall call)
{
  const Delay *delay = fb_config (call);
  Line *line = (Line *) fb_memory (call);
  History history = history_of (line, delay->capacity);
  size_t next = history.newest + 1 < history.capacity ? history.newest + 1 : 0;

  line->samples[next] = (Sample){ line->clock_us, fb_get (call, IN) };
  line->newest = (double) next;
  line->count = (double) (history.count < history.capacity ? history.count + 1 : history.count);
  line->clock_us += (double) fb_step_us (call);
}

FB_DEFINE_CONFIGURED (
    delay, .name = "Delay", .group = N_ ("Dynamics"), .has_ring = true, .measure_wait = fb_longest_time,
    .summary = N_ ("Dead time"),
    .help = N_ ("Repeats its input after a dead time, like a pipe or a conveyor, and interpolates between "
                "steps. If the time is wired to a signal, it is held to the longest given here."),
    .equation = "out(t) = in(t − time)",
    .details = N_ ("It spans at most ten million steps, at 16 bytes each. The history outlives a change of "
                   "the time or of the step, and stands still while the module is disabled. Beyond its dead "
                   "time it keeps as much again, from 128 to 4096 steps. If the time is raised past that, "
                   "the output holds the oldest sample until the history catches up."),
    .glyph = "M 10 88 L 58 88 L 58 28 L 92 28",
    .glyph_axes = "M 10 10 L 10 88 L 92 88 M 26 88 L 26 28 L 58 28",
    .options = { [LONGEST] = { "longest", N_ ("Longest dead time, if time is wired"), "60s" } },
    .is_state = true, .configure = delay_configure, .carry = delay_carry);
