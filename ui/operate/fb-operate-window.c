#include "ui/operate/fb-operate-window.h"

#include "ui/common/fb-windows.h"
#include "ui/fb-outage-banner.h"
#include "ui/fb-run-bar.h"
#include "ui/operate/fb-operate-workspace.h"
#include "ui/operate/fb-parts.h"

struct _FbOperateWindow
{
  AdwApplicationWindow parent_instance;

  FbRunBar *run_bar;
  AdwToastOverlay *toasts;
  FbSession *session; /* its workspace keeps it */
};

G_DEFINE_FINAL_TYPE (FbOperateWindow, fb_operate_window, ADW_TYPE_APPLICATION_WINDOW)

static void
show_title (FbOperateWindow *self)
{
  gtk_window_set_title (GTK_WINDOW (self), fb_session_get_title (self->session));
}

static void
toast (GtkWidget *widget, const char *action, GVariant *text)
{
  adw_toast_overlay_add_toast (FB_OPERATE_WINDOW (widget)->toasts,
                               fb_toast_new (g_variant_get_string (text, NULL)));
}

GtkWindow *
fb_operate_window_new (GtkApplicationWindow *owner, FbSession *session)
{
  static const char *const shared[] = { "run-state", "step", "reset", "speed", "new-window" };
  GtkWidget *box = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 0, NULL), *header = adw_header_bar_new ();
  FbOperateWindow *self = g_object_new (
      FB_TYPE_OPERATE_WINDOW, "application", gtk_window_get_application (GTK_WINDOW (owner)), "title",
      fb_session_get_title (session), "default-width", 1280, "default-height", 720, "content", box, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (shared); i++)
    g_action_map_add_action (G_ACTION_MAP (self),
                             g_action_map_lookup_action (G_ACTION_MAP (owner), shared[i]));
  self->session = session;
  self->run_bar = g_object_new (FB_TYPE_RUN_BAR, NULL);
  self->toasts = g_object_new (ADW_TYPE_TOAST_OVERLAY, "child",
                               fb_operate_workspace_new (session, FB_FOR_TRAINEE), NULL);
  adw_header_bar_pack_start (ADW_HEADER_BAR (header),
                             fb_add_button (NULL, "full-screen", _ ("Full Screen (F11)"),
                                            "view-fullscreen-symbolic", "win.full-screen"));
  adw_header_bar_pack_end (ADW_HEADER_BAR (header), GTK_WIDGET (self->run_bar));
  gtk_box_append (GTK_BOX (box), header);
  gtk_box_append (GTK_BOX (box), fb_outage_banner_new (session));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->toasts));

  g_signal_connect_object (session, "rejoined", G_CALLBACK (show_title), self, G_CONNECT_SWAPPED);
  fb_run_bar_set_session (self->run_bar, session);
  return GTK_WINDOW (self);
}

void
fb_operate_windows_close (GtkApplication *application, FbSession *session)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  for (GList *link = windows; link; link = link->next)
    if (FB_IS_OPERATE_WINDOW (link->data) && FB_OPERATE_WINDOW (link->data)->session == session)
      gtk_window_destroy (link->data);
}

static void
close_window (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_window_close (GTK_WINDOW (widget));
}

static void
fb_operate_window_class_init (FbOperateWindowClass *klass)
{
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "win.toast", "s", toast);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "win.close-tab", NULL, close_window);
  gtk_widget_class_install_property_action (GTK_WIDGET_CLASS (klass), "win.full-screen", "fullscreened");
}

static void
fb_operate_window_init (FbOperateWindow *self)
{
}
