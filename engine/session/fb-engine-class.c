#include "engine/session/fb-engine-class.h"

#include "engine/model/fb-composite.h"
#include "engine/session/fb-engine-lesson.h"

#include <glib/gi18n-lib.h>

GVariant *
fb_engine_answer_class_echo (FbEngine *self, GVariant *request, GError **error)
{
  return g_variant_new ("()");
}

GVariant *
fb_engine_answer_class_fix (FbEngine *self, GVariant *request, GError **error)
{
  self->is_fixed = TRUE;
  return g_variant_new ("()");
}

/* `revise` edits the lessons that start from the snapshot. */
gboolean
fb_engine_check_unfixed (FbEngine *self, const FbScript *script, int *line, GError **error)
{
  for (guint i = 0; self->is_fixed && i < script->n_commands; i++)
    if (script->commands[i].verb <= FB_VERB_REDO || script->commands[i].verb == FB_VERB_REVISE)
      {
        *line = script->commands[i].line;
        g_set_error (error, FB_ERROR, FB_ERROR_FORBIDDEN,
                     _ ("A crew’s plant is a copy that ends with the class, so it cannot be edited. Edit "
                        "the project’s own plant."));
        return FALSE;
      }
  return TRUE;
}

/* ---- A glance ---- */

typedef struct
{
  guint n_alarms, n_unacknowledged, n_by_priority[FB_LEAST_URGENT];
  int priority;
  gint64 since_us;
  const char *message;
} AlarmSummary;

static AlarmSummary
sum_up_alarms (FbEngine *self)
{
  g_autoptr (GArray) alarms = fb_runtime_list_alarms (self->runtime);
  AlarmSummary sum = { .message = "" };

  for (guint i = 0; i < alarms->len; i++)
    {
      const FbAlarmStatus *status = &g_array_index (alarms, FbAlarmStatus, i);
      const FbItem *alarm = fb_model_get (self->model, status->id);
      FbAlarmSpec spec;

      if (status->state & FB_ALARM_MUTED || !(status->state & (FB_ALARM_ACTIVE | FB_ALARM_UNACKNOWLEDGED)) ||
          alarm == NULL || !fb_alarm_read (alarm, &spec, NULL))
        continue;
      sum.n_by_priority[spec.priority - 1]++;
      sum.n_unacknowledged += (status->state & FB_ALARM_UNACKNOWLEDGED) != 0;
      if (sum.n_alarms++ == 0 || spec.priority < sum.priority ||
          (spec.priority == sum.priority && status->since_us > sum.since_us))
        {
          sum.priority = spec.priority;
          sum.since_us = status->since_us;
          sum.message = fb_alarm_get_message (self->model, alarm);
        }
    }
  return sum;
}

static GVariant *
list_malfunctions (FbEngine *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  FbScenario scenario = { 0 };

  fb_runtime_copy_scenario (self->runtime, &scenario);
  for (guint i = 0; i < scenario.n_upsets; i++)
    {
      const FbAction *action = scenario.upsets[i].action;
      g_autofree char *name = NULL;
      const FbItem *item;

      if (action->kind != FB_ACTION_FAIL || !scenario.upsets[i].is_on)
        continue;
      item = action->label != NULL ? fb_model_find (self->model, action->label) : NULL;
      name = item != NULL && item->kind == FB_ITEM_MALFUNCTION
                 ? g_strdup (item->name)
                 : fb_model_dup_tag (self->model, action->variable);
      if (name != NULL && !g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, g_steal_pointer (&name));
    }
  fb_scenario_clear (&scenario);
  return g_variant_new_strv ((const char *const *) names->pdata, names->len);
}

static GVariant *
list_results (const GPtrArray *results, guint first)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("av"));

  for (guint i = first; i < results->len; i++)
    g_variant_builder_add (&list, "v", fb_score_to_variant (g_ptr_array_index (results, i)));
  return g_variant_builder_end (&list);
}

GVariant *
fb_engine_answer_class_glance (FbEngine *self, GVariant *request, GError **error)
{
  const GPtrArray *results = fb_engine_get_results (self, error);
  FbStatus status = fb_engine_get_status (self);
  AlarmSummary alarms = sum_up_alarms (self);
  guint n_known;

  if (results == NULL)
    return NULL;
  g_variant_get (request, "(u)", &n_known);
  return g_variant_new ("((bdxtuu(uuuu)is@asv)u@av)", status.running, status.speed, status.time_us,
                        status.overruns, alarms.n_alarms, alarms.n_unacknowledged, alarms.n_by_priority[0],
                        alarms.n_by_priority[1], alarms.n_by_priority[2], alarms.n_by_priority[3],
                        alarms.priority, alarms.message, list_malfunctions (self),
                        fb_engine_answer_score (self, NULL, NULL), results->len,
                        list_results (results, n_known));
}

/* ---- Results ---- */

/* Whether they differ in nothing but what a project gives to a result that it keeps. */
static gboolean
is_same_attempt (const FbScore *kept, const FbScore *score)
{
  g_autoptr (GVariant) a = NULL, b = NULL;
  FbScore alike = *score;

  if (kept->wall_us != score->wall_us)
    return FALSE;
  alike.number = kept->number;
  alike.branch = kept->branch;
  alike.note = kept->note;
  a = g_variant_ref_sink (fb_score_to_variant (kept));
  b = g_variant_ref_sink (fb_score_to_variant (&alike));
  return g_variant_equal (a, b);
}

/* Takes @score. */
static gboolean
adopt (FbEngine *self, GPtrArray *results, FbScore *score, GError **error)
{
  g_autoptr (FbScore) owned = score;
  guint place = 0;

  while (place < results->len && !is_same_attempt (g_ptr_array_index (results, place), score))
    place++;
  if (place < results->len)
    {
      const FbScore *kept = g_ptr_array_index (results, place);

      if (*kept->note != '\0' || *score->note == '\0')
        return TRUE;
      score->number = kept->number;
      score->branch = kept->branch;
    }
  else
    {
      score->number = place > 0 ? ((const FbScore *) g_ptr_array_index (results, place - 1))->number + 1 : 1;

      /* Its run is not in this history. It names a branch that there never is, as if that were lost. */
      score->branch = ++self->journal->last_id;
    }
  if (!fb_engine_store_result (self, score, error))
    return FALSE;
  if (place < results->len)
    g_ptr_array_remove_index (results, place);
  g_ptr_array_insert (results, (int) place, g_steal_pointer (&owned));
  return TRUE;
}

GVariant *
fb_engine_answer_class_keep (FbEngine *self, GVariant *request, GError **error)
{
  GPtrArray *results = fb_engine_get_results (self, error);
  g_autoptr (GVariantIter) list = NULL;
  const char *trainee;

  if (results == NULL)
    return NULL;
  g_variant_get (request, "(&sav)", &trainee, &list);
  for (GVariant *variant; g_variant_iter_next (list, "v", &variant);)
    {
      FbScore *score = fb_score_from_variant (variant);

      g_variant_unref (variant);
      if (score == NULL)
        continue;
      g_free (score->trainee);
      score->trainee = g_strdup (trainee);
      if (!adopt (self, results, score, error))
        return NULL;
    }
  return g_variant_new ("()");
}

/* A project with an opening snapshot would begin a new run. */
static gboolean
drop_opening (const char *path, GError **error)
{
  g_autoptr (FbStore) store = fb_store_open (path, TRUE, error);
  g_autoptr (GPtrArray) snapshots = store != NULL ? fb_store_read_snapshots (store, error) : NULL;

  for (guint i = 0; snapshots != NULL && i < snapshots->len; i++)
    {
      const FbSnapshot *snapshot = g_ptr_array_index (snapshots, i);

      if (snapshot->is_opening)
        return fb_store_write_snapshot (store, snapshot->name, NULL, error);
    }
  return snapshots != NULL;
}

GVariant *
fb_engine_wind_up (const char *path, GError **error)
{
  g_autoptr (FbEngine) self = fb_engine_new (NULL);
  g_autoptr (FbAttempt) attempt = NULL;
  const GPtrArray *results;

  if (!drop_opening (path, error) || !fb_engine_open (self, path, error))
    return NULL;
  fb_engine_keep_history (self, path, FB_HISTORY_LIMITS);
  attempt = fb_engine_find_attempt (self);
  if (attempt != NULL && attempt->ending == NULL && attempt->end_us > attempt->start_us &&
      !fb_engine_stop_lesson (self, error))
    return NULL;
  results = fb_engine_get_results (self, error);
  return results != NULL ? g_variant_ref_sink (list_results (results, 0)) : NULL;
}
