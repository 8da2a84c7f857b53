/* FB_STUDY_TUNE. Each trial is the run of a whole new engine, so that the test may have any command in it. */
#include "engine/model/fb-rules.h"
#include "engine/session/fb-engine-private.h"
#include "engine/tuning/fb-meter.h"
#include "engine/tuning/fb-minimise.h"

#include <glib/gi18n-lib.h>

#define N_DIGITS 5

/* The columns of a row, for each loop. */
enum
{
  MEASURED,
  TARGET,
  EFFORT,
  N_COLUMNS
};

typedef struct
{
  FbStudy *study;
  FbTuneRequest request;
  FbTuneLoop loops[FB_TUNE_MAX_LOOPS];
  FbScript *test;
  GArray *variables; /* of FbRef: the columns */
  FbMinimiser minimiser;
  FbOutcome before;
  GError *refusal; /* of the test, with the present values */

  GMutex lock; /* of these two, while trials run */
  FbTuneResult *result;
  FbOutcome shown;
} Tuning;

typedef struct
{
  Tuning *tuning;
  FbMeter meters[FB_TUNE_MAX_LOOPS];
  gint64 time_us; /* from the start of the test, which goes on though a restore moves the clock */
  FbEngine *engine;
  double cutoff;
} Run;

static void
tuning_clear (Tuning *self)
{
  g_clear_pointer (&self->test, fb_script_free);
  g_array_unref (self->variables);
  g_clear_error (&self->refusal);
  g_mutex_clear (&self->lock);
  fb_tune_result_free (self->result);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Tuning, tuning_clear)

static double
get_value (FbReading reading)
{
  return reading.quality & (FB_QUALITY_BAD | FB_QUALITY_UNKNOWN) ? NAN : reading.value;
}

static void
take_row (gint64 time_us, const FbReading *readings, gpointer data)
{
  Run *self = data;
  gint64 step_us = fb_runtime_get_tap (self->engine->runtime, FB_TAP_RECORDING)->every_us;

  for (guint i = 0; i < self->tuning->request.n_loops; i++, readings += N_COLUMNS)
    {
      double measured = get_value (readings[MEASURED]), target = get_value (readings[TARGET]);

      fb_meter_add (&self->meters[i],
                    &(FbMeterSample){ self->time_us, step_us,
                                      *self->tuning->loops[i].target != '\0' ? target - measured : measured,
                                      target, measured, get_value (readings[EFFORT]) });
    }
  self->time_us += step_us;
}

static void
on_logged (const FbEvent *event, gpointer data)
{
  Run *self = data;

  if (event->kind == FB_EVENT_EDIT || event->kind == FB_EVENT_WRITE || event->kind == FB_EVENT_INSTRUCT)
    for (guint i = 0; i < self->tuning->request.n_loops; i++)
      fb_meter_disturb (&self->meters[i]);
}

static double
sum_cost (const Run *self)
{
  const FbTuneRequest *request = &self->tuning->request;
  double cost = 0;

  for (guint i = 0; i < request->n_loops; i++)
    cost += self->meters[i].is_bad ? INFINITY
                                   : request->loops[i].weight * self->meters[i].integrals[request->criterion];
  return cost;
}

static gboolean
on_advancing (gint64 end_us, gpointer data)
{
  Run *self = data;

  return fb_study_check (self->tuning->study, NULL) && sum_cost (self) < self->cutoff;
}

static gboolean
set_values (Run *self, const double *values, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (FbScript) script = NULL;
  int line;

  fb_ranges_print (self->tuning->request.ranges, values, text);
  script = fb_script_parse (text->str, -1, &line, error);
  return script != NULL && fb_engine_execute (self->engine, script, FB_SUBMIT_NONE, &line, error);
}

/* Returns FALSE if a command was refused, but not if the trial was given up. */
static gboolean
carry_out (Run *self, const double *values, GError **error)
{
  const FbScript *test = self->tuning->test;
  g_autoptr (GError) refusal = NULL;
  int line = 0;

  if (values != NULL && !set_values (self, values, error))
    return FALSE;
  fb_engine_sample_all (self->engine, self->tuning->variables);
  for (guint i = 0; i < test->n_commands && refusal == NULL && on_advancing (0, self);)
    {
      FbScript unit = { fb_script_measure_unit (test, i), &test->commands[i] };

      if (unit.commands->verb != FB_VERB_RECORD)
        fb_engine_execute (self->engine, &unit, FB_SUBMIT_NONE, &line, &refusal);
      i += unit.n_commands;
    }
  return refusal == NULL || g_error_matches (refusal, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
         fb_refuse (error, _ ("Line %d of the test: %s"), line, refusal->message);
}

static double
find_excess (const FbTuneLoop *loop, const FbTuneFigures *figures)
{
  double excess = -1;

  if (isfinite (loop->max_overshoot))
    excess = (figures->overshoot - loop->max_overshoot) / 100;
  if (isfinite (loop->max_travel))
    excess = fmax (excess, figures->travel / loop->max_travel - 1);
  return excess;
}

/* With no @values, it leaves the coefficients as they are. @run must be empty. */
static FbOutcome
run_test (Tuning *self, const double *values, double cutoff, FbTuneRun *run, GError **error)
{
  Run trial = { self, .cutoff = cutoff };
  g_autoptr (FbEngine) engine = fb_engine_open_copy (
      self->study,
      &(FbEngineHooks){
          .logged = on_logged, .sampled = take_row, .advancing = on_advancing, .user_data = &trial },
      error);
  FbOutcome outcome = { INFINITY, -1 };

  if (engine == NULL)
    return outcome;
  trial.engine = engine;
  fb_engine_finish_presses (engine, fb_study_get_context (self->study));
  for (guint i = 0; i < self->request.n_loops; i++)
    fb_meter_init (&trial.meters[i], self->result->length_us);
  if (carry_out (&trial, values, error))
    outcome.cost = sum_cost (&trial);
  if (outcome.cost >= cutoff)
    outcome.cost *= fmax (1, (double) self->result->length_us / (double) (trial.time_us + 1));
  run->cost = outcome.cost;
  run->n_responses = self->request.n_loops;
  if (values != NULL)
    memcpy (run->values, values, self->request.ranges->len * sizeof (double));
  for (guint i = 0; i < run->n_responses; i++)
    {
      run->responses[i] = fb_meter_finish (&trial.meters[i]);
      outcome.excess = fmax (outcome.excess, find_excess (&self->loops[i], &run->responses[i].figures));
      fb_meter_clear (&trial.meters[i]);
    }
  return outcome;
}

static FbOutcome
judge (FbTrial *trial, const double *values, double cutoff, gpointer data)
{
  Tuning *self = data;
  g_auto (FbTuneRun) run = { 0 };
  FbOutcome outcome = run_test (self, values, cutoff, &run, NULL);

  g_mutex_lock (&self->lock);
  if (outcome.cost < cutoff && fb_outcome_is_better (outcome, self->shown))
    {
      FbTuneRun old = self->result->after;

      self->shown = outcome;
      self->result->after = run;
      run = old;
    }
  g_mutex_unlock (&self->lock);
  return outcome;
}

static GVariant *
on_report (gpointer data)
{
  Tuning *self = data;
  GVariant *progress;

  g_mutex_lock (&self->lock);
  self->result->n_trials = (guint) g_atomic_int_get (&self->minimiser.n_trials);
  self->result->fraction = g_atomic_int_get (&self->minimiser.permille) / 1000.0;
  progress = fb_tune_result_encode (self->result);
  g_mutex_unlock (&self->lock);
  return progress;
}

/* ---- The request ---- */

static gboolean
add_column (Tuning *self, const FbModel *model, const char *tag, GError **error)
{
  FbRef variable = { 0 };

  if (tag != NULL && !(fb_model_resolve (model, tag, &variable, error) &&
                       fb_check_is_live (fb_model_get (model, variable.id), error)))
    return FALSE;
  g_array_append_val (self->variables, variable);
  return TRUE;
}

static gboolean
check_loop (Tuning *self, const FbModel *model, const FbTuneLoop *loop, GError **error)
{
  if (!(loop->weight > 0 && isfinite (loop->weight) && loop->max_overshoot >= 0 && loop->max_travel > 0))
    return fb_refuse (
        error, _ ("Give “%s” a weight and a limit on travel above 0, and a limit on overshoot of 0 or more."),
        loop->measured);
  if (isfinite (loop->max_travel) && *loop->effort == '\0')
    return fb_refuse (error, _ ("A limit on travel needs a tag for the effort of “%s”."), loop->measured);
  return add_column (self, model, loop->measured, error) &&
         add_column (self, model, *loop->target != '\0' ? loop->target : NULL, error) &&
         add_column (self, model, *loop->effort != '\0' ? loop->effort : NULL, error);
}

static gboolean
read_loops (Tuning *self, const FbModel *model, GVariant *loops, GError **error)
{
  if (g_variant_n_children (loops) == 0 || g_variant_n_children (loops) > FB_TUNE_MAX_LOOPS)
    return fb_refuse (error, _ ("Choose from 1 to %d errors to make small."), FB_TUNE_MAX_LOOPS);
  self->request.loops = self->loops;
  self->request.n_loops = (guint) g_variant_n_children (loops);
  for (guint i = 0; i < self->request.n_loops; i++)
    {
      FbTuneLoop *loop = &self->loops[i];

      g_variant_get_child (loops, i, "(&s&s&sddd)", &loop->measured, &loop->target, &loop->effort,
                           &loop->weight, &loop->max_overshoot, &loop->max_travel);
      if (!check_loop (self, model, loop, error))
        return FALSE;
      self->result->measured[i] = g_strdup (loop->measured);
      self->result->efforts[i] = g_strdup (loop->effort);
    }
  return TRUE;
}

static gboolean
read_test (Tuning *self, const FbModel *model, GError **error)
{
  gint64 *length_us = &self->result->length_us;
  int line = 0;

  self->test = fb_script_parse (self->request.test, -1, &line, error);
  for (guint i = 0; self->test != NULL && i < self->test->n_commands; i++)
    {
      const FbCommand *command = &self->test->commands[i];
      gint64 duration_us = command->verb == FB_VERB_STEP ? fb_model_get_settings (model)->step_us : 0;

      line = command->line;
      if (command->verb == FB_VERB_ADVANCE &&
          !fb_read_advance (command->args[0], *length_us, &duration_us, error))
        g_clear_pointer (&self->test, fb_script_free);
      else
        *length_us = MIN (*length_us + duration_us, FB_MAX_TIME_US);
    }
  if (self->test == NULL)
    {
      g_prefix_error (error, _ ("Line %d of the test: "), line);
      return FALSE;
    }
  return *length_us > 0 ||
         fb_refuse (error, _ ("The test takes no time. Give it a line such as: advance 5min"));
}

/* ---- The search ---- */

static gboolean
is_set_by_test (const Tuning *self, const FbModel *model, const char *tag)
{
  FbRef varied, named;

  fb_model_resolve (model, tag, &varied, NULL);
  for (guint i = 0; i < self->test->n_commands; i++)
    {
      const FbCommand *command = &self->test->commands[i];

      if ((command->verb == FB_VERB_SET || command->verb == FB_VERB_WRITE) &&
          fb_model_resolve (model, command->args[0], &named, NULL) && fb_ref_equal (named, varied))
        return TRUE;
    }
  return FALSE;
}

static void
add_notes (Tuning *self, const FbModel *model)
{
  FbTuneResult *result = self->result;
  FbOutcome after = self->minimiser.outcome;

  if (after.excess > 0)
    fb_tune_result_add_note (
        result, g_strdup (_ ("No values within the bounds keep the limits. These come nearest.")));
  if (!fb_outcome_is_better (after, self->before))
    fb_tune_result_add_note (result,
                             g_strdup (_ ("No values within the bounds did better than the present ones.")));
  for (guint i = 0; i < result->ranges->len; i++)
    {
      const FbRange *range = &g_array_index (result->ranges, FbRange, i);

      if (is_set_by_test (self, model, range->tag))
        fb_tune_result_add_note (
            result,
            g_strdup_printf (_ ("The test sets %s, so the value that was found acts only until then."),
                             range->tag));
      if (fabs (fb_range_unspread (range, result->after.values[i]) - 0.5) > 0.499)
        fb_tune_result_add_note (
            result, g_strdup_printf (_ ("%s is at a bound. A wider range may do better."), range->tag));
    }
}

static void
run_before (FbTrial *trial, guint index, gpointer data)
{
  Tuning *self = data;
  FbTuneRun run = { 0 };

  self->before = run_test (self, NULL, INFINITY, &run, &self->refusal);
  memcpy (run.values, fb_trials_get_present (trial->trials), sizeof run.values);
  g_mutex_lock (&self->lock);
  self->result->before = run;
  g_mutex_unlock (&self->lock);
}

static gboolean
search (Tuning *self, FbTrials *trials, GError **error)
{
  FbTuneResult *result = self->result;

  if (!fb_trials_run (trials, 1, run_before, on_report, self, error))
    return FALSE;
  if (self->refusal != NULL)
    return fb_refuse (error, "%s", self->refusal->message);
  self->minimiser = (FbMinimiser){
    result->ranges, result->before.values, N_DIGITS, self->request.seed, judge, on_report, self
  };
  if (!fb_minimise (&self->minimiser, trials, error))
    return FALSE;
  if (!isfinite (self->minimiser.outcome.cost))
    return fb_refuse (
        error, _ ("Every trial ran away, faulted or was refused. Try other bounds, or a shorter test."));

  /* Of two that are equally good, progress shows whichever came first. */
  fb_tune_run_clear (&result->after);
  run_test (self, self->minimiser.best, INFINITY, &result->after, NULL);
  add_notes (self, fb_trials_get_first (trials)->copy->model);
  return fb_study_check (self->study, error);
}

GVariant *
fb_engine_tune (FbStudy *study, GVariant *variant, GError **error)
{
  g_auto (Tuning) self = { study, .variables = g_array_new (FALSE, FALSE, sizeof (FbRef)),
                           .result = fb_tune_result_new (), .shown = { INFINITY } };
  g_autoptr (GVariant) ranges = NULL;
  g_autoptr (GVariant) loops = NULL;
  g_autoptr (FbTrials) trials = NULL;
  GString *commands;
  guint32 criterion;

  g_mutex_init (&self.lock);
  g_variant_get (variant, "(@*@*u&su)", &ranges, &loops, &criterion, &self.request.test, &self.request.seed);
  if (criterion > FB_CRITERION_ITAE)
    {
      fb_refuse (error, _ ("The criterion must be IAE, ISE or ITAE."));
      return NULL;
    }
  self.request.criterion = criterion;
  g_array_unref (self.result->ranges);
  self.request.ranges = self.result->ranges = fb_ranges_decode (ranges);
  g_free (self.result->stage);
  self.result->stage = g_strdup (_ ("Searching"));
  trials = fb_trials_new (study, self.result->ranges, error);
  if (trials == NULL || !read_loops (&self, fb_trials_get_first (trials)->copy->model, loops, error) ||
      !read_test (&self, fb_trials_get_first (trials)->copy->model, error) || !search (&self, trials, error))
    return NULL;

  commands = g_string_new (NULL);
  fb_ranges_print (self.result->ranges, self.result->after.values, commands);
  g_free (self.result->commands);
  self.result->commands = g_string_free (commands, FALSE);
  self.minimiser.permille = 1000;
  return on_report (&self);
}
