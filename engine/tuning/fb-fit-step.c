/* A first- or second-order model with dead time, from a test in which one input moves. Its response is worked
 * out in closed form, so it needs no plant and no step. */
#include "engine/commands/fb-quote.h"
#include "engine/tuning/fb-fit-private.h"

#include <glib/gi18n-lib.h>

#define N_STARTS 12

/* From the Delay to the next block, and on to the Sum. */
#define BLOCK_PITCH 220

enum
{
  GAIN,
  DEAD_TIME,
  START,
  PACE, /* the time constant; or of the second order, the natural frequency */
  DAMPING,
};

typedef struct
{
  FbFitTask task;
  GArray *ranges;
  guint order;
  double *input; /* with no gaps */
} StepFit;

static void
step_fit_clear (StepFit *self)
{
  g_clear_pointer (&self->task.trials, fb_trials_free);
  g_mutex_clear (&self->task.lock);
  g_array_unref (self->ranges);
  g_free (self->input);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (StepFit, step_fit_clear)

/* ---- The response ---- */

typedef struct
{
  double time_s;
  double gap, speed; /* of the output from the input, at a gain of 1 */
} Motion;

static void
coast (Motion *self, guint order, const double *values, double time_s)
{
  double t = time_s - self->time_s, gap = self->gap;
  double wn = values[PACE], zeta = order == 2 ? values[DAMPING] : 0;
  double decay, w, even, odd;

  self->time_s = time_s;
  if (order == 1)
    {
      self->gap *= exp (-t / values[PACE]);
      return;
    }

  decay = zeta * wn;
  w = wn * sqrt (fabs (1 - zeta * zeta));
  if (zeta < 1)
    {
      even = exp (-decay * t) * cos (w * t);
      odd = exp (-decay * t) * sin (w * t) / w;
    }
  else
    {
      double slow = exp (-wn * wn / (decay + w) * t), fast = expm1 (-2 * w * t);

      even = slow * (1 + fast / 2);
      odd = w > 0 ? -slow * fast / (2 * w) : slow * t;
    }
  self->gap = (even + decay * odd) * gap + odd * self->speed;
  self->speed = (even - decay * odd) * self->speed - wn * wn * odd * gap;
}

/* From rest, at a gain of 1. */
static void
respond (const StepFit *self, const double *values, guint n_rows, double *response)
{
  const double *times_s = self->task.times_s, *input = self->input;
  Motion motion = { 0 };
  guint felt = 0; /* the last row whose input has come through the dead time */

  for (guint row = 0; row < n_rows; row++)
    {
      double now_s = times_s[row] - times_s[0];

      for (; felt < row && times_s[felt + 1] - times_s[0] + values[DEAD_TIME] < now_s; felt++)
        if (input[felt + 1] != input[felt])
          {
            coast (&motion, self->order, values, times_s[felt + 1] - times_s[0] + values[DEAD_TIME]);
            motion.gap -= input[felt + 1] - input[felt];
          }
      coast (&motion, self->order, values, now_s);
      response[row] = input[felt] - input[0] + motion.gap;
    }
}

static FbFitOutcome
simulate (const FbFitTask *task, FbTrial *trial, const double *values, guint n_rows, double *simulated)
{
  if (fb_trial_is_cancelled (trial))
    return FB_FIT_DID_NOT_RUN;
  respond (task->data, values, n_rows, simulated);
  for (guint row = 0; row < n_rows; row++)
    simulated[row] = values[START] + values[GAIN] * simulated[row];
  return FB_FIT_RAN;
}

static double
confine (const FbFitTask *task, guint index, double value)
{
  return fmin (fmax (value, fb_fit_task_get_range (task, index)->low),
               fb_fit_task_get_range (task, index)->high);
}

/* For given dynamics, the best gain and start are a straight line's. */
static void
guess (const FbFitTask *task, double *values, double *response)
{
  const double *output = task->matches[0].values;
  double mean_x = 0, mean_y = 0, xx = 0, xy = 0, n = 0;

  respond (task->data, values, task->n_fitted, response);
  for (guint row = 0; row < task->n_fitted; row++)
    if (!isnan (output[row]))
      {
        double gap = response[row] - mean_x;

        n++;
        mean_x += gap / n;
        mean_y += (output[row] - mean_y) / n;
        xx += gap * (response[row] - mean_x);
        xy += gap * (output[row] - mean_y);
      }
  values[GAIN] = confine (task, GAIN, xx > 0 ? xy / xx : 0);
  values[START] = confine (task, START, mean_y - values[GAIN] * mean_x);
}

/* ---- The study ---- */

static double
find_extent (const double *values, guint n_rows, double *low)
{
  double high = -INFINITY;

  *low = INFINITY;
  for (guint row = 0; row < n_rows; row++)
    {
      *low = fmin (*low, values[row]);
      high = fmax (high, values[row]);
    }
  return high - *low;
}

static gboolean
choose_ranges (StepFit *self, GError **error)
{
  const FbFitTask *task = &self->task;
  double lowest_input, lowest, end_s = task->times_s[task->n_fitted - 1], span_s, gain;
  double travel = find_extent (self->input, task->n_fitted, &lowest_input);
  double rise = find_extent (task->matches[0].values, task->n_fitted, &lowest);
  guint moved = 0;

  while (moved < task->n_fitted && self->input[moved] == self->input[0])
    moved++;
  span_s = moved < task->n_fitted ? end_s - task->times_s[moved] : 0;
  gain = rise / travel;
  if (span_s < 1e-6 || gain > 1e100)
    return fb_refuse (error, _ ("The input does not change in the rows that are fitted. The recording must "
                                "begin before the step, and go on after it."));
  if (gain < 1e-100)
    return fb_refuse (error, _ ("The output does not change in the rows that are fitted."));

  fb_ranges_add (self->ranges, _ ("Gain"), -200 * gain, 200 * gain);
  fb_ranges_add (self->ranges, _ ("Dead time"), 0, span_s);
  fb_ranges_add (self->ranges, _ ("Output at the start"), lowest - rise, lowest + 2 * rise);
  if (self->order == 1)
    fb_ranges_add (self->ranges, _ ("Time constant"), span_s / 1e5, 20 * span_s);
  else
    {
      fb_ranges_add (self->ranges, _ ("Natural frequency"), 0.1 / span_s, 1e4 / span_s);
      fb_ranges_add (self->ranges, _ ("Damping ratio"), 0.02, 20);
    }
  for (guint j = 0; j < self->ranges->len; j++)
    {
      FbRange *range = &g_array_index (self->ranges, FbRange, j);
      const FbRange any = { NULL, -INFINITY, INFINITY };

      if (j == START)
        continue;
      range->low = fb_range_round (&any, range->low, 2);
      range->high = fb_range_round (&any, range->high, 2);
    }
  return TRUE;
}

static gboolean
read_columns (StepFit *self, GVariant *input, GVariant *output, GError **error)
{
  FbFitTask *task = &self->task;
  const double *values = fb_fit_read_column (input, task->n_rows, error);

  if (values == NULL)
    return FALSE;
  self->input = fb_fit_hold (values, task->n_rows);
  if (self->input == NULL)
    return fb_refuse (error, _ ("The input has no value."));
  task->matches[0] = (FbFitColumn){ "", fb_fit_read_column (output, task->n_rows, error) };
  return task->matches[0].values != NULL;
}

static guint
count_coefficients (guint order)
{
  return PACE + order;
}

static void
describe (const StepFit *self, FbFitResult *result)
{
  result->order = self->order;
  result->first_input = self->input[0];
  for (guint j = 0; j < result->coefficients->len; j++)
    {
      const char *unit = j == PACE && self->order == 2 ? "rad/s" : "s";

      g_array_index (result->coefficients, FbFitCoefficient, j).unit =
          g_strdup (j == PACE || j == DEAD_TIME ? unit : "");
    }

  /* The user can neither fix a coefficient nor move a bound here, so the usual advice is of no use. */
  for (guint i = 0; i < result->warnings->len; i++)
    {
      FbFitWarning *warning = &g_array_index (result->warnings, FbFitWarning, i);
      const FbFitCoefficient *found = (const FbFitCoefficient *) result->coefficients->data;
      g_autofree char *usual = g_steal_pointer (&warning->text);

      if (warning->kind == FB_FIT_CONFOUNDED)
        warning->text = g_strdup_printf (
            warning->other == DAMPING
                ? _ ("The data cannot tell “%s” and “%s” apart. A first-order model may do as well.")
                : _ ("The data cannot tell “%s” and “%s” apart. Record until the output has settled."),
            found[warning->coefficient].tag, found[warning->other].tag);
      else if (warning->kind == FB_FIT_ON_BOUND)
        warning->text =
            found[warning->coefficient].value == 0 && warning->coefficient == DEAD_TIME
                ? g_strdup (_ ("The data show no dead time."))
                : g_strdup_printf (_ ("“%s” is at the end of the range that was searched, so this "
                                      "form of model may not suit the data."),
                                   found[warning->coefficient].tag);
      else
        warning->text = g_steal_pointer (&usual);
    }
}

GVariant *
fb_step_fit_run (FbStudy *study, GVariant *request, GError **error)
{
  g_autoptr (GVariant) times = NULL, input = NULL, output = NULL;
  g_auto (StepFit) self = { { .simulate = simulate, .guess = guess, .n_starts = N_STARTS, .n_matches = 1 },
                            fb_ranges_new () };
  g_autoptr (FbFitResult) result = NULL;
  FbFitTask *task = &self.task;
  double validation;

  g_variant_get (request, "(@ad@ad@adud)", &times, &input, &output, &self.order, &validation);
  g_mutex_init (&task->lock);
  task->ranges = self.ranges;
  task->data = &self;
  if (self.order != 1 && self.order != 2)
    {
      fb_refuse (error, _ ("The order must be 1 or 2."));
      return NULL;
    }
  if (!fb_fit_task_read_times (task, times, error) || !read_columns (&self, input, output, error) ||
      !fb_fit_task_prepare (task, validation, count_coefficients (self.order), error) ||
      !choose_ranges (&self, error))
    return NULL;
  task->trials = fb_trials_new (study, NULL, error);
  result = task->trials != NULL ? fb_fit_search (task, error) : NULL;
  if (result == NULL)
    return NULL;
  describe (&self, result);
  return fb_fit_result_encode (result);
}

/* ---- The model ---- */

typedef struct
{
  GString *text;
  const FbModel *model;
  const FbItem *parent;
  double x, y;
} Row;

/* Begins its line. Returns: (transfer full): its output, as another line names it. */
static char *
declare (Row *self, const char *base, const char *algorithm)
{
  gboolean is_member = self->parent != NULL && self->parent->kind == FB_ITEM_COMPOSITE;
  g_autofree char *wanted = is_member ? g_strconcat (self->parent->name, "/", base, NULL) : g_strdup (base);
  g_autofree char *name = fb_model_make_name (self->model, wanted);

  g_string_append_printf (self->text, "%smodule %s %s", self->text->len > 0 ? "\n" : "", name, algorithm);
  if (self->parent != NULL && !is_member)
    fb_append_text (self->text, "sheet", self->parent->name);
  fb_append_position (self->text, self->x, self->y);
  self->x += BLOCK_PITCH;
  return g_strconcat (fb_name_get_local (name), ".out", NULL);
}

char *
fb_fit_result_print_model (const FbFitResult *self, const FbModel *model, FbId parent, double x, double y)
{
  const FbFitCoefficient *found = (const FbFitCoefficient *) self->coefficients->data;
  const FbRange any = { NULL, -INFINITY, INFINITY };
  g_autofree char *delayed = NULL, *response = NULL;
  Row row = { NULL, model, fb_model_get (model, parent), x, y };
  double rest;

  if (self->order == 0 || self->coefficients->len != count_coefficients (self->order))
    return g_strdup ("");
  row.text = g_string_new (NULL);
  rest = fb_range_round (&any, found[GAIN].value * self->first_input, 12);

  delayed = declare (&row, "DeadTime", "Delay");
  fb_append_number (row.text, "in", self->first_input);
  fb_append_number (row.text, "time", found[DEAD_TIME].value);
  fb_append_number (row.text, "initial", self->first_input);

  response = declare (&row, "Process", self->order == 1 ? "Lag" : "SecondOrder");
  fb_append_text (row.text, "in", delayed);
  fb_append_number (row.text, "k", found[GAIN].value);
  fb_append_number (row.text, self->order == 1 ? "tau" : "wn", found[PACE].value);
  if (self->order == 2)
    fb_append_number (row.text, "zeta", found[DAMPING].value);
  fb_append_number (row.text, "initial", rest);

  g_free (declare (&row, "Offset", "Sum"));
  fb_append_text (row.text, "in1", response);
  fb_append_number (row.text, "in2", fb_range_round (&any, found[START].value - rest, 12));
  return g_string_free (g_string_append_c (row.text, '\n'), FALSE);
}
