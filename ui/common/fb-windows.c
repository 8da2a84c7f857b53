#include "ui/common/fb-windows.h"

/* A toast's own title is markup, and is cut short where a refusal gives its remedy. */
AdwToast *
fb_toast_new (const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "name", "toast", "label", text, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "max-width-chars", 90, NULL);

  return g_object_new (ADW_TYPE_TOAST, "custom-title", label, NULL);
}

gpointer
fb_find_transient (GtkWindow *parent, GType type)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (G_TYPE_CHECK_INSTANCE_TYPE (window, type) && gtk_window_get_transient_for (window) == parent)
        return window;
    }
  return NULL;
}

void
fb_close_transients (GtkWindow *parent, GType type)
{
  for (GtkWindow *window; (window = fb_find_transient (parent, type)) != NULL;)
    gtk_window_destroy (window);
}

static void
on_parent_destroyed (GtkWindow *parent, GtkWindow *window)
{
  if (gtk_window_get_transient_for (window) == parent)
    gtk_window_set_transient_for (window, NULL);
}

/* After GTK's own handler, which closes the window with its parent. */
static void
watch_parent (GtkWindow *window)
{
  GtkWindow *parent = gtk_window_get_transient_for (window);

  if (parent != NULL)
    g_signal_connect_object (parent, "destroy", G_CALLBACK (on_parent_destroyed), window, G_CONNECT_AFTER);
}

static void
on_windows_changed (GListModel *windows, guint position, guint n_removed, guint n_added)
{
  for (guint i = 0; i < n_added; i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, position + i);

      g_signal_connect (window, "notify::transient-for", G_CALLBACK (watch_parent), NULL);
      watch_parent (window);
    }
}

void
fb_watch_transients (void)
{
  g_signal_connect (gtk_window_get_toplevels (), "items-changed", G_CALLBACK (on_windows_changed), NULL);
}
