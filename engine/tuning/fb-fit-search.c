/* Bounded least squares from several starts.
 *
 * Points are drawn all over the bounds. From the best of them, MINPACK's Levenberg-Marquardt method descends
 * roughly, and from the best of those to the end. Each job depends only on its number, so the answer does not
 * depend on the number of cores. */
#include "engine/tuning/fb-fit-private.h"

#include <cminpack.h>
#include <stdlib.h>

#define POINTS_PER_START 8

/* Shares of the progress. */
#define DRAWING_SHARE 0.1
#define DESCENT_SHARE 0.75

/* A match that fits to this share of its spread gets no more weight. */
#define LEAST_SCALE 1e-3
#define N_REWEIGHTINGS 2

typedef struct
{
  double values[FB_MAX_RANGES];
  double cost;
  guint number;
} Point;

typedef struct
{
  FbFitTask *task;
  Point *points;
  guint n_points, n_starts;
  double *before; /* simulated; or NULL */
  FbFitResult *result;
} Search;

/* ---- One descent ---- */

/* MINPACK knows no bounds. Its unknowns are the fractions of the ranges plus an offset, and what lies beyond
 * a bound counts as on it. After each step the offsets take up that excess, and a coefficient that presses on
 * its bound is given no slope, so that the others go on without it. */
typedef struct
{
  FbFitBench *bench;
  gboolean is_rough;
  double offsets[FB_MAX_RANGES];
} Descent;

static void
get_values (const Descent *self, const double *unknowns, double *values)
{
  const FbFitTask *task = self->bench->task;

  for (guint j = 0; j < task->ranges->len; j++)
    values[j] = fb_range_get_value (fb_fit_task_get_range (task, j), unknowns[j] - self->offsets[j]);
}

/* Returns whether any residual changed. */
static gboolean
take_slopes (FbFitBench *bench, double *values, guint j, double nudge, const double *residuals,
             double *slopes)
{
  const FbRange *range = fb_fit_task_get_range (bench->task, j);
  double value = values[j], fraction = fb_range_get_fraction (range, value);
  double change = fraction + nudge <= 1 ? nudge : -nudge;
  gboolean has_effect = FALSE;

  values[j] = fb_range_get_value (range, fraction + change);
  fb_fit_bench_try (bench, values);
  values[j] = value;
  for (guint i = 0; i < bench->task->n_residuals; i++)
    {
      slopes[i] = bench->outcome != FB_FIT_DID_NOT_RUN ? (bench->residuals[i] - residuals[i]) / change : 0;
      has_effect |= slopes[i] != 0;
    }
  return has_effect;
}

static void
take_column (Descent *self, double *values, guint j, const double *residuals, double *slopes)
{
  /* A timer, or a dead time below one step, answers only to a large change. */
  static const double strides[] = { 0.02, 0.25 };
  const FbFitTask *task = self->bench->task;
  const FbRange *range = fb_fit_task_get_range (task, j);
  gboolean has_effect =
      take_slopes (self->bench, values, j, fb_fit_get_nudge (range, values[j]), residuals, slopes);
  double gradient = 0;

  for (guint i = 0; self->is_rough && !has_effect && i < G_N_ELEMENTS (strides); i++)
    has_effect = take_slopes (self->bench, values, j, strides[i], residuals, slopes);
  for (guint i = 0; i < task->n_residuals; i++)
    gradient += slopes[i] * residuals[i];
  if ((values[j] <= range->low && gradient > 0) || (values[j] >= range->high && gradient < 0))
    memset (slopes, 0, task->n_residuals * sizeof *slopes);
}

static int
evaluate (void *data, int m, int n, const double *unknowns, double *residuals, double *slopes, int stride,
          int wanted)
{
  Descent *self = data;
  double values[FB_MAX_RANGES] = { 0 };

  get_values (self, unknowns, values);
  if (wanted == 1)
    {
      fb_fit_bench_try (self->bench, values);
      memcpy (residuals, self->bench->residuals, (gsize) m * sizeof *residuals);
    }
  for (int j = 0; wanted == 2 && j < n && !fb_trial_is_cancelled (self->bench->trial); j++)
    {
      self->offsets[j] = fmin (fmax (self->offsets[j], unknowns[j] - 1), unknowns[j]);
      take_column (self, values, (guint) j, residuals, slopes + (gsize) j * (gsize) stride);
    }
  return fb_trial_is_cancelled (self->bench->trial) ? -1 : 0;
}

static void
descend (FbFitBench *bench, Point *point, gboolean is_rough)
{
  int m = (int) bench->task->n_residuals, n = (int) bench->task->ranges->len, n_calls, n_jacobians;
  g_autofree double *slopes = g_new (double, (gsize) m *(gsize) n);
  g_autofree double *residuals = g_new0 (double, m);
  g_autofree double *room = g_new (double, m);
  double unknowns[FB_MAX_RANGES] = { 0 }, units[FB_MAX_RANGES], work[4][FB_MAX_RANGES];
  int pivots[FB_MAX_RANGES];
  Descent self = { bench, is_rough };

  /* MINPACK's first step and its tolerance go by the size of the unknowns, so none starts near 0. */
  for (int j = 0; j < n; j++)
    {
      units[j] = self.offsets[j] = 1;
      unknowns[j] =
          1 + fb_range_get_fraction (fb_fit_task_get_range (bench->task, (guint) j), point->values[j]);
    }
  lmder (evaluate, &self, m, n, unknowns, residuals, slopes, m, is_rough ? 1e-5 : 1e-11,
         is_rough ? 1e-8 : 1e-12, 0, is_rough ? 40 : 150, units, 2, 0.1, 0, &n_calls, &n_jacobians, pivots,
         work[0], work[1], work[2], work[3], room);
  get_values (&self, unknowns, point->values);
  point->cost = 0;
  for (int i = 0; i < m; i++)
    point->cost += residuals[i] * residuals[i];
}

/* ---- The jobs ---- */

static void
note_progress (FbFitTask *task, double share)
{
  g_mutex_lock (&task->lock);
  task->share_done += share;
  g_mutex_unlock (&task->lock);
}

static GVariant *
report (gpointer data)
{
  FbFitTask *task = ((Search *) data)->task;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&task->lock);

  return g_variant_new (FB_FIT_PROGRESS_TYPE, fmin (task->share_done, 1), task->n_trials, task->least_rmse);
}

/* It must be the first job of its copy, which keeps the coefficients that it is given. */
static void
run_as_before (FbTrial *trial, guint index, gpointer data)
{
  Search *self = data;

  self->task->simulate (self->task, trial, NULL, self->task->n_rows, self->before);
}

static void
score_point (FbTrial *trial, guint index, gpointer data)
{
  Search *self = data;
  g_auto (FbFitBench) bench = fb_fit_bench_open (self->task, trial);
  Point *point = &self->points[index];

  if (self->task->guess != NULL)
    self->task->guess (self->task, point->values, bench.simulated);
  point->cost = fb_fit_bench_try (&bench, point->values);
  note_progress (self->task, DRAWING_SHARE / self->n_points);
}

static void
descend_roughly (FbTrial *trial, guint index, gpointer data)
{
  Search *self = data;
  g_auto (FbFitBench) bench = fb_fit_bench_open (self->task, trial);

  descend (&bench, &self->points[index], TRUE);
  note_progress (self->task, DESCENT_SHARE / self->n_starts);
}

static void
draw_curves (const Search *self, FbFitBench *bench, const double *values)
{
  const FbFitTask *task = self->task;
  FbFitResult *result = self->result;
  const double *simulated = bench->simulated, *before = self->before;

  task->simulate (task, bench->trial, values, task->n_rows, bench->simulated);
  result->rmse = fb_fit_task_measure (task, simulated, -1, 0, task->n_fitted);
  result->validation_rmse = fb_fit_task_measure (task, simulated, -1, task->n_fitted, task->n_rows);
  result->rmse_before = before != NULL ? fb_fit_task_measure (task, before, -1, 0, task->n_fitted) : NAN;
  result->validation_from_s =
      task->n_fitted < task->n_rows ? task->times_s[task->n_fitted - 1] - task->times_s[0] : NAN;
  for (guint i = 0; i < task->n_matches; i++)
    {
      FbFitMatch match = {
        .tag = g_strdup (task->matches[i].tag),
        .rmse = fb_fit_task_measure (task, simulated, (int) i, 0, task->n_fitted),
        .validation_rmse = fb_fit_task_measure (task, simulated, (int) i, task->n_fitted, task->n_rows),
        .rmse_before = before != NULL ? fb_fit_task_measure (task, before, (int) i, 0, task->n_fitted) : NAN,
        .points = g_array_new (FALSE, FALSE, sizeof (FbFitPoint)),
      };

      fb_fit_task_thin (task, i, simulated, before, match.points);
      g_array_append_val (result->matches, match);
    }
}

/* Dividing each match by its own RMSE gives the most likely fit when their noises differ and are not known.
 */
static void
reweigh (FbFitBench *bench, const double *values)
{
  FbFitTask *task = bench->task;

  fb_fit_bench_try (bench, values);
  for (guint i = 0; i < task->n_matches; i++)
    task->scales[i] = fmax (fb_fit_task_measure (task, bench->simulated, (int) i, 0, task->n_fitted),
                            LEAST_SCALE * task->spreads[i]);
}

static void
finish (FbTrial *trial, guint index, gpointer data)
{
  Search *self = data;
  g_auto (FbFitBench) bench = fb_fit_bench_open (self->task, trial);
  Point *best = &self->points[0];

  for (int round = 0; self->task->n_matches > 1 && round < N_REWEIGHTINGS; round++)
    {
      reweigh (&bench, best->values);
      descend (&bench, best, TRUE);
    }
  descend (&bench, best, FALSE);
  note_progress (self->task, 0.1);
  fb_fit_judge (&bench, best->values, self->result);
  draw_curves (self, &bench, best->values);
}

/* ---- The whole search ---- */

static void
draw_points (Search *self)
{
  const FbFitTask *task = self->task;
  guint n = task->ranges->len;
  g_autofree double *fractions = g_new (double, (gsize) self->n_points *n);

  fb_spread_points (task->seed, self->n_points, n, fractions);
  for (guint i = 0; i < self->n_points; i++)
    for (guint j = 0; j < n; j++)
      {
        const FbRange *range = fb_fit_task_get_range (task, j);
        double fraction = fractions[(gsize) i * n + j];

        self->points[i].number = i;
        if (i == 0 && task->before != NULL)
          self->points[i].values[j] = fmin (fmax (task->before[j], range->low), range->high);
        else
          self->points[i].values[j] = fb_range_spread (range, fraction);
      }
}

static int
compare_points (const void *first, const void *second)
{
  const Point *a = first, *b = second;

  return a->cost != b->cost ? (a->cost < b->cost ? -1 : 1) : (int) a->number - (int) b->number;
}

FbFitResult *
fb_fit_search (FbFitTask *task, GError **error)
{
  guint n_points = task->n_starts * POINTS_PER_START;
  guint n_kept = task->before != NULL; /* the model's own values are always a start */
  g_autofree Point *points = g_new0 (Point, n_points);
  g_autofree double *before = n_kept > 0 ? g_new0 (double, (gsize) task->n_matches * task->n_rows) : NULL;
  g_autoptr (FbFitResult) result = fb_fit_result_new ();
  Search self = { task, points, n_points, task->n_starts, before, result };

  draw_points (&self);
  if (!fb_trials_run (task->trials, n_kept, run_as_before, report, &self, error) ||
      !fb_trials_run (task->trials, n_points, score_point, report, &self, error))
    return NULL;
  qsort (points + n_kept, n_points - n_kept, sizeof *points, compare_points);
  if (!fb_trials_run (task->trials, self.n_starts, descend_roughly, report, &self, error))
    return NULL;
  qsort (points, n_points, sizeof *points, compare_points);
  if (!fb_trials_run (task->trials, 1, finish, report, &self, error))
    return NULL;
  result->n_trials = task->n_trials;
  return g_steal_pointer (&result);
}
