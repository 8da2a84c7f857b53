#include "ui/operate/fb-operate-workspace.h"

#include "canvas/panel/fb-panel-view.h"
#include "ui/ahead/fb-look-ahead.h"
#include "ui/charts/fb-trend-view.h"
#include "ui/lessons/fb-lesson-pane.h"
#include "ui/operate/fb-alarm-banner.h"
#include "ui/operate/fb-alarm-list.h"
#include "ui/operate/fb-faceplate-deck.h"
#include "ui/operate/fb-field-page.h"
#include "ui/operate/fb-navigator.h"
#include "ui/operate/fb-parts.h"
#include "ui/panes/fb-events-pane.h"

#define LONGEST_WAY_BACK 100

struct _FbOperateWorkspace
{
  GtkBox parent_instance;

  FbNavigator *navigator;
  GtkOverlay *deck;
  GtkStack *stack;
  GtkWidget *pages[FB_N_DISPLAY_KINDS]; /* each is made when it is first shown */

  FbSession *session;
  FbDisplay display;
  GArray *way_back; /* of FbDisplay */
  GArray *tags;     /* of FbRef: the pens of the passing trend */
};

G_DEFINE_FINAL_TYPE (FbOperateWorkspace, fb_operate_workspace, GTK_TYPE_BOX)

static const FbItem *
get_item (FbOperateWorkspace *self, FbId id)
{
  return fb_model_get (fb_session_get_model (self->session), id);
}

static GtkWidget *
make_page (FbOperateWorkspace *self, FbDisplayKind kind)
{
  GtkWidget *page;

  switch (kind)
    {
    case FB_DISPLAY_PANEL:
      page = g_object_new (FB_TYPE_PANEL_VIEW, NULL);
      fb_panel_view_set_mode (FB_PANEL_VIEW (page), FB_PANEL_OPERATE);
      if (fb_get_audience (GTK_WIDGET (self)) == FB_FOR_INSTRUCTOR)
        fb_panel_view_show_truths (FB_PANEL_VIEW (page));
      fb_panel_view_set_session (FB_PANEL_VIEW (page), self->session);
      return page;
    case FB_DISPLAY_TREND:
    case FB_DISPLAY_TAGS:
      page = fb_trend_view_new (self->session, FB_TREND_VIEW_LEGEND | FB_TREND_VIEW_TOOLBAR);
      gtk_widget_add_css_class (page, "view");
      if (fb_get_audience (GTK_WIDGET (self)) == FB_FOR_INSTRUCTOR)
        fb_look_ahead_attach (FB_TREND_VIEW (page), self->session);
      return page;
    case FB_DISPLAY_FIELD:
      return fb_field_page_new (self->session, FB_FLAG_LOCAL);
    case FB_DISPLAY_ALARMS:
      return fb_alarm_list_new (self->session);
    case FB_DISPLAY_EVENTS:
      return fb_events_pane_new (self->session);
    default:
      return g_object_new (
          ADW_TYPE_STATUS_PAGE, "icon-name", "fb-display-symbolic", "title", _ ("No Panels Yet"),
          "description",
          _ ("Panels are drawn in the Model workspace: choose New Panel in its main menu, and "
             "drop tags on it. Trends, alarms and events are listed on the left."),
          NULL);
    }
}

static void
show (FbOperateWorkspace *self, FbDisplay display)
{
  GtkWidget **page = &self->pages[display.kind];

  if (!*page)
    gtk_stack_add_child (self->stack, *page = make_page (self, display.kind));
  if (display.kind == FB_DISPLAY_PANEL && fb_panel_view_get_panel (FB_PANEL_VIEW (*page)) != display.id)
    fb_panel_view_set_panel (FB_PANEL_VIEW (*page), display.id);
  else if (display.kind == FB_DISPLAY_TREND)
    fb_trend_view_set_trend (FB_TREND_VIEW (*page), display.id);
  else if (display.kind == FB_DISPLAY_TAGS)
    fb_trend_view_set_variables (FB_TREND_VIEW (*page), (FbRef *) self->tags->data, (int) self->tags->len,
                                 FB_TREND_SPAN_US);
  self->display = display;
  gtk_stack_set_visible_child (self->stack, *page);
  fb_navigator_select (self->navigator, display);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "operate.back", self->way_back->len > 0);
}

static void
go_to (FbOperateWorkspace *self, FbDisplay display)
{
  if (!fb_display_equal (display, self->display))
    g_array_append_val (self->way_back, self->display);
  if (self->way_back->len > LONGEST_WAY_BACK)
    g_array_remove_index (self->way_back, 0);
  show (self, display);
}

static void
on_chosen (FbOperateWorkspace *self, const FbDisplay *display)
{
  go_to (self, *display);
}

static gboolean
is_gone (FbOperateWorkspace *self, FbDisplay display)
{
  return display.kind == FB_DISPLAY_NONE ? fb_navigator_get_home (self->navigator).kind != FB_DISPLAY_NONE
                                         : display.id != 0 && !get_item (self, display.id);
}

static void
on_model_changed (FbOperateWorkspace *self)
{
  for (guint i = self->way_back->len; i-- > 0;)
    if (is_gone (self, g_array_index (self->way_back, FbDisplay, i)))
      g_array_remove_index (self->way_back, i);
  if (is_gone (self, self->display))
    show (self, fb_navigator_get_home (self->navigator));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "operate.back", self->way_back->len > 0);
}

void
fb_operate_workspace_show_alarms (FbOperateWorkspace *self)
{
  go_to (self, (FbDisplay){ FB_DISPLAY_ALARMS });
  gtk_widget_grab_focus (self->pages[FB_DISPLAY_ALARMS]);
}

static void
show_instrument (FbOperateWorkspace *self, const FbItem *item)
{
  g_autoptr (GPtrArray) found = fb_showings_find (fb_navigator_get_showings (self->navigator), item);
  const FbItem *instrument = found->len > 0 ? found->pdata[0] : NULL;
  g_autofree char *text = g_strdup_printf (_ ("No panel shows “%s”"), item->name);

  if (!instrument)
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", text);
      return;
    }
  go_to (self, (FbDisplay){ FB_DISPLAY_PANEL, instrument->parent });
  fb_panel_view_reveal (FB_PANEL_VIEW (self->pages[FB_DISPLAY_PANEL]), instrument->id);
}

void
fb_operate_workspace_show_item (FbOperateWorkspace *self, FbId id)
{
  const FbItem *item = get_item (self, id);

  if (item && (item->kind == FB_ITEM_PANEL || item->kind == FB_ITEM_TREND))
    go_to (self, (FbDisplay){ item->kind == FB_ITEM_PANEL ? FB_DISPLAY_PANEL : FB_DISPLAY_TREND, id });
  else if (item)
    show_instrument (self, item);
}

/* ---- Actions ---- */

static void
go_back (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FbOperateWorkspace *self = FB_OPERATE_WORKSPACE (widget);
  FbDisplay display = g_array_index (self->way_back, FbDisplay, self->way_back->len - 1);

  g_array_set_size (self->way_back, self->way_back->len - 1);
  show (self, display);
}

static void
go_home (GtkWidget *widget, const char *action, GVariant *parameter)
{
  go_to (FB_OPERATE_WORKSPACE (widget), fb_navigator_get_home (FB_OPERATE_WORKSPACE (widget)->navigator));
}

static void
show_item (GtkWidget *widget, const char *action, GVariant *id)
{
  fb_operate_workspace_show_item (FB_OPERATE_WORKSPACE (widget), g_variant_get_uint32 (id));
}

static void
show_alarms (GtkWidget *widget, const char *action, GVariant *parameter)
{
  fb_operate_workspace_show_alarms (FB_OPERATE_WORKSPACE (widget));
}

static void
open_faceplate (GtkWidget *widget, const char *action, GVariant *id)
{
  FbOperateWorkspace *self = FB_OPERATE_WORKSPACE (widget);

  fb_faceplate_deck_open (self->deck, self->session, g_variant_get_uint32 (id));
}

/* The oldest pen makes room. */
static void
trend_tag (GtkWidget *widget, const char *action, GVariant *tag)
{
  FbOperateWorkspace *self = FB_OPERATE_WORKSPACE (widget);
  FbRef variable;

  if (!fb_model_resolve (fb_session_get_model (self->session), g_variant_get_string (tag, NULL), &variable,
                         NULL))
    return;
  for (guint i = self->tags->len; i-- > 0;)
    if (fb_ref_equal (g_array_index (self->tags, FbRef, i), variable) ||
        (i == 0 && self->tags->len == FB_MAX_PENS))
      g_array_remove_index (self->tags, i);
  g_array_append_val (self->tags, variable);
  go_to (self, (FbDisplay){ FB_DISPLAY_TAGS });
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  return fb_faceplate_deck_close_front (FB_OPERATE_WORKSPACE (widget)->deck);
}

/* ---- The widget ---- */

static void
add_sidebar (FbOperateWorkspace *self, GtkWidget *box)
{
  GtkWidget *sidebar = fb_add_box (box, GTK_ORIENTATION_VERTICAL, 0, "displays");
  GtkWidget *tools = fb_add_box (sidebar, GTK_ORIENTATION_HORIZONTAL, 2, "toolbar");

  fb_add_button (tools, "back", _ ("Back (Alt+Left)"), "go-previous-symbolic", "operate.back");
  fb_add_button (tools, "home", _ ("First Panel (Alt+Home)"), "go-home-symbolic", "operate.home");
  g_object_set (fb_add_button (tools, "new-window", _ ("New Window, for Another Monitor"),
                               "window-new-symbolic", "win.new-window"),
                "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  self->navigator = fb_navigator_new (self->session);
  g_signal_connect_swapped (self->navigator, "chosen", G_CALLBACK (on_chosen), self);
  gtk_box_append (GTK_BOX (sidebar), GTK_WIDGET (self->navigator));
  if (fb_get_audience (GTK_WIDGET (self)) == FB_FOR_TRAINEE)
    gtk_box_append (GTK_BOX (sidebar), fb_trainee_lessons_new (self->session));
  gtk_widget_set_hexpand (sidebar, FALSE);
}

static void
add_keys (FbOperateWorkspace *self)
{
  static const char *const keys[][2] = { { "<Alt>Left", "operate.back" },
                                         { "<Alt>Home", "operate.home" },
                                         { "F4", "win.show-alarms" } };
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (controller), GTK_SHORTCUT_SCOPE_GLOBAL);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i][0]), gtk_named_action_new (keys[i][1])));
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

FbOperateWorkspace *
fb_operate_workspace_new (FbSession *session, FbAudience audience)
{
  FbOperateWorkspace *self =
      g_object_new (FB_TYPE_OPERATE_WORKSPACE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *box;

  self->session = g_object_ref (session);
  fb_set_audience (GTK_WIDGET (self), audience);
  gtk_box_append (GTK_BOX (self), fb_alarm_banner_new (session));
  box = fb_add_box (GTK_WIDGET (self), GTK_ORIENTATION_HORIZONTAL, 0, NULL);
  add_sidebar (self, box);

  /* Tables and charts are styled as they are in the panes. */
  self->stack =
      g_object_new (GTK_TYPE_STACK, "css-name", "panes", "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  self->deck = g_object_new (GTK_TYPE_OVERLAY, "child", self->stack, "hexpand", TRUE, "vexpand", TRUE, NULL);
  fb_faceplate_deck_init (self->deck);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->deck));
  add_keys (self);

  show (self, fb_navigator_get_home (self->navigator));
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return self;
}

static gboolean
fb_operate_workspace_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (gtk_stack_get_visible_child (FB_OPERATE_WORKSPACE (widget)->stack)) ||
         gtk_widget_child_focus (GTK_WIDGET (FB_OPERATE_WORKSPACE (widget)->navigator), GTK_DIR_TAB_FORWARD);
}

static void
fb_operate_workspace_finalize (GObject *object)
{
  FbOperateWorkspace *self = FB_OPERATE_WORKSPACE (object);

  g_array_unref (self->way_back);
  g_array_unref (self->tags);
  g_object_unref (self->session);
  G_OBJECT_CLASS (fb_operate_workspace_parent_class)->finalize (object);
}

static void
fb_operate_workspace_class_init (FbOperateWorkspaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = fb_operate_workspace_finalize;
  widget_class->grab_focus = fb_operate_workspace_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "operate");
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
  gtk_widget_class_install_action (widget_class, "operate.back", NULL, go_back);
  gtk_widget_class_install_action (widget_class, "operate.home", NULL, go_home);
  gtk_widget_class_install_action (widget_class, "win.open-panel", "u", show_item);
  gtk_widget_class_install_action (widget_class, "win.show-item", "u", show_item);
  gtk_widget_class_install_action (widget_class, "win.show-alarms", NULL, show_alarms);
  gtk_widget_class_install_action (widget_class, "win.open-faceplate", "u", open_faceplate);
  gtk_widget_class_install_action (widget_class, "win.trend-tag", "s", trend_tag);
}

static void
fb_operate_workspace_init (FbOperateWorkspace *self)
{
  self->way_back = g_array_new (FALSE, FALSE, sizeof (FbDisplay));
  self->tags = g_array_new (FALSE, FALSE, sizeof (FbRef));
}
