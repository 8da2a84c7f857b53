#include "engine/tuning/fb-meter.h"

#define N_SLOTS 300
#define MAX_TRANSIENTS 1000
#define BAND 0.05
#define LARGE 0.2 /* of the greatest error: a smaller transient is not judged */

void
fb_meter_init (FbMeter *self, gint64 length_us)
{
  *self = (FbMeter){ .last_effort = NAN, .transients = g_array_new (FALSE, FALSE, sizeof (FbTransient)) };
  for (guint i = 0; i < G_N_ELEMENTS (self->curves); i++)
    self->curves[i] =
        (FbThinner){ length_us / N_SLOTS + 1, g_array_new (FALSE, FALSE, sizeof (FbTimedValue)) };
}

void
fb_meter_clear (FbMeter *self)
{
  g_clear_pointer (&self->transients, g_array_unref);
  for (guint i = 0; i < G_N_ELEMENTS (self->curves); i++)
    g_clear_pointer (&self->curves[i].kept, g_array_unref);
}

void
fb_meter_disturb (FbMeter *self)
{
  self->is_disturbed = TRUE;
}

/* An inverse response takes the error beyond the step, but it is the step that counts. */
static double
get_size (const FbTransient *self)
{
  return self->jump / self->peak > 0.5 ? fmin (fabs (self->jump), fabs (self->peak)) : fabs (self->peak);
}

static double
get_overshoot (const FbTransient *self)
{
  return 100 * self->over / get_size (self);
}

static double
get_settling_s (const FbTransient *self)
{
  double settling_s = self->settled_s - self->start_s;

  return settling_s > 0.95 * (self->end_s - self->start_s) ? INFINITY : settling_s;
}

/* Whether @other can add nothing to the figures, however much greater a later error is. */
static gboolean
outdoes (const FbTransient *self, const FbTransient *other)
{
  return fabs (self->peak) >= fabs (other->peak) && get_overshoot (self) >= get_overshoot (other) &&
         get_settling_s (self) >= get_settling_s (other);
}

/* So the list stays short in a test of any length. */
static void
keep_transient (GArray *kept, const FbTransient *transient)
{
  for (guint i = kept->len; i-- > 0;)
    if (outdoes (&g_array_index (kept, FbTransient, i), transient))
      return;
    else if (outdoes (transient, &g_array_index (kept, FbTransient, i)))
      g_array_remove_index_fast (kept, i);
  if (kept->len < MAX_TRANSIENTS)
    g_array_append_vals (kept, transient, 1);
}

static void
follow_transient (FbMeter *self, double time_s, double error)
{
  FbTransient *present = &self->present;
  double change = error - self->last_error;

  self->greatest = MAX (self->greatest, fabs (error));
  if (self->is_disturbed ||
      (fabs (change) > LARGE * self->greatest && fabs (change) > 10 * self->last_change))
    {
      if (fabs (present->peak) > LARGE * self->greatest)
        keep_transient (self->transients, present);
      *present = (FbTransient){ .start_s = time_s, .jump = change, .settled_s = time_s };
    }
  self->is_disturbed = FALSE;
  self->last_error = error;
  self->last_change = MAX (fabs (change), 0.9 * self->last_change);

  if (fabs (error) > fabs (present->peak) * (error * present->peak >= 0 ? 1 : 3))
    {
      present->over = error * present->peak >= 0 ? present->over : 0;
      present->peak = error;
    }
  else if (error * present->peak < 0)
    present->over = MAX (present->over, fabs (error));
  if (fabs (error) > BAND * get_size (present))
    present->settled_s = time_s;
  present->end_s = time_s;
}

void
fb_meter_add (FbMeter *self, const FbMeterSample *sample)
{
  const double values[] = { sample->target, sample->measured, sample->effort };
  double time_s = (double) sample->time_us / 1e6;
  double area = fabs (sample->error) * (double) sample->step_us / 1e6;

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    if (!isnan (values[i]) || self->curves[i].is_open)
      fb_thinner_add (&self->curves[i], (FbTimedValue){ sample->time_us, values[i] });
  self->is_bad |= !isfinite (sample->error);
  if (self->is_bad)
    return;
  self->integrals[FB_CRITERION_IAE] += area;
  self->integrals[FB_CRITERION_ISE] += area * fabs (sample->error);
  self->integrals[FB_CRITERION_ITAE] += area * time_s;
  if (!isnan (sample->effort - self->last_effort))
    self->travel += fabs (sample->effort - self->last_effort);
  self->last_effort = sample->effort;
  follow_transient (self, time_s, sample->error);
}

static void
judge (const FbMeter *self, const FbTransient *transient, FbTuneFigures *figures)
{
  if (fabs (transient->peak) <= LARGE * self->greatest)
    return;
  figures->overshoot = fmax (figures->overshoot, get_overshoot (transient));
  figures->settling_s = fmax (figures->settling_s, get_settling_s (transient));
}

FbTuneFigures
fb_meter_read (const FbMeter *self)
{
  FbTuneFigures figures = {
    self->integrals[FB_CRITERION_IAE], 0, 0, isnan (self->last_effort) ? NAN : self->travel, NAN, NAN, NAN
  };

  if (self->is_bad)
    return (FbTuneFigures){ INFINITY, NAN, INFINITY, NAN, NAN, NAN, NAN };
  for (guint i = 0; i < self->transients->len; i++)
    judge (self, &g_array_index (self->transients, FbTransient, i), &figures);
  judge (self, &self->present, &figures);
  return figures;
}

FbTuneResponse
fb_meter_finish (FbMeter *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->curves); i++)
    fb_thinner_flush (&self->curves[i]);
  return (FbTuneResponse){ fb_meter_read (self), g_array_ref (self->curves[0].kept),
                           g_array_ref (self->curves[1].kept), g_array_ref (self->curves[2].kept) };
}
