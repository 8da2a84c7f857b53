/* The settings with which a measured process has the least error, within limits on robustness and effort. */
#pragma once

#include "engine/tuning/fb-process.h"
#include "engine/tuning/fb-trials.h"

typedef struct
{
  double speed;
  gboolean has_derivative;
  double n;
  guint32 seed;

  /* These two are INFINITY if nothing is known. */
  double span_gain;  /* the gain at which the measurement's range moves the output over its own */
  double noise_gain; /* that at which the noise does */

  FbPidSettings best;
  FbRange bounds[3]; /* of kp, ti and td, with no tags */
  guint n_trials;
} FbPidDesign;

gboolean fb_pid_design (FbPidDesign *self, FbProcess *process, FbTrials *trials, GError **error);
