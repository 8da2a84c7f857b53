/* How well the data fix each coefficient that a search has found. */
#include "engine/sdk/fb-words.h"
#include "engine/tuning/fb-fit-private.h"

#include <glib/gi18n-lib.h>

/* The variance of a coefficient is inflated by the others that can stand in for it. The ridge keeps that
 * finite, and beyond the limit it is taken to be infinite. */
#define RIDGE 1e-11
#define MOST_INFLATION 1e9
#define BOUND_INFLATION 1e7 /* slopes on a bound are one-sided, and less exact */

/* Two are confounded if their errors are so correlated, and one is so large a share of its value. */
#define CLOSE_CORRELATION 0.98
#define LOOSE_SHARE 0.1

#define RUNAWAY 1e6 /* times the spread of the data */

typedef enum
{
  FREE,
  ON_BOUND,
  IDLE,
} Standing;

typedef struct
{
  FbFitBench *bench;
  FbFitTask *task;
  FbFitResult *result;
  guint n;
  double *values;
  double cost;
  Standing standings[FB_MAX_RANGES];

  /* The inverse of JᵀJ, where J has the slopes of the free coefficients, each column divided by its length.
   */
  double lengths[FB_MAX_RANGES];
  double inverse[FB_MAX_RANGES][FB_MAX_RANGES];
} Judge;

static FbFitCoefficient *
get_coefficient (const Judge *self, guint j)
{
  return &g_array_index (self->result->coefficients, FbFitCoefficient, j);
}

static void
warn (Judge *self, FbFitWarningKind kind, int coefficient, int other, char *text)
{
  FbFitWarning warning = { kind, coefficient, other };

  warning.text = text;
  g_array_append_val (self->result->warnings, warning);
}

static double
try_with (Judge *self, guint j, double value)
{
  double kept = self->values[j], cost;

  self->values[j] = value;
  cost = fb_fit_bench_try (self->bench, self->values);
  self->values[j] = kept;
  return cost;
}

static gboolean
fits_as_well (Judge *self, guint j, double value)
{
  return value == self->values[j] ||
         try_with (self, j, value) <= self->cost * (1 + 1e-7) + 1e-22 * self->task->n_residuals;
}

/* One that makes no difference keeps the value that it had, and one that does as well on a bound goes there.
 */
static void
settle (Judge *self, guint j)
{
  const FbRange *range = fb_fit_task_get_range (self->task, j);
  gboolean suits_low = fits_as_well (self, j, range->low), suits_high = fits_as_well (self, j, range->high);

  if (suits_low && suits_high)
    {
      double kept = self->task->before != NULL ? self->task->before[j] : self->values[j];

      kept = fmin (fmax (kept, range->low), range->high);
      self->standings[j] = IDLE;
      self->values[j] = fits_as_well (self, j, kept) ? kept : self->values[j];
    }
  else if (suits_low || suits_high)
    {
      self->standings[j] = ON_BOUND;
      self->values[j] = suits_low ? range->low : range->high;
    }
}

/* To seven digits, unless the fit needs more. */
static void
round_values (Judge *self)
{
  double rounded[FB_MAX_RANGES], cost = 0;

  for (int n_digits = 7; n_digits <= 17; n_digits += 5)
    {
      for (guint j = 0; j < self->n; j++)
        rounded[j] = self->standings[j] == FREE
                         ? fb_range_round (fb_fit_task_get_range (self->task, j), self->values[j], n_digits)
                         : self->values[j];
      cost = fb_fit_bench_try (self->bench, rounded);
      if (cost <= self->cost * 1.0001 + 1e-10 * self->task->n_residuals)
        break;
    }
  memcpy (self->values, rounded, self->n * sizeof *rounded);
  self->cost = cost;
}

/* ---- Uncertainty ---- */

static double
dot (const double *a, const double *b, gsize n)
{
  double sum = 0;

  for (gsize i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

/* By central differences, which widen until something changes. Returns the length of @slopes. */
static double
take_slopes (Judge *self, guint j, double *slopes)
{
  const FbRange *range = fb_fit_task_get_range (self->task, j);
  double fraction = fb_range_get_fraction (range, self->values[j]), length = 0;
  double nudge = 10 * fb_fit_get_nudge (range, self->values[j]);
  gsize m = self->task->n_residuals;

  while (length == 0 && nudge < 1)
    {
      double low = fb_range_get_value (range, fraction - nudge);
      double high = fb_range_get_value (range, fraction + nudge);

      try_with (self, j, low);
      memcpy (slopes, self->bench->residuals, m * sizeof *slopes);
      try_with (self, j, high);
      for (gsize i = 0; i < m; i++)
        slopes[i] = high > low ? (self->bench->residuals[i] - slopes[i]) / (high - low) : 0;
      length = sqrt (dot (slopes, slopes, m));
      nudge *= 10;
    }
  return length;
}

/* Gauss and Jordan's method in place. The matrix is positive definite, so it needs no pivoting. */
static void
invert (double matrix[FB_MAX_RANGES][FB_MAX_RANGES], guint n)
{
  for (guint k = 0; k < n; k++)
    {
      double pivot = fmax (matrix[k][k], RIDGE);

      matrix[k][k] = 1;
      for (guint j = 0; j < n; j++)
        matrix[k][j] /= pivot;
      for (guint i = 0; i < n; i++)
        {
          double factor = matrix[i][k];

          if (i == k)
            continue;
          matrix[i][k] = 0;
          for (guint j = 0; j < n; j++)
            matrix[i][j] -= factor * matrix[k][j];
        }
    }
}

/* Of the coefficients that have a length. Returns how many those are. */
static guint
invert_products (Judge *self, const double *slopes)
{
  gsize m = self->task->n_residuals;
  guint n_free = 0;

  for (guint j = 0; j < self->n; j++)
    {
      n_free += self->lengths[j] > 0;
      for (guint k = 0; k < j; k++)
        self->inverse[j][k] = self->inverse[k][j] =
            self->lengths[j] > 0 && self->lengths[k] > 0
                ? dot (slopes + j * m, slopes + k * m, m) / self->lengths[j] / self->lengths[k]
                : 0;
      self->inverse[j][j] = 1 + RIDGE;
    }
  invert (self->inverse, self->n);
  return n_free;
}

static void
find_uncertainties (Judge *self)
{
  gsize m = self->task->n_residuals, n_free;
  g_autofree double *slopes = g_new0 (double, m * self->n);

  for (guint j = 0; j < self->n; j++)
    self->lengths[j] = self->standings[j] != IDLE ? take_slopes (self, j, slopes + j * m) : 0;
  invert_products (self, slopes);

  /* One on a bound counts as fixed there, unless others could take its place: then it came there by chance.
   */
  for (guint j = 0; j < self->n; j++)
    if (self->standings[j] == ON_BOUND && self->inverse[j][j] < BOUND_INFLATION)
      self->lengths[j] = 0;
  n_free = invert_products (self, slopes);

  for (guint j = 0; j < self->n; j++)
    {
      double *uncertainty = &get_coefficient (self, j)->uncertainty;

      if (self->standings[j] == ON_BOUND)
        *uncertainty = NAN;
      else if (self->lengths[j] > 0 && self->inverse[j][j] < MOST_INFLATION && m > n_free)
        *uncertainty = sqrt (self->cost / (double) (m - n_free) * self->inverse[j][j]) / self->lengths[j];
      else
        *uncertainty = INFINITY;
    }
}

/* ---- Warnings ---- */

static gboolean
is_loose (const FbFitCoefficient *self)
{
  return self->uncertainty > LOOSE_SHARE * fmax (fabs (self->value), (self->high - self->low) / 1000);
}

static gboolean
are_confounded (const Judge *self, guint j, guint k)
{
  double correlation = fabs (self->inverse[j][k]) / sqrt (self->inverse[j][j] * self->inverse[k][k]);

  /* Among three or more that only their sum or product fixes, no pair is close. */
  if (self->inverse[j][j] >= MOST_INFLATION && self->inverse[k][k] >= MOST_INFLATION)
    return correlation > 1.0 / FB_MAX_RANGES;
  return correlation > CLOSE_CORRELATION &&
         (is_loose (get_coefficient (self, j)) || is_loose (get_coefficient (self, k)));
}

static char *
describe_bound (Judge *self, guint j)
{
  const FbFitCoefficient *coefficient = get_coefficient (self, j);
  double step_s = self->task->least_delay_s;
  char number[FB_NUMBER_SIZE];

  fb_format_number (number, coefficient->value);
  if (coefficient->value == coefficient->high)
    return g_strdup_printf (_ ("%s is on its upper bound, %s. A higher value may fit better."),
                            coefficient->tag, number);
  if (coefficient->low >= 0 && coefficient->low < step_s && step_s < coefficient->high &&
      fits_as_well (self, j, step_s) && !fits_as_well (self, j, fmin (2 * step_s, coefficient->high)))
    return g_strdup_printf (_ ("%s is on its lower bound, %s, and acts as one step. A shorter step may fit "
                               "better."),
                            coefficient->tag, number);
  return g_strdup_printf (coefficient->value == 0
                              ? _ ("%s is on its lower bound, %s.")
                              : _ ("%s is on its lower bound, %s. A lower value may fit better."),
                          coefficient->tag, number);
}

static void
give_warnings (Judge *self)
{
  gboolean is_confounded[FB_MAX_RANGES] = { FALSE };

  for (guint j = 0; j < self->n; j++)
    {
      const FbFitCoefficient *coefficient = get_coefficient (self, j);

      for (guint k = j + 1; k < self->n; k++)
        if (are_confounded (self, j, k))
          {
            is_confounded[j] = is_confounded[k] = TRUE;
            warn (self, FB_FIT_CONFOUNDED, (int) j, (int) k,
                  g_strdup_printf (_ ("The data cannot tell %s and %s apart. Fix one of them, or use a "
                                      "recording in which more happens."),
                                   coefficient->tag, get_coefficient (self, k)->tag));
          }
      if (self->standings[j] == ON_BOUND)
        warn (self, FB_FIT_ON_BOUND, (int) j, -1, describe_bound (self, j));
      else if (self->standings[j] == IDLE)
        warn (self, FB_FIT_NO_EFFECT, (int) j, -1,
              g_strdup_printf (_ ("%s has no effect on what is matched."), coefficient->tag));
      else if (!is_confounded[j] && coefficient->uncertainty > coefficient->high - coefficient->low)
        warn (self, FB_FIT_NO_EFFECT, (int) j, -1,
              g_strdup_printf (_ ("The data do not fix %s: its uncertainty is wider than its bounds."),
                               coefficient->tag));
    }
}

static gboolean
has_faulted (const Judge *self)
{
  const FbFitTask *task = self->task;
  gboolean is_bad = self->bench->outcome != FB_FIT_RAN;

  for (guint i = 0; i < task->n_matches; i++)
    is_bad |= fb_fit_task_measure (task, self->bench->simulated, (int) i, 0, task->n_fitted) >
              RUNAWAY * task->spreads[i];
  return is_bad;
}

void
fb_fit_judge (FbFitBench *bench, double *values, FbFitResult *result)
{
  FbFitTask *task = bench->task;
  Judge self = { bench, task, result, task->ranges->len, values, fb_fit_bench_try (bench, values) };

  for (guint j = 0; j < self.n; j++)
    settle (&self, j);
  round_values (&self);
  if (has_faulted (&self))
    warn (&self, FB_FIT_FAULTED, -1, -1,
          g_strdup (_ ("Even the best trial ran away or met a fault. Check the model and the bounds.")));
  for (guint j = 0; j < self.n; j++)
    {
      const FbRange *range = fb_fit_task_get_range (task, j);
      FbFitCoefficient coefficient = {
        .tag = g_strdup (range->tag),
        .before = task->before != NULL ? task->before[j] : NAN,
        .value = values[j],
        .low = range->low,
        .high = range->high,
      };

      g_array_append_val (result->coefficients, coefficient);
    }
  find_uncertainties (&self);
  give_warnings (&self);
}
