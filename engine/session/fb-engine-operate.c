/* What an operator does: writes, momentary buttons, and answering alarms. */
#include "engine/commands/fb-read.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-offer.h"
#include "engine/model/fb-rules.h"
#include "engine/model/fb-tree.h"
#include "engine/runtime/fb-order.h"
#include "engine/session/fb-engine-lesson.h"
#include "engine/training/fb-replay.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  gint64 seen_us; /* by then, each reader has had a frame */
  gboolean is_lifted;
} Press;

static gboolean
find_station_variable (FbEngine *self, const char *tag, FbRef *variable, FbVariableInfo *info, GError **error)
{
  if (!fb_model_resolve (self->model, tag, variable, error) ||
      !fb_check_is_live (fb_model_get (self->model, variable->id), error))
    return FALSE;
  fb_model_describe (self->model, *variable, info);
  if (info->writer.id != 0)
    return fb_refuse (error,
                      _ ("“%s” is an output of %s, so it cannot be written. Change what feeds it; forcing an "
                         "output takes override."),
                      tag, fb_model_get (self->model, info->writer.id)->name);
  if (info->flags == 0)
    return fb_refuse (error, _ ("“%s” is a constant. Use set, or give its variable a flag such as operator."),
                      tag);
  return TRUE;
}

static int
compare_turns (gconstpointer a, gconstpointer b, gpointer turns)
{
  return (int) ((FbTurn *) turns)[(*(const FbItem *const *) a)->id].number -
         (int) ((FbTurn *) turns)[(*(const FbItem *const *) b)->id].number;
}

/* When each module that reads @button, itself or through gates, will have had a frame with it down. Alarms
 * have one at each step of the model. */
static gint64
find_time_seen (const FbModel *model, FbRef button, gint64 now_us)
{
  g_autofree FbTurn *turns = fb_order_number_modules (model);
  g_autoptr (GPtrArray) modules = fb_model_list_flat (model);
  g_autofree gint64 *passed_us = g_new0 (gint64, fb_model_get_next_id (model)); /* a frame's time + 1 */
  gint64 seen_us = fb_round_up (now_us, fb_model_get_settings (model)->step_us) + 1;

  g_ptr_array_sort_with_data (modules, compare_turns, turns);
  for (guint i = 0; i < modules->len; i++)
    {
      const FbItem *module = g_ptr_array_index (modules, i);

      for (int p = 0; !fb_module_is_held (module) && p < module->n_bindings; p++)
        {
          FbRef source = fb_model_follow (model, module->bindings[p].to);
          FbVariableInfo info = { 0 };
          gint64 comes_us;

          fb_model_describe (model, source, &info);
          comes_us = fb_ref_equal (source, button)                          ? now_us
                     : info.type == FB_BOOL && info.writer.id != module->id ? passed_us[info.writer.id] - 1
                                                                            : -1;
          if (comes_us < 0)
            continue;
          seen_us = MAX (seen_us, fb_round_up (comes_us, module->module.step_us) + 1);
          if (module->module.shape->ports[p].direct)
            passed_us[module->id] =
                MAX (passed_us[module->id], fb_round_up (comes_us, module->module.step_us) + 1);
        }
    }
  return seen_us;
}

static gint64
press (FbEngine *self, FbRef variable)
{
  Press *held = g_new0 (Press, 1);
  gint64 time_us = fb_engine_act (self, &(FbAction){ FB_ACTION_PRESS, variable, 1 });

  held->seen_us = find_time_seen (self->model, variable, time_us);
  g_hash_table_insert (self->presses, GUINT_TO_POINTER (variable.id), held);
  return time_us;
}

gint64
fb_engine_lift_buttons (FbEngine *self)
{
  gint64 now_us = g_hash_table_size (self->presses) > 0 ? fb_runtime_get_time_us (self->runtime, NULL) : 0;
  gint64 next_us = FB_NEVER;
  GHashTableIter iter;
  gpointer id, data;

  for (g_hash_table_iter_init (&iter, self->presses); g_hash_table_iter_next (&iter, &id, &data);)
    {
      const FbItem *button = fb_model_get (self->model, GPOINTER_TO_UINT (id));
      const Press *held = data;

      if (button == NULL || button->variable.flags == 0 || button->variable.writer.id != 0)
        g_hash_table_iter_remove (&iter);
      else if (held->is_lifted && held->seen_us > now_us)
        next_us = MIN (next_us, held->seen_us);
      else if (held->is_lifted)
        {
          fb_engine_act (self, &(FbAction){ FB_ACTION_WRITE, { button->id } });
          g_hash_table_iter_remove (&iter);
        }
    }
  return next_us;
}

FbState *
fb_engine_take_snapshot (FbEngine *self)
{
  FbState *snapshot = fb_runtime_snapshot (self->runtime);
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, self->presses); g_hash_table_iter_next (&iter, &id, NULL);)
    {
      FbPlace place = fb_state_find (snapshot, GPOINTER_TO_UINT (id));

      if (place.block != NULL && place.block->algorithm == NULL)
        place.block->saved[place.lane] = 0;
    }
  return snapshot;
}

/* Those of a replay are let go at once, as they are when it is taken over. */
GVariant *
fb_engine_list_presses (FbEngine *self)
{
  g_autoptr (GArray) replayed = self->cues != NULL
                                    ? fb_replay_list_pressed (self->journal, self->journal->current,
                                                              fb_runtime_get_time_us (self->runtime, NULL))
                                    : NULL;
  GVariantBuilder presses = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ux)"));
  GHashTableIter iter;
  gpointer id, held;

  for (guint i = 0; replayed != NULL && i < replayed->len; i++)
    g_variant_builder_add (&presses, "(ux)", g_array_index (replayed, FbRef, i).id, (gint64) 0);
  for (g_hash_table_iter_init (&iter, self->presses); g_hash_table_iter_next (&iter, &id, &held);)
    g_variant_builder_add (&presses, "(ux)", GPOINTER_TO_UINT (id), ((Press *) held)->seen_us);
  return g_variant_builder_end (&presses);
}

void
fb_engine_finish_presses (FbEngine *self, GVariant *presses)
{
  Press held = { .is_lifted = TRUE };
  GVariantIter iter;
  FbId id;

  for (g_variant_iter_init (&iter, presses); g_variant_iter_next (&iter, "(ux)", &id, &held.seen_us);)
    {
      fb_engine_act (self, &(FbAction){ FB_ACTION_PRESS, { id }, 1 });
      g_hash_table_insert (self->presses, GUINT_TO_POINTER (id), g_memdup2 (&held, sizeof held));
    }
  fb_engine_lift_buttons (self);
}

static gboolean
read_write (FbEngine *self, const FbCommand *command, FbAction *action, GError **error)
{
  const char *tag = command->args[0];
  FbVariableInfo info;

  *action = (FbAction){ FB_ACTION_WRITE };
  return find_station_variable (self, tag, &action->variable, &info, error) &&
         (command->verb != FB_VERB_WRITE ||
          (fb_read_number (tag, command->args[1], fb_unit_takes_duration (info.unit), &action->value,
                           error) &&
           fb_check_value (info.type, tag, action->value, error)));
}

static gboolean
work_variable (FbEngine *self, const FbCommand *command, FbEvent *event, GError **error)
{
  FbVariableInfo info;
  FbAction action;
  Press *held;

  if (!read_write (self, command, &action, error))
    return FALSE;
  event->item = action.variable.id;

  /* An outside condition, such as a leak, is for the trainee to find out. */
  if (fb_model_describe (self->model, action.variable, &info) && info.flags == FB_FLAG_EXTERNAL)
    event->kind = FB_EVENT_INSTRUCT;
  held = g_hash_table_lookup (self->presses, GUINT_TO_POINTER (event->item));
  if (command->verb == FB_VERB_PRESS)
    event->time_us = press (self, action.variable);
  else if (command->verb == FB_VERB_LIFT && held != NULL)
    held->is_lifted = TRUE;
  else
    {
      g_hash_table_remove (self->presses, GUINT_TO_POINTER (event->item));
      event->time_us = fb_engine_act (self, &action);
    }
  return TRUE;
}

static int
count_alarms (const FbCommand *command)
{
  return command->n_args - (command->verb == FB_VERB_SHELVE ? 1 : 0);
}

static gboolean
read_answer (FbEngine *self, const FbCommand *command, FbAction *action, GError **error)
{
  int n_alarms = count_alarms (command);

  *action = (FbAction){ command->verb == FB_VERB_ACK ? FB_ACTION_ACK : FB_ACTION_SHELVE };
  if (n_alarms < command->n_args &&
      !fb_read_duration ("shelve", command->args[n_alarms], 1, &action->for_us, error))
    return FALSE;
  for (int i = 0; i < n_alarms; i++)
    {
      const FbItem *item = fb_model_require (self->model, command->args[i], error);

      if (item == NULL || (item->kind != FB_ITEM_ALARM &&
                           !fb_refuse (error, _ ("“%s” is not an alarm. Name one that is."), item->name)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
answer_alarms (FbEngine *self, const FbCommand *command, FbEvent *event, GError **error)
{
  int n_alarms = count_alarms (command);
  g_autoptr (GPtrArray) earlier = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);
  FbAction action;

  if (!read_answer (self, command, &action, error))
    return FALSE;
  if (n_alarms == 0)
    event->time_us = fb_engine_act (self, &action);
  for (int i = 0; i < n_alarms; i++)
    {
      const FbItem *alarm = fb_model_find (self->model, command->args[i]);

      action.variable.id = alarm->id;
      event->time_us = fb_engine_act (self, &action);

      /* Each has an event of its own, so that the log finds it by alarm and by subsystem. */
      if (i > 0)
        g_ptr_array_add (earlier, fb_event_copy (event));
      g_free (event->text);
      event->text = g_strjoin (" ", fb_verb_get_name (command->verb), alarm->name,
                               n_alarms < command->n_args ? command->args[n_alarms] : NULL, NULL);
      event->item = alarm->id;
    }
  fb_engine_log_all (self, earlier);
  return TRUE;
}

/* For one who is limited to some subsystems, that is all of theirs. */
static gboolean
acknowledge_own (FbEngine *self, FbEvent *event, GError **error)
{
  g_autoptr (GArray) alarms = fb_runtime_list_alarms (self->runtime);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < alarms->len; i++)
    {
      const FbAlarmStatus *status = &g_array_index (alarms, FbAlarmStatus, i);
      const FbItem *alarm = fb_model_get (self->model, status->id);

      if ((status->state & FB_ALARM_UNACKNOWLEDGED) != 0 &&
          fb_user_may_handle (self->user, self->model, alarm, NULL))
        g_ptr_array_add (names, alarm->name);
    }
  if (names->len > 0)
    return answer_alarms (
        self,
        &(FbCommand){ FB_VERB_ACK, .n_args = (int) names->len, .args = (const char *const *) names->pdata },
        event, error);

  /* Nothing was done, so it is no action of a trainee's. */
  event->kind = FB_EVENT_RUN;
  return TRUE;
}

/* With no operator at the plant, whoever operates it is taking the lesson. */
static gboolean
is_intervening (FbEngine *self)
{
  g_autoptr (FbAttempt) attempt =
      self->user->role >= FB_INSTRUCTOR && self->n_operators > 0 ? fb_engine_find_attempt (self) : NULL;

  return attempt != NULL && attempt->ending == NULL;
}

gboolean
fb_engine_operate (FbEngine *self, const FbCommand *command, FbEvent *event, GError **error)
{
  event->kind = self->trigger != NULL || self->label != NULL || is_intervening (self) ? FB_EVENT_INSTRUCT
                                                                                      : FB_EVENT_WRITE;
  if (command->n_args == 0 && fb_user_is_limited (self->user))
    return acknowledge_own (self, event, error);
  return command->verb >= FB_VERB_ACK ? answer_alarms (self, command, event, error)
                                      : work_variable (self, command, event, error);
}

gboolean
fb_engine_check_operation (FbEngine *self, const FbCommand *command, GError **error)
{
  FbAction action;

  return command->verb >= FB_VERB_ACK ? read_answer (self, command, &action, error)
                                      : read_write (self, command, &action, error);
}
