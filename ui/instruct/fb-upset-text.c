#include "ui/instruct/fb-upset-text.h"

#include "canvas/fb-truths.h"
#include "engine/commands/fb-read.h"
#include "engine/commands/fb-script.h"
#include "engine/runtime/fb-action.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

char *
fb_format_countdown (gint64 left_us)
{
  long seconds = (long) ((MAX (left_us, 0) + G_USEC_PER_SEC - 1) / G_USEC_PER_SEC);

  if (seconds < 60)
    return g_strdup_printf (_ ("%ld s"), seconds);
  if (seconds >= 3600)
    return g_strdup_printf (_ ("%ld h %02ld min"), seconds / 3600, seconds / 60 % 60);
  return seconds % 60 == 0 ? g_strdup_printf (_ ("%ld min"), seconds / 60)
                           : g_strdup_printf (_ ("%ld min %02ld s"), seconds / 60, seconds % 60);
}

static FbVariableInfo
describe (const FbModel *model, const char *tag)
{
  FbVariableInfo info = { FB_REAL };
  FbRef variable;

  if (fb_model_resolve (model, tag, &variable, NULL))
    fb_model_describe (model, variable, &info);
  return info;
}

char *
fb_format_for_tag (const FbModel *model, const char *tag, double value)
{
  FbVariableInfo info = describe (model, tag);

  return fb_format_in_range ((FbReading){ value }, &info);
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
append_time (GString *text, const FbCommand *command, const char *key, const char *separator,
             const char *words)
{
  const char *word = fb_command_get (command, key);
  g_autofree char *span = NULL;
  gint64 time_us;

  if (!word || !fb_read_duration (key, word, 1, &time_us, NULL))
    return;
  span = time_us % G_USEC_PER_SEC == 0 ? fb_format_countdown (time_us)
                                       : g_strdup_printf (_ ("%g s"), (double) time_us / G_USEC_PER_SEC);
  g_string_append (g_string_append (text, separator), words);
  g_string_replace (text, "{span}", span, 1);
}

static char *
word_failure (const FbModel *model, const FbCommand *command)
{
  const char *tag = command->args[0], *word = fb_command_get (command, "value");
  int kind = fb_read_choice ("fail", command->args[1], fb_fail_names, NULL);
  g_autofree char *value = format_setting (
      word ? word : "0", kind == FB_FAIL_GAIN ? (FbVariableInfo){ FB_REAL } : describe (model, tag));
  GString *text = g_string_new (NULL);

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
  /* Translators: these follow a malfunction. Keep {span}, which is a time such as 30 s. */
  append_time (text, command, "ramp", " ", _ ("over {span}"));
  append_time (text, command, "for", _ (", "), _ ("for {span}"));
  return g_string_free (text, FALSE);
}

static char *
word_injection (const FbModel *model, const FbCommand *command)
{
  const FbItem *item = fb_model_find (model, command->args[0]);
  const char *severity = fb_command_get (command, "severity");
  GString *text = g_string_new (item && item->desc ? item->desc : command->args[0]);

  if (severity)
    g_string_append_printf (text, _ (", at %s %%"), severity);
  append_time (text, command, "for", _ (", "), _ ("for {span}"));
  return g_string_free (text, FALSE);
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
    case FB_VERB_RELEASE:
      return name ? g_strdup_printf (_ ("%s is released"), name) : g_strdup (_ ("All overrides end"));
    case FB_VERB_CLEAR:
      return name ? g_strdup_printf (_ ("%s is cleared"), name) : g_strdup (_ ("All malfunctions end"));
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
