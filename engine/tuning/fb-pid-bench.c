#include "engine/tuning/fb-pid-bench.h"

#include "engine/model/fb-composite.h"
#include "engine/tuning/fb-meter.h"

#include <glib/gi18n-lib.h>

/* One experiment may take about this many steps of items. */
#define MOST_WORK 2e7
#define N_REST_SAMPLES 64
#define MAX_TEST_SAMPLES 50000

static FbRef
find_port (const FbModel *model, const FbItem *module, const char *port)
{
  return fb_model_follow (model, fb_module_get_variable (module, fb_shape_find (module->module.shape, port)));
}

static double
read_port (const FbTrial *trial, const FbItem *module, const char *port)
{
  FbCell cell = fb_trial_find (trial, find_port (trial->copy->model, module, port));

  return fb_cell_read (&cell).value;
}

static void
act (FbTrial *trial, FbAction model)
{
  g_autoptr (FbAction) action = fb_action_new (&model);

  fb_runtime_act (trial->copy->runtime, action);
}

static void
force (FbTrial *trial, FbRef variable, double value)
{
  act (trial, (FbAction){ FB_ACTION_OVERRIDE, variable, value });
}

/* Runs to just before the PID's next frame but one. */
static void
run_frame (const FbPidBench *self, FbTrial *trial)
{
  fb_trial_advance (trial, fb_round_up (fb_runtime_get_time_us (trial->copy->runtime, NULL), self->step_us) +
                               self->step_us);
}

FbPidRig
fb_pid_rig_begin (const FbPidBench *bench, FbTrial *trial, const FbState *state, const FbPidSettings *pid)
{
  fb_trial_begin (trial, NULL, state != NULL ? state : bench->state, NULL);
  if (pid != NULL)
    {
      force (trial, bench->kp, pid->kp);
      force (trial, bench->ti, pid->ti);
      force (trial, bench->td, pid->td);
    }
  return (FbPidRig){ trial, bench->state->time_us, bench->step_us, fb_trial_find (trial, bench->pv),
                     fb_trial_find (trial, bench->out) };
}

void
fb_pid_rig_load (FbPidRig *self, const FbPidBench *bench, double size)
{
  act (self->trial, (FbAction){ FB_ACTION_FAIL, bench->out, size, .fail = FB_FAIL_BIAS });
}

FbStepSample
fb_pid_rig_sample (FbPidRig *self, gint64 frame)
{
  gint64 end_us = self->start_us + frame * self->step_us + 1;

  if (end_us > FB_MAX_TIME_US || fb_trial_is_cancelled (self->trial) ||
      !fb_trial_advance (self->trial, end_us) ||
      ((fb_cell_read (&self->pv).quality | fb_cell_read (&self->out).quality) & FB_QUALITY_BAD) != 0)
    return (FbStepSample){ frame, NAN, NAN };
  return (FbStepSample){ frame, fb_cell_read (&self->out).value, fb_cell_read (&self->pv).value };
}

/* ---- Opening ---- */

static const FbItem *
find_station (const FbPidBench *self, const FbModel *model)
{
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (fb_item_computes (item) && g_str_equal (item->module.shape->algorithm->name, "Station") &&
        fb_ref_equal (find_port (model, item, "in"), self->out))
      return item;
  return NULL;
}

static gboolean
close_loop (FbPidBench *self, FbTrial *trial, const FbItem *pid, GError **error)
{
  const FbModel *model = trial->copy->model;
  const FbItem *station = find_station (self, model);

  self->was_manual =
      read_port (trial, pid, "track") != 0 || (station != NULL && read_port (trial, station, "mode") == 0);
  self->sp_value = read_port (trial, pid, "sp");

  /* In manual the set point may be anywhere, so the loop takes over where the plant is. */
  force (trial, self->sp, self->was_manual ? read_port (trial, pid, "pv") : self->sp_value);
  act (trial, (FbAction){ FB_ACTION_RELEASE, self->out });
  act (trial, (FbAction){ FB_ACTION_CLEAR, self->out });
  if (read_port (trial, pid, "tt") > 0)
    force (trial, find_port (model, pid, "tt"), 0);
  if (self->was_manual && station == NULL)
    force (trial, find_port (model, pid, "track"), 0);
  else if (self->was_manual)
    {
      force (trial, find_port (model, station, "to_manual"), 0);
      force (trial, find_port (model, station, "to_auto"), 1);
    }
  run_frame (self, trial);
  return station == NULL || read_port (trial, station, "pid_track") == 0 ||
         fb_refuse (
             error,
             _ ("%s cannot be tuned now: its station is tracking, so its output is not in use. Clear the "
                "interlock, or put the inner loop in cascade."),
             self->name);
}

static gint64
count_most_frames (const FbPidBench *self, const FbTrial *trial)
{
  double n_frames = (double) self->step_us /
                    (double) fb_plan_get_least_step_us (fb_runtime_get_plan (trial->copy->runtime));
  double most = MOST_WORK / (10 + fb_model_get_next_id (trial->copy->model)) / fmax (n_frames, 1);

  return (gint64) fmin (CLAMP (most, 1 << 14, 1 << 20), (double) FB_MAX_TIME_US / (double) self->step_us / 8);
}

gboolean
fb_pid_bench_open (FbPidBench *self, const char *name, GError **error)
{
  FbTrial *trial = fb_trials_get_first (self->trials);
  const FbModel *model = trial->copy->model;
  const FbItem *item = fb_model_require (model, name, error), *pid = fb_tune_find_pid (model, item);
  FbVariableInfo info;

  if (pid == NULL)
    return item != NULL &&
           fb_refuse (error, _ ("“%s” is not a PID that runs, nor a composite with just one."), item->name);
  self->name = g_strdup (item->name);
  self->step_us = pid->module.step_us;
  self->sp = find_port (model, pid, "sp");
  self->pv = find_port (model, pid, "pv");
  self->shown_pv = fb_pid_get_signal (model, pid, "pv");
  self->out = find_port (model, pid, "out");
  self->kp = find_port (model, pid, "kp");
  self->ti = find_port (model, pid, "ti");
  self->td = find_port (model, pid, "td");
  if (fb_trial_find (trial, self->out).block == NULL || fb_trial_find (trial, self->out).block->disabled)
    return fb_refuse (error, _ ("%s is disabled. Enable it to tune it."), self->name);
  if (!fb_model_describe (model, self->pv, &info) || info.writer.id == 0)
    return fb_refuse (
        error, _ ("%s is not in a closed loop: nothing computes its “pv”. Wire the measurement to it."),
        self->name);
  self->pv_span = info.high > info.low ? info.high - info.low : INFINITY;
  self->most_frames = count_most_frames (self, trial);

  run_frame (self, trial);
  if (!close_loop (self, trial, pid, error))
    return FALSE;
  self->present = (FbPidSettings){ read_port (trial, pid, "kp"), read_port (trial, pid, "ti"),
                                   read_port (trial, pid, "td"), fmax (read_port (trial, pid, "n"), 1e-6) };
  self->holding = self->present;
  self->low = read_port (trial, pid, "low");
  self->high = read_port (trial, pid, "high");
  self->sp_value = read_port (trial, pid, "sp");
  self->pv_value = read_port (trial, pid, "pv");
  self->out_value = read_port (trial, pid, "out");
  self->state = fb_runtime_snapshot (trial->copy->runtime);
  return self->high > self->low ||
         fb_refuse (error, _ ("The output of %s cannot move: its “high” is not above its “low”."),
                    self->name);
}

void
fb_pid_bench_clear (FbPidBench *self)
{
  g_free (self->name);
  g_clear_pointer (&self->state, fb_state_free);
}

double
fb_pid_bench_get_span (const FbPidBench *self)
{
  double span =
      isfinite (self->high - self->low) ? self->high - self->low : fmax (2 * fabs (self->out_value), 10);

  return self->high - self->out_value >= self->out_value - self->low ? span : -span;
}

/* ---- Coming to rest ---- */

typedef struct
{
  double sum, squares, noise, drift;
} Spread;

typedef struct
{
  FbPidBench *bench;
  const FbPidSettings *pid;
} Settling;

/* Three frames in a row tell the noise from a slower swing. */
static void
spread_add (Spread *self, int index, double a, double b, double c)
{
  self->sum += b / N_REST_SAMPLES;
  self->squares += b * b / N_REST_SAMPLES;
  self->noise += pow (a - 2 * b + c, 2) / 6 / N_REST_SAMPLES;
  self->drift += (index < N_REST_SAMPLES / 2 ? -2 : 2) * b / N_REST_SAMPLES;
}

static void
settle (FbTrial *trial, guint index, gpointer data)
{
  const Settling *settling = data;
  FbPidBench *self = settling->bench;
  FbPidRig rig = fb_pid_rig_begin (self, trial, NULL, settling->pid);
  double excursion = fabs (self->pv_value - self->sp_value), span = fabs (fb_pid_bench_get_span (self));

  for (gint64 n_frames = 512; n_frames <= self->most_frames; n_frames *= 2)
    {
      Spread error = { 0 }, out = { 0 };
      int n_limited = 0;
      double slack;

      for (int i = 0; i < N_REST_SAMPLES; i++)
        {
          gint64 frame = n_frames / 2 + n_frames / 2 * i / N_REST_SAMPLES;
          FbStepSample a = fb_pid_rig_sample (&rig, frame), b = fb_pid_rig_sample (&rig, frame + 1),
                       c = fb_pid_rig_sample (&rig, frame + 2);

          spread_add (&error, i, a.pv - self->sp_value, b.pv - self->sp_value, c.pv - self->sp_value);
          spread_add (&out, i, a.out, b.out, c.out);
          n_limited += b.out <= self->low || b.out >= self->high;
        }
      if (!isfinite (error.squares + out.squares))
        return;
      slack = 1.5 * sqrt (error.noise) + 1e-3 * excursion + 1e-6 * fabs (self->sp_value) +
              (isfinite (self->pv_span) ? 1e-4 * self->pv_span : 0);
      if (error.squares - error.sum * error.sum <= slack * slack &&
          fabs (out.drift) <= 1e-3 * span + sqrt (out.noise) &&
          (n_limited == 0 || (fabs (error.sum) <= slack && sqrt (out.noise) < 0.2 * span)))
        {
          run_frame (self, trial);
          fb_state_free (self->state);
          self->state = fb_runtime_snapshot (trial->copy->runtime);
          self->is_at_rest = TRUE;
          self->holding = *settling->pid;
          self->pv_value = self->sp_value + error.sum;
          self->out_value = out.sum;
          self->noise = sqrt (error.noise);
          return;
        }
    }
}

static GVariant *
report_settling (gpointer data)
{
  const FbPidBench *self = ((Settling *) data)->bench;

  return self->report (self->data);
}

gboolean
fb_pid_bench_settle (FbPidBench *self, const FbPidSettings *pid, GError **error)
{
  return fb_trials_run (self->trials, 1, settle, report_settling, &(Settling){ self, pid }, error);
}

/* ---- The set-point test and the load test ---- */

typedef struct
{
  const FbPidBench *bench;
  const FbPidTest *test;
  const FbPidSettings *pids;
  gint64 every_us;
  guint n_samples;
  FbStepSample *samples[4]; /* for each of the two: left alone, and tested */
} Comparison;

static void
run_test (FbTrial *trial, guint index, gpointer data)
{
  const Comparison *self = data;
  const FbPidBench *bench = self->bench;
  FbPidRig rig = fb_pid_rig_begin (bench, trial, NULL, &self->pids[index / 2]);
  int n_steps = index % 2 == 0 ? 2 : 0;

  for (guint i = 0; i < self->n_samples; i++)
    {
      gint64 time_us = i * self->every_us;

      if (n_steps < 2 && time_us >= (n_steps == 0 ? self->test->setpoint_us : self->test->load_us))
        {
          fb_trial_advance (trial, MIN (rig.start_us + time_us, FB_MAX_TIME_US));
          if (n_steps++ == 0)
            force (trial, bench->sp, bench->sp_value + self->test->setpoint_step);
          else
            fb_pid_rig_load (&rig, bench, self->test->load_step);
        }
      self->samples[index][i] = fb_pid_rig_sample (&rig, time_us / bench->step_us);
    }
}

/* The overshoot and the settling time are those of the set-point test. A loop that runs away is not followed
 * far, so that both fit on one chart. */
static void
measure (const Comparison *self, const FbStepSample *alone, const FbStepSample *tested, FbTuneRun *run)
{
  const FbPidTest *test = self->test;
  FbTuneFigures setpoint = { 0 };
  g_auto (FbMeter) meter = { 0 };
  gboolean is_loaded = FALSE;

  fb_meter_init (&meter, test->length_us);
  for (guint i = 0; i < self->n_samples && !meter.is_bad; i++)
    {
      gint64 time_us = i * self->every_us;
      double step = time_us >= test->setpoint_us ? test->setpoint_step : 0;
      double error = step - (tested[i].pv - alone[i].pv);

      if (!is_loaded && time_us >= test->load_us)
        {
          setpoint = fb_meter_read (&meter);
          is_loaded = TRUE;
        }
      fb_meter_add (&meter, &(FbMeterSample){ time_us, self->every_us,
                                              fabs (error / test->setpoint_step) < 10 ? error : NAN,
                                              self->bench->sp_value + step, tested[i].pv,
                                              tested[i].out - (is_loaded ? test->load_step : 0) });
    }
  run->n_responses = 1;
  run->responses[0] = fb_meter_finish (&meter);
  run->cost = run->responses[0].figures.iae;
  if (!meter.is_bad)
    {
      run->responses[0].figures.overshoot = setpoint.overshoot;
      run->responses[0].figures.settling_s = setpoint.settling_s;
    }
}

static GVariant *
report_comparison (gpointer data)
{
  const FbPidBench *self = ((Comparison *) data)->bench;

  return self->report (self->data);
}

gboolean
fb_pid_bench_compare (FbPidBench *self, const FbPidTest *test, const FbPidSettings pids[2],
                      FbTuneRun *runs[2], GError **error)
{
  gint64 every_us = fb_round_up (test->length_us / MAX_TEST_SAMPLES + 1, self->step_us);
  Comparison comparison = { self, test, pids, every_us, (guint) (test->length_us / every_us) + 1 };
  g_autofree FbStepSample *samples = g_new0 (FbStepSample, (gsize) 4 * comparison.n_samples);

  for (gsize i = 0; i < 4; i++)
    comparison.samples[i] = samples + i * comparison.n_samples;
  if (!fb_trials_run (self->trials, 4, run_test, report_comparison, &comparison, error))
    return FALSE;
  for (gsize i = 0; i < 2; i++)
    measure (&comparison, comparison.samples[2 * i], comparison.samples[2 * i + 1], runs[i]);
  return TRUE;
}
