#include "app/fb-cli.h"
#include "engine/commands/fb-print.h"
#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-map-list.h"
#include "engine/exchange/fb-tag-list.h"

#include <glib/gi18n-lib.h>

static const FbItem *
require_link (const FbModel *model, const char *name, GError **error)
{
  const FbItem *link = fb_model_require (model, name, error);

  if (link == NULL || link->kind == FB_ITEM_LINK)
    return link;
  fb_refuse (error, _ ("“%s” is not a link. Name one that is."), name);
  return NULL;
}

static gboolean
export_maps (const char *project, const char *name, const char *path, const char *encoding, GError **error)
{
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);
  const FbModel *model = fb_engine_get_model (engine);
  const FbItem *link = fb_cli_load_model (engine, project, error) ? require_link (model, name, error) : NULL;
  g_autoptr (GFile) file = path != NULL ? g_file_new_for_path (path) : NULL;
  g_autofree char *text = NULL;

  if (link == NULL || file != NULL)
    return link != NULL && fb_map_list_save (model, link, file, encoding, error);
  text = fb_map_list_print (model, link);
  g_print ("%s", text);
  return TRUE;
}

static FbProposal *
propose (const FbModel *model, FbId link, const char *path, const char *encoding, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *script = fb_print_lasting_model (model);
  g_autoptr (FbModel) copy = fb_model_new_from_text (script, error);
  g_autofree char *text = NULL;

  if (copy != NULL && fb_csv_is_workbook (path))
    fb_refuse (error, _ ("This is a spreadsheet’s own file. Save the maps from it as “CSV UTF-8”."));
  else if (copy != NULL)
    text = fb_csv_load (file, encoding, NULL, error);
  return text != NULL ? fb_map_list_propose (text, copy, link, error) : NULL;
}

static gboolean
import_maps (const char *project, const char *name, const char *path, const char *encoding, GError **error)
{
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);
  const FbModel *model = fb_engine_get_model (engine);
  const FbItem *link =
      fb_cli_open_to_edit (engine, project, error) ? require_link (model, name, error) : NULL;
  g_autoptr (FbProposal) proposal = link != NULL ? propose (model, link->id, path, encoding, error) : NULL;
  g_autofree char *shown = g_filename_display_name (path);
  guint n_bad;

  if (link != NULL && proposal == NULL)
    {
      fb_cli_advise_encoding (error);
      g_prefix_error (error, "%s: ", shown);
    }
  if (proposal == NULL)
    return FALSE;
  for (guint i = 0; i < proposal->findings->len; i++)
    {
      const FbFinding *finding = g_ptr_array_index (proposal->findings, i);
      g_autofree char *place = g_strdup_printf ("%s:%u", shown, finding->place);

      fb_cli_print_finding (finding->place != 0 ? place : shown, finding);
    }
  n_bad = proposal->counts[FB_FINDING_REFUSAL];
  if (n_bad > 0)
    return fb_refuse (error,
                      g_dngettext (GETTEXT_PACKAGE, "%u row is bad, so nothing was written.",
                                   "%u rows are bad, so nothing was written.", n_bad),
                      n_bad);
  if (!fb_cli_commit (engine, project, proposal->commands, error))
    return FALSE;
  g_print (_ ("%s: %u new, %u changed, %u unchanged\n"), name, proposal->counts[FB_FINDING_NEW],
           proposal->counts[FB_FINDING_CHANGED], proposal->counts[FB_FINDING_UNCHANGED]);
  return TRUE;
}

int
fb_cli_maps (GStrv *arguments)
{
  g_auto (GStrv) words = NULL;
  g_autofree char *encoding = NULL;
  const GOptionEntry entries[] = {
    { "encoding", 0, 0, G_OPTION_ARG_STRING, &encoding,
      N_ ("The file of maps is not in UTF-8, but in NAME, such as GB18030 or UTF-16"), N_ ("NAME") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words, NULL,
      N_ ("export|import PROJECT LINK [FILE]") },
    { NULL },
  };
  const char *summary =
      _ ("Exports the maps of a link as CSV, to FILE or else to standard output, or imports FILE\n"
         "in their place. If any row is bad, PROJECT is unchanged.");
  g_autoptr (GError) error = NULL;
  gboolean exports;
  guint n_words;

  if (!fb_cli_parse (arguments, summary, entries, &error))
    return fb_cli_wrong_call (error->message);
  n_words = words != NULL ? g_strv_length (words) : 0;
  exports = n_words > 0 && g_str_equal (words[0], "export");
  if (n_words < (exports ? 3 : 4) || n_words > 4 || (!exports && !g_str_equal (words[0], "import")))
    return fb_cli_wrong_call (_ ("Say export or import, and name the project, the link and the file."));
  if (!fb_cli_check_text ((char *[]){ words[2], NULL }, &error))
    return fb_cli_wrong_call (error->message);
  if (exports && n_words == 4 && (!fb_tag_list_is_meant (words[3]) || fb_csv_is_workbook (words[3])))
    return fb_cli_wrong_call (_ ("The name of the file to write must end in .csv."));
  if (encoding != NULL && (*encoding == '\0' || n_words < 4))
    return fb_cli_wrong_call (_ ("--encoding needs a name, such as GB18030, and a file."));

  return (exports ? export_maps : import_maps) (words[1], words[2], words[3], encoding, &error)
             ? 0
             : fb_cli_refused (error);
}
