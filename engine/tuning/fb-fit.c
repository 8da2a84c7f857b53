/* Fitting coefficients of the plant: a copy of it is driven by the recording, and read at the rows' times. */
#include "engine/model/fb-composite.h"
#include "engine/model/fb-rules.h"
#include "engine/runtime/fb-runtime-preview.h"
#include "engine/tuning/fb-fit-private.h"

#include <glib/gi18n-lib.h>

#define MAX_FRAMES 1e9

/* The starts are as many as fit in about this many steps of modules for each trial, counting each frame as a
 * few. */
#define USUAL_WORK 1e8
#define FRAME_WORK 20
#define LEAST_STARTS 3
#define MOST_STARTS 12

typedef struct
{
  FbRef variable;
  gboolean is_real;
} Tag;

typedef struct
{
  FbFitTask task;
  GArray *ranges;
  GPtrArray *arrays; /* of GVariant, which the matches point into */

  const FbState *state; /* NULL for a cold start */
  gint64 step_us;
  gint64 origin_us; /* the frame of the first row */
  gint64 *times_us; /* of the rows, from there */

  guint n_drives;
  Tag drives[FB_MAX_FIT_COLUMNS], matches[FB_MAX_FIT_COLUMNS];
  double *inputs[FB_MAX_FIT_COLUMNS]; /* with no gaps */
} Fit;

static void
fit_clear (Fit *self)
{
  g_clear_pointer (&self->task.trials, fb_trials_free);
  g_mutex_clear (&self->task.lock);
  g_array_unref (self->ranges);
  g_ptr_array_unref (self->arrays);
  g_free (self->times_us);
  for (guint i = 0; i < self->n_drives; i++)
    g_free (self->inputs[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fit, fit_clear)

/* ---- One run ---- */

typedef struct
{
  const Fit *fit;
  FbTrial *trial;

  /* Only this run has these, so it may change their values between frames. */
  FbAction *overrides[FB_MAX_FIT_COLUMNS];
  FbCell cells[FB_MAX_FIT_COLUMNS];
  gboolean is_previewed, is_bad;
  double *simulated;
} Run;

static void
drive (Run *self, guint i, double value)
{
  self->is_previewed &= self->overrides[i]->value == value;
  self->overrides[i]->value = value;
}

/* Reads the next frame as it would be with the inputs of @row, and gives that a @share in the row's values.
 */
static void
look (Run *self, guint row, double share)
{
  const Fit *fit = self->fit;

  for (guint i = 0; i < fit->n_drives; i++)
    drive (self, i, fit->inputs[i][row]);
  if (!self->is_previewed)
    fb_runtime_preview (self->trial->copy->runtime);
  self->is_previewed = TRUE;

  for (guint i = 0; i < fit->task.n_matches; i++)
    {
      FbReading reading = fb_cell_read (&self->cells[i]);
      double *value = &self->simulated[(gsize) i * fit->task.n_rows + row];

      self->is_bad |= (reading.quality & FB_QUALITY_BAD) != 0;
      if (share == 1)
        *value = reading.value;
      else if (fit->matches[i].is_real)
        *value += share * (reading.value - *value);
    }
}

/* A frame gets the mean of each input over its step, so a change between two frames is neither early nor
 * late. The rows from @first to before @end are in that step. */
static void
drive_frame (Run *self, gint64 frame_us, guint first, guint end)
{
  const Fit *fit = self->fit;

  for (guint i = 0; i < fit->n_drives; i++)
    {
      const double *inputs = fit->inputs[i];
      double value = inputs[first > 0 ? first - 1 : 0];

      for (guint row = MAX (first, 1); row < end; row++)
        if (fit->times_us[row] == frame_us)
          value = inputs[row];
        else if (fit->drives[i].is_real)
          value += (inputs[row] - inputs[row - 1]) * (double) (frame_us + fit->step_us - fit->times_us[row]) /
                   (double) fit->step_us;
      drive (self, i, value);
    }
}

/* A row between two frames is read from both, and interpolated. */
static gboolean
run_rows (Run *self, guint n_rows)
{
  const Fit *fit = self->fit;
  guint n_begun = 0, n_done = 0;
  gint64 frame_us = 0;

  while (n_done < n_rows)
    {
      guint end = n_begun;

      if (fb_trial_is_cancelled (self->trial) || !fb_trial_advance (self->trial, fit->origin_us + frame_us))
        return FALSE;
      self->is_previewed = FALSE;
      for (; n_done < MIN (n_begun, n_rows); n_done++)
        look (self, n_done, (double) (fit->times_us[n_done] % fit->step_us) / (double) fit->step_us);

      for (; end < fit->task.n_rows && fit->times_us[end] < frame_us + fit->step_us; end++)
        if (end < n_rows)
          look (self, end, 1);
      drive_frame (self, frame_us, n_begun, end);
      n_begun = end;

      if (fit->times_us[end - 1] > frame_us)
        frame_us += fit->step_us;
      else if ((n_done = end) < n_rows)
        frame_us = fit->times_us[end] - fit->times_us[end] % fit->step_us;
    }
  return TRUE;
}

static FbFitOutcome
simulate (const FbFitTask *task, FbTrial *trial, const double *values, guint n_rows, double *simulated)
{
  const Fit *fit = task->data;
  guint n_drives = fit->n_drives;
  Run run = { fit, trial };
  gboolean has_run;

  if (!fb_trial_begin (trial, values, fit->state, NULL))
    return FB_FIT_DID_NOT_RUN;
  for (guint i = 0; i < n_drives; i++)
    {
      run.overrides[i] =
          fb_action_new (&(FbAction){ FB_ACTION_OVERRIDE, fit->drives[i].variable, fit->inputs[i][0] });
      fb_runtime_act (trial->copy->runtime, run.overrides[i]);
    }
  for (guint i = 0; i < task->n_matches; i++)
    run.cells[i] = fb_trial_find (trial, fit->matches[i].variable);
  run.simulated = simulated;
  has_run = run_rows (&run, n_rows);
  for (guint i = 0; i < n_drives; i++)
    fb_action_unref (run.overrides[i]);
  return !has_run ? FB_FIT_DID_NOT_RUN : run.is_bad ? FB_FIT_RAN_BADLY : FB_FIT_RAN;
}

/* ---- The request ---- */

static const FbModel *
get_model (const Fit *self)
{
  return fb_trials_get_first (self->task.trials)->copy->model;
}

static gboolean
find_tag (const Fit *self, const char *name, Tag *tag, GError **error)
{
  const FbModel *model = get_model (self);
  FbVariableInfo info = { 0 };

  if (!fb_model_resolve (model, name, &tag->variable, error) ||
      !fb_check_is_live (fb_model_get (model, tag->variable.id), error))
    return FALSE;
  fb_model_describe (model, tag->variable, &info);
  if (fb_model_get (model, tag->variable.id)->kind == FB_ITEM_ALARM || info.type == FB_FLUID)
    return fb_refuse (error, _ ("“%s” is no signal. Name a variable or a port that has a number."), name);
  tag->is_real = info.type == FB_REAL;
  return TRUE;
}

static gboolean
is_driven (const Fit *self, FbRef variable)
{
  FbTrial *trial = fb_trials_get_first (self->task.trials);

  for (guint i = 0; i < self->n_drives; i++)
    if (fb_trial_find (trial, self->drives[i].variable).value == fb_trial_find (trial, variable).value)
      return TRUE;
  return FALSE;
}

/* Returns its values. */
static const double *
read_column (Fit *self, GVariant *columns, guint index, const char **name, Tag *tag, GError **error)
{
  GVariant *array;

  g_variant_get_child (columns, index, "(&s@ad)", name, &array);
  g_ptr_array_add (self->arrays, array);
  return find_tag (self, *name, tag, error) ? fb_fit_read_column (array, self->task.n_rows, error) : NULL;
}

static gboolean
read_drives (Fit *self, GVariant *columns, GError **error)
{
  if (g_variant_n_children (columns) > FB_MAX_FIT_COLUMNS)
    return fb_refuse (error, _ ("At most %d columns can drive the model."), FB_MAX_FIT_COLUMNS);
  for (guint i = 0; i < g_variant_n_children (columns); i++)
    {
      const char *name;
      const double *values = read_column (self, columns, i, &name, &self->drives[i], error);

      if (values == NULL)
        return FALSE;
      if (is_driven (self, self->drives[i].variable))
        return fb_refuse (error, _ ("“%s” is driven twice. Give it one column."), name);
      self->inputs[self->n_drives++] = fb_fit_hold (values, self->task.n_rows);
      if (self->inputs[i] == NULL)
        return fb_refuse (error, _ ("The column that drives “%s” has no value."), name);
    }
  for (guint j = 0; j < self->ranges->len; j++)
    {
      const char *name = fb_fit_task_get_range (&self->task, j)->tag;
      FbRef variable;

      if (fb_model_resolve (get_model (self), name, &variable, NULL) && is_driven (self, variable))
        return fb_refuse (error, _ ("“%s” is driven, so it cannot be varied too."), name);
    }
  return TRUE;
}

static gboolean
read_matches (Fit *self, GVariant *columns, GError **error)
{
  gsize n = g_variant_n_children (columns);

  if (n == 0 || n > FB_MAX_FIT_COLUMNS)
    return fb_refuse (error, _ ("Choose from 1 to %d columns to match."), FB_MAX_FIT_COLUMNS);
  self->task.n_matches = (guint) n;
  for (guint i = 0; i < n; i++)
    {
      FbFitColumn *match = &self->task.matches[i];

      match->values = read_column (self, columns, i, &match->tag, &self->matches[i], error);
      if (match->values == NULL)
        return FALSE;
      if (is_driven (self, self->matches[i].variable))
        return fb_refuse (error, _ ("“%s” is driven, so it cannot be matched too."), match->tag);
    }
  return TRUE;
}

static gboolean
plan_frames (Fit *self, GError **error)
{
  FbFitTask *task = &self->task;
  const FbPlan *plan = fb_runtime_get_plan (fb_trials_get_first (task->trials)->copy->runtime);
  double n_frames, work;

  self->step_us = fb_plan_get_least_step_us (plan);
  if (self->step_us == FB_NEVER)
    return fb_refuse (error, _ ("The model has no module that runs."));
  self->origin_us = self->state != NULL ? fb_round_up (self->state->time_us, self->step_us) : 0;
  self->times_us = g_new (gint64, task->n_rows);
  for (guint row = 0; row < task->n_rows; row++)
    self->times_us[row] = llround ((task->times_s[row] - task->times_s[0]) * 1e6);

  n_frames = (double) self->times_us[task->n_rows - 1] / (double) self->step_us;
  if (n_frames > MAX_FRAMES ||
      self->origin_us + self->times_us[task->n_rows - 1] + self->step_us >= FB_MAX_TIME_US)
    return fb_refuse (error, _ ("The recording spans too many steps of the model. Check that its time is in "
                                "seconds, or lengthen the step."));
  work = (n_frames + task->n_rows) * (FRAME_WORK + fb_plan_count_modules (plan));
  if (task->n_starts == 0)
    task->n_starts = (guint) fmin (fmax (USUAL_WORK / work, LEAST_STARTS), MOST_STARTS);
  task->least_delay_s = (double) self->step_us / 1e6;
  return TRUE;
}

static void
add_units (const Fit *self, FbFitResult *result)
{
  for (guint j = 0; j < result->coefficients->len; j++)
    {
      FbFitCoefficient *coefficient = &g_array_index (result->coefficients, FbFitCoefficient, j);
      FbVariableInfo info = { 0 };
      FbRef variable;

      if (fb_model_resolve (get_model (self), coefficient->tag, &variable, NULL))
        fb_model_describe (get_model (self), variable, &info);
      coefficient->unit = g_strdup (info.unit != NULL ? info.unit : "");
    }
}

GVariant *
fb_fit_run (FbStudy *study, GVariant *request, GError **error)
{
  g_autoptr (GVariant) times = NULL, drives = NULL, matches = NULL, ranges = NULL;
  g_auto (Fit) self = { .arrays = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref) };
  g_autoptr (FbFitResult) result = NULL;
  FbFitTask *task = &self.task;
  g_autoptr (FbState) past = NULL;
  gboolean from_present, from_past;
  gint64 past_us;
  double validation;

  g_variant_get (request, "(@ad@a(sad)@a(sad)@" FB_RANGES_TYPE "duubmx)", &times, &drives, &matches, &ranges,
                 &validation, &task->seed, &task->n_starts, &from_present, &from_past, &past_us);
  g_mutex_init (&task->lock);
  task->ranges = self.ranges = fb_ranges_decode (ranges);
  task->simulate = simulate;
  task->data = &self;
  if (task->n_starts > FB_MAX_FIT_STARTS)
    {
      fb_refuse (error, _ ("A fit has at most %d starts."), FB_MAX_FIT_STARTS);
      return NULL;
    }
  if (!fb_fit_task_read_times (task, times, error))
    return NULL;
  task->trials = fb_trials_new (study, self.ranges, error);
  if (task->trials == NULL || (from_past && !fb_study_recall (study, fb_trials_get_first (task->trials)->copy,
                                                              past_us, &past, error)))
    return NULL;
  self.state = from_past ? past : from_present ? fb_study_get_state (study) : NULL;
  if (!read_drives (&self, drives, error) || !read_matches (&self, matches, error) ||
      !fb_fit_task_prepare (task, validation, self.ranges->len, error) || !plan_frames (&self, error))
    return NULL;

  task->before = fb_trials_get_present (task->trials);
  result = fb_fit_search (task, error);
  if (result == NULL)
    return NULL;
  add_units (&self, result);
  return fb_fit_result_encode (result);
}
