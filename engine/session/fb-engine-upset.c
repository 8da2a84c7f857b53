/* `override`, `release`, `fail` and `clear`. */
#include "engine/algorithms/fb-pieces.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-engine-private.h"

#include <glib/gi18n-lib.h>

static gboolean
find_target (FbEngine *self, const char *tag, FbRef *variable, FbVariableInfo *info, GError **error)
{
  if (!fb_model_resolve (self->model, tag, variable, error) ||
      !fb_check_is_live (fb_model_get (self->model, variable->id), error))
    return FALSE;
  fb_model_describe (self->model, *variable, info);
  if (fb_model_get (self->model, variable->id)->kind == FB_ITEM_ALARM)
    return fb_refuse (error, _ ("“%s” is an alarm. Name the tag that it watches."), tag);
  if (info->type == FB_FLUID)
    return fb_refuse (error, _ ("“%s” is a pipe. Name a signal, such as a transmitter or a valve’s demand."),
                      tag);
  return TRUE;
}

static gboolean
read_value (const char *tag, const char *word, const FbVariableInfo *info, FbType type, double *value,
            GError **error)
{
  return fb_read_number (tag, word, fb_unit_takes_duration (info->unit), value, error) &&
         fb_check_value (type, tag, *value, error);
}

static gboolean
read_time (const FbCommand *command, const char *key, gint64 least_us, gint64 *time_us, GError **error)
{
  const char *word = fb_command_get (command, key);

  return word == NULL || fb_read_duration (key, word, least_us, time_us, error);
}

static gboolean
read_failure (FbEngine *self, const FbCommand *command, const FbVariableInfo *info, FbAction *action,
              GError **error)
{
  static const char *const keys[] = { "value", "delay", "ramp", "for", NULL };
  const char *tag = command->args[0], *value = fb_command_get (command, "value");
  int kind = fb_read_choice ("fail", command->args[1], fb_fail_names, error);
  g_autofree char *folded = fb_fold (tag);

  if (kind < 0 || !fb_check_keys (command, keys, error))
    return FALSE;
  if (info->type == FB_BOOL && kind > FB_FAIL_TO)
    return fb_refuse (error, _ ("“%s” does not suit %s, which is a bool. Use stuck or to."), command->args[1],
                      tag);
  if (kind == FB_FAIL_STUCK && value != NULL)
    return fb_refuse (error, _ ("“stuck” takes no value. Write: fail %s to value=%s"), tag, value);
  if (kind == FB_FAIL_GAIN && value == NULL)
    return fb_refuse (error, _ ("“gain” needs a value. Write: fail %s gain value=1.2"), tag);

  action->fail = (FbFailKind) kind;
  action->stream =
      (guint32) fb_scramble (g_str_hash (folded) ^ fb_scramble (fb_model_get_settings (self->model)->seed));
  return (value == NULL ||
          read_value (tag, value, info, kind == FB_FAIL_TO ? info->type : FB_REAL, &action->value, error)) &&
         read_time (command, "delay", 0, &action->delay_us, error) &&
         read_time (command, "ramp", 0, &action->ramp_us, error) &&
         read_time (command, "for", 1, &action->for_us, error);
}

gboolean
fb_engine_check_room (FbEngine *self, guint n_more, GError **error)
{
  guint n_upsets = fb_runtime_count_upsets (self->runtime);

  return n_upsets + n_more <= FB_MAX_UPSETS ||
         fb_refuse (error, _ ("There are %u overrides, malfunctions and triggers already. Clear some."),
                    n_upsets);
}

gboolean
fb_engine_read_upset (FbEngine *self, const FbCommand *command, FbAction *action, GError **error)
{
  FbVariableInfo info = { 0 };

  *action = (FbAction){ .label = self->label };
  if (command->n_args > 0 && !find_target (self, command->args[0], &action->variable, &info, error))
    return FALSE;
  switch (command->verb)
    {
    case FB_VERB_OVERRIDE:
      action->kind = FB_ACTION_OVERRIDE;
      return read_value (command->args[0], command->args[1], &info, info.type, &action->value, error) &&
             fb_engine_check_room (self, 1, error);
    case FB_VERB_FAIL:
      action->kind = FB_ACTION_FAIL;
      return read_failure (self, command, &info, action, error) && fb_engine_check_room (self, 1, error);
    default:
      action->kind = command->verb == FB_VERB_RELEASE ? FB_ACTION_RELEASE : FB_ACTION_CLEAR;
      action->label = NULL;
      return TRUE;
    }
}

gboolean
fb_engine_upset (FbEngine *self, const FbCommand *command, FbEvent *event, GError **error)
{
  FbAction action;

  if (!fb_engine_read_upset (self, command, &action, error))
    return FALSE;
  event->kind = FB_EVENT_INSTRUCT;
  event->item = action.variable.id;
  event->time_us = fb_engine_act (self, &action);
  return TRUE;
}
