/* The study of fb-ahead.h. Each forecast is the run of a whole engine, so that a trial and the triggers take
 * the way that they take in the live plant. */
#include "engine/model/fb-rules.h"
#include "engine/session/fb-engine-private.h"
#include "engine/study/fb-ahead.h"

#include <glib/gi18n-lib.h>

/* The horizon begins within one, and so touches one more. */
#define N_SLOTS (FB_AHEAD_MAX_SAMPLES / FB_THINNER_PICKS - 1)

typedef struct
{
  FbEngine *engine;
  FbForecast *forecast;
  FbThinner thinners[FB_AHEAD_MAX_TAGS];
} Run;

static void
take_row (gint64 time_us, const FbReading *readings, gpointer data)
{
  Run *self = data;

  for (guint i = 0; i < self->forecast->samples->len; i++)
    fb_thinner_add (&self->thinners[i],
                    (FbTimedValue){ time_us, readings[i].quality & (FB_QUALITY_BAD | FB_QUALITY_UNKNOWN)
                                                 ? NAN
                                                 : readings[i].value });
}

static void
take_news (Run *self, const FbAlarmNews *news)
{
  for (guint i = 0; i < news->n_items; i++)
    {
      const FbItem *item = fb_model_get (self->engine->model, news->items[i].alarm);
      FbComingAlarm alarm;
      FbAlarmSpec spec;

      if (news->items[i].kind != FB_NEWS_CAME || self->forecast->n_alarms++ >= FB_AHEAD_MAX_ALARMS)
        continue;
      fb_alarm_read (item, &spec, NULL);
      alarm = (FbComingAlarm){ news->items[i].time_us, g_strdup (item->name),
                               g_strdup (fb_alarm_get_message (self->engine->model, item)), spec.priority };
      g_array_append_val (self->forecast->alarms, alarm);
    }
}

static gboolean
sample_tags (Run *self, const FbAheadRequest *request, GError **error)
{
  g_autoptr (GArray) variables = g_array_new (FALSE, TRUE, sizeof (FbRef));
  const FbModel *model = self->engine->model;

  for (guint i = 0; request->tags[i] != NULL; i++)
    {
      FbRef variable;

      if (!fb_model_resolve (model, request->tags[i], &variable, error) ||
          !fb_check_is_live (fb_model_get (model, variable.id), error))
        return FALSE;
      g_array_append_val (variables, variable);
      self->thinners[i] =
          (FbThinner){ request->horizon_us / N_SLOTS + 1, g_ptr_array_index (self->forecast->samples, i) };
    }
  fb_engine_set_sampled (self->engine, g_steal_pointer (&variables));
  return TRUE;
}

static void
drop_armed (FbEngine *engine, const FbState *state)
{
  for (guint i = 0; i < state->scenario.n_upsets; i++)
    {
      const FbUpset *upset = &state->scenario.upsets[i];

      if (upset->action->kind == FB_ACTION_FAIL && fb_upset_get_start_us (upset) > state->time_us)
        fb_engine_act (engine, &(FbAction){ FB_ACTION_CLEAR, upset->action->variable });
    }
  fb_engine_act (engine, &(FbAction){ FB_ACTION_DISARM });
}

static gboolean
try_commands (FbEngine *engine, const char *text, GError **error)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, error);

  for (guint i = 0; script != NULL && i < script->n_commands; i++)
    if (!fb_verb_may_be_triggered (script->commands[i].verb))
      return fb_refuse (error,
                        _ ("“%s” cannot be tried on the copy. Try an operation, a malfunction or an edit."),
                        fb_verb_get_name (script->commands[i].verb));
  return script != NULL && fb_engine_execute (engine, script, FB_SUBMIT_NONE, &line, error);
}

/* Unlike `advance`, it goes on past a trigger's `freeze`, lets no row be overwritten, and logs nothing. */
static void
run_some (Run *self, gint64 end_us)
{
  FbRuntime *runtime = self->engine->runtime;
  gint64 lift_us;
  FbFaults faults;
  FbTap *tap;

  fb_engine_lift_buttons (self->engine);
  fb_engine_tend (self->engine);
  lift_us = fb_engine_lift_buttons (self->engine);
  tap = fb_runtime_get_tap (runtime, FB_TAP_TREND);
  if (tap != NULL && (end_us - tap->next_us) / tap->every_us >= tap->capacity)
    end_us = tap->next_us + tap->every_us * tap->capacity;
  fb_runtime_advance (runtime, MIN (lift_us, end_us));
  fb_runtime_collect (runtime, &faults);
  if (tap != NULL)
    fb_tap_read_page (tap, take_row, self);
  take_news (self, fb_runtime_get_news (runtime));
}

static FbForecast *
foresee (FbStudy *study, const FbAheadRequest *request, const char *trial, gint64 end_us, GError **error)
{
  g_autoptr (FbForecast) forecast = fb_forecast_new (g_strv_length ((GStrv) request->tags));
  Run run = { .forecast = forecast };
  g_autoptr (FbEngine) engine =
      fb_engine_open_copy (study, &(FbEngineHooks){ .sampled = take_row, .user_data = &run }, error);

  run.engine = engine;
  if (engine == NULL || !sample_tags (&run, request, error))
    return NULL;
  fb_engine_finish_presses (engine, fb_study_get_context (study));
  if (request->drops_armed)
    drop_armed (engine, fb_study_get_state (study));
  if (!try_commands (engine, trial, error))
    return NULL;
  while (fb_runtime_get_time_us (engine->runtime, NULL) < end_us)
    {
      if (!fb_study_check (study, error))
        return NULL;
      run_some (&run, end_us);
    }
  for (guint i = 0; i < forecast->samples->len; i++)
    fb_thinner_flush (&run.thinners[i]);
  return g_steal_pointer (&forecast);
}

static gboolean
check_request (const FbAheadRequest *request, GError **error)
{
  if (request->horizon_us <= 0 || request->horizon_us > FB_AHEAD_MAX_HOURS * G_TIME_SPAN_HOUR)
    return fb_refuse (error, _ ("Look ahead by more than 0 s, and by %d hours at most."), FB_AHEAD_MAX_HOURS);
  return g_strv_length ((GStrv) request->tags) <= FB_AHEAD_MAX_TAGS ||
         fb_refuse (error, _ ("These are too many tags to look ahead at. Keep it to %d."), FB_AHEAD_MAX_TAGS);
}

GVariant *
fb_engine_look_ahead (FbStudy *study, GVariant *variant, GError **error)
{
  g_autoptr (FbAheadResult) result = g_new0 (FbAheadResult, 1);
  g_autofree const char **tags = NULL;
  FbAheadRequest request;

  g_variant_get (variant, "(x^a&s&sb)", &request.horizon_us, &tags, &request.trial, &request.drops_armed);
  request.tags = tags;
  if (!check_request (&request, error))
    return NULL;
  result->from_us = fb_study_get_state (study)->time_us;
  result->to_us = MIN (result->from_us + request.horizon_us, FB_MAX_TIME_US);

  /* The trial is first, so that a refusal comes at once. */
  if (*request.trial != '\0' &&
      (result->tried = foresee (study, &request, request.trial, result->to_us, error)) == NULL)
    return NULL;
  result->untouched = foresee (study, &request, "", result->to_us, error);
  return result->untouched != NULL ? fb_ahead_result_encode (result) : NULL;
}
