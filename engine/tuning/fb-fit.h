/* Fit: the studies that make a model behave like a recording. See docs/fitting.md.
 *
 * FB_STUDY_FIT varies coefficients of the plant. FB_STUDY_STEP_FIT needs no model: it makes one from a step
 * test. Both have the same progress and result. */
#pragma once

#include "engine/study/fb-study.h"
#include "engine/tuning/fb-ranges.h"

#define FB_STUDY_FIT "fit"
#define FB_FIT_REQUEST_TYPE "(ada(sad)a(sad)" FB_RANGES_TYPE "duubmx)"

#define FB_STUDY_STEP_FIT "step-fit"
#define FB_STEP_FIT_REQUEST_TYPE "(adadadud)"

/* The share that is done, from 0 to 1; the trials so far; and the least RMSE, or NAN. */
#define FB_FIT_PROGRESS_TYPE "(dud)"

#define FB_MAX_FIT_COLUMNS 64 /* driving, and again matched */
#define FB_MAX_FIT_STARTS 256
#define FB_MAX_FIT_VALIDATION 0.9
#define FB_MAX_FIT_POINTS 2000 /* of a curve */

/* ---- Requests ---- */

typedef struct
{
  const char *tag;
  const double *values; /* one a row; NAN where the cell was left out */
} FbFitColumn;

typedef struct
{
  guint n_rows;
  const double *times_s; /* they never fall */
  guint n_drives, n_matches;
  const FbFitColumn *drives, *matches;
  const GArray *ranges; /* of FbRange */

  double validation; /* the share of the time, at its end, that is kept out of the search; may be 0 */
  guint32 seed;
  guint n_starts;        /* 0 to choose by the size of the task */
  gboolean from_present; /* the first row finds the plant as it is now, and not as after `reset cold` */
  const gint64 *past_us; /* or else as it was at this time of the run; or NULL */
} FbFitRequest;

typedef struct
{
  guint n_rows;
  const double *times_s, *input, *output;
  guint order; /* 1 or 2 */
  double validation;
} FbStepFitRequest;

/* These copy the data, and return a floating reference. */
GVariant *fb_fit_request_encode (const FbFitRequest *request);
GVariant *fb_step_fit_request_encode (const FbStepFitRequest *request);

/* ---- Results ---- */

typedef struct
{
  double time_s; /* since the first row */
  double measured;
  double simulated; /* the residual is measured - simulated */
  double before;    /* simulated with the coefficients as they were; NAN from a step test */
} FbFitPoint;

typedef struct
{
  char *tag;              /* "" from a step test */
  double rmse;            /* of the rows that were fitted */
  double validation_rmse; /* of those that were kept out; NAN if there are none */
  double rmse_before;     /* NAN from a step test */
  GArray *points;         /* of FbFitPoint, in order of time. Thinning keeps the peaks */
} FbFitMatch;

typedef struct
{
  char *tag;          /* from a step test, its name in words, such as "Dead time" */
  char *unit;         /* may be empty */
  double before;      /* NAN from a step test */
  double value;       /* rounded to seven digits */
  double uncertainty; /* one standard error; INFINITY if the data do not fix it; NAN on a bound */
  double low, high;
} FbFitCoefficient;

typedef enum
{
  FB_FIT_ON_BOUND,
  FB_FIT_NO_EFFECT,
  FB_FIT_CONFOUNDED, /* the data cannot tell `coefficient` and `other` apart */
  FB_FIT_FAULTED,    /* even the best trial ran away, or a matched value was marked bad */
} FbFitWarningKind;

typedef struct
{
  FbFitWarningKind kind;
  int coefficient, other; /* indices, or -1 */
  char *text;             /* plain sentences that name them */
} FbFitWarning;

typedef struct
{
  double rmse, validation_rmse, rmse_before; /* of all matches together, unweighted; NAN as in a match */
  double validation_from_s;                  /* later rows were kept out; NAN if none was */
  guint n_trials;
  GArray *matches;      /* of FbFitMatch, as in the request */
  GArray *coefficients; /* of FbFitCoefficient, as in the request */
  GArray *warnings;     /* of FbFitWarning */

  /* From a step test; else 0. */
  guint order;
  double first_input;
} FbFitResult;

FbFitResult *fb_fit_result_new (void);
GVariant *fb_fit_result_encode (const FbFitResult *self);

/* Returns NULL if @variant is no such result. */
FbFitResult *fb_fit_result_decode (GVariant *variant);
void fb_fit_result_free (FbFitResult *self);

/* Of FB_STUDY_FIT: a line `set TAG VALUE` for each coefficient, which is one edit. Returns: (transfer full).
 */
char *fb_fit_result_print (const FbFitResult *self);

/* Of FB_STUDY_STEP_FIT: one edit that declares a Delay, a Lag or a SecondOrder, and a Sum for the offset,
 * with names that are free in @model. They go on @parent, a sheet or a composite, or with 0 on the main
 * sheet, in a row from @x, @y; or with NAN unplaced. Returns: (transfer full). */
char *fb_fit_result_print_model (const FbFitResult *self, const FbModel *model, FbId parent, double x,
                                 double y);

/* For fb_study_run(). */
GVariant *fb_fit_run (FbStudy *study, GVariant *request, GError **error);
GVariant *fb_step_fit_run (FbStudy *study, GVariant *request, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbFitResult, fb_fit_result_free)
