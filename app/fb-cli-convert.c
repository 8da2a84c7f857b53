#include "app/fb-cli.h"
#include "engine/session/fb-engine.h"
#include "engine/store/fb-store.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

static gboolean
is_same_file (const char *a, const char *b)
{
  GStatBuf status_a, status_b;

  return g_stat (a, &status_a) == 0 && g_stat (b, &status_b) == 0 && status_a.st_dev == status_b.st_dev &&
         status_a.st_ino == status_b.st_ino;
}

static gboolean
convert (const char *from, const char *to, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (from);
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);
  g_autoptr (FbScript) script = NULL;

  if (fb_store_is_project (from))
    return fb_engine_run_file (engine, file, from, error) && fb_engine_save_copy (engine, to, error);
  script = fb_script_load (file, from, error);
  return script != NULL && fb_engine_import (engine, script, from, FALSE, error) &&
         fb_engine_save_copy (engine, to, error);
}

int
fb_cli_convert (GStrv *arguments)
{
  g_auto (GStrv) paths = NULL;
  const GOptionEntry entries[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, N_ ("IN OUT") },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *lower = NULL;

  g_option_context_set_summary (
      context, _ ("Writes the model of IN to OUT, which is replaced. Each is a .flyball project or a\n"
                  ".fbs script. Snapshots, the event log and commands that drive a run are left out."));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, arguments, &error))
    return fb_cli_wrong_call (error->message);
  if (paths == NULL || g_strv_length (paths) != 2)
    return fb_cli_wrong_call (_ ("Name two files: the one to read, and the one to write."));
  lower = g_ascii_strdown (paths[1], -1);
  if (!fb_store_is_project (lower) && !g_str_has_suffix (lower, ".fbs"))
    return fb_cli_wrong_call (_ ("The name of the file to write must end in .flyball or .fbs."));
  if (is_same_file (paths[0], paths[1]))
    return fb_cli_wrong_call (_ ("Both names are of one file. Write to another."));

  return convert (paths[0], paths[1], &error) ? 0 : fb_cli_refused (error);
}
