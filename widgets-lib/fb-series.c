#include "widgets-lib/fb-series.h"

#include <math.h>

/* Run i of a level covers runs 4i to 4i + 3 of the level below, and level 0 has single samples. Each
 * level keeps only its newest runs. So any span that ends now has at least CAPACITY / 4 of them, about
 * one a pixel, and the top level reaches back 59 hours at 10,000 samples a second. */
#define FAN_BITS 2
#define FAN (1 << FAN_BITS)
#define N_LEVELS 10
#define TOP (N_LEVELS - 1)
#define CAPACITY 8192

typedef struct
{
  FbRun *ring;
  gint64 allocated;
  gint64 begin, end; /* `begin` is a multiple of FAN: siblings are kept or dropped together */
} Level;

struct FbSeries
{
  Level levels[N_LEVELS];
};

static inline FbRun *
run_at (const Level *level, gint64 index)
{
  return &level->ring[index & (CAPACITY - 1)];
}

static inline void
extend (FbRun *run, const FbRun *next)
{
  run->last_us = next->last_us;
  run->last = next->last;
  run->min = MIN (run->min, next->min);
  run->max = MAX (run->max, next->max);
  run->has_bad |= next->has_bad;
}

static FbRun
single (gint64 time_us, double value)
{
  if (!isfinite (value))
    return (FbRun){ time_us, time_us, NAN, NAN, INFINITY, -INFINITY, TRUE };

  return (FbRun){ time_us, time_us, value, value, value, value };
}

static FbRun
join (const Level *level, gint64 begin)
{
  FbRun run = *run_at (level, begin);

  for (gint64 i = begin + 1; i < level->end; i++)
    extend (&run, run_at (level, i));

  return run;
}

static void
push (Level *level, const FbRun *run)
{
  if (level->end == level->allocated && level->allocated < CAPACITY)
    {
      level->allocated = MAX (level->allocated * 2, 16);
      level->ring = g_renew (FbRun, level->ring, level->allocated);
    }
  if (level->end - level->begin == CAPACITY)
    level->begin += FAN;

  *run_at (level, level->end++) = *run;
}

/* The first run that reaches @time_us, or the level's end. */
static gint64
search (const Level *level, gint64 time_us)
{
  gint64 low = level->begin, high = level->end;

  while (low < high)
    {
      gint64 middle = low + (high - low) / 2;

      if (run_at (level, middle)->last_us < time_us)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

FbSeries *
fb_series_new (void)
{
  return g_new0 (FbSeries, 1);
}

void
fb_series_free (FbSeries *self)
{
  for (int k = 0; k < N_LEVELS; k++)
    g_free (self->levels[k].ring);
  g_free (self);
}

void
fb_series_append (FbSeries *self, gint64 time_us, double value)
{
  FbRun sample = single (time_us, value);

  fb_series_append_run (self, &sample);
}

void
fb_series_append_run (FbSeries *self, const FbRun *run)
{
  const Level *top = &self->levels[TOP];
  gint64 count;

  if (top->end > top->begin && run->first_us <= run_at (top, top->end - 1)->last_us)
    fb_series_truncate (self, run->first_us);

  count = self->levels[0].end;
  for (int k = 0; k < N_LEVELS; k++)
    {
      Level *level = &self->levels[k];

      if (count >> (k * FAN_BITS) == level->end)
        push (level, run);
      else
        extend (run_at (level, level->end - 1), run);
    }
}

void
fb_series_truncate (FbSeries *self, gint64 time_us)
{
  gint64 count = 0;
  int finest;

  for (finest = 0; finest < N_LEVELS; finest++)
    {
      const Level *level = &self->levels[finest];
      gint64 cut = search (level, time_us);

      if (cut > level->begin)
        {
          count = MIN (cut << (finest * FAN_BITS), self->levels[0].end);
          break;
        }
    }

  for (int k = 0; k < N_LEVELS; k++)
    {
      Level *level = &self->levels[k];

      level->end = count == 0 ? 0 : ((count - 1) >> (k * FAN_BITS)) + 1;
      level->begin = MIN (level->begin, level->end);
      if (k > finest)
        *run_at (level, level->end - 1) = join (&self->levels[k - 1], (level->end - 1) * FAN);
    }
}

gboolean
fb_series_get_whole (const FbSeries *self, FbRun *whole)
{
  const Level *top = &self->levels[TOP];

  if (top->begin == top->end)
    return FALSE;

  *whole = join (top, top->begin);

  return TRUE;
}

double
fb_series_get_value (const FbSeries *self, gint64 time_us)
{
  for (int k = 0; k < N_LEVELS; k++)
    {
      const Level *level = &self->levels[k];
      gint64 index = search (level, time_us);

      if (index < level->end && run_at (level, index)->first_us <= time_us)
        {
          const FbRun *run = run_at (level, index);

          return run->last_us == time_us ? run->last : run->first;
        }
      if (index > level->begin)
        return run_at (level, index - 1)->last;
    }

  return NAN;
}

typedef struct
{
  const FbSeries *series;
  gint64 from_us, to_us;
  double column_us;
  double column_end_us; /* of the column that the last of `runs` is in */
  GArray *runs;
} Summary;

static void
take (Summary *summary, const FbRun *run)
{
  GArray *runs = summary->runs;

  if (runs->len > 0 && (double) run->last_us < summary->column_end_us)
    {
      extend (&g_array_index (runs, FbRun, runs->len - 1), run);
      return;
    }

  g_array_append_vals (runs, run, 1);
  summary->column_end_us = (floor ((double) run->first_us / summary->column_us) + 1) * summary->column_us;
}

/* Returns FALSE once it is past the end. */
static gboolean
visit (Summary *summary, int k, gint64 begin, gint64 end)
{
  const Level *level = &summary->series->levels[k];

  for (gint64 i = begin; i < MIN (end, level->end); i++)
    {
      const FbRun *run = run_at (level, i);
      gboolean whole;

      if (run->last_us < summary->from_us)
        {
          FbRun before = single (run->last_us, run->last);

          g_array_set_size (summary->runs, 0);
          g_array_append_val (summary->runs, before);
          continue;
        }
      if (run->first_us > summary->to_us)
        {
          FbRun after = single (run->first_us, run->first);

          g_array_append_val (summary->runs, after);
          return FALSE;
        }

      whole = (double) run->last_us < summary->column_end_us && run->last_us <= summary->to_us;
      if (whole || k == 0 || i * FAN < summary->series->levels[k - 1].begin)
        take (summary, run);
      else if (!visit (summary, k - 1, i * FAN, (i + 1) * FAN))
        return FALSE;
    }

  return TRUE;
}

void
fb_series_summarise (const FbSeries *self, gint64 from_us, gint64 to_us, double column_us, GArray *runs)
{
  Summary summary = { self, from_us, to_us, column_us, -INFINITY, runs };

  g_return_if_fail (column_us > 0);

  g_array_set_size (runs, 0);
  visit (&summary, TOP, self->levels[TOP].begin, self->levels[TOP].end);
}

gsize
fb_series_get_size (const FbSeries *self)
{
  gsize size = sizeof *self;

  for (int k = 0; k < N_LEVELS; k++)
    size += self->levels[k].allocated * sizeof (FbRun);

  return size;
}
