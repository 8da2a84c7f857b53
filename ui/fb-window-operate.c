/* The switch between the workspaces, and the actions that lead into Operate. */
#include "ui/fb-window-private.h"

#include "ui/operate/fb-alarm-banner.h"
#include "ui/operate/fb-faceplate-deck.h"
#include "ui/operate/fb-operate-window.h"

static FbOperateWorkspace *
get_operate (FbWindow *self)
{
  if (!adw_bin_get_child (self->operate_page))
    adw_bin_set_child (self->operate_page, GTK_WIDGET (fb_operate_workspace_new (self->session)));
  return FB_OPERATE_WORKSPACE (adw_bin_get_child (self->operate_page));
}

void
fb_window_show_workspace (FbWindow *self, gboolean operating)
{
  GtkWidget *workspace = operating ? GTK_WIDGET (get_operate (self)) : GTK_WIDGET (self->workspace);
  GtkShortcutsWindow *keys = gtk_application_window_get_help_overlay (GTK_APPLICATION_WINDOW (self));

  if (self->toast && operating != self->operating)
    adw_toast_dismiss (self->toast);
  self->operating = operating;
  g_object_set (keys, "section-name", operating ? "operate" : "window", NULL);
  fb_window_update (self);
  gtk_widget_grab_focus (workspace);
}

void
fb_window_end_operating (FbWindow *self)
{
  fb_operate_windows_close (gtk_window_get_application (GTK_WINDOW (self)), self->session);
  fb_faceplate_deck_clear (self->model_page);
  adw_bin_set_child (self->operate_page, NULL);
  adw_bin_set_child (self->indicator, NULL);
  self->operating = FALSE;
}

void
fb_window_begin_operating (FbWindow *self)
{
  adw_bin_set_child (self->indicator, fb_alarm_indicator_new (self->session));
  fb_window_show_workspace (self, self->for_operator);
}

static void
activate_show_workspace (GSimpleAction *action, GVariant *name, gpointer data)
{
  FbWindow *self = data;

  fb_window_show_workspace (self,
                            self->for_operator || g_str_equal (g_variant_get_string (name, NULL), "operate"));
}

static void
activate_show_alarms (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_window_show_workspace (self, TRUE);
  fb_operate_workspace_show_alarms (get_operate (self));
}

static void
activate_operate_item (GSimpleAction *action, GVariant *id, gpointer self)
{
  fb_window_show_workspace (self, TRUE);
  fb_operate_workspace_show_item (get_operate (self), g_variant_get_uint32 (id));
}

/* Operate has its own of the next two. These serve a panel that is being tried. */

static void
activate_open_panel (GSimpleAction *action, GVariant *id, gpointer self)
{
  g_action_group_activate_action (self, "show-item", id);
}

static void
activate_open_faceplate (GSimpleAction *action, GVariant *id, gpointer data)
{
  FbWindow *self = data;

  fb_faceplate_deck_open (self->model_page, self->session, g_variant_get_uint32 (id));
}

static void
activate_new_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present (fb_operate_window_new (self, FB_WINDOW (self)->session));
}

const GActionEntry fb_window_operate_actions[] = {
  { "show-workspace", activate_show_workspace, "s", "'model'" },
  { "show-alarms", activate_show_alarms },
  { "operate-item", activate_operate_item, "u" },
  { "open-panel", activate_open_panel, "u" },
  { "open-faceplate", activate_open_faceplate, "u" },
  { "new-window", activate_new_window },
  { NULL },
};
