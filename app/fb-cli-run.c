#include "app/fb-cli.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-engine.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

void
fb_cli_print_warning (const FbEvent *event, gpointer user_data)
{
  char seconds[FB_NUMBER_SIZE];

  if (event->kind == FB_EVENT_FAULT)
    g_printerr (_ ("warning: at %s s: %s\n"), fb_format_number (seconds, (double) event->time_us / 1e6),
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

gboolean
fb_cli_run_all (FbEngine *engine, GStrv paths, GStrv commands, GError **error)
{
  for (char **path = paths; path != NULL && *path != NULL; path++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (*path);

      if (!fb_engine_run_file (engine, file, *path, error))
        return FALSE;
    }
  return commands == NULL || run_commands (engine, commands, error);
}

int
fb_cli_run (GStrv *arguments)
{
  g_auto (GStrv) commands = NULL;
  g_auto (GStrv) paths = NULL;

  /* As file names, the commands keep their bytes: they are UTF-8 in any locale. */
  const GOptionEntry entries[] = {
    { "command", 'c', 0, G_OPTION_ARG_FILENAME_ARRAY, &commands, N_ ("Carry out COMMAND after the files"),
      N_ ("COMMAND") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, N_ ("FILE…") },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (FbEngine) engine = NULL;
  g_autoptr (GError) error = NULL;

  g_option_context_set_summary (
      context, _ ("Takes .flyball projects and .fbs scripts in order, then the commands, from time 0\n"
                  "or the opening snapshot.\n"
                  "What `record` asks for goes to standard output, and warnings to standard error.\n"
                  "No file is changed."));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, arguments, &error))
    return fb_cli_wrong_call (error->message);
  if (paths == NULL && commands == NULL)
    return fb_cli_wrong_call (_ ("Name a project or a script."));

  engine = fb_engine_new (
      &(FbEngineHooks){ .logged = fb_cli_print_warning, .recorded = on_recorded, .advancing = on_advancing });
  return fb_cli_run_all (engine, paths, commands, &error) ? 0 : fb_cli_refused (error);
}
