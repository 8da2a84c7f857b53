#include "ui/fb-window-private.h"

#include "canvas/panel/fb-panel-types.h"
#include "engine/commands/fb-print.h"
#include "ui/common/fb-chooser.h"
#include "ui/fb-outline.h"
#include "ui/fb-projects.h"

#include <glib/gi18n-lib.h>

/* It starts in the project's folder. */
static void
choose (FbWindow *self, FbChoosing choosing, FbChosenFunc chosen, gpointer data, GDestroyNotify destroy)
{
  g_autoptr (GFile) folder = self->project ? g_file_get_parent (self->project) : NULL;

  choosing.folder = folder;
  fb_choose_file (GTK_WINDOW (self), &choosing, chosen, data, destroy);
}

static void
on_file_chosen (GtkWindow *window, GFile *file, gpointer unused)
{
  if (!FB_WINDOW (window)->leaving)
    fb_window_open (FB_WINDOW (window), file);
}

void
fb_window_choose_file (FbWindow *self)
{
  choose (self,
          (FbChoosing){
              _ ("Open a Project or a Script"), NULL, _ ("Projects and Scripts"), { "flyball", "fbs" } },
          on_file_chosen, NULL, NULL);
}

static void
on_copy_chosen (GtkWindow *window, GFile *file, gpointer unused)
{
  if (FB_WINDOW (window)->session)
    fb_window_save_copy (FB_WINDOW (window), file);
}

void
fb_window_choose_copy (FbWindow *self)
{
  /* Translators: the name offered for a copy of the project %s */
  g_autofree char *title = g_strdup_printf (_ ("%s copy"), fb_session_get_title (self->session));
  g_autofree char *name = g_strconcat (title, FB_PROJECT_SUFFIX, NULL);

  choose (self,
          (FbChoosing){
              _ ("Save a Copy"), name, _ ("Project (.flyball) or Script (.fbs)"), { "flyball", "fbs" } },
          on_copy_chosen, NULL, NULL);
}

static void
on_library_chosen (GtkWindow *window, GFile *file, gpointer text)
{
  if (!FB_WINDOW (window)->leaving)
    fb_window_save_bytes (FB_WINDOW (window), file, text);
}

static GArray *
list_wanted (const FbModel *model, FbItemKind kind, FbId only)
{
  g_autoptr (GPtrArray) all = fb_outline_list_kind (model, kind);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (FbId));

  for (guint i = 0; i < all->len; i++)
    if (only == 0 || ((const FbItem *) all->pdata[i])->id == only)
      g_array_append_val (ids, ((const FbItem *) all->pdata[i])->id);
  return ids;
}

void
fb_window_choose_library (FbWindow *self, FbId only)
{
  const FbModel *model = fb_session_get_model (self->session);
  g_autoptr (GArray) composites = list_wanted (model, FB_ITEM_COMPOSITE, only);
  g_autoptr (GArray) symbols = list_wanted (model, FB_ITEM_SYMBOL, only);
  /* Translators: the name offered for a library of the composites and symbols of the project %s */
  g_autofree char *title = g_strdup_printf (_ ("%s library"), fb_session_get_title (self->session));
  g_autofree char *name = NULL, *of_symbols = NULL;
  GString *text;

  if (composites->len + symbols->len == 0)
    {
      fb_window_toast (self, _ ("A library holds composites and symbols. Select some blocks or instruments, "
                                "and press Ctrl+G to make one."));
      return;
    }

  text = g_string_new (NULL);
  fb_print_composites (model, (FbId *) (gpointer) composites->data, composites->len, text);
  of_symbols = fb_panel_export_symbols (model, (FbId *) (gpointer) symbols->data, symbols->len);
  g_string_append (text, of_symbols);
  name = g_strconcat (only != 0 ? fb_model_get (model, only)->name : title, FB_SCRIPT_SUFFIX, NULL);
  choose (self, (FbChoosing){ _ ("Export Library"), name, _ ("Libraries"), { "fbs" } }, on_library_chosen,
          g_string_free_to_bytes (text), (GDestroyNotify) g_bytes_unref);
}
