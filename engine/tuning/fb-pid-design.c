#include "engine/tuning/fb-pid-design.h"

#include "engine/tuning/fb-minimise.h"

#include <glib/gi18n-lib.h>

/* The peak is measured at some frequencies only, so it keeps a little below the limit. */
#define MS_RESERVE 0.998

typedef struct
{
  const FbPidDesign *design;
  const FbProcess *process;
  double ms, mt, gain, noise_gain;
  FbTone fastest; /* here the gain round the loop must be below 1 */
} Limits;

static double
slide (double speed, double robust, double fast)
{
  return robust * pow (fast / robust, speed);
}

/* With no dead time, robustness alone would allow a gain that no valve could follow. */
static Limits
make_limits (const FbPidDesign *design, const FbProcess *process)
{
  double speed = design->speed, ms = fb_tune_get_ms_limit (speed);
  double omega =
      fmin (slide (speed, 0.15, 0.6) / process->record.step_s, slide (speed, 10, 100) / process->rise_s);

  return (Limits){ design,
                   process,
                   MS_RESERVE * ms,
                   1 + 0.6 * (ms - 1),
                   slide (speed, 10, 100) * design->span_gain,
                   slide (speed, 0.005, 0.04) * design->noise_gain,
                   fb_process_get_tone (process, omega) };
}

/* INFINITY if the loop is unstable. */
static double
find_excess (const Limits *self, const FbPidSettings *pid)
{
  FbPeaks peaks = fb_process_find_peaks (self->process, pid);
  double kick = fabs (pid->kp) * (1 + pid->td / (pid->td / pid->n + self->process->record.step_s));
  double effort = fmax (fabs (pid->kp) / self->gain, kick / self->noise_gain);

  effort = fmax (effort, cabs (fb_process_get_loop (self->process, &self->fastest, pid)));
  return fmax (fmax (peaks.ms / self->ms, peaks.mt / self->mt), effort) - 1;
}

/* Tries a few shapes of controller at every bandwidth, for the one with the most integral action. Returns its
 * bandwidth, or 0 if none is stable. */
static double
scan (const Limits *self, FbPidSettings *best)
{
  static const double integrals[] = { 0.1, 0.3, 1, 2, 4, 8, 20 }, derivatives[] = { 0, 0.3, 1 };
  const GArray *tones = self->process->tones;
  FbOutcome least = { INFINITY };
  double omega = 0;

  for (guint k = 0; k < tones->len; k += 5)
    for (guint i = 0; i < G_N_ELEMENTS (integrals); i++)
      for (guint d = 0; d < (self->design->has_derivative ? G_N_ELEMENTS (derivatives) : 1); d++)
        {
          const FbTone *tone = &g_array_index (tones, FbTone, k);
          FbPidSettings pid = { 1, integrals[i] / tone->omega, derivatives[d] / tone->omega,
                                self->design->n };
          FbOutcome outcome;

          pid.kp = self->process->sign / cabs (fb_process_get_loop (self->process, tone, &pid));
          if (!isnormal (pid.kp))
            continue;
          outcome = (FbOutcome){ pid.ti / fabs (pid.kp), find_excess (self, &pid) };
          if (isfinite (outcome.excess) && fb_outcome_is_better (outcome, least))
            {
              least = outcome;
              *best = pid;
              omega = tone->omega;
            }
        }
  return omega;
}

/* A product, so that the sizes of the two steps do not matter. */
static FbOutcome
judge (FbTrial *trial, const double *values, double cutoff, gpointer data)
{
  const Limits *self = data;
  FbPidSettings pid = { values[0], values[1], self->design->has_derivative ? values[2] : 0, self->design->n };
  double excess = find_excess (self, &pid);
  FbPrediction prediction;

  if (!isfinite (excess))
    return (FbOutcome){ INFINITY, INFINITY };
  prediction = fb_process_predict (self->process, &pid);
  return (FbOutcome){ sqrt (prediction.load_iae) * sqrt (prediction.setpoint_iae), excess };
}

static FbRange
make_bounds (double a, double b)
{
  const FbRange any = { NULL, -INFINITY, INFINITY };

  return (FbRange){ NULL, fb_range_round (&any, fmin (a, b), 2), fb_range_round (&any, fmax (a, b), 2) };
}

gboolean
fb_pid_design (FbPidDesign *self, FbProcess *process, FbTrials *trials, GError **error)
{
  g_autoptr (GArray) ranges = fb_ranges_new ();
  Limits limits = make_limits (self, process);
  FbPidSettings start = { 0 };
  double omega = scan (&limits, &start);
  FbMinimiser minimiser = { ranges, (double[]){ start.kp, start.ti, start.td }, 4, self->seed, judge, NULL,
                            &limits };

  if (omega == 0)
    return fb_refuse (error, self->has_derivative
                                 ? _ ("No PID settings were found that keep this loop stable.")
                                 : _ ("No PI settings were found that keep this loop stable. Try PID."));
  fb_process_set_horizon (process, 80 / omega + 5 * start.ti);
  self->bounds[0] = make_bounds (start.kp / 8, start.kp * 5);
  self->bounds[1] = make_bounds (start.ti / 8, start.ti * 20);
  self->bounds[2] = make_bounds (0, fmin (1.5 / omega, 2 * start.ti));
  g_array_append_vals (ranges, self->bounds, self->has_derivative ? 3 : 2);
  if (!fb_minimise (&minimiser, trials, error))
    return FALSE;
  self->n_trials += (guint) minimiser.n_trials;
  self->best = (FbPidSettings){ minimiser.best[0], minimiser.best[1], minimiser.best[2], self->n };
  return isfinite (minimiser.outcome.cost) ||
         fb_refuse (error, _ ("No PID settings were found that keep this loop stable."));
}
