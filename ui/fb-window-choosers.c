#include "ui/fb-window-private.h"

#include "ui/fb-outline.h"
#include "ui/fb-projects.h"

#include <glib/gi18n-lib.h>

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *pattern, const char *other_pattern)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  gtk_file_filter_add_pattern (filter, pattern);
  if (other_pattern)
    gtk_file_filter_add_pattern (filter, other_pattern);
  gtk_file_chooser_add_filter (chooser, filter);
}

static GtkFileChooser *
begin_choosing (FbWindow *self, const char *title, GtkFileChooserAction action, GCallback respond)
{
  g_autoptr (GFile) folder = self->project ? g_file_get_parent (self->project) : NULL;
  GtkFileChooser *chooser =
      GTK_FILE_CHOOSER (gtk_file_chooser_native_new (title, GTK_WINDOW (self), action, NULL, NULL));

  g_clear_object (&self->chooser);
  self->chooser = GTK_NATIVE_DIALOG (chooser);
  gtk_native_dialog_set_modal (self->chooser, TRUE);
  if (folder)
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  g_signal_connect_swapped (chooser, "response", respond, self);
  return chooser;
}

/* Returns: (transfer full) (nullable). */
static GFile *
dup_choice (FbWindow *self, int response)
{
  return response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (self->chooser))
                                         : NULL;
}

static void
on_file_chosen (FbWindow *self, int response)
{
  g_autoptr (GFile) file = dup_choice (self, response);

  if (file && !self->leaving)
    fb_window_open (self, file);
}

void
fb_window_choose_file (FbWindow *self)
{
  GtkFileChooser *chooser = begin_choosing (self, _ ("Open a Project or a Script"),
                                            GTK_FILE_CHOOSER_ACTION_OPEN, G_CALLBACK (on_file_chosen));

  add_filter (chooser, _ ("Projects and Scripts"), "*" FB_PROJECT_SUFFIX, "*" FB_SCRIPT_SUFFIX);
  add_filter (chooser, _ ("All Files"), "*", NULL);
  gtk_native_dialog_show (self->chooser);
}

/* ---- Saving ---- */

/* With 0, all of them. Returns: (transfer full): of FbId. */
static GArray *
list_composites (FbWindow *self, FbId wanted)
{
  g_autoptr (GPtrArray) all = fb_outline_list_kind (fb_session_get_model (self->session), FB_ITEM_COMPOSITE);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (FbId));

  for (guint i = 0; i < all->len; i++)
    if (wanted == 0 || ((const FbItem *) all->pdata[i])->id == wanted)
      g_array_append_val (ids, ((const FbItem *) all->pdata[i])->id);
  return ids;
}

typedef struct
{
  FbWindow *window;
  FbSession *session;
  GFile *file;
  GArray *composites; /* for a library; NULL for a copy */
} Target;

static void
target_free (gpointer data)
{
  Target *target = data;

  g_object_unref (target->window);
  g_object_unref (target->session);
  g_object_unref (target->file);
  g_clear_pointer (&target->composites, g_array_unref);
  g_free (target);
}

static void
save (Target *target)
{
  if (target->window->session != target->session)
    return;
  if (target->composites)
    fb_window_save_library (target->window, target->file, target->composites);
  else
    fb_window_save_copy (target->window, target->file);
}

static void
on_target_examined (GObject *file, GAsyncResult *result, gpointer data)
{
  Target *target = data;
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (file), result, NULL);
  g_autofree char *heading =
      info ? g_strdup_printf (_ ("Replace “%s”?"), g_file_info_get_display_name (info)) : NULL;
  AdwMessageDialog *dialog;

  if (!info || target->window->session != target->session)
    {
      save (target);
      target_free (target);
      return;
    }
  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (target->window), heading,
                                                       _ ("The folder has a file of that name already.")));
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "replace", _ ("_Replace"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data_full (G_OBJECT (dialog), "target", target, target_free);
  g_signal_connect_swapped (dialog, "response::replace", G_CALLBACK (save), target);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* The chooser has asked before replacing the file that was named, but not that with a suffix added. */
static void
save_with_suffix (FbWindow *self, GFile *named, const char *suffix, GArray *composites)
{
  Target target = { g_object_ref (self), g_object_ref (self->session), fb_file_dup_with_suffix (named, suffix),
                    composites };
  Target *kept = g_memdup2 (&target, sizeof target);

  if (g_file_equal (target.file, named))
    {
      save (kept);
      target_free (kept);
    }
  else
    g_file_query_info_async (target.file, G_FILE_ATTRIBUTE_STANDARD_DISPLAY_NAME, G_FILE_QUERY_INFO_NONE,
                             G_PRIORITY_DEFAULT, NULL, on_target_examined, kept);
}

static void
offer_name (FbWindow *self, const char *title, const char *suffix)
{
  g_autofree char *name = g_strconcat (title, suffix, NULL);

  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (self->chooser), name);
  gtk_native_dialog_show (self->chooser);
}

static void
on_copy_chosen (FbWindow *self, int response)
{
  g_autoptr (GFile) file = dup_choice (self, response);

  if (file && self->session)
    save_with_suffix (self, file, fb_file_is_script (file) ? FB_SCRIPT_SUFFIX : FB_PROJECT_SUFFIX, NULL);
}

void
fb_window_choose_copy (FbWindow *self)
{
  /* Translators: the name offered for a copy of the project %s */
  g_autofree char *title = g_strdup_printf (_ ("%s copy"), fb_session_get_title (self->session));
  GtkFileChooser *chooser =
      begin_choosing (self, _ ("Save a Copy"), GTK_FILE_CHOOSER_ACTION_SAVE, G_CALLBACK (on_copy_chosen));

  add_filter (chooser, _ ("Project (.flyball) or Script (.fbs)"), "*" FB_PROJECT_SUFFIX, "*" FB_SCRIPT_SUFFIX);
  offer_name (self, title, FB_PROJECT_SUFFIX);
}

static void
on_library_chosen (FbWindow *self, int response)
{
  g_autoptr (GFile) file = dup_choice (self, response);
  FbId composite = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (self->chooser), "composite"));

  if (file && self->session)
    save_with_suffix (self, file, FB_SCRIPT_SUFFIX, list_composites (self, composite));
}

void
fb_window_choose_library (FbWindow *self, FbId composite)
{
  const FbItem *item = fb_model_get (fb_session_get_model (self->session), composite);
  g_autoptr (GArray) ids = list_composites (self, composite);
  /* Translators: the name offered for a library of the composites of the project %s */
  g_autofree char *title = g_strdup_printf (_ ("%s library"), fb_session_get_title (self->session));
  GtkFileChooser *chooser;

  if (ids->len == 0)
    {
      fb_window_toast (self, _ ("A library holds composites. Select some blocks and press Ctrl+G to make one."));
      return;
    }
  chooser =
      begin_choosing (self, _ ("Export Library"), GTK_FILE_CHOOSER_ACTION_SAVE, G_CALLBACK (on_library_chosen));
  g_object_set_data (G_OBJECT (chooser), "composite", GUINT_TO_POINTER (composite));
  add_filter (chooser, _ ("Library (.fbs)"), "*" FB_SCRIPT_SUFFIX, NULL);
  offer_name (self, item ? item->name : title, FB_SCRIPT_SUFFIX);
}
