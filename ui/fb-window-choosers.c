#include "ui/fb-window-private.h"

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

void
fb_window_choose_library (FbWindow *self, FbId composite)
{
  const FbModel *model = fb_session_get_model (self->session);
  g_autoptr (GPtrArray) all = fb_outline_list_kind (model, FB_ITEM_COMPOSITE);
  g_autofree FbId *ids = g_new (FbId, all->len);
  /* Translators: the name offered for a library of the composites of the project %s */
  g_autofree char *title = g_strdup_printf (_ ("%s library"), fb_session_get_title (self->session));
  g_autofree char *name = NULL;
  GString *text;
  guint n_ids = 0;

  for (guint i = 0; i < all->len; i++)
    if (composite == 0 || ((const FbItem *) all->pdata[i])->id == composite)
      ids[n_ids++] = ((const FbItem *) all->pdata[i])->id;
  if (n_ids == 0)
    {
      fb_window_toast (self,
                       _ ("A library holds composites. Select some blocks and press Ctrl+G to make one."));
      return;
    }

  text = g_string_new (NULL);
  fb_print_composites (model, ids, n_ids, text);
  name = g_strconcat (composite != 0 ? fb_model_get (model, composite)->name : title, FB_SCRIPT_SUFFIX, NULL);
  choose (self, (FbChoosing){ _ ("Export Library"), name, _ ("Libraries"), { "fbs" } }, on_library_chosen,
          g_string_free_to_bytes (text), (GDestroyNotify) g_bytes_unref);
}
