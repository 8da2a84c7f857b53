/* A process as its measured answer to a small step, and what a PID would make of it. No form of model is
 * assumed: only that the process is linear near where it was tested. */
#pragma once

#include "engine/tuning/fb-tune.h"

#include <complex.h>

/* How far the controller's output and the measured value have moved, for a step of 1 in frame 0. */
typedef struct
{
  gint64 frame;
  double out, pv;
} FbStepSample;

typedef struct
{
  GArray *samples; /* of FbStepSample; those between lie on straight lines */
  double step_s;
  double slope; /* of pv, in each frame after the last */
  gboolean is_rough;
  gboolean is_closed; /* the step was a load on the closed loop */
} FbStepRecord;

typedef struct
{
  double kp, ti, td, n;
} FbPidSettings;

/* The process is `pv` / `out` at that frequency. Both are stable, even if it is not. */
typedef struct
{
  double omega;
  double complex pv, out;
  double complex difference; /* 1 - 1/z */
  double complex sum;        /* 1 / (z - 1) */
  gboolean is_blurred;       /* its phase is far from that of the one before */
} FbTone;

typedef struct
{
  FbStepRecord record;
  double sign;    /* of its lasting answer */
  double gain;    /* how large that is; INFINITY if it does not come to rest by itself */
  double rise_s;  /* to 63 % of that, in an open loop; else 0 */
  double onset;   /* the frame in which it begins to answer */
  GArray *tones;  /* of FbTone, evenly on a logarithmic scale */
  GArray *series; /* of FbTone: the harmonics of the horizon */
  double horizon_s;
} FbProcess;

typedef struct
{
  double ms, mt; /* the peaks of the sensitivity and its complement; INFINITY if the loop is unstable */
} FbPeaks;

/* For steps of 1. */
typedef struct
{
  double setpoint_iae, load_iae;
  double settling_s; /* of the slower of the two, to 2 % */
} FbPrediction;

/* Takes the samples of @record. */
FbProcess *fb_process_new (FbStepRecord record);
void fb_process_free (FbProcess *self);

FbTone fb_process_get_tone (const FbProcess *self, double omega);

/* The gain round the loop. */
double complex fb_process_get_loop (const FbProcess *self, const FbTone *tone, const FbPidSettings *pid);

FbPeaks fb_process_find_peaks (const FbProcess *self, const FbPidSettings *pid);

/* Fills in the peak sensitivity and the margins. */
void fb_process_find_margins (const FbProcess *self, const FbPidSettings *pid, FbTuneFigures *figures);

/* The second needs the first, and a stable loop with integral action. */
void fb_process_set_horizon (FbProcess *self, double horizon_s);
FbPrediction fb_process_predict (const FbProcess *self, const FbPidSettings *pid);
