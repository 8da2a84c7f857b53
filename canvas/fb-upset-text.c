#include "canvas/fb-upset-text.h"

#include "engine/commands/fb-quote.h"
#include "engine/commands/fb-read.h"
#include "engine/commands/fb-script.h"
#include "engine/model/fb-training-keys.h"
#include "engine/runtime/fb-action.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

static FbVariableInfo
describe (const FbModel *model, const char *tag)
{
  FbVariableInfo info = { FB_REAL };
  FbRef variable;

  if (fb_model_resolve (model, tag, &variable, NULL))
    fb_model_describe (model, variable, &info);
  return info;
}

/* As it was given, and not rounded as a reading is. */
static char *
format_setting (const char *word, FbVariableInfo info)
{
  g_autofree char *size = NULL;
  double value;

  if (!fb_read_number ("value", word, TRUE, &value, NULL))
    return g_strdup (word);
  if (info.type == FB_BOOL)
    return fb_format_reading ((FbReading){ value }, FB_BOOL, NULL);
  size = fb_format_entry (fabs (value));
  return g_strconcat (value < 0 ? "−" : "", size, info.unit ? " " : NULL, info.unit, NULL);
}

static void
append_time (GString *text, const FbCommand *command, const char *key, const char *format)
{
  const char *word = fb_command_get (command, key);
  g_autofree char *span = NULL;
  gint64 time_us;

  if (!word || !fb_read_duration (key, word, 1, &time_us, NULL))
    return;
  span = time_us % G_USEC_PER_SEC == 0 ? fb_format_countdown (time_us)
                                       : g_strdup_printf (_ ("%g s"), (double) time_us / G_USEC_PER_SEC);
  g_string_append_printf (text, format, span);
}

static char *
finish_with_course (GString *text, const FbCommand *command)
{
  /* Translators: these follow a malfunction. %s is a time such as 30 s. */
  append_time (text, command, "ramp", _ (" over %s"));
  append_time (text, command, "for", _ (", for %s"));
  return g_string_free (text, FALSE);
}

static char *
word_failure (const FbModel *model, const FbCommand *command)
{
  const char *tag = command->args[0], *word = fb_command_get (command, "value");
  int kind = fb_read_choice ("fail", command->args[1], fb_fail_names, NULL);
  g_autofree char *value = format_setting (
      word ? word : "0", kind == FB_FAIL_GAIN ? (FbVariableInfo){ FB_REAL } : describe (model, tag));
  GString *text;

  if (kind < 0)
    return NULL;
  text = g_string_new (NULL);
  if (kind == FB_FAIL_STUCK)
    g_string_printf (text, _ ("%s sticks"), tag);
  else if (kind == FB_FAIL_TO)
    g_string_printf (text, _ ("%s fails to %s"), tag, value);
  else if (kind == FB_FAIL_BIAS)
    g_string_printf (text, _ ("%s is off by %s"), tag, value);
  else if (kind == FB_FAIL_GAIN)
    g_string_printf (text, _ ("%s is multiplied by %s"), tag, value);
  else if (kind == FB_FAIL_DRIFT)
    g_string_printf (text, _ ("%s drifts by %s a second"), tag, value);
  else
    g_string_printf (text, _ ("%s has noise of %s"), tag, value);
  return finish_with_course (text, command);
}

static const char *
get_title (const FbModel *model, const char *name)
{
  const FbItem *item = fb_model_find (model, name);

  return item && item->kind == FB_ITEM_MALFUNCTION ? fb_training_get_title (item) : name;
}

static char *
word_injection (const FbModel *model, const FbCommand *command)
{
  const char *severity = fb_command_get (command, "severity");
  GString *text = g_string_new (get_title (model, command->args[0]));

  if (severity)
    g_string_append_printf (text, _ (", at %s %%"), severity);
  return finish_with_course (text, command);
}

static char *
word_command (const FbModel *model, const FbCommand *command)
{
  const char *name = command->n_args > 0 ? command->args[0] : NULL;
  g_autofree char *value =
      command->n_args > 1 ? format_setting (command->args[1], describe (model, name)) : NULL;

  switch (command->verb)
    {
    case FB_VERB_AT:
    case FB_VERB_WHEN:
      return fb_upset_dup_effect (model, command->args[1]);
    case FB_VERB_FAIL:
      return word_failure (model, command);
    case FB_VERB_OVERRIDE:
      return g_strdup_printf (_ ("%s is held at %s"), name, value);
    case FB_VERB_WRITE:
    case FB_VERB_SET:
      return g_strdup_printf (_ ("%s is set to %s"), name, value);
    case FB_VERB_PRESS:
      return g_strdup_printf (_ ("%s is pressed"), name);
    case FB_VERB_LIFT:
      return g_strdup_printf (_ ("%s is let go"), name);
    case FB_VERB_ACK:
      return !name                  ? g_strdup (_ ("All alarms are acknowledged"))
             : command->n_args == 1 ? g_strdup_printf (_ ("%s is acknowledged"), name)
                                    : NULL;
    case FB_VERB_DISARM:
      return g_strdup (name ? _ ("A trigger is disarmed") : _ ("All triggers are disarmed"));
    case FB_VERB_RELEASE:
      return name ? g_strdup_printf (_ ("%s is released"), name) : g_strdup (_ ("All overrides end"));
    case FB_VERB_CLEAR:
      return name ? g_strdup_printf (_ ("%s is cleared"), get_title (model, name))
                  : g_strdup (_ ("All malfunctions end"));
    case FB_VERB_INJECT:
      return word_injection (model, command);
    case FB_VERB_FREEZE:
      return g_strdup (_ ("The plant freezes"));
    case FB_VERB_BOOKMARK:
      return g_strdup (_ ("A bookmark is set"));
    case FB_VERB_SNAPSHOT:
      return g_strdup_printf (_ ("The snapshot “%s” is taken"), name);
    default:
      return NULL;
    }
}

static FbScript *
parse (const char *command)
{
  int line;
  g_autoptr (FbScript) script = fb_script_parse (command, -1, &line, NULL);

  return script && script->n_commands == 1 ? g_steal_pointer (&script) : NULL;
}

char *
fb_upset_dup_effect (const FbModel *model, const char *command)
{
  g_autoptr (FbScript) script = parse (command);
  char *words = script ? word_command (model, script->commands) : NULL;

  return words ? words : g_strdup (command);
}

char *
fb_upset_dup_trigger (const char *command)
{
  g_autoptr (FbScript) script = parse (command);
  const FbCommand *trigger = script ? script->commands : NULL;
  g_autofree char *first = NULL, *next = NULL;
  gint64 time_us;

  if (trigger && trigger->verb == FB_VERB_WHEN)
    {
      g_autoptr (GString) condition = g_string_new (trigger->args[0]);

      g_string_replace (condition, "'", "", 0);
      first = g_strdup_printf (_ ("When %s"), condition->str);
    }
  else if (trigger && trigger->verb == FB_VERB_AT &&
           fb_read_duration ("at", trigger->args[0], 0, &time_us, NULL))
    {
      g_autofree char *clock = fb_format_clock (time_us, time_us % G_USEC_PER_SEC != 0);

      first = g_strdup_printf (_ ("At %s"), clock);
    }
  else
    return NULL;
  next = fb_upset_dup_trigger (trigger->args[1]);
  return next ? g_strjoin (" → ", first, next, NULL) : g_steal_pointer (&first);
}

void
fb_upset_append_delay (GString *text, const char *command)
{
  g_autoptr (FbScript) script = parse (command);
  const FbCommand *one = script ? script->commands : NULL;

  if (one && (one->verb == FB_VERB_AT || one->verb == FB_VERB_WHEN))
    fb_upset_append_delay (text, one->args[1]);
  else if (one && (one->verb == FB_VERB_FAIL || one->verb == FB_VERB_INJECT))
    append_time (text, one, "delay", _ (", after a delay of %s"));
}

char *
fb_upset_tell (const FbModel *model, const char *command)
{
  g_autofree char *trigger = fb_upset_dup_trigger (command), *effect = fb_upset_dup_effect (model, command);
  GString *text = g_string_new (effect);

  if (trigger)
    g_string_printf (text, _ ("%s: %s"), trigger, effect);
  fb_upset_append_delay (text, command);
  return g_string_free (text, FALSE);
}

char *
fb_effect_tell (const FbModel *model, const FbItem *effect)
{
  const char *tag = fb_training_get_text (effect, "tag"), *value = fb_training_get_text (effect, "value");
  g_autoptr (GString) command = g_string_new ("fail ");

  fb_append_word (command, !tag ? "?" : tag + (*tag == '@'));
  g_string_append_printf (command, " %s", fb_fail_names[fb_training_get_kind (effect)]);
  if (value)
    fb_append_text (command, "value", value);
  return fb_upset_dup_effect (model, command->str);
}
