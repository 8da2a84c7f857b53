#include "widgets-lib/fb-axis.h"

#include <math.h>

/* Ticks are products of doubles, so a tick this close to an end, in steps, is on it. */
#define SLACK 1e-6

/* Keeps differences and rounded ends finite. */
#define LARGEST 1e300
#define SMALLEST 1e-290

/* Data that use less of an axis than this get a closer one. */
#define FAIR_PART 0.25

static double
round_up (double least)
{
  static const double mantissas[] = { 1, 2, 2.5, 5 };
  double decade = pow (10, floor (log10 (least)));

  for (guint i = 0; i < G_N_ELEMENTS (mantissas); i++)
    if (mantissas[i] * decade >= least * (1 - SLACK))
      return mantissas[i] * decade;

  return 10 * decade;
}

/* Leaves room enough between @low and @high for ticks that doubles can tell apart. */
static void
make_drawable (double *low, double *high)
{
  *low = CLAMP (*low, -LARGEST, LARGEST);
  *high = CLAMP (*high, -LARGEST, LARGEST);
  *high = MAX (*high, *low + MAX (fabs (*low) * 1e-8, SMALLEST));
}

void
fb_axis_set_range (FbAxis *self, double low, double high, int divisions)
{
  make_drawable (&low, &high);
  *self = (FbAxis){ low, high, round_up ((high - low) / divisions) };

  /* One tick alone gives no scale. */
  while (fb_axis_count_ticks (self) < 2)
    self->step = round_up ((high - low) / ++divisions);
}

void
fb_axis_follow (FbAxis *self, double min, double max, int divisions)
{
  double range = self->high - self->low;
  gboolean fits =
      min >= self->low && max <= self->high && fabs (range - divisions * self->step) < range / 100;
  double step, first, spare;

  g_return_if_fail (divisions >= 2);

  if (fits && max - min >= FAIR_PART * range)
    return;

  if (min == max)
    {
      double margin = min == 0 ? 1 : fabs (min) / 10;

      min -= margin;
      max += margin;
    }
  make_drawable (&min, &max);

  step = round_up ((max - min) / divisions);
  while (ceil (max / step - SLACK) - floor (min / step + SLACK) > divisions)
    step = round_up (step * 1.1);
  if (fits && step >= self->step * (1 - SLACK))
    return;

  /* Centre the data, but show no sign that they do not have. */
  first = floor (min / step + SLACK);
  spare = divisions - (ceil (max / step - SLACK) - first);
  first -= floor (spare / 2);
  if (min >= 0)
    first = MAX (first, 0);
  else if (max <= 0)
    first = MIN (first, -divisions);

  *self = (FbAxis){ first * step, (first + divisions) * step, step };
}

static double
first_multiple (const FbAxis *self)
{
  return ceil (self->low / self->step - SLACK);
}

int
fb_axis_count_ticks (const FbAxis *self)
{
  return (int) (floor (self->high / self->step + SLACK) - first_multiple (self)) + 1;
}

double
fb_axis_get_tick (const FbAxis *self, int index)
{
  return (first_multiple (self) + index) * self->step;
}

char *
fb_axis_format_tick (const FbAxis *self, int index)
{
  double tick = fb_axis_get_tick (self, index);
  double largest = MAX (fabs (self->low), fabs (self->high));
  int place = (int) floor (log10 (self->step) + SLACK);
  GString *text;

  if (tick == 0)
    return g_strdup ("0");

  if (fabs (self->step / pow (10, place) - 2.5) < 0.1)
    place--;

  text = g_string_new (NULL);
  if (largest >= 1e7 || largest < 1e-3)
    {
      int exponent = (int) floor (log10 (largest) + SLACK);

      g_string_printf (text, "%.*fe%d", MAX (exponent - place, 0), tick / pow (10, exponent), exponent);
    }
  else
    g_string_printf (text, "%.*f", MAX (-place, 0), tick);
  g_string_replace (text, "-", "−", 0);

  return g_string_free (text, FALSE);
}

gint64
fb_time_axis_get_step (double least_us)
{
  static const int clock_s[] = { 1,   2,   5,    10,   15,   30,    60,    120,   300,
                                 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400 };
  static const int mantissas[] = { 1, 2, 5 };
  gint64 step_us = 1;

  for (gint64 decade = 1; decade < G_USEC_PER_SEC; decade *= 10)
    for (guint i = 0; i < G_N_ELEMENTS (mantissas); i++)
      if ((double) (decade * mantissas[i]) >= least_us)
        return decade * mantissas[i];

  for (guint i = 0; i < G_N_ELEMENTS (clock_s); i++)
    {
      step_us = (gint64) clock_s[i] * G_USEC_PER_SEC;
      if ((double) step_us >= least_us)
        return step_us;
    }

  return step_us * (gint64) ceil (least_us / (double) step_us);
}

int
fb_time_axis_get_decimals (gint64 step_us)
{
  int decimals = 6;

  for (; decimals > 0 && step_us % 10 == 0; step_us /= 10)
    decimals--;

  return decimals;
}
