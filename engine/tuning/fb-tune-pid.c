/* FB_STUDY_TUNE_PID: a step test, a search on what it measured, and then a trial of the answer on the plant.
 */
#include "engine/model/fb-composite.h"
#include "engine/sdk/fb-words.h"
#include "engine/tuning/fb-pid-bench.h"
#include "engine/tuning/fb-pid-design.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbPidBench bench;
  FbPidDesign design;
  FbProcess *process;
  FbTuneResult *result;
} Tuning;

static void
tuning_clear (Tuning *self)
{
  fb_pid_bench_clear (&self->bench);
  g_clear_pointer (&self->process, fb_process_free);
  fb_tune_result_free (self->result);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Tuning, tuning_clear)

static GVariant *
on_report (gpointer data)
{
  return fb_tune_result_encode (((Tuning *) data)->result);
}

static void
begin_stage (Tuning *self, const char *stage, double fraction)
{
  g_free (self->result->stage);
  self->result->stage = g_strdup (stage);
  self->result->fraction = fraction;
  self->result->n_trials = self->design.n_trials;
}

/* Designs for the operating point, and then lets the loop come to rest with that. */
static gboolean
design_here (Tuning *self, double fraction, GError **error)
{
  FbPidBench *bench = &self->bench;

  begin_stage (self, _ ("Testing the process with a step"), fraction);
  g_clear_pointer (&self->process, fb_process_free);
  self->process = fb_pid_bench_identify (bench, error);
  if (self->process == NULL)
    return FALSE;
  self->design.span_gain = isfinite (bench->pv_span) ? (bench->high - bench->low) / bench->pv_span : INFINITY;
  self->design.noise_gain = (bench->high - bench->low) / bench->noise;
  if (!fb_pid_design (&self->design, self->process, bench->trials, error))
    return FALSE;
  begin_stage (self, _ ("Bringing the loop to rest"), fraction + 0.25);
  return fb_pid_bench_settle (bench, &self->design.best, error);
}

static gboolean
design (Tuning *self, GError **error)
{
  FbPidBench *bench = &self->bench;
  gboolean was_at_rest;
  double out_value;

  begin_stage (self, _ ("Bringing the loop to rest"), 0);
  if (!fb_pid_bench_settle (bench, &bench->present, error))
    return FALSE;
  was_at_rest = bench->is_at_rest;
  out_value = bench->out_value;
  if (!design_here (self, 0.1, error))
    return FALSE;

  /* The present settings may not have held the plant where it belongs. */
  if (bench->is_at_rest &&
      (!was_at_rest || fabs ((bench->out_value - out_value) / fb_pid_bench_get_span (bench)) > 0.02))
    return design_here (self, 0.45, error);
  return TRUE;
}

/* Down to 1, 2 or 5 times a power of ten. */
static double
round_step (double value)
{
  const FbRange any = { NULL, -INFINITY, INFINITY };
  double unit = pow (10, floor (log10 (fabs (value)) + 1e-3)), digit = fabs (value) / unit * 1.003;

  return fb_range_round (&any, copysign (unit * (digit >= 5 ? 5 : digit >= 2 ? 2 : 1), value), 1);
}

/* Steps that move the output by a tenth of its range at most, away from its nearer limit. */
static FbPidTest
pick_test (const Tuning *self)
{
  const FbPidBench *bench = &self->bench;
  const FbRange any = { NULL, 0, FB_MAX_TIME_US / 8e6 };
  double span = fb_pid_bench_get_span (bench), kp = fabs (self->design.best.kp);
  double per_output = fmin (1 / kp, self->process->gain);
  double step = round_step (fmin (0.1 * fabs (span) * per_output, 0.05 * bench->pv_span));
  double part_s =
      fb_range_round (&any, 1.5 * fb_process_predict (self->process, &self->design.best).settling_s, 2);
  gint64 part_us = fb_round_up (MAX ((gint64) round (part_s * 1e6), 20 * bench->step_us), bench->step_us);
  gint64 lead_us = fb_round_up (part_us / 10, bench->step_us);

  return (FbPidTest){ copysign (step, span * self->process->sign),
                      copysign (round_step (step / per_output), -span), lead_us, lead_us + part_us,
                      lead_us + 2 * part_us };
}

static gboolean
compare (Tuning *self, GError **error)
{
  FbTuneResult *result = self->result;
  const FbPidSettings pids[] = { self->bench.present, self->design.best };
  FbTuneRun *runs[] = { &result->before, &result->after };
  FbPidTest test = pick_test (self);
  char step[FB_NUMBER_SIZE], load[FB_NUMBER_SIZE], part[FB_NUMBER_SIZE];

  begin_stage (self, _ ("Trying the settings on the plant"), 0.8);
  if (!fb_pid_bench_compare (&self->bench, &test, pids, runs, error))
    return FALSE;
  for (int i = 0; i < 2; i++)
    {
      fb_process_find_margins (self->process, &pids[i], &runs[i]->responses[0].figures);
      memcpy (runs[i]->values, (double[]){ pids[i].kp, pids[i].ti, pids[i].td }, 3 * sizeof (double));
    }
  result->length_us = test.length_us;
  result->load_us = test.load_us;
  g_free (result->test);
  result->test = g_strdup_printf (
      _ ("The set point steps by %s. Then a load of %s is added to the output. Each test lasts %s s."),
      fb_format_number (step, test.setpoint_step), fb_format_number (load, test.load_step),
      fb_format_number (part, (double) (test.load_us - test.setpoint_us) / 1e6));
  return TRUE;
}

/* A parameter of a composite is set as a port of the instance. */
static FbRef
find_holder (const FbModel *model, FbRef variable)
{
  const FbItem *item = fb_model_get (model, variable.id), *instance = fb_model_get (model, item->parent);

  if (item->kind != FB_ITEM_VARIABLE || item->scope != FB_SCOPE_PART || item->variable.role == 0)
    return variable;
  return fb_module_get_port (instance,
                             fb_shape_find (instance->module.shape, fb_name_get_local (item->name)));
}

/* Adds the range of what holds a coefficient. Returns FALSE if `set` cannot change that. */
static gboolean
add_range (Tuning *self, const FbModel *model, FbRef variable, const char *port, const FbRange *bounds)
{
  FbRef holder = find_holder (model, variable);
  const FbItem *item = fb_model_get (model, holder.id), *member = fb_model_get_member (model, item);
  g_autofree char *tag = fb_item_dup_tag (member, (FbRef){ member->id, holder.port });
  FbVariableInfo info = { 0 };

  fb_model_describe (model, variable, &info);
  if (info.writer.id != 0)
    {
      g_autofree char *own = g_strdup_printf ("%s.%s", self->bench.name, port);
      g_autofree char *source = fb_model_dup_tag (model, variable);

      fb_ranges_add (self->result->ranges, own, bounds->low, bounds->high);
      fb_tune_result_add_note (
          self->result,
          g_strdup_printf (_ ("“%s” is computed by %s, so these settings cannot be applied. Put "
                              "them in there, for this operating point."),
                           port, source));
      return FALSE;
    }
  fb_ranges_add (self->result->ranges, tag, bounds->low, bounds->high);
  if (member != item)
    fb_tune_result_add_note (
        self->result, g_strdup_printf (_ ("%s is in a composite, so it changes in every instance."), tag));
  return TRUE;
}

static void
write_commands (Tuning *self, const FbModel *model)
{
  static const char *const ports[] = { "kp", "ti", "td" };
  const FbRef variables[] = { self->bench.kp, self->bench.ti, self->bench.td };
  guint n_ranges = self->design.has_derivative || self->bench.present.td > 0 ? 3 : 2;
  GString *text = g_string_new (NULL);
  gboolean can_be_set = TRUE;

  for (guint i = 0; i < n_ranges; i++)
    can_be_set &= add_range (self, model, variables[i], ports[i], &self->design.bounds[i]);
  if (can_be_set)
    fb_ranges_print (self->result->ranges, self->result->after.values, text);
  g_free (self->result->commands);
  self->result->commands = g_string_free (text, FALSE);
}

static void
add_notes (Tuning *self)
{
  const FbTuneFigures *before = &self->result->before.responses[0].figures;
  const FbTuneFigures *after = &self->result->after.responses[0].figures;
  const struct
  {
    gboolean applies;
    const char *text;
  } notes[] = {
    { self->bench.was_manual,
      _ ("The loop is in manual. It was tested in automatic, at the present measured value.") },
    { !self->bench.is_at_rest,
      _ ("The loop did not come to rest at its set point, so it was tested as it is now.") },
    { self->bench.present.kp * self->design.best.kp < 0,
      _ ("The gain changes its sign: it acted the wrong way.") },
    { after->ms > fb_tune_get_ms_limit (self->design.speed),
      _ ("This process cannot be held as robustly as was asked.") },
    { !isfinite (after->settling_s), _ ("The loop did not settle in the test. A limit, a sticking valve or "
                                        "another loop may be in the way.") },
    { isfinite (after->settling_s) && after->iae > before->iae && after->ms < before->ms,
      _ ("The present settings have less error, but are less robust.") },
    { isfinite (after->settling_s) && after->iae > before->iae && after->ms >= before->ms,
      _ ("The present settings have less error in this test, and are as robust.") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
    if (notes[i].applies)
      fb_tune_result_add_note (self->result, g_strdup (notes[i].text));
}

GVariant *
fb_tune_pid_run (FbStudy *study, GVariant *variant, GError **error)
{
  g_autoptr (FbTrials) trials = NULL;
  g_auto (Tuning) self = { .result = fb_tune_result_new () };
  const FbModel *model;
  const char *name;
  guint32 form;

  g_variant_get (variant, "(&sduu)", &name, &self.design.speed, &form, &self.design.seed);
  if (!(self.design.speed >= 0 && self.design.speed <= 1) || form > FB_PID_PID)
    {
      fb_refuse (error, _ ("Give a speed from 0 to 1, and the form PI or PID."));
      return NULL;
    }
  trials = fb_trials_new (study, NULL, error);
  self.bench = (FbPidBench){ trials, on_report, &self };
  if (trials == NULL || !fb_pid_bench_open (&self.bench, name, error))
    return NULL;
  model = fb_trials_get_first (trials)->copy->model;
  self.result->measured[0] = fb_model_dup_tag (model, self.bench.shown_pv);
  self.result->efforts[0] = fb_model_dup_tag (model, self.bench.out);
  self.design.has_derivative = form == FB_PID_AS_IT_IS ? self.bench.present.td > 0 : form == FB_PID_PID;
  self.design.n = self.bench.present.n;
  if (!design (&self, error) || !compare (&self, error))
    return NULL;
  write_commands (&self, model);
  add_notes (&self);
  begin_stage (&self, "", 1);
  return fb_tune_result_encode (self.result);
}
