/* `at`, `when` and `disarm`. The frame thread holds the clock when a trigger is due, and control carries it
 * out like any other command. So the journal has what it did, and a replay need not do it again. */
#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-read.h"
#include "engine/runtime/fb-action-text.h"
#include "engine/session/fb-engine-private.h"

#include <glib/gi18n-lib.h>

static gboolean check_command (FbEngine *self, const FbCommand *command, int depth, GError **error);

static FbScript *
parse_one (const char *text, GError **error)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, error);

  if (script != NULL && script->n_commands != 1)
    fb_refuse (error, _ ("A trigger needs one command. Write, for example: at 10s freeze"));
  return script != NULL && script->n_commands == 1 ? g_steal_pointer (&script) : NULL;
}

/* If so, what a command names may not be there yet. */
static gboolean
is_edit_armed (FbEngine *self)
{
  FbScenario scenario = { 0 };
  gboolean is_armed = FALSE;

  fb_runtime_copy_scenario (self->runtime, &scenario);
  for (guint i = 0; i < scenario.n_upsets && !is_armed; i++)
    {
      const char *text = scenario.upsets[i].action->command;
      g_autoptr (FbScript) script = text != NULL ? parse_one (text, NULL) : NULL;

      is_armed = script != NULL && script->commands->verb < FB_N_EDIT_VERBS;
    }
  fb_scenario_clear (&scenario);
  return is_armed;
}

static gboolean
try_command (FbEngine *self, const FbCommand *command, GError **error)
{
  FbAction action;
  int line;

  if (command->verb < FB_N_EDIT_VERBS)
    {
      g_autoptr (FbEdit) edit = fb_apply (self->model, command, 1, &(FbApplyContext){ 0 }, &line, error);

      return edit != NULL;
    }
  if (command->verb >= FB_VERB_WRITE && command->verb <= FB_VERB_UNSHELVE)
    return fb_engine_check_operation (self, command, error);
  if (fb_engine_is_of_catalogue (self, command))
    return fb_engine_inject (self, command, NULL, error);
  if (command->verb >= FB_VERB_OVERRIDE && command->verb <= FB_VERB_CLEAR)
    return fb_engine_read_upset (self, command, &action, error);
  return TRUE;
}

gboolean
fb_engine_try_text (FbEngine *self, const char *text, GError **error)
{
  g_autoptr (FbScript) script = parse_one (text, error);

  return script != NULL && try_command (self, script->commands, error);
}

/* Fills in @action, whose command and operands are then the caller's to free. */
static gboolean
read_trigger (FbEngine *self, const FbCommand *command, int depth, FbAction *action, GError **error)
{
  g_autoptr (FbScript) script = NULL;
  GString *text;

  if (command->verb == FB_VERB_AT
          ? !fb_read_duration ("at", command->args[0], 0, &action->at_us, error)
          : (action->operands = fb_condition_resolve (command->args[0], self->model, error)) == NULL)
    return FALSE;
  script = parse_one (command->args[1], error);
  if (script == NULL || !check_command (self, script->commands, depth + 1, error))
    return FALSE;

  text = g_string_new (NULL);
  fb_command_print (script->commands, text);
  action->command = g_string_free (text, FALSE);
  action->condition = command->verb == FB_VERB_WHEN ? (char *) command->args[0] : NULL;
  if (fb_verb_starts_with_tag (script->commands->verb) && script->commands->n_args > 0 &&
      !fb_model_resolve (self->model, script->commands->args[0], &action->variable, NULL))
    action->variable = (FbRef){ 0 };
  return TRUE;
}

static void
clear_trigger (FbAction *action)
{
  g_free (action->command);
  g_clear_pointer (&action->operands, g_array_unref);
}

static gboolean
check_command (FbEngine *self, const FbCommand *command, int depth, GError **error)
{
  g_autoptr (GError) refusal = NULL;
  FbAction inner = { 0 };
  gboolean is_read;

  if (!fb_verb_may_be_triggered (command->verb))
    return fb_refuse (error, _ ("“%s” cannot wait for a trigger. Give it by itself."),
                      fb_verb_get_name (command->verb));
  if (depth > FB_MAX_NESTING)
    return fb_refuse (error, _ ("These triggers are nested too deeply. Keep it to %d."), FB_MAX_NESTING);
  if (command->verb == FB_VERB_AT || command->verb == FB_VERB_WHEN)
    {
      is_read = read_trigger (self, command, depth, &inner, error);
      clear_trigger (&inner);
      return is_read;
    }
  if (try_command (self, command, &refusal) || is_edit_armed (self))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&refusal));
  return FALSE;
}

gboolean
fb_engine_arm (FbEngine *self, const FbCommand *command, FbEvent *event, GError **error)
{
  FbAction action = { FB_ACTION_ARM, .label = self->label, .user = event->user };
  gboolean is_read = read_trigger (self, command, 0, &action, error) && fb_engine_check_room (self, 1, error);

  event->kind = FB_EVENT_INSTRUCT;
  event->item = action.variable.id;
  if (is_read)
    event->time_us = fb_engine_act (self, &action);
  clear_trigger (&action);
  return is_read;
}

/* One that has just fired is no mistake, since nobody can foresee that. */
static gboolean
may_disarm (FbEngine *self, guint number)
{
  FbScenario scenario = { 0 };
  gboolean may;

  fb_runtime_copy_scenario (self->runtime, &scenario);
  may = number <= scenario.last_number;
  for (guint i = 0; i < scenario.n_upsets; i++)
    if (scenario.upsets[i].number == number)
      may = scenario.upsets[i].action->kind == FB_ACTION_ARM &&
            !fb_action_is_watcher (scenario.upsets[i].action);
  fb_scenario_clear (&scenario);
  return may;
}

gboolean
fb_engine_disarm (FbEngine *self, const FbCommand *command, FbEvent *event, GError **error)
{
  gint64 number = 0;

  if (command->n_args > 0 && !fb_read_integer ("disarm", command->args[0], 1, G_MAXINT, &number, error))
    return FALSE;
  event->kind = FB_EVENT_INSTRUCT;
  if (!may_disarm (self, (guint) number))
    return fb_refuse (
        error, _ ("There is no trigger “%s”. An override ends with release, and a malfunction with clear."),
        command->args[0]);
  event->time_us = fb_engine_act (self, &(FbAction){ FB_ACTION_DISARM, .number = (guint) number });
  return TRUE;
}

static gboolean
carry_out (FbEngine *self, const FbAction *trigger, gboolean *freezes, GError **error)
{
  g_autofree char *text = fb_action_dup_command (trigger, self->model);
  g_autoptr (FbScript) script = parse_one (text, error);
  int line;

  if (script == NULL)
    return FALSE;
  if (!fb_verb_may_be_triggered (script->commands->verb))
    return check_command (self, script->commands, 0, error);
  *freezes |= script->commands->verb == FB_VERB_FREEZE;
  return fb_engine_execute (self, script, FB_SUBMIT_NONE, &line, error);
}

/* Whoever is being served, it acts for the one who armed it, whose role was checked then. Returns whether it
 * froze the plant. */
static gboolean
fire (FbEngine *self, const FbAction *trigger)
{
  g_autoptr (FbUser) served = fb_user_ref (self->user),
                     armer = fb_user_new (trigger->user, FB_ENGINEER, NULL);
  guint64 seen_revision = self->seen_revision;
  g_autoptr (GError) error = NULL;
  gboolean freezes = FALSE;

  fb_engine_serve (self, armer, FB_SEEN_ALL);
  self->label = trigger->label;
  self->trigger = trigger;
  if (!carry_out (self, trigger, &freezes, &error))
    {
      g_autofree char *text =
          g_strdup_printf (_ ("The trigger’s “%s” was refused. %s"), trigger->command, error->message);

      fb_engine_log (self, fb_engine_make_event (self, FB_EVENT_FAULT, trigger->variable.id, text));
    }
  self->label = NULL;
  self->trigger = NULL;
  fb_engine_serve (self, served, seen_revision);
  return freezes;
}

gboolean
fb_engine_fire_triggers (FbEngine *self)
{
  gboolean freezes = FALSE, has_fired = FALSE;
  guint number;

  for (FbAction *trigger; (trigger = fb_runtime_take_due (self->runtime, &number)); fb_action_unref (trigger))
    {
      has_fired = TRUE;
      fb_engine_act (self, &(FbAction){ FB_ACTION_DISARM, .number = number });
      freezes |= fire (self, trigger);
    }
  if (has_fired)
    fb_runtime_pause_at (self->runtime, FB_NEVER);
  return !freezes;
}
