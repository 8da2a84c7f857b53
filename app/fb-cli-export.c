#include "app/fb-cli.h"
#include "canvas/export/fb-export.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-engine.h"

#include <glib/gi18n-lib.h>

static gboolean
is_page (const FbItem *item)
{
  return item != NULL && (item->kind == FB_ITEM_SHEET || item->kind == FB_ITEM_COMPOSITE);
}

static void
refuse_page (const FbModel *model, const char *name, GError **error)
{
  FbNearest nearest = { name };

  fb_nearest_offer (&nearest, "main");
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (is_page (item))
      fb_nearest_offer (&nearest, item->name);
  if (nearest.best != NULL)
    fb_refuse_suggesting (error, nearest.best, _ ("There is no sheet “%s”."), name);
  else
    fb_refuse (error, _ ("There is no sheet “%s”. Name a sheet, a composite, or main."), name);
}

static GArray *
find_pages (const FbModel *model, GStrv names, GError **error)
{
  g_autoptr (GArray) pages = g_array_new (FALSE, FALSE, sizeof (FbId));

  for (int i = 0; names[i] != NULL; i++)
    {
      const FbItem *page = fb_model_find (model, names[i]);

      if (!is_page (page) && g_ascii_strcasecmp (names[i], "main") != 0)
        {
          refuse_page (model, names[i], error);
          return NULL;
        }
      g_array_append_vals (pages, &(FbId){ is_page (page) ? page->id : 0 }, 1);
    }
  return g_steal_pointer (&pages);
}

static gboolean export(const char *from, const char *to, GStrv names, GError **error)
{
  g_autoptr (FbEngine) engine = fb_engine_new (NULL);
  g_autofree char *project = g_filename_display_basename (from);
  g_autoptr (GArray) pages = NULL;
  g_auto (GStrv) written = NULL;

  if (!fb_cli_load_model (engine, from, error) ||
      (names != NULL && (pages = find_pages (fb_engine_get_model (engine), names, error)) == NULL))
    return FALSE;
  if (strrchr (project, '.') != NULL)
    *strrchr (project, '.') = '\0';
  written = fb_export_write (&(FbExport){ project, pages }, fb_engine_get_model (engine), to, NULL, error);
  for (int i = 0; written != NULL && written[i] != NULL; i++)
    g_print ("%s\n", written[i]);
  return written != NULL;
}

int
fb_cli_export (GStrv *arguments)
{
  g_auto (GStrv) paths = NULL;
  g_auto (GStrv) names = NULL;
  const GOptionEntry entries[] = {
    { "sheet", 's', 0, G_OPTION_ARG_STRING_ARRAY, &names,
      N_ ("Only this sheet or composite; may be repeated"), N_ ("NAME") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, N_ ("FILE OUT") },
    { NULL },
  };
  const char *summary =
      _ ("Draws the sheets and composites of a project or a script, with title blocks, and lists\n"
         "the files. OUT.pdf has a page for each; OUT.svg and OUT.png become OUT-SHEET.svg\n"
         "and OUT-SHEET.png if there are several.");
  g_autoptr (GError) error = NULL;

  if (!fb_cli_parse (arguments, summary, entries, &error))
    return fb_cli_wrong_call (error->message);
  if (paths == NULL || g_strv_length (paths) != 2)
    return fb_cli_wrong_call (_ ("Name two files: the one to read, and the one to write."));
  if (!fb_export_check_path (paths[1], &error))
    return fb_cli_wrong_call (error->message);

  return export(paths[0], paths[1], names, &error) ? 0 : fb_cli_refused (error);
}
