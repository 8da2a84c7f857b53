/* The dialogs for snapshots and the steady state. They are not modal, so that the plant can be watched. */
#include "ui/fb-window-private.h"

#include "ui/snapshots/fb-snapshot-list.h"
#include "ui/snapshots/fb-steady-dialog.h"

#include <glib/gi18n-lib.h>

static gboolean
is_shown (GtkWindow *dialog)
{
  return dialog && gtk_widget_get_visible (GTK_WIDGET (dialog));
}

void
fb_window_find_steady (FbWindow *self)
{
  if (!is_shown (self->steady_dialog))
    g_set_weak_pointer (&self->steady_dialog, fb_steady_dialog_new (GTK_WINDOW (self), self->session));
  gtk_window_present (self->steady_dialog);
}

static GtkWindow *
make_snapshots_dialog (FbWindow *self)
{
  GtkWidget *list = fb_snapshot_list_new (self->session), *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkEventController *keys = gtk_shortcut_controller_new ();
  GtkWidget *dialog;

  g_signal_connect_object (list, "find-steady", G_CALLBACK (fb_window_find_steady), self, G_CONNECT_SWAPPED);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_named_action_new ("window.close")));
  gtk_box_append (GTK_BOX (box), adw_header_bar_new ());
  gtk_box_append (GTK_BOX (box), list);
  dialog = g_object_new (ADW_TYPE_WINDOW, "name", "snapshots", "title", _ ("Snapshots"), "transient-for",
                         self, "destroy-with-parent", TRUE, "default-width", 600, "default-height", 420,
                         "content", box, NULL);
  gtk_widget_add_controller (dialog, keys);
  return GTK_WINDOW (dialog);
}

void
fb_window_show_snapshots (FbWindow *self)
{
  if (!is_shown (self->snapshots_dialog))
    g_set_weak_pointer (&self->snapshots_dialog, make_snapshots_dialog (self));
  gtk_window_present (self->snapshots_dialog);
}

void
fb_window_close_snapshots (FbWindow *self)
{
  if (is_shown (self->snapshots_dialog))
    gtk_window_destroy (self->snapshots_dialog);
  if (is_shown (self->steady_dialog))
    gtk_window_destroy (self->steady_dialog);
  g_clear_weak_pointer (&self->snapshots_dialog);
  g_clear_weak_pointer (&self->steady_dialog);
}
