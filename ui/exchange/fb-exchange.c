#include "ui/exchange/fb-exchange.h"

#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-tag-list.h"
#include "ui/exchange/fb-preview.h"

#include <glib/gi18n-lib.h>

#define CHOOSING_KEY "fb-exchange-choosing"

/* It belongs to the parent window until it is answered. */
typedef struct
{
  GtkWindow *parent;
  FbSession *session;
  GtkFileChooser *chooser;
  FbRequestKind kind;
} Choosing;

static void
choosing_free (gpointer data)
{
  Choosing *self = data;

  g_signal_handlers_disconnect_by_data (self->chooser, self);
  gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (self->chooser));
  g_object_unref (self->chooser);
  g_object_unref (self->session);
  g_free (self);
}

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *const *suffixes)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  if (suffixes == NULL)
    gtk_file_filter_add_pattern (filter, "*");
  for (; suffixes != NULL && *suffixes != NULL; suffixes++)
    gtk_file_filter_add_suffix (filter, *suffixes);
  gtk_file_chooser_add_filter (chooser, filter);
}

static GtkFileChooser *
begin_choosing (Choosing choosing, const char *title, GtkFileChooserAction action, GCallback respond)
{
  Choosing *self = g_memdup2 (&choosing, sizeof choosing);

  g_object_ref (self->session);
  self->chooser = GTK_FILE_CHOOSER (gtk_file_chooser_native_new (title, self->parent, action, NULL, NULL));
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  if (self->kind == FB_REQUEST_TAGS)
    add_filter (self->chooser, _ ("Tag Lists"), (const char *const[]){ "csv", "tsv", "txt", NULL });
  else
    add_filter (self->chooser, _ ("Projects and Scripts"), (const char *const[]){ "flyball", "fbs", NULL });
  add_filter (self->chooser, _ ("All Files"), NULL);
  g_signal_connect_swapped (self->chooser, "response", respond, self);
  g_object_set_data_full (G_OBJECT (self->parent), CHOOSING_KEY, self, choosing_free);
  return self->chooser;
}

static void
end_choosing (Choosing *self)
{
  g_object_set_data (G_OBJECT (self->parent), CHOOSING_KEY, NULL);
}

/* ---- In ---- */

static void
on_sources_chosen (Choosing *self, int response)
{
  g_autoptr (GListModel) chosen =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (self->chooser) : NULL;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; chosen != NULL && i < g_list_model_get_n_items (chosen); i++)
    g_ptr_array_add (files, g_list_model_get_item (chosen, i));
  if (files->len > 0)
    fb_preview_present (self->parent, self->session, self->kind, files);
  end_choosing (self);
}

static void
choose_sources (GtkWindow *parent, FbSession *session, FbRequestKind kind, const char *title)
{
  GtkFileChooser *chooser = begin_choosing ((Choosing){ parent, session, .kind = kind }, title,
                                            GTK_FILE_CHOOSER_ACTION_OPEN, G_CALLBACK (on_sources_chosen));

  gtk_file_chooser_set_select_multiple (chooser, kind != FB_REQUEST_TAGS);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
fb_exchange_import_tags (GtkWindow *parent, FbSession *session)
{
  choose_sources (parent, session, FB_REQUEST_TAGS, _ ("Import a Tag List"));
}

void
fb_exchange_merge (GtkWindow *parent, FbSession *session)
{
  choose_sources (parent, session, FB_REQUEST_MERGE, _ ("Merge Projects or Scripts"));
}

void
fb_exchange_import_library (GtkWindow *parent, FbSession *session)
{
  choose_sources (parent, session, FB_REQUEST_LIBRARY, _ ("Import a Library of Composites"));
}

/* ---- Out ---- */

static void
on_exported (GObject *file, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWindow) parent = user_data;
  g_autofree char *path = g_file_get_parse_name (G_FILE (file));
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *message = g_strdup_printf (_ ("The tags were written to “%s”"), name);
  g_autoptr (GError) error = NULL;
  GtkWidget *alert;

  if (g_file_replace_contents_finish (G_FILE (file), result, NULL, &error))
    gtk_widget_activate_action (GTK_WIDGET (parent), "win.toast", "s", message);
  else if (gtk_widget_get_visible (GTK_WIDGET (parent)))
    {
      alert = adw_message_dialog_new (parent, _ ("Could Not Export the Tags"), error->message);
      adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (alert), "close", _ ("_Close"));
      gtk_window_present (GTK_WINDOW (alert));
    }
}

static void
on_target_chosen (Choosing *self, int response)
{
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (self->chooser) : NULL;
  g_autofree char *text = file != NULL ? fb_tag_list_print (fb_session_get_model (self->session)) : NULL;
  g_autoptr (GBytes) bytes = text != NULL ? fb_csv_encode (text, NULL, NULL) : NULL;

  if (bytes != NULL)
    g_file_replace_contents_bytes_async (file, bytes, NULL, FALSE, G_FILE_CREATE_NONE, NULL, on_exported,
                                         g_object_ref (self->parent));
  end_choosing (self);
}

void
fb_exchange_export_tags (GtkWindow *parent, FbSession *session)
{
  g_autofree char *name = g_strconcat (fb_session_get_title (session), FB_TAG_LIST_SUFFIX, NULL);
  GtkFileChooser *chooser =
      begin_choosing ((Choosing){ parent, session, .kind = FB_REQUEST_TAGS }, _ ("Export the Tag List"),
                      GTK_FILE_CHOOSER_ACTION_SAVE, G_CALLBACK (on_target_chosen));

  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
