/* What both kinds of fit share: a task, its search, and the judgement of what was found. */
#pragma once

#include "engine/tuning/fb-fit.h"
#include "engine/tuning/fb-trials.h"

typedef struct FbFitTask FbFitTask;

typedef enum
{
  FB_FIT_RAN,
  FB_FIT_RAN_BADLY, /* a matched value was marked bad */
  FB_FIT_DID_NOT_RUN,
} FbFitOutcome;

/* [any] Fills the first @n_rows rows of @simulated, which has all the task's rows for one match after
 * another. With no @values, the coefficients are as they were. */
typedef FbFitOutcome (*FbSimulateFunc) (const FbFitTask *task, FbTrial *trial, const double *values,
                                        guint n_rows, double *simulated);

/* [any] Improves a point that was drawn by lot. @simulated is for its own use. */
typedef void (*FbGuessFunc) (const FbFitTask *task, double *values, double *simulated);

struct FbFitTask
{
  /* The kind of fit gives these. */
  FbTrials *trials;
  const GArray *ranges;
  const double *before; /* a value for each range, or NULL */
  FbSimulateFunc simulate;
  FbGuessFunc guess; /* or NULL */
  gpointer data;
  guint32 seed;
  guint n_starts;
  double least_delay_s;

  guint n_rows, n_matches;
  const double *times_s;
  FbFitColumn matches[FB_MAX_FIT_COLUMNS];

  /* From fb_fit_task_prepare(). */
  guint n_fitted;                     /* the rows that are not kept out */
  guint n_residuals;                  /* the cells in those that have a value */
  double spreads[FB_MAX_FIT_COLUMNS]; /* how much each match moves */
  double scales[FB_MAX_FIT_COLUMNS];  /* what its errors are divided by */

  /* For the progress. */
  GMutex lock;
  guint n_trials;
  double least_rmse, share_done;
};

/* What one job works with. */
typedef struct
{
  FbFitTask *task;
  FbTrial *trial;
  double *simulated, *residuals; /* of the last point that was tried */
  FbFitOutcome outcome;
} FbFitBench;

static inline const FbRange *
fb_fit_task_get_range (const FbFitTask *self, guint index)
{
  return &g_array_index (self->ranges, FbRange, index);
}

/* ---- fb-fit-task.c ---- */

/* The numbers of an "ad", which are good while @array is. It refuses any count but @n_rows. */
const double *fb_fit_read_column (GVariant *array, guint n_rows, GError **error);
gboolean fb_fit_task_read_times (FbFitTask *self, GVariant *array, GError **error);

/* @values with each gap filled by the value before it, or at the start by the first. Returns: (transfer
 * full): NULL if there is no value. */
double *fb_fit_hold (const double *values, guint n_rows);

/* Needs the times and the matches. */
gboolean fb_fit_task_prepare (FbFitTask *self, double validation, guint n_varied, GError **error);

/* Of the rows from @first to before @end, of one @match or with -1 of all. NAN if they have no value. */
double fb_fit_task_measure (const FbFitTask *self, const double *simulated, int match, guint first,
                            guint end);

/* Thins a match's rows into @points. @before may be NULL. */
void fb_fit_task_thin (const FbFitTask *self, guint match, const double *simulated, const double *before,
                       GArray *points);

FbFitBench fb_fit_bench_open (FbFitTask *task, FbTrial *trial);
void fb_fit_bench_clear (FbFitBench *self);

/* Simulates the fitted rows. Returns the sum of the squares of the weighted residuals, which is finite. */
double fb_fit_bench_try (FbFitBench *self, const double *values);

/* A small change of @value, as a fraction of its range. */
double fb_fit_get_nudge (const FbRange *range, double value);

/* ---- fb-fit-search.c ---- */

/* Searches, and judges what it found. Returns: (transfer full). */
FbFitResult *fb_fit_search (FbFitTask *task, GError **error);

/* ---- fb-fit-judge.c ---- */

/* Moves @values on to bounds that fit as well, rounds them, and fills in @result but for its curves. */
void fb_fit_judge (FbFitBench *bench, double *values, FbFitResult *result);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FbFitBench, fb_fit_bench_clear)
