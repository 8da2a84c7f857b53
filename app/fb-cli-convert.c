#include "app/fb-cli.h"
#include "engine/commands/fb-print.h"
#include "engine/exchange/fb-tag-list.h"
#include "engine/session/fb-engine.h"
#include "engine/store/fb-store.h"

#include <glib/gi18n-lib.h>

static gboolean
has_suffix (const char *path, const char *suffix)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower, suffix);
}

/* Spreadsheets give these names to a table with tabs. */
static gboolean
is_tag_list (const char *path)
{
  return has_suffix (path, FB_TAG_LIST_SUFFIX) || has_suffix (path, ".tsv") || has_suffix (path, ".txt");
}

static gboolean
save (const FbModel *model, const char *path, const char *encoding, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *text = NULL;

  if (fb_store_is_project (path))
    return fb_store_create (path, model, error);
  if (is_tag_list (path))
    return fb_tag_list_save (model, file, encoding, error);
  text = fb_print_model (model);
  return g_file_set_contents (path, text, -1, error);
}

gboolean
fb_cli_load_model (FbEngine *engine, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (FbScript) script = NULL;

  if (fb_store_is_project (path))
    return fb_engine_run_file (engine, file, path, error);
  script = fb_script_load (file, path, error);
  return script != NULL && fb_engine_import (engine, script, path, FALSE, error);
}

static gboolean
convert_model (const char *from, const char *to, const char *encoding, GError **error)
{
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);

  return fb_cli_load_model (engine, from, error) && save (fb_engine_get_model (engine), to, encoding, error);
}

static gboolean
convert_tag_list (const char *from, const char *to, const char *encoding, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (from);
  g_autoptr (FbTagList) list = fb_tag_list_load (file, encoding, NULL, error);
  g_autoptr (FbModel) empty = fb_model_new ();
  g_autoptr (FbModel) model = NULL;
  g_autoptr (FbProposal) proposal = list != NULL ? fb_tag_list_propose (list, empty) : NULL;
  guint n_bad;

  if (proposal == NULL)
    {
      if ((*error)->domain == G_CONVERT_ERROR)
        {
          g_autoptr (GError) cause = g_steal_pointer (error);

          fb_refuse (error, _ ("%s The option is --encoding NAME."), cause->message);
        }
      g_prefix_error (error, "%s: ", from);
      return FALSE;
    }
  for (guint i = 0; i < proposal->findings->len; i++)
    {
      const FbFinding *finding = g_ptr_array_index (proposal->findings, i);
      g_autofree char *place = g_strdup_printf ("%s:%u", from, finding->place);

      fb_cli_print_finding (place, finding);
    }
  n_bad = proposal->counts[FB_FINDING_REFUSAL];
  if (n_bad > 0)
    return fb_refuse (error,
                      g_dngettext (GETTEXT_PACKAGE, "%u row is bad, so nothing was written.",
                                   "%u rows are bad, so nothing was written.", n_bad),
                      n_bad);

  /* With no IDs, a row more in the list is one line more in the script. */
  if (has_suffix (to, ".fbs"))
    return g_file_set_contents (to, proposal->commands, -1, error);
  model = fb_model_new_from_text (proposal->commands, error);
  return model != NULL && save (model, to, NULL, error);
}

int
fb_cli_convert (GStrv *arguments)
{
  g_auto (GStrv) paths = NULL;
  g_autofree char *encoding = NULL;
  const GOptionEntry entries[] = {
    { "encoding", 0, 0, G_OPTION_ARG_STRING, &encoding,
      N_ ("The tag list is not in UTF-8, but in NAME, such as GB18030 or UTF-16"), N_ ("NAME") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, N_ ("IN OUT") },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  g_option_context_set_summary (
      context, _ ("Writes the model of IN to OUT, which is replaced. Each is a .flyball project, a .fbs\n"
                  "script or a .csv tag list. Snapshots, the event log and commands that drive a run are\n"
                  "left out, and a tag list has only the named variables."));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, arguments, &error))
    return fb_cli_wrong_call (error->message);
  if (paths == NULL || g_strv_length (paths) != 2)
    return fb_cli_wrong_call (_ ("Name two files: the one to read, and the one to write."));
  if (!fb_store_is_project (paths[1]) && !has_suffix (paths[1], ".fbs") &&
      !has_suffix (paths[1], FB_TAG_LIST_SUFFIX))
    return fb_cli_wrong_call (_ ("The name of the file to write must end in .flyball, .fbs or .csv."));
  if (fb_cli_is_same_file (paths[0], paths[1]))
    return fb_cli_wrong_call (_ ("Both names are of one file. Write to another."));
  if (encoding != NULL && (*encoding == '\0' || (!is_tag_list (paths[0]) && !is_tag_list (paths[1]))))
    return fb_cli_wrong_call (
        _ ("--encoding names the encoding of a .csv tag list. Scripts are always UTF-8."));

  if (!(is_tag_list (paths[0]) ? convert_tag_list : convert_model) (paths[0], paths[1], encoding, &error))
    return fb_cli_refused (error);
  return 0;
}
