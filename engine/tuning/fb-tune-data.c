/* The requests and results of fb-tune.h. */
#include "engine/model/fb-composite.h"
#include "engine/tuning/fb-tune.h"

#define CURVE_TYPE "a(xd)"
#define RESPONSE_TYPE "((ddddddd)" CURVE_TYPE CURVE_TYPE CURVE_TYPE ")"
#define RUN_TYPE "(adda" RESPONSE_TYPE ")"
#define RESULT_TYPE "(sdu" FB_RANGES_TYPE "asasxx" RUN_TYPE RUN_TYPE "sass)"

#define ROBUST_MS 1.25
#define FAST_MS 2.0

const char *const fb_criterion_names[] = { "iae", "ise", "itae", NULL };

double
fb_tune_get_ms_limit (double speed)
{
  return ROBUST_MS * pow (FAST_MS / ROBUST_MS, speed);
}

double
fb_tune_get_speed (double ms_limit)
{
  return log (ms_limit / ROBUST_MS) / log (FAST_MS / ROBUST_MS);
}

static gboolean
is_pid (const FbItem *item)
{
  return fb_item_computes (item) && g_str_equal (item->module.shape->algorithm->name, "PID");
}

static gboolean
is_within (const FbModel *model, const FbItem *item, FbId instance)
{
  while (item != NULL && item->scope == FB_SCOPE_PART && item->parent != instance)
    item = fb_model_get (model, item->parent);
  return item != NULL && item->scope == FB_SCOPE_PART;
}

FbRef
fb_pid_get_signal (const FbModel *model, const FbItem *pid, const char *port)
{
  FbRef wired = fb_module_get_variable (pid, fb_shape_find (pid->module.shape, port));

  return fb_model_get (model, wired.id)->scope == FB_SCOPE_PART ? fb_model_follow (model, wired) : wired;
}

const FbItem *
fb_tune_find_pid (const FbModel *model, const FbItem *item)
{
  const FbItem *found = NULL;

  if (item == NULL || !fb_item_is_instance (item))
    return item != NULL && is_pid (item) ? item : NULL;
  for (const FbItem *part = NULL; (part = fb_model_next (model, part));)
    if (is_pid (part) && is_within (model, part, item->id))
      {
        if (found != NULL)
          return NULL;
        found = part;
      }
  return found;
}

GVariant *
fb_tune_pid_request_encode (const FbTunePidRequest *request)
{
  return g_variant_new (FB_TUNE_PID_REQUEST_TYPE, request->name, request->speed, request->form,
                        request->seed);
}

GVariant *
fb_tune_request_encode (const FbTuneRequest *request)
{
  GVariantBuilder loops;

  g_variant_builder_init (&loops, G_VARIANT_TYPE ("a(sssddd)"));
  for (guint i = 0; i < request->n_loops; i++)
    {
      const FbTuneLoop *loop = &request->loops[i];

      g_variant_builder_add (&loops, "(sssddd)", loop->measured, loop->target != NULL ? loop->target : "",
                             loop->effort != NULL ? loop->effort : "", loop->weight, loop->max_overshoot,
                             loop->max_travel);
    }
  return g_variant_new ("(@a(sdd)a(sssddd)usu)", fb_ranges_encode (request->ranges), &loops,
                        request->criterion, request->test, request->seed);
}

FbTuneResult *
fb_tune_result_new (void)
{
  FbTuneResult self = {
    .stage = g_strdup (""),
    .ranges = fb_ranges_new (),
    .measured = g_new0 (char *, FB_TUNE_MAX_LOOPS + 1),
    .efforts = g_new0 (char *, FB_TUNE_MAX_LOOPS + 1),
    .before.cost = NAN,
    .after.cost = NAN,
    .test = g_strdup (""),
    .notes = g_new0 (char *, 1),
    .commands = g_strdup (""),
  };

  return g_memdup2 (&self, sizeof self);
}

void
fb_tune_run_clear (FbTuneRun *self)
{
  for (guint i = 0; i < self->n_responses; i++)
    {
      g_array_unref (self->responses[i].target);
      g_array_unref (self->responses[i].measured);
      g_array_unref (self->responses[i].effort);
    }
  self->n_responses = 0;
}

void
fb_tune_result_free (FbTuneResult *self)
{
  g_free (self->stage);
  g_array_unref (self->ranges);
  g_strfreev (self->measured);
  g_strfreev (self->efforts);
  fb_tune_run_clear (&self->before);
  fb_tune_run_clear (&self->after);
  g_free (self->test);
  g_strfreev (self->notes);
  g_free (self->commands);
  g_free (self);
}

void
fb_tune_result_add_note (FbTuneResult *self, char *note)
{
  guint n = g_strv_length (self->notes);

  self->notes = g_renew (char *, self->notes, n + 2);
  self->notes[n] = note;
  self->notes[n + 1] = NULL;
}

static GVariant *
encode_curve (const GArray *curve)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE ("(xd)"), curve->data, curve->len, sizeof (FbTimedValue));
}

static GVariant *
encode_run (const FbTuneRun *run, guint n_values)
{
  GVariantBuilder responses;

  g_variant_builder_init (&responses, G_VARIANT_TYPE ("a" RESPONSE_TYPE));
  for (guint i = 0; i < run->n_responses; i++)
    {
      const FbTuneResponse *response = &run->responses[i];
      const FbTuneFigures *f = &response->figures;

      g_variant_builder_add (&responses, "((ddddddd)@a(xd)@a(xd)@a(xd))", f->iae, f->overshoot, f->settling_s,
                             f->travel, f->ms, f->gain_margin, f->phase_margin,
                             encode_curve (response->target), encode_curve (response->measured),
                             encode_curve (response->effort));
    }
  return g_variant_new (
      "(@adda" RESPONSE_TYPE ")",
      g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, run->values, n_values, sizeof (double)), run->cost,
      &responses);
}

GVariant *
fb_tune_result_encode (const FbTuneResult *self)
{
  return g_variant_new ("(sdu@*^as^asxx@*@*s^ass)", self->stage, self->fraction, self->n_trials,
                        fb_ranges_encode (self->ranges), self->measured, self->efforts, self->length_us,
                        self->load_us, encode_run (&self->before, self->ranges->len),
                        encode_run (&self->after, self->ranges->len), self->test, self->notes,
                        self->commands);
}

static GArray *
decode_curve (GVariant *response, gsize index)
{
  g_autoptr (GVariant) variant = g_variant_get_child_value (response, index);
  gsize n;
  const FbTimedValue *samples = g_variant_get_fixed_array (variant, &n, sizeof (FbTimedValue));

  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (FbTimedValue)), samples, (guint) n);
}

static void
decode_run (GVariant *variant, FbTuneRun *run, guint n_loops)
{
  g_autoptr (GVariant) values = NULL;
  g_autoptr (GVariant) responses = NULL;

  g_variant_get (variant, "(@add@*)", &values, &run->cost, &responses);
  for (gsize i = 0; i < MIN (g_variant_n_children (values), FB_MAX_RANGES); i++)
    g_variant_get_child (values, i, "d", &run->values[i]);
  run->n_responses = (guint) MIN (g_variant_n_children (responses), n_loops);
  for (guint i = 0; i < run->n_responses; i++)
    {
      g_autoptr (GVariant) response = g_variant_get_child_value (responses, i);
      FbTuneFigures f;

      g_variant_get_child (response, 0, "(ddddddd)", &f.iae, &f.overshoot, &f.settling_s, &f.travel, &f.ms,
                           &f.gain_margin, &f.phase_margin);
      run->responses[i] = (FbTuneResponse){ f, decode_curve (response, 1), decode_curve (response, 2),
                                            decode_curve (response, 3) };
    }
}

FbTuneResult *
fb_tune_result_decode (GVariant *variant)
{
  g_autoptr (GVariant) ranges = NULL;
  g_autoptr (GVariant) before = NULL;
  g_autoptr (GVariant) after = NULL;
  FbTuneResult *self;
  guint n_loops;

  if (!g_variant_is_of_type (variant, G_VARIANT_TYPE (RESULT_TYPE)))
    return fb_tune_result_new ();
  self = g_new0 (FbTuneResult, 1);
  g_variant_get (variant, "(sdu@*^as^asxx@*@*s^ass)", &self->stage, &self->fraction, &self->n_trials, &ranges,
                 &self->measured, &self->efforts, &self->length_us, &self->load_us, &before, &after,
                 &self->test, &self->notes, &self->commands);
  self->ranges = fb_ranges_decode (ranges);
  g_array_set_size (self->ranges, MIN (self->ranges->len, FB_MAX_RANGES));
  n_loops = MIN (g_strv_length (self->measured), g_strv_length (self->efforts));
  n_loops = MIN (n_loops, FB_TUNE_MAX_LOOPS);
  decode_run (before, &self->before, n_loops);
  decode_run (after, &self->after, n_loops);
  return self;
}
