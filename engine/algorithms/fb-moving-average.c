/* The sum runs, so a step costs the same for any window. A second sum is built afresh in each lap of the
 * ring and then replaces it, so that rounding errors do not gather. */
#include "engine/algorithms/fb-pieces.h"

#include <stdlib.h>

#define MOST_STEPS 1e6

enum
{
  IN,
  OUT
};
enum
{
  WINDOW
};

static const FbPort moving_average_ports[] = {
  [IN] = { FB_INPUT, "in", N_ ("Signal to smooth") },
  [OUT] = { FB_OUTPUT, "out", N_ ("Mean over the window") },
};

typedef struct
{
  double window_s;
  size_t capacity;
  size_t length; /* in samples, at the present step */
} Average;

/* The layout of fb_memory(). */
typedef struct
{
  double length, next, sum, lap_sum;
  double rest; /* stands for the samples not yet written in the first lap, so that a start fills nothing */
  double is_full;
  double samples[];
} Ring;

static double
count_steps (double window_s, double step_s)
{
  return fb_clamp (round (window_s / step_s), 1, INFINITY);
}

static bool
moving_average_configure (FbSetup *setup)
{
  const char *option = fb_setup_option (setup, WINDOW);
  Average *self = fb_setup_keep_new (setup, sizeof *self, free);
  double n_steps;

  fb_setup_point_at_option (setup, WINDOW);
  if (!fb_parse_duration (option, &self->window_s) || !isfinite (self->window_s) || self->window_s <= 0)
    return fb_setup_refuse (setup, N_ ("“window” must be a duration above 0, such as 60s, not “%s”."),
                            option);
  n_steps = count_steps (self->window_s, fb_setup_step_s (setup));
  if (n_steps > MOST_STEPS)
    return fb_setup_refuse (setup,
                            N_ ("“window” is over a million steps. Shorten it, or lengthen the step."));

  self->capacity = (size_t) n_steps;
  fb_setup_reserve (setup, FB_WORDS (Ring) + self->capacity);
  return true;
}

static Ring
ring_at_rest (size_t length, double value)
{
  return (Ring){ .length = (double) length, .sum = (double) length * value, .rest = value };
}

static double
ring_mean (const Ring *ring)
{
  return ring->length >= 1 ? ring->sum / ring->length : 0;
}

static bool
moving_average_carry (const void *config, const double *from, size_t n_from, double *to, size_t n_to)
{
  if (n_from < FB_WORDS (Ring))
    return false;
  if (n_from == n_to)
    memcpy (to, from, n_to * sizeof (double));
  else
    *(Ring *) to = ring_at_rest (1, ring_mean ((const Ring *) from));
  return true;
}

/* The head of the ring, begun again from its mean if it has another length than the window. The memory
 * may have come from a file, so the index is checked too. */
static Ring
head_of (const Average *self, const Ring *ring)
{
  bool fits = ring->length == (double) self->length && ring->next >= 0 && ring->next < ring->length;

  return fits ? *ring : ring_at_rest (self->length, ring_mean (ring));
}

/* The head once @value has been taken in. */
static Ring
head_with (Ring head, const Ring *ring, double value)
{
  head.sum += value - (head.is_full != 0 ? ring->samples[(size_t) head.next] : head.rest);
  head.lap_sum += value;
  head.next++;
  if (head.next >= head.length)
    return (Ring){ .length = head.length, .sum = head.lap_sum, .is_full = 1 };
  return head;
}

FB_INLINE void
moving_average_start (FbCall call)
{
  *(Ring *) fb_memory (call) = ring_at_rest (1, fb_get (call, IN));
}

FB_INLINE void
moving_average_tune (FbCall call)
{
  Average *self = fb_config (call);

  self->length = (size_t) fmin (count_steps (self->window_s, fb_step_s (call)), (double) self->capacity);
}

FB_INLINE void
moving_average_output (FbCall call)
{
  const Ring *ring = (const Ring *) fb_memory (call);
  Ring next = head_with (head_of (fb_config (call), ring), ring, fb_get (call, IN));

  fb_put (call, OUT, ring_mean (&next));
}

FB_INLINE void
moving_average_update (FbCall call)
{
  Ring *ring = (Ring *) fb_memory (call);
  Ring head = head_of (fb_config (call), ring), next = head_with (head, ring, fb_get (call, IN));

  if (!isfinite (next.sum) || !isfinite (next.lap_sum))
    {
      fb_fault (call);
      return;
    }
  ring->samples[(size_t) head.next] = fb_get (call, IN);
  *ring = next;
}

FB_DEFINE_CONFIGURED (
    moving_average, .name = "MovingAverage", .group = N_ ("Dynamics"), .has_ring = true,
    .summary = N_ ("Mean over a sliding window"),
    .help = N_ ("Averages the latest samples, as for an hourly emission figure. It wholly removes a ripple "
                "whose period is the window. It starts at rest at its first input."),
    .equation = "n = round(window/h)\nout = (in(t) + in(t − h) + … + in(t − (n − 1)·h))/n",
    .details = N_ ("The window spans at most a million steps. After a change of the window or the step, it "
                   "goes on from its present mean."),
    .glyph = "M 8 70 C 40 70 56 34 92 32",
    .glyph_axes = "M 8 84 L 18 54 L 28 86 L 38 42 L 48 74 L 58 22 L 68 58 L 78 14 L 88 50",
    .options = { [WINDOW] = { "window", N_ ("Time to average over"), "10s" } },
    .configure = moving_average_configure, .carry = moving_average_carry);
