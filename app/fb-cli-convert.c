#include "app/fb-cli.h"
#include "engine/exchange/fb-tag-list.h"
#include "engine/libraries/fb-datasheet.h"
#include "engine/model/fb-file.h"
#include "engine/session/fb-engine.h"
#include "engine/store/fb-store.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

static gboolean
has_suffix (const char *path, const char *suffix)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower, suffix);
}

static gboolean
save_script (const char *text, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return fb_file_write (file, text, strlen (text), error);
}

static gboolean
save (const FbEngine *engine, const char *path, const char *encoding, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *text = NULL;

  if (fb_store_is_project (path))
    return fb_store_create (path, fb_engine_get_model (engine), fb_engine_get_snapshots (engine), error);
  if (fb_tag_list_is_meant (path))
    return fb_tag_list_save (fb_engine_get_model (engine), file, encoding, error);
  text = fb_engine_print (engine);
  return save_script (text, path, error);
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

/* Another build of a library may cost a module some of its wires. */
static void
warn_of_library (const FbEvent *event, gpointer data)
{
  const FbItem *item = fb_model_get (fb_engine_get_model (*(FbEngine **) data), event->item);

  if (item != NULL && item->kind == FB_ITEM_MODULE &&
      fb_algorithm_get_origin (item->module.shape->algorithm) != NULL)
    fb_cli_print_warning (event, NULL);
}

static gboolean
convert_model (const char *from, const char *to, const char *encoding, GError **error)
{
  g_autoptr (FbEngine) engine =
      fb_engine_new (&(FbEngineHooks){ .logged = warn_of_library, .user_data = &engine });

  return fb_cli_load_model (engine, from, error) && save (engine, to, encoding, error);
}

/* Whether @path is a project, or a script with more in it than a tag list could make again. */
static gboolean
holds_work (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (FbScript) script = has_suffix (path, ".fbs") ? fb_script_load (file, path, NULL) : NULL;
  GStatBuf status;

  for (guint i = 0; script != NULL && i < script->n_commands; i++)
    if (script->commands[i].verb != FB_VERB_VAR)
      return TRUE;
  return fb_store_is_project (path) && g_stat (path, &status) == 0 && status.st_size > 0;
}

static gboolean
convert_tag_list (const char *from, const char *to, const char *encoding, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (from);
  g_autoptr (GFile) copy = g_file_new_for_path (to);
  g_autoptr (FbTagList) list = fb_tag_list_load (file, encoding, NULL, error);
  g_autoptr (FbModel) empty = fb_model_new ();
  g_autoptr (FbModel) model = NULL;
  g_autoptr (FbProposal) proposal = list != NULL ? fb_tag_list_propose (list, empty) : NULL;
  guint n_bad;

  if (proposal == NULL)
    {
      fb_cli_advise_encoding (error);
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

  if (holds_work (to))
    return fb_refuse (error,
                      _ ("%s exists, and a tag list would replace all that is in it. To add the tags, use "
                         "“flyball-cli merge %s %s”. To start afresh, delete it first."),
                      to, to, from);

  /* With no IDs, a row more in the list is one line more in the script. */
  if (has_suffix (to, ".fbs"))
    return save_script (proposal->commands, to, error);
  model = fb_model_new_from_text (proposal->commands, error);
  return model != NULL && (fb_store_is_project (to) ? fb_store_create (to, model, NULL, error)
                                                    : fb_tag_list_save (model, copy, NULL, error));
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
  const char *summary =
      _ ("Writes the model and snapshots of IN to OUT, which is replaced. Each is a .flyball project, a\n"
         ".fbs script or a .csv tag list. The event log and commands that drive a run are\n"
         "left out, and a tag list has only the named variables. A tag list never replaces a\n"
         "project: use merge to add it to one.");
  g_autoptr (GError) error = NULL;

  if (!fb_cli_parse (arguments, summary, entries, &error))
    return fb_cli_wrong_call (error->message);
  if (paths == NULL || g_strv_length (paths) != 2)
    return fb_cli_wrong_call (_ ("Name two files: the one to read, and the one to write."));
  if (!fb_store_is_project (paths[1]) && !has_suffix (paths[1], ".fbs") &&
      !has_suffix (paths[1], FB_TAG_LIST_SUFFIX))
    return fb_cli_wrong_call (_ ("The name of the file to write must end in .flyball, .fbs or .csv."));
  if (fb_cli_is_same_file (paths[0], paths[1]))
    return fb_cli_wrong_call (_ ("Both names are of one file. Write to another."));
  if (encoding != NULL &&
      (*encoding == '\0' || (!fb_tag_list_is_meant (paths[0]) && !fb_tag_list_is_meant (paths[1]))))
    return fb_cli_wrong_call (
        _ ("--encoding names the encoding of a .csv tag list. Scripts are always UTF-8."));

  if (!(fb_tag_list_is_meant (paths[0]) ? convert_tag_list : convert_model) (paths[0], paths[1], encoding,
                                                                             &error))
    return fb_cli_refused (error);
  return 0;
}
