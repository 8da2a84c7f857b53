/* The switch between the workspaces, and the actions that lead into Operate. */
#include "ui/fb-window-private.h"

#include "canvas/fb-access.h"
#include "ui/common/fb-windows.h"
#include "ui/fb-outage-banner.h"
#include "ui/instruct/fb-instruct-workspace.h"
#include "ui/operate/fb-alarm-banner.h"
#include "ui/operate/fb-faceplate-deck.h"
#include "ui/operate/fb-operate-window.h"
#include "ui/report/fb-report.h"
#include "ui/why/fb-why.h"

#include <glib/gi18n-lib.h>

const char *const fb_workspace_names[] = { "model", "operate", "instruct", NULL };

static GtkWidget *
get_workspace (FbWindow *self, FbWorkspaceKind kind)
{
  AdwBin *page = kind == FB_WORKSPACE_OPERATE ? self->operate_page : self->instruct_page;

  if (kind == FB_WORKSPACE_MODEL)
    return GTK_WIDGET (self->workspace);
  if (!adw_bin_get_child (page))
    adw_bin_set_child (page, kind == FB_WORKSPACE_OPERATE
                                 ? GTK_WIDGET (fb_operate_workspace_new (self->session, FB_FOR_TRAINEE))
                                 : fb_instruct_workspace_new (self->session));
  return adw_bin_get_child (page);
}

/* Brings panels to the front: the instructor's, if they are there already. */
static FbOperateWorkspace *
show_panels (FbWindow *self)
{
  if (self->front == FB_WORKSPACE_INSTRUCT)
    return fb_instruct_workspace_get_panels (FB_INSTRUCT_WORKSPACE (get_workspace (self, self->front)));
  fb_window_show_workspace (self, FB_WORKSPACE_OPERATE);
  return FB_OPERATE_WORKSPACE (get_workspace (self, self->front));
}

/* They name malfunctions, which a trainee must not see. */
static void
close_debriefs (FbWindow *self)
{
  fb_close_transients (GTK_WINDOW (self), FB_TYPE_WHY_WINDOW);
  fb_close_transients (GTK_WINDOW (self), FB_TYPE_REPORT_WINDOW);
}

void
fb_window_show_workspace (FbWindow *self, FbWorkspaceKind kind)
{
  static const char *const sections[] = {
    [FB_WORKSPACE_MODEL] = "window", [FB_WORKSPACE_OPERATE] = "operate", [FB_WORKSPACE_INSTRUCT] = "timeline"
  };
  GtkWidget *workspace = get_workspace (self, kind);
  GtkShortcutsWindow *keys = gtk_application_window_get_help_overlay (GTK_APPLICATION_WINDOW (self));

  if (self->toast && kind != self->front)
    adw_toast_dismiss (self->toast);
  if (kind == FB_WORKSPACE_OPERATE)
    close_debriefs (self);
  self->front = kind;
  g_object_set (keys, "section-name", sections[kind], NULL);
  fb_window_update (self);
  gtk_widget_grab_focus (workspace);
}

void
fb_window_end_operating (FbWindow *self)
{
  fb_operate_windows_close (gtk_window_get_application (GTK_WINDOW (self)), self->session);
  close_debriefs (self);
  fb_faceplate_deck_clear (self->model_page);
  adw_bin_set_child (self->operate_page, NULL);
  adw_bin_set_child (self->indicator, NULL);
  adw_bin_set_child (self->class_bar, NULL);
  adw_bin_set_child (self->banner, NULL);
  adw_bin_set_child (self->instruct_page, NULL);
  self->front = FB_WORKSPACE_MODEL;
}

static gboolean
is_open_to_user (FbWindow *self, FbWorkspaceKind kind)
{
  if (self->for_operator)
    return kind == FB_WORKSPACE_OPERATE;
  return kind != FB_WORKSPACE_INSTRUCT || fb_station_has_role (self->session, FB_INSTRUCTOR);
}

/* At a crew's plant, a user may have a lesser role. */
static void
take_role (FbWindow *self)
{
  g_autofree char *pages = fb_page_tabs_dup_memory (fb_model_workspace_get_tabs (self->workspace));

  self->role = fb_session_get_user (self->session)->role;
  if (self->front == FB_WORKSPACE_MODEL)
    gtk_window_set_focus (GTK_WINDOW (self), NULL);
  fb_model_workspace_set_session (self->workspace, NULL, NULL);
  fb_model_workspace_set_session (self->workspace, self->for_operator ? NULL : self->session, pages);
  if (is_open_to_user (self, FB_WORKSPACE_INSTRUCT))
    return;
  if (self->front == FB_WORKSPACE_INSTRUCT)
    fb_window_show_workspace (self, FB_WORKSPACE_OPERATE);
  adw_bin_set_child (self->instruct_page, NULL);
}

/* A crew's plant has the project's title with the crew after it. */
static gboolean
has_left_crew (FbWindow *self)
{
  g_autofree char *start = g_strconcat (fb_session_get_title (self->session), " — ", NULL);

  return g_str_has_prefix (gtk_window_get_title (GTK_WINDOW (self)), start);
}

static void
on_rejoined (FbWindow *self)
{
  if (has_left_crew (self) && !fb_station_has_role (self->session, FB_INSTRUCTOR))
    fb_window_toast (self, _ ("The class has ended. This is the project’s own plant."));

  /* An explanation leads to moments of the plant that it was made for. */
  if (g_strcmp0 (gtk_window_get_title (GTK_WINDOW (self)), fb_session_get_title (self->session)) != 0)
    fb_close_transients (GTK_WINDOW (self), FB_TYPE_WHY_WINDOW);
  if (fb_session_get_user (self->session)->role != self->role)
    take_role (self);
  fb_window_update (self);
}

void
fb_window_begin_operating (FbWindow *self)
{
  static const FbWorkspaceKind homes[] = { [FB_OBSERVER] = FB_WORKSPACE_OPERATE,
                                           [FB_OPERATOR] = FB_WORKSPACE_OPERATE,
                                           [FB_INSTRUCTOR] = FB_WORKSPACE_INSTRUCT,
                                           [FB_ENGINEER] = FB_WORKSPACE_MODEL };

  self->role = fb_session_get_user (self->session)->role;
  g_signal_connect_object (self->session, "rejoined", G_CALLBACK (on_rejoined), self, G_CONNECT_SWAPPED);
  adw_bin_set_child (self->banner, fb_outage_banner_new (self->session));
  adw_bin_set_child (self->indicator, fb_alarm_indicator_new (self->session));
  fb_window_add_class_bar (self);
  fb_window_show_workspace (self, self->for_operator ? FB_WORKSPACE_OPERATE : homes[self->role]);
}

static void
activate_show_workspace (GSimpleAction *action, GVariant *name, gpointer data)
{
  FbWindow *self = data;

  for (FbWorkspaceKind kind = 0; fb_workspace_names[kind]; kind++)
    if (g_str_equal (g_variant_get_string (name, NULL), fb_workspace_names[kind]) &&
        is_open_to_user (self, kind))
      fb_window_show_workspace (self, kind);
}

static void
activate_show_alarms (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_operate_workspace_show_alarms (show_panels (self));
}

static void
activate_operate_item (GSimpleAction *action, GVariant *id, gpointer self)
{
  fb_operate_workspace_show_item (show_panels (self), g_variant_get_uint32 (id));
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
