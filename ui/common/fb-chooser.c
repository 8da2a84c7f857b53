#include "ui/common/fb-chooser.h"

#include <glib/gi18n-lib.h>

#define KEY "fb-chooser"

/* Its parent owns it. */
typedef struct
{
  GtkWindow *parent;
  GtkNativeDialog *dialog;
  GStrv suffixes; /* NULL for a file to read */
  FbChosenFunc chosen;
  gpointer user_data;
  GDestroyNotify destroy;
} Chooser;

static void
chooser_free (Chooser *self)
{
  g_signal_handlers_disconnect_by_data (self->parent, self);
  g_signal_handlers_disconnect_by_data (self->dialog, self);
  gtk_native_dialog_destroy (self->dialog);
  g_object_unref (self->dialog);
  g_strfreev (self->suffixes);
  if (self->destroy != NULL)
    self->destroy (self->user_data);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Chooser, chooser_free)

static GFile *
add_suffix (const Chooser *self, GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *whole = NULL;
  const char *dot = strrchr (name, '.');

  for (int i = 0; dot != NULL && self->suffixes[i] != NULL; i++)
    if (g_ascii_strcasecmp (dot + 1, self->suffixes[i]) == 0)
      return g_object_ref (file);
  whole = g_strconcat (name, ".", self->suffixes[0], NULL);
  return g_file_get_child (folder, whole);
}

static void
on_response (Chooser *data, int response)
{
  g_autoptr (GFile) typed =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (data->dialog)) : NULL;
  g_autoptr (GFile) file = typed == NULL            ? NULL
                           : data->suffixes != NULL ? add_suffix (data, typed)
                                                    : g_object_ref (typed);
  g_autoptr (Chooser) self = NULL;

  /* The chooser asked about replacing the name as typed, so it must ask again. */
  if (file != NULL && !g_file_equal (file, typed) && g_file_query_exists (file, NULL))
    {
      gtk_file_chooser_set_file (GTK_FILE_CHOOSER (data->dialog), file, NULL);
      gtk_native_dialog_show (data->dialog);
      return;
    }
  self = g_object_steal_data (G_OBJECT (data->parent), KEY);
  if (file != NULL)
    self->chosen (self->parent, file, self->user_data);
}

static void
on_parent_gone (Chooser *self)
{
  g_object_set_data (G_OBJECT (self->parent), KEY, NULL);
}

static void
add_filters (GtkFileChooser *chooser, const FbChoosing *choosing)
{
  g_autoptr (GtkFileFilter) wanted = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();

  gtk_file_filter_set_name (wanted, choosing->kind);
  for (int i = 0; choosing->suffixes[i] != NULL; i++)
    gtk_file_filter_add_suffix (wanted, choosing->suffixes[i]);
  gtk_file_chooser_add_filter (chooser, wanted);
  gtk_file_filter_set_name (all, _ ("All Files"));
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (chooser, all);
}

void
fb_choose_file (GtkWindow *parent, const FbChoosing *choosing, FbChosenFunc chosen, gpointer user_data,
                GDestroyNotify destroy)
{
  gboolean writes = choosing->name != NULL;
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (gtk_file_chooser_native_new (
      choosing->title, parent, writes ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL,
      NULL));
  Chooser *self = g_new (Chooser, 1);

  *self = (Chooser){ parent,
                     GTK_NATIVE_DIALOG (chooser),
                     writes ? g_strdupv ((char **) choosing->suffixes) : NULL,
                     chosen,
                     user_data,
                     destroy };
  g_object_set_data_full (G_OBJECT (parent), KEY, self, (GDestroyNotify) chooser_free);
  g_signal_connect_swapped (parent, "unrealize", G_CALLBACK (on_parent_gone), self);
  g_signal_connect_swapped (chooser, "response", G_CALLBACK (on_response), self);

  add_filters (chooser, choosing);
  if (choosing->folder != NULL)
    gtk_file_chooser_set_current_folder (chooser, choosing->folder, NULL);
  if (writes)
    gtk_file_chooser_set_current_name (chooser, choosing->name);
  gtk_native_dialog_set_modal (self->dialog, TRUE);
  gtk_native_dialog_show (self->dialog);
}
