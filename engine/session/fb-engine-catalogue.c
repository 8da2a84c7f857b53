/* `inject`, and `clear` of a malfunction of the catalogue. Its upsets have its name as their label. */
#include "engine/commands/fb-read.h"
#include "engine/session/fb-engine-private.h"
#include "engine/training/fb-lesson.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  double severity;
  gint64 delay_us, ramp_us, for_us;
} Dose;

gboolean
fb_engine_is_of_catalogue (FbEngine *self, const FbCommand *command)
{
  const FbItem *item = command->verb == FB_VERB_CLEAR && command->n_args > 0
                           ? fb_model_find (self->model, command->args[0])
                           : NULL;

  return command->verb == FB_VERB_INJECT || (item != NULL && item->kind == FB_ITEM_MALFUNCTION);
}

static gboolean
read_dose (const FbCommand *command, Dose *dose, GError **error)
{
  static const char *const keys[] = { "delay", "ramp", "for", "severity", NULL };
  gint64 *times_us[] = { &dose->delay_us, &dose->ramp_us, &dose->for_us };

  for (int i = 0; i < command->n_pairs; i++)
    {
      const char *word = command->pairs[i].value;
      int key = fb_read_choice ("inject", command->pairs[i].key, keys, error);

      if (key < 0)
        return FALSE;
      if (key < (int) G_N_ELEMENTS (times_us)
              ? !fb_read_duration (keys[key], word, times_us[key] == &dose->for_us, times_us[key], error)
              : !fb_read_number (keys[key], word, FALSE, &dose->severity, error))
        return FALSE;
      if (!(dose->severity >= 0 && dose->severity <= 100))
        return fb_refuse (error, _ ("“%s” cannot be %s. Give a number from 0 to 100."), keys[key], word);
    }
  return TRUE;
}

static gboolean
read_effect (FbEngine *self, const FbItem *effect, const Dose *dose, FbAction *action, GError **error)
{
  int kind = fb_training_get_kind (effect);
  const char *args[] = { fb_get_mention (fb_item_get_property (effect, "tag")), fb_fail_names[kind] };
  FbPair value = { "value", fb_item_get_property (effect, "value") };
  FbCommand command = { FB_VERB_FAIL, .n_args = 2, .n_pairs = kind != FB_FAIL_STUCK, args, &value };

  if (!fb_engine_read_upset (self, &command, action, error))
    {
      g_prefix_error (error, "%s: ", effect->name);
      return FALSE;
    }
  action->delay_us = MIN (dose->delay_us + fb_training_get_us (effect, "delay"), FB_MAX_TIME_US);
  action->ramp_us = dose->ramp_us;
  action->for_us = dose->for_us;
  return TRUE;
}

static void
scale (FbEngine *self, FbAction *action, double severity)
{
  g_autoptr (GArray) variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  FbReading normal = { .value = action->fail == FB_FAIL_GAIN };
  FbVariableInfo info;

  fb_model_describe (self->model, action->variable, &info);
  if (info.type == FB_BOOL || action->fail == FB_FAIL_STUCK || severity == 100)
    return;
  if (action->fail == FB_FAIL_TO)
    fb_runtime_read (self->runtime, g_array_append_val (variables, action->variable), &normal);
  action->value = normal.value + (action->value - normal.value) * severity / 100;

  if (info.type == FB_INT && action->fail == FB_FAIL_TO)
    action->value = round (action->value);
}

/* If it was renamed while it was in force, its upsets have a label that now names nothing. */
static void
clear (FbEngine *self, const FbItem *malfunction, const GPtrArray *effects)
{
  FbScenario scenario = { 0 };

  fb_engine_act (self, &(FbAction){ FB_ACTION_CLEAR, .label = malfunction->name });
  fb_runtime_copy_scenario (self->runtime, &scenario);
  for (guint i = 0; i < scenario.n_upsets; i++)
    {
      const FbAction *given = scenario.upsets[i].action;

      if (given->kind != FB_ACTION_FAIL || given->label == NULL || fb_model_find (self->model, given->label))
        continue;
      for (guint j = 0; j < effects->len; j++)
        if (fb_ref_equal (given->variable,
                          fb_model_resolve_mention (
                              self->model, fb_item_get_property (g_ptr_array_index (effects, j), "tag"))))
          fb_engine_act (self, &(FbAction){ FB_ACTION_CLEAR, .label = given->label });
    }
  fb_scenario_clear (&scenario);
}

gboolean
fb_engine_inject (FbEngine *self, const FbCommand *command, FbEvent *event, GError **error)
{
  const FbItem *malfunction = fb_model_require (self->model, command->args[0], error);
  g_autoptr (GPtrArray) effects = NULL;
  g_autofree FbAction *actions = NULL;
  guint n_actions;
  FbPace pace;
  Dose dose;

  if (malfunction == NULL)
    return FALSE;
  if (malfunction->kind != FB_ITEM_MALFUNCTION)
    return fb_refuse (error, _ ("“%s” is not a malfunction of the catalogue. For a tag, use fail."),
                      malfunction->name);
  dose =
      (Dose){ fb_training_get_number (malfunction, "severity"), 0, fb_training_get_us (malfunction, "ramp") };
  effects = fb_training_list_inside (self->model, malfunction, FB_ITEM_EFFECT);
  n_actions = command->verb == FB_VERB_INJECT ? effects->len : 0;
  actions = g_new (FbAction, n_actions + 1);
  if (command->verb == FB_VERB_INJECT &&
      (!read_dose (command, &dose, error) || !fb_training_check_whole (self->model, malfunction, error)))
    return FALSE;
  for (guint i = 0; i < n_actions; i++)
    if (!read_effect (self, g_ptr_array_index (effects, i), &dose, &actions[i], error))
      return FALSE;
  if (!fb_engine_check_room (self, n_actions, error))
    return FALSE;
  if (event == NULL)
    return TRUE;

  event->kind = FB_EVENT_INSTRUCT;
  event->item = malfunction->id;

  /* No frame may come between its effects. */
  fb_runtime_get_time_us (self->runtime, &pace);
  if (self->trigger == NULL)
    fb_runtime_set_running (self->runtime, FALSE);
  event->time_us = fb_runtime_get_time_us (self->runtime, NULL);
  clear (self, malfunction, effects);
  for (guint i = 0; i < n_actions; i++)
    {
      actions[i].label = malfunction->name;
      scale (self, &actions[i], dose.severity);
      fb_engine_act (self, &actions[i]);
    }
  fb_runtime_set_running (self->runtime, pace.running);
  return TRUE;
}
