#include "engine/tuning/fb-minimise.h"

#include <math.h>
#include <nlopt.h>

#define POINTS_PER_AXIS 32
#define MAX_STARTS 8
#define NEIGHBOURHOOD 0.2 /* to each side, in a box of side 1 */
#define HOPELESS 5        /* times the best cost that the job knows of */
#define AGREEMENT 0.02    /* descents whose costs differ by this share found the same */
#define PENALTY 10
#define WORST_MERIT 1e4

typedef struct
{
  double fractions[FB_MAX_RANGES];
  FbOutcome outcome;
} Point;

typedef struct
{
  int from_permille, to_permille;

  /* Of descents. With no step, each job is one trial. */
  double step, tolerance;
  int trials_per_axis;
  double distance; /* at least, between two starts */
} Round;

typedef struct
{
  FbMinimiser *minimiser;
  guint n_axes;
  Point *points; /* one for each job: where it starts, and then the best that it found */
  Point best;
  const Round *round;
  const nlopt_algorithm *methods; /* one for each job, or NULL for the simplex method */
  int n_done, n_planned;
} Search;

typedef struct
{
  Search *search;
  FbTrial *trial;
  nlopt_opt optimiser;
  Point *best;
  Point last;
  int n_trials;
} Descent;

static const Round spreading = { 0, 150 };
static const Round descending = { 150, 500, 0.12, 4e-3, 40, 0.15 };
static const Round scanning = { 500, 570 };
static const Round spreading_near = { 570, 640 };
static const Round descending_near = { 640, 800, 0.04, 4e-3, 30, 0.06 };
static const Round polishing = { 800, 1000, 0.03, 1e-4, 70 };

/* A logarithm, so that a run-away trial still shows which way is down. */
static double
get_level (FbOutcome outcome)
{
  return isfinite (outcome.cost) ? log (outcome.cost + DBL_MIN) : WORST_MERIT;
}

static double
get_merit (FbOutcome outcome)
{
  return fmin (get_level (outcome) + PENALTY * log1p (fmax (outcome.excess, 0)), WORST_MERIT);
}

static gboolean
is_allowed (FbOutcome outcome)
{
  return isfinite (outcome.cost) && outcome.excess <= 0;
}

gboolean
fb_outcome_is_better (FbOutcome a, FbOutcome b)
{
  return is_allowed (a) != is_allowed (b) ? is_allowed (a) : get_merit (a) < get_merit (b);
}

static void
find_values (const FbMinimiser *self, const double *fractions, double *values)
{
  for (guint i = 0; i < self->ranges->len; i++)
    {
      const FbRange *range = &g_array_index (self->ranges, FbRange, i);
      double narrowness = log10 (fmax (fabs (range->low), fabs (range->high)) / (range->high - range->low));

      values[i] = fb_range_round (range, fb_range_spread (range, fractions[i]),
                                  self->n_digits + (int) CLAMP (narrowness, 0, 12));
    }
}

static void
count_done (Search *self, int n)
{
  const Round *round = self->round;
  int n_done = g_atomic_int_add (&self->n_done, n) + n;
  int permille = round->from_permille + (round->to_permille - round->from_permille) *
                                            MIN (n_done, self->n_planned) / self->n_planned;

  if (permille > g_atomic_int_get (&self->minimiser->permille))
    g_atomic_int_set (&self->minimiser->permille, permille);
}

static void
try_point (Search *self, FbTrial *trial, Point *point, FbOutcome rival)
{
  FbMinimiser *minimiser = self->minimiser;
  double values[FB_MAX_RANGES];

  find_values (minimiser, point->fractions, values);
  point->outcome =
      minimiser->cost (trial, values, is_allowed (rival) ? HOPELESS * rival.cost : INFINITY, minimiser->data);
  g_atomic_int_inc (&minimiser->n_trials);
  count_done (self, 1);
}

static void
try_one (FbTrial *trial, guint index, gpointer data)
{
  Search *self = data;

  try_point (self, trial, &self->points[index], self->best.outcome);
}

/* NLopt asks for the cost and for the limit of one point in turn. */
static FbOutcome
visit (Descent *self, const double *fractions)
{
  gboolean is_new = FALSE;

  for (guint i = 0; i < self->search->n_axes; i++)
    {
      is_new |= self->last.fractions[i] != fractions[i];
      self->last.fractions[i] = fractions[i];
    }
  if (fb_trial_is_cancelled (self->trial))
    nlopt_force_stop (self->optimiser);
  else if (is_new)
    {
      try_point (self->search, self->trial, &self->last, self->best->outcome);
      self->n_trials++;
      if (fb_outcome_is_better (self->last.outcome, self->best->outcome))
        *self->best = self->last;
    }
  return self->last.outcome;
}

static double
on_merit (unsigned n, const double *fractions, double *gradient, void *data)
{
  return get_merit (visit (data, fractions));
}

static double
on_level (unsigned n, const double *fractions, double *gradient, void *data)
{
  return get_level (visit (data, fractions));
}

/* It aims a little inside, since the method comes to a limit from either side. */
static double
on_excess (unsigned n, const double *fractions, double *gradient, void *data)
{
  return fmin (fmax (visit (data, fractions).excess, -1), 10) + 2e-4;
}

static void
descend (FbTrial *trial, guint index, gpointer data)
{
  Search *self = data;
  nlopt_algorithm method = self->methods != NULL ? self->methods[index] : NLOPT_LN_NELDERMEAD;
  Descent descent = { self, trial, nlopt_create (method, self->n_axes), &self->points[index],
                      self->points[index] };
  int most_trials = self->round->trials_per_axis * (int) self->n_axes;
  Point start = self->points[index];
  double merit;

  nlopt_set_min_objective (descent.optimiser, method == NLOPT_LN_COBYLA ? on_level : on_merit, &descent);
  if (method == NLOPT_LN_COBYLA)
    nlopt_add_inequality_constraint (descent.optimiser, on_excess, &descent, 0);
  nlopt_set_lower_bounds1 (descent.optimiser, 0);
  nlopt_set_upper_bounds1 (descent.optimiser, 1);
  nlopt_set_initial_step1 (descent.optimiser, self->round->step);
  nlopt_set_xtol_abs1 (descent.optimiser, self->round->tolerance);
  nlopt_set_maxeval (descent.optimiser, most_trials);

  /* However it ends, the best point that it came by counts. */
  nlopt_optimize (descent.optimiser, start.fractions, &merit);
  nlopt_destroy (descent.optimiser);
  count_done (self, MAX (most_trials - descent.n_trials, 0));
}

static GVariant *
on_report (gpointer data)
{
  const FbMinimiser *minimiser = ((Search *) data)->minimiser;

  return minimiser->report (minimiser->data);
}

static gboolean
run_round (Search *self, FbTrials *trials, const Round *round, guint n_jobs, GError **error)
{
  self->round = round;
  self->n_done = 0;
  self->n_planned =
      (int) self->n_axes * (round->step == 0 ? POINTS_PER_AXIS : (int) n_jobs * round->trials_per_axis);
  if (!fb_trials_run (trials, n_jobs, round->step == 0 ? try_one : descend,
                      self->minimiser->report != NULL ? on_report : NULL, self, error))
    return FALSE;
  for (guint i = 0; i < n_jobs; i++)
    if (fb_outcome_is_better (self->points[i].outcome, self->best.outcome))
      self->best = self->points[i];
  return TRUE;
}

static gboolean
is_apart (const Search *self, const Point *point, guint n_starts, double least)
{
  for (guint k = 0; k < n_starts; k++)
    {
      double distance = 0;

      for (guint i = 0; i < self->n_axes; i++)
        distance = hypot (distance, point->fractions[i] - self->points[k].fractions[i]);
      if (distance < least)
        return FALSE;
    }
  return TRUE;
}

/* Moves the best points that are not close to each other to the front, and returns how many. */
static guint
pick_starts (Search *self, const Round *round, guint n_points)
{
  guint n_starts = 0;

  while (n_starts < MIN (2 + self->n_axes, MAX_STARTS))
    {
      Point *best = NULL, moved = self->points[n_starts];

      for (Point *point = &self->points[n_starts]; point < &self->points[n_points]; point++)
        if (isfinite (point->outcome.cost) && is_apart (self, point, n_starts, round->distance) &&
            (best == NULL || get_merit (point->outcome) < get_merit (best->outcome)))
          best = point;
      if (best == NULL)
        break;
      self->points[n_starts++] = *best;
      *best = moved;
    }
  return n_starts;
}

/* Tries points up to @reach from the best on each axis, or with a reach of 1 all over the box. */
static gboolean
spread (Search *self, FbTrials *trials, const Round *round, double reach, GError **error)
{
  guint n_axes = self->n_axes, n_points = POINTS_PER_AXIS * n_axes;
  g_autofree double *fractions = g_new (double, (gsize) n_points *n_axes);

  fb_spread_points (self->minimiser->seed, n_points, n_axes, fractions);
  for (gsize k = 0; k < n_points; k++)
    for (guint i = 0; i < n_axes; i++)
      {
        double low = fmax (self->best.fractions[i] - reach, 0),
               high = fmin (self->best.fractions[i] + reach, 1);

        self->points[k].fractions[i] = low + fractions[k * n_axes + i] * (high - low);
      }
  return run_round (self, trials, round, n_points, error);
}

/* Where a coefficient has ceased to matter, as a very long integral time has, no descent finds the way back.
 * So each is taken through its whole range, with the others at their best. */
static gboolean
scan_axes (Search *self, FbTrials *trials, GError **error)
{
  for (guint k = 0; k < POINTS_PER_AXIS * self->n_axes; k++)
    {
      self->points[k] = self->best;
      self->points[k].fractions[k / POINTS_PER_AXIS] = (k % POINTS_PER_AXIS + 0.5) / POINTS_PER_AXIS;
    }
  return run_round (self, trials, &scanning, POINTS_PER_AXIS * self->n_axes, error);
}

/* From the points that were spread, with the present values after them. */
static gboolean
explore (Search *self, FbTrials *trials, GError **error)
{
  guint n_points = POINTS_PER_AXIS * self->n_axes, n_starts = pick_starts (self, &descending, n_points + 1);
  double worst = -INFINITY;

  if (!run_round (self, trials, &descending, n_starts, error))
    return FALSE;
  for (guint k = 0; k < n_starts; k++)
    worst = fmax (worst, get_merit (self->points[k].outcome));
  if (!scan_axes (self, trials, error))
    return FALSE;

  /* If there are several hollows, a deeper one may lie too close to the best to have had a start. */
  return worst <= get_merit (self->best.outcome) + AGREEMENT ||
         (spread (self, trials, &spreading_near, NEIGHBOURHOOD, error) &&
          run_round (self, trials, &descending_near, pick_starts (self, &descending_near, n_points), error));
}

gboolean
fb_minimise (FbMinimiser *self, FbTrials *trials, GError **error)
{
  static const nlopt_algorithm finishers[] = { NLOPT_LN_NELDERMEAD, NLOPT_LN_COBYLA };
  guint n_axes = self->ranges->len, n_points = POINTS_PER_AXIS * n_axes;
  g_autofree Point *points = g_new0 (Point, n_points + 1);
  Search search = { self, n_axes, points, .best.outcome = { INFINITY } };

  /* The start is alone and first, so that the others have a cost to give up at. */
  for (guint i = 0; i < n_axes; i++)
    points->fractions[i] = fb_range_unspread (&g_array_index (self->ranges, FbRange, i), self->start[i]);
  if (!run_round (&search, trials, &spreading, 1, error))
    return FALSE;
  points[n_points] = points[0];
  if (!spread (&search, trials, &spreading, 1, error) || !explore (&search, trials, error))
    return FALSE;

  /* A simplex goes flat in a narrow valley or along a limit, so it is begun afresh while that pays. */
  search.methods = finishers;
  for (double merit = WORST_MERIT; get_merit (search.best.outcome) < merit - 2e-3;)
    {
      merit = get_merit (search.best.outcome);
      points[0] = points[1] = search.best;
      if (!run_round (&search, trials, &polishing, G_N_ELEMENTS (finishers), error))
        return FALSE;
      if (search.best.outcome.cost == 0 || g_atomic_int_get (&self->n_trials) > 1000 * (int) n_axes)
        break;
    }
  find_values (self, search.best.fractions, self->best);
  self->outcome = search.best.outcome;
  return TRUE;
}
