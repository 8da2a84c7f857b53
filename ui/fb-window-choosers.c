#include "ui/fb-window-private.h"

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
  add_filter (chooser, _ ("Projects and Scripts"), "*" FB_PROJECT_SUFFIX, "*" FB_SCRIPT_SUFFIX);
  add_filter (chooser, _ ("All Files"), "*", NULL);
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
  begin_choosing (self, _ ("Open a Project or a Script"), GTK_FILE_CHOOSER_ACTION_OPEN,
                  G_CALLBACK (on_file_chosen));
  gtk_native_dialog_show (self->chooser);
}

static void
on_copy_chosen (FbWindow *self, int response)
{
  g_autoptr (GFile) file = dup_choice (self, response);

  if (file && self->session)
    fb_window_save_copy (self, file);
}

void
fb_window_choose_copy (FbWindow *self)
{
  /* Translators: the name offered for a copy of the project %s */
  g_autofree char *title = g_strdup_printf (_ ("%s copy"), fb_session_get_title (self->session));
  g_autofree char *name = g_strconcat (title, FB_PROJECT_SUFFIX, NULL);
  GtkFileChooser *chooser = begin_choosing (self, _ ("Save a Copy (End the Name in .fbs for a Script)"),
                                            GTK_FILE_CHOOSER_ACTION_SAVE, G_CALLBACK (on_copy_chosen));

  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (self->chooser);
}
