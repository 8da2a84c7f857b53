#include "app/fb-cli.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-engine.h"
#include "engine/store/fb-store.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

void
fb_cli_print_warning (const FbEvent *event, gpointer user_data)
{
  char seconds[FB_NUMBER_SIZE];

  if (event->kind == FB_EVENT_FAULT)
    g_printerr (_ ("warning: at %s s: %s\n"), fb_format_number (seconds, (double) event->time_us / 1e6),
                event->text);
  else if (event->kind == FB_EVENT_RUN && event->item != 0 && *event->user == '\0')
    g_printerr (_ ("note: at %s s: %s\n"), fb_format_number (seconds, (double) event->time_us / 1e6),
                event->text);
}

static void
on_recorded (const char *line, gpointer user_data)
{
  (void) fputs (line, stdout);
}

static gboolean
on_advancing (gint64 end_us, gpointer user_data)
{
  return !ferror (stdout);
}

/* They are the lines of one script, so edits among them may refer to each other. */
static gboolean
run_commands (FbEngine *engine, GStrv commands, GError **error)
{
  g_autofree char *text = g_strjoinv ("\n", commands);
  int line;
  g_autoptr (FbScript) script = fb_script_parse (text, -1, &line, error);

  if (script != NULL && fb_engine_execute (engine, script, FB_SUBMIT_NONE, &line, error))
    return TRUE;
  g_prefix_error (error, "-c:%d: ", line);
  return FALSE;
}

/* @attribute is NAME=VALUE. */
static gboolean
set_attribute (FbEngine *engine, const char *attribute, GError **error)
{
  g_autofree char *name = g_strndup (attribute, strcspn (attribute, "="));
  const char *value = attribute + strlen (name) + 1;
  gboolean is_new = strchr (name, '.') == NULL && fb_model_find (fb_engine_get_model (engine), name) == NULL;
  FbCommand set = { FB_VERB_SET, 1, 2, 0, (const char *[]){ name, value } };
  FbCommand declare = { FB_VERB_VAR, 1, 1, 1, set.args, &(FbPair){ "value", value } };
  int line;

  if (fb_engine_execute (engine, &(FbScript){ 1, is_new ? &declare : &set }, FB_SUBMIT_NONE, &line, error))
    return TRUE;
  g_prefix_error (error, "-a %s: ", name);
  return FALSE;
}

/* Leaves @attributes at their end, so that each is set once. */
static gboolean
set_attributes (FbEngine *engine, char ***attributes, GError **error)
{
  for (; *attributes != NULL && **attributes != NULL; ++*attributes)
    if (!set_attribute (engine, **attributes, error))
      return FALSE;
  return TRUE;
}

/* If the file moves the clock, @attributes are set just before that. */
static gboolean
run_file (FbEngine *engine, const char *path, char ***attributes, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (FbScript) script = NULL;
  guint n = 0;

  if (*attributes == NULL || **attributes == NULL || fb_store_is_project (path))
    return fb_engine_run_file (engine, file, path, error);
  script = fb_script_load (file, path, error);
  if (script == NULL)
    return FALSE;
  while (n < script->n_commands && script->commands[n].verb != FB_VERB_ADVANCE &&
         script->commands[n].verb != FB_VERB_STEP)
    n++;
  return fb_engine_run_script (engine, &(FbScript){ n, script->commands }, path, error) &&
         (n == script->n_commands ||
          (set_attributes (engine, attributes, error) &&
           fb_engine_run_script (engine, &(FbScript){ script->n_commands - n, script->commands + n }, path,
                                 error)));
}

static gboolean
run_with_attributes (FbEngine *engine, GStrv paths, GStrv attributes, GStrv commands, GError **error)
{
  for (char **path = paths; path != NULL && *path != NULL; path++)
    if (!run_file (engine, *path, &attributes, error))
      return FALSE;
  return set_attributes (engine, &attributes, error) &&
         (commands == NULL || run_commands (engine, commands, error));
}

gboolean
fb_cli_run_all (FbEngine *engine, GStrv paths, GStrv commands, GError **error)
{
  return run_with_attributes (engine, paths, NULL, commands, error);
}

int
fb_cli_run (GStrv *arguments)
{
  g_auto (GStrv) attributes = NULL;
  g_auto (GStrv) commands = NULL;
  g_auto (GStrv) paths = NULL;
  const GOptionEntry entries[] = {
    { "attribute", 'a', 0, G_OPTION_ARG_STRING_ARRAY, &attributes,
      N_ ("Set a simulation-wide attribute before the clock moves"), N_ ("NAME=VALUE") },
    { "command", 'c', 0, G_OPTION_ARG_STRING_ARRAY, &commands, N_ ("Carry out COMMAND after the files"),
      N_ ("COMMAND") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, N_ ("FILE…") },
    { NULL },
  };
  const char *summary =
      _ ("Takes .flyball projects and .fbs scripts in order, then the commands, from time 0\n"
         "or the opening snapshot.\n"
         "What `record` asks for goes to standard output, and warnings to standard error.\n"
         "No file is changed.");
  g_autoptr (FbEngine) engine = NULL;
  g_autoptr (GError) error = NULL;

  if (!fb_cli_parse (arguments, summary, entries, &error))
    return fb_cli_wrong_call (error->message);
  if (paths == NULL && commands == NULL)
    return fb_cli_wrong_call (_ ("Name a project or a script."));
  for (char **attribute = attributes; attribute != NULL && *attribute != NULL; attribute++)
    if (strchr (*attribute, '=') == NULL)
      return fb_cli_wrong_call (_ ("Give an attribute as NAME=VALUE."));

  engine = fb_engine_new (
      &(FbEngineHooks){ .logged = fb_cli_print_warning, .recorded = on_recorded, .advancing = on_advancing });
  return run_with_attributes (engine, paths, attributes, commands, &error) ? 0 : fb_cli_refused (error);
}
