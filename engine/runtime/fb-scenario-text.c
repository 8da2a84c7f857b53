/* The upsets of a snapshot, as text. A number cannot be a name, so it tells their lines from the others. */
#include "engine/commands/fb-quote.h"
#include "engine/commands/fb-read.h"
#include "engine/runtime/fb-action-text.h"
#include "engine/runtime/fb-scenario-format.h"

#include <glib/gi18n-lib.h>

/* From FB_ACTION_OVERRIDE on. */
static const char *const kinds[] = { "override", "fail", "trigger", NULL };

static void
append_given (GString *text, const char *key, const char *value)
{
  if (value != NULL)
    fb_append_text (text, key, value);
}

static void
print_trigger (const FbAction *action, const FbModel *model, GString *text)
{
  g_autofree char *condition = fb_action_dup_condition (action, model);
  g_autofree char *command = fb_action_dup_command (action, model);

  if (condition != NULL)
    fb_append_text (text, "when", condition);
  else
    fb_append_duration (text, "at", action->at_us);
  fb_append_text (text, "do", command);
  fb_append_text (text, "user", action->user);
}

static void
print_failure (const FbUpset *upset, GString *text)
{
  const FbAction *action = upset->action;

  fb_append_text (text, "kind", fb_fail_names[action->fail]);
  fb_append_duration (text, "delay", action->delay_us);
  fb_append_duration (text, "ramp", action->ramp_us);
  fb_append_duration (text, "for", action->for_us);
  fb_append_number (text, ".shown", upset->shown);
  if (upset->stuck_us >= 0)
    fb_append_duration (text, ".stuck", upset->stuck_us);
  if (action->fail == FB_FAIL_NOISE)
    g_string_append_printf (text, " .stream=%" G_GINT64_FORMAT, (gint64) action->stream);
}

static gboolean
has_variables (const FbAction *action, const FbModel *model)
{
  FbVariableInfo info;

  for (guint i = 0; action->operands != NULL && i < action->operands->len; i++)
    if (!fb_model_describe (model, g_array_index (action->operands, FbRef, i), &info))
      return FALSE;
  return action->kind == FB_ACTION_ARM || fb_model_describe (model, action->variable, &info);
}

void
fb_scenario_print (const FbScenario *self, const FbModel *model, GString *text)
{
  for (guint i = 0; i < self->n_upsets; i++)
    {
      const FbUpset *upset = &self->upsets[i];
      const FbAction *action = upset->action;
      g_autofree char *tag = fb_model_dup_tag (model, action->variable);

      if (!has_variables (action, model))
        continue;
      g_string_append_printf (text, "state %u %s", upset->number, kinds[action->kind - FB_ACTION_OVERRIDE]);
      append_given (text, "tag", tag);
      if (action->kind == FB_ACTION_ARM)
        print_trigger (action, model, text);
      else
        fb_append_number (text, "value", action->value);
      if (action->kind == FB_ACTION_FAIL)
        print_failure (upset, text);
      append_given (text, "label", action->label);
      fb_append_duration (text, ".given", upset->given_us);
      g_string_append (text, upset->is_on ? " .on=1\n" : "\n");
    }
}

/* ---- Reading ---- */

enum
{
  TAG,
  VALUE,
  KIND,
  DELAY,
  RAMP,
  FOR,
  AT,
  WHEN,
  DO,
  USER,
  LABEL,
  GIVEN,
  ON,
  SHOWN,
  STUCK,
  STREAM
};

static gboolean
read_pair (const FbPair *pair, FbUpset *upset, GError **error)
{
  static const char *const keys[] = { "tag", "value",  "kind",   "delay",   "ramp",  "for",
                                      "at",  "when",   "do",     "user",    "label", ".given",
                                      ".on", ".shown", ".stuck", ".stream", NULL };
  FbAction *action = upset->action;
  gint64 *times[STREAM + 1] = {
    [DELAY] = &action->delay_us, [RAMP] = &action->ramp_us,  [FOR] = &action->for_us,
    [AT] = &action->at_us,       [GIVEN] = &upset->given_us, [STUCK] = &upset->stuck_us
  };
  char **texts[STREAM + 1] = {
    [WHEN] = &action->condition, [DO] = &action->command, [USER] = &action->user, [LABEL] = &action->label
  };
  int key = fb_read_choice ("state", pair->key, keys, error), kind;

  if (key < 0)
    return FALSE;
  if (times[key] != NULL)
    return fb_read_duration (pair->key, pair->value, 0, times[key], error);
  if (texts[key] != NULL)
    *texts[key] = (char *) pair->value;
  if (key == ON)
    upset->is_on = !g_str_equal (pair->value, "0");
  if (key == VALUE || key == SHOWN)
    return fb_read_number (pair->key, pair->value, FALSE, key == VALUE ? &action->value : &upset->shown,
                           error);
  if (key == STREAM)
    return fb_read_integer (pair->key, pair->value, 0, G_MAXUINT32, (gint64 *) &action->stream, error);
  kind = key == KIND ? fb_read_choice (pair->key, pair->value, fb_fail_names, error) : (int) action->fail;
  action->fail = (FbFailKind) MAX (kind, 0);
  return kind >= 0;
}

gboolean
fb_command_states_upset (const FbCommand *command)
{
  return g_ascii_string_to_unsigned (command->args[0], 10, 1, G_MAXINT, NULL, NULL);
}

gboolean
fb_scenario_read (FbScenario *self, const FbModel *model, const FbCommand *command, GError **error)
{
  const char *tag = fb_command_get (command, "tag");
  int kind = fb_read_choice ("state", command->n_args > 1 ? command->args[1] : "", kinds, error);
  FbAction read = { (FbActionKind) (FB_ACTION_OVERRIDE + kind), .user = (char *) "" };
  FbUpset upset = { &read, (guint) g_ascii_strtoull (command->args[0], NULL, 10), .stuck_us = -1 };
  g_autoptr (GArray) operands = NULL;
  g_autoptr (FbAction) action = NULL;

  for (int i = 0; kind >= 0 && i < command->n_pairs; i++)
    if (!read_pair (&command->pairs[i], &upset, error))
      return FALSE;
  if (kind < 0)
    return FALSE;
  if (!fb_action_is_sound (&read) || !isfinite (upset.shown))
    return fb_refuse (error, _ ("The %s “%s” is not whole. Take the snapshot again, or remove the line."),
                      kinds[kind], command->args[0]);
  if (upset.number <= self->last_number || self->n_upsets == FB_MAX_UPSETS)
    return fb_refuse (error, _ ("“%s” is out of turn. Number up to %d of these lines in rising order."),
                      command->args[0], FB_MAX_UPSETS);

  if (tag != NULL && !fb_model_resolve (model, tag, &read.variable, NULL))
    read.variable = (FbRef){ 0 };
  if (read.condition != NULL)
    read.operands = operands = fb_condition_resolve (read.condition, model, NULL);
  if ((read.condition != NULL && operands == NULL) || !has_variables (&read, model))
    return TRUE;
  action = upset.action = fb_action_new (&read);
  *fb_scenario_add (self, action, upset.number) = upset;
  return TRUE;
}
