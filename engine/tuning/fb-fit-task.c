/* The data of a fit, and how far a simulation is from them. */
#include "engine/tuning/fb-fit-private.h"

#include <glib/gi18n-lib.h>

#define MAX_SLOPES 32000000 /* each core keeps a number for each residual and coefficient */
#define HUGE_VALUE 1e100

/* A weighted residual grows only by its logarithm beyond this, so a trial that runs away still has a slope.
 */
#define WILD 1e6

const double *
fb_fit_read_column (GVariant *array, guint n_rows, GError **error)
{
  gsize n;
  const double *values = g_variant_get_fixed_array (array, &n, sizeof (double));

  if (n != n_rows)
    {
      fb_refuse (error, _ ("Each column must have a cell for each row."));
      return NULL;
    }
  for (gsize i = 0; i < n; i++)
    if (fabs (values[i]) > HUGE_VALUE)
      {
        fb_refuse (error, _ ("Row %u has a number that is too large."), (guint) i + 1);
        return NULL;
      }
  return values;
}

gboolean
fb_fit_task_read_times (FbFitTask *self, GVariant *array, GError **error)
{
  gsize n;

  self->times_s = g_variant_get_fixed_array (array, &n, sizeof (double));
  self->n_rows = (guint) n;
  if (n == 0)
    return fb_refuse (error, _ ("The recording has no rows."));
  for (guint row = 0; row < self->n_rows; row++)
    if (!isfinite (self->times_s[row]) || (row > 0 && self->times_s[row] < self->times_s[row - 1]))
      return fb_refuse (error, _ ("In row %u, the time is missing or goes backwards."), row + 1);
  return (self->times_s[n - 1] - self->times_s[0]) * 1e6 < (double) FB_MAX_TIME_US / 2 ||
         fb_refuse (error, _ ("The recording spans over a century. Its time must be in seconds."));
}

double *
fb_fit_hold (const double *values, guint n_rows)
{
  guint first = 0;
  double *held;

  while (first < n_rows && isnan (values[first]))
    first++;
  if (first == n_rows)
    return NULL;
  held = g_new (double, n_rows);
  for (guint row = 0; row < n_rows; row++)
    held[row] = row <= first ? values[first] : isnan (values[row]) ? held[row - 1] : values[row];
  return held;
}

/* The standard deviation; or of values that stand still, their size. */
static double
measure_spread (const double *values, guint n_rows, guint *n_values)
{
  double mean = 0, squares = 0;

  *n_values = 0;
  for (guint row = 0; row < n_rows; row++)
    if (!isnan (values[row]))
      {
        double gap = values[row] - mean;

        mean += gap / ++*n_values;
        squares += gap * (values[row] - mean);
      }
  return squares > 1 / HUGE_VALUE ? fmax (sqrt (squares / *n_values), 1e-6 * fabs (mean))
                                  : fmax (fabs (mean), 1);
}

gboolean
fb_fit_task_prepare (FbFitTask *self, double validation, guint n_varied, GError **error)
{
  double span_s = self->times_s[self->n_rows - 1] - self->times_s[0];
  guint64 n_residuals = 0;

  if (!(validation >= 0 && validation <= FB_MAX_FIT_VALIDATION))
    return fb_refuse (error, _ ("Keep from 0 to %.0f %% of the recording out for validation."),
                      100 * FB_MAX_FIT_VALIDATION);
  while (self->n_fitted < self->n_rows &&
         self->times_s[self->n_fitted] - self->times_s[0] <= span_s * (1 - validation))
    self->n_fitted++;

  for (guint i = 0; i < self->n_matches; i++)
    {
      guint n_values;

      self->scales[i] = self->spreads[i] =
          measure_spread (self->matches[i].values, self->n_fitted, &n_values);
      if (n_values == 0)
        return fb_refuse (error, _ ("A matched column has no value in the rows that are fitted."));
      n_residuals += n_values;
    }
  if (n_residuals < n_varied)
    return fb_refuse (error,
                      _ ("There are fewer measured values than coefficients. Use a longer recording."));
  if (n_residuals * n_varied > MAX_SLOPES)
    return fb_refuse (error,
                      _ ("The measured values times the coefficients are over %d million. Use a shorter "
                         "recording, or vary fewer."),
                      MAX_SLOPES / 1000000);
  self->n_residuals = (guint) n_residuals;
  self->least_rmse = NAN;
  return TRUE;
}

static double
get_error (double measured, double simulated)
{
  double error = measured - simulated;

  return fabs (error) < HUGE_VALUE ? error : HUGE_VALUE;
}

double
fb_fit_task_measure (const FbFitTask *self, const double *simulated, int match, guint first, guint end)
{
  double squares = 0, n = 0;

  for (guint i = 0; i < self->n_matches; i++)
    for (guint row = first; row < end && (match < 0 || (guint) match == i); row++)
      if (!isnan (self->matches[i].values[row]))
        {
          double error = get_error (self->matches[i].values[row], simulated[(gsize) i * self->n_rows + row]);

          squares += error * error;
          n++;
        }
  return n > 0 ? sqrt (squares / n) : NAN;
}

/* ---- Thinning ---- */

/* The lowest and the highest of the measured values, and of the residuals. */
#define N_PEAKS 4

static gboolean
find_peaks (const double *measured, const double *simulated, guint first, guint end, guint *peaks)
{
  double most[N_PEAKS] = { 0 };
  gboolean has_any = FALSE;

  for (guint row = first; row < end; row++)
    {
      double residual = measured[row] - simulated[row];
      double heights[N_PEAKS] = { measured[row], -measured[row], residual, -residual };

      if (isnan (measured[row]))
        continue;
      for (int i = 0; i < N_PEAKS; i++)
        if (!has_any || heights[i] > most[i])
          {
            most[i] = heights[i];
            peaks[i] = row;
          }
      has_any = TRUE;
    }
  return has_any;
}

void
fb_fit_task_thin (const FbFitTask *self, guint match, const double *simulated, const double *before,
                  GArray *points)
{
  const double *measured = self->matches[match].values;
  guint width = self->n_rows <= FB_MAX_FIT_POINTS ? 1 : 1 + self->n_rows / (FB_MAX_FIT_POINTS / N_PEAKS);
  gsize offset = (gsize) match * self->n_rows;

  for (guint first = 0; first < self->n_rows; first += width)
    {
      guint end = MIN (first + width, self->n_rows), peaks[N_PEAKS] = { 0 };

      if (!find_peaks (measured, simulated + offset, first, end, peaks))
        continue;
      for (guint row = first; row < end; row++)
        if (row == peaks[0] || row == peaks[1] || row == peaks[2] || row == peaks[3])
          {
            FbFitPoint point = { self->times_s[row] - self->times_s[0], measured[row],
                                 simulated[offset + row], before != NULL ? before[offset + row] : NAN };

            g_array_append_val (points, point);
          }
    }
}

/* ---- Trying a point ---- */

FbFitBench
fb_fit_bench_open (FbFitTask *task, FbTrial *trial)
{
  return (FbFitBench){ task, trial, g_new0 (double, (gsize) task->n_matches * task->n_rows),
                       g_new0 (double, task->n_residuals) };
}

void
fb_fit_bench_clear (FbFitBench *self)
{
  g_free (self->simulated);
  g_free (self->residuals);
}

static double
weigh (double error, double scale)
{
  double residual = error / scale;

  return fabs (residual) <= WILD ? residual : copysign (WILD * (1 + log (fabs (residual) / WILD)), residual);
}

double
fb_fit_bench_try (FbFitBench *self, const double *values)
{
  FbFitTask *task = self->task;
  double cost = 0, squares = 0;
  guint n = 0;

  self->outcome = task->simulate (task, self->trial, values, task->n_fitted, self->simulated);
  for (guint i = 0; i < task->n_matches; i++)
    for (guint row = 0; row < task->n_fitted; row++)
      if (!isnan (task->matches[i].values[row]))
        {
          double error =
              self->outcome == FB_FIT_DID_NOT_RUN
                  ? HUGE_VALUE
                  : get_error (task->matches[i].values[row], self->simulated[(gsize) i * task->n_rows + row]);
          double residual = weigh (error, task->scales[i]);

          self->residuals[n++] = residual;
          cost += residual * residual;
          squares += error * error;
        }

  g_mutex_lock (&task->lock);
  task->n_trials++;
  task->least_rmse = fmin (task->least_rmse, sqrt (squares / task->n_residuals));
  g_mutex_unlock (&task->lock);
  return cost;
}

/* It is finer for a value that is small in a wide range. */
double
fb_fit_get_nudge (const FbRange *range, double value)
{
  double fraction = fb_range_get_fraction (range, value);
  double share = fabs (fb_range_get_fraction (range, value / 2) - fraction) +
                 fabs (fb_range_get_fraction (range, value * 2) - fraction);

  return fmin (fmax (1e-4 * share, 1e-8), 1e-6);
}
