/* The least cost within bounds: points spread over the whole box, then NLopt's local searches from the best
 * few, and a closer look if those disagree. The work is cut into the same jobs on any number of cores, so a
 * seed fixes the answer. */
#pragma once

#include "engine/tuning/fb-trials.h"

typedef struct
{
  double cost;   /* 0 or more; INFINITY for a trial that failed */
  double excess; /* by what share the worst limit is broken; 0 or less if all are kept */
} FbOutcome;

/* [any] Once the cost passes @cutoff, it may stop, and guess what it would have come to. */
typedef FbOutcome (*FbCostFunc) (FbTrial *trial, const double *values, double cutoff, gpointer data);

typedef struct
{
  const GArray *ranges; /* of FbRange */
  const double *start;  /* is tried too, brought within bounds */
  int n_digits;         /* that the values tried are rounded to; more in a narrow range */
  guint32 seed;
  FbCostFunc cost;
  FbReportFunc report; /* may be NULL */
  gpointer data;

  int n_trials, permille; /* so far; atomic */

  double best[FB_MAX_RANGES];
  FbOutcome outcome;
} FbMinimiser;

gboolean fb_minimise (FbMinimiser *self, FbTrials *trials, GError **error);

/* Keeping the limits comes first. */
gboolean fb_outcome_is_better (FbOutcome a, FbOutcome b);
