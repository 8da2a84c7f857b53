#include "ui/panes/fb-panes.h"

#include "canvas/fb-access.h"
#include "canvas/fb-drag.h"
#include "ui/builder/fb-alarms-pane.h"
#include "ui/builder/fb-session-panels.h"
#include "ui/charts/fb-trend-view.h"
#include "ui/panes/fb-console-pane.h"
#include "ui/panes/fb-events-pane.h"
#include "ui/panes/fb-listing-pane.h"
#include "ui/panes/fb-problems-pane.h"
#include "ui/panes/fb-uses-pane.h"
#include "ui/panes/fb-watch-pane.h"

#include <glib/gi18n-lib.h>

static GtkWidget *
create_trend (FbSession *session)
{
  return fb_trend_view_new (session,
                            FB_TREND_VIEW_LEGEND | FB_TREND_VIEW_GROUPS |
                                (fb_station_has_role (session, FB_ENGINEER) ? FB_TREND_VIEW_EDITS : 0));
}

static GtkWidget *
get_trend_tools (GtkWidget *pane)
{
  return fb_trend_view_get_tools (FB_TREND_VIEW (pane));
}

static GtkWidget *
get_table_tools (GtkWidget *pane)
{
  return fb_table_pane_get_tools (FB_TABLE_PANE (pane));
}

/* A pane serves one session for life. Another session gets new ones, in the same slots. */
static const struct
{
  const char *name, *title;
  GtkWidget *(*create) (FbSession *session);
  GtkWidget *(*get_tools) (GtkWidget *pane);
  void (*drop) (FbPanes *self, const char *tag); /* on its tab; anywhere else, a tag is trended */
} pages[] = {
  { "trend", N_ ("Trend"), create_trend, get_trend_tools },
  { "variables", N_ ("Variables"), fb_variables_pane_new, get_table_tools },
  { "modules", N_ ("Modules"), fb_modules_pane_new, get_table_tools },
  { "watch", N_ ("Watch"), fb_watch_pane_new, get_table_tools, fb_panes_watch_tag },
  { "uses", N_ ("Where Used"), fb_uses_pane_new, NULL, fb_panes_where_used },
  { "alarms", N_ ("Alarms"), fb_alarms_pane_new, get_table_tools },
  { "events", N_ ("Events"), fb_events_pane_new },
  { "problems", N_ ("Problems"), fb_problems_pane_new, get_table_tools },
  { "console", N_ ("Console"), fb_console_pane_new },
};

struct _FbPanes
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkBox *tabs;
  AdwBin *tools;
  GtkLabel *badge;

  FbSession *session;
};

G_DEFINE_FINAL_TYPE (FbPanes, fb_panes, ADW_TYPE_BIN)

static AdwBin *
get_slot (FbPanes *self, const char *name)
{
  return ADW_BIN (gtk_stack_get_child_by_name (self->stack, name));
}

static gpointer
get_pane (FbPanes *self, const char *name)
{
  return adw_bin_get_child (get_slot (self, name));
}

static void
show_tools (FbPanes *self)
{
  GtkWidget *tools = NULL;

  for (guint i = 0; self->session != NULL && i < G_N_ELEMENTS (pages); i++)
    if (pages[i].get_tools != NULL &&
        g_strcmp0 (pages[i].name, gtk_stack_get_visible_child_name (self->stack)) == 0)
      tools = pages[i].get_tools (get_pane (self, pages[i].name));
  adw_bin_set_child (self->tools, tools);
}

static void
on_page_changed (FbPanes *self)
{
  show_tools (self);
  if (self->session != NULL && g_strcmp0 (gtk_stack_get_visible_child_name (self->stack), "console") == 0)
    gtk_widget_grab_focus (get_pane (self, "console"));
}

static void
show_badge (FbPanes *self)
{
  guint count = self->session != NULL ? fb_session_get_problems (self->session)->len +
                                            fb_session_get_panel_problems (self->session)->len
                                      : 0;
  g_autofree char *text = count > 99 ? g_strdup ("99+") : g_strdup_printf ("%u", count);

  gtk_label_set_text (self->badge, text);
  gtk_widget_set_visible (GTK_WIDGET (self->badge), count > 0);
}

void
fb_panes_set_session (FbPanes *self, FbSession *session)
{
  g_return_if_fail (FB_IS_PANES (self));

  if (self->session == session)
    return;

  if (self->session != NULL)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_set_object (&self->session, session);
  if (session != NULL)
    {
      g_signal_connect_object (session, "problems-changed", G_CALLBACK (show_badge), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (session, "model-changed", G_CALLBACK (show_badge), self,
                               G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    }

  adw_bin_set_child (self->tools, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    adw_bin_set_child (get_slot (self, pages[i].name), session != NULL ? pages[i].create (session) : NULL);
  gtk_stack_set_visible_child_name (self->stack, "trend");
  show_tools (self);
  show_badge (self);
}

void
fb_panes_trend_tag (FbPanes *self, const char *tag)
{
  g_return_if_fail (FB_IS_PANES (self) && self->session != NULL);

  fb_trend_view_add_tag (get_pane (self, "trend"), tag);
  gtk_stack_set_visible_child_name (self->stack, "trend");
}

void
fb_panes_chart_tags (FbPanes *self, const char *const *tags, const char *chart)
{
  g_return_if_fail (FB_IS_PANES (self) && self->session != NULL);

  fb_trend_view_create (get_pane (self, "trend"), tags, chart);
  gtk_stack_set_visible_child_name (self->stack, "trend");
}

void
fb_panes_show (FbPanes *self, const char *name)
{
  GtkWidget *pane;

  g_return_if_fail (FB_IS_PANES (self) && get_slot (self, name) != NULL);

  gtk_stack_set_visible_child_name (self->stack, name);
  pane = get_pane (self, name);
  if (pane != NULL && !gtk_widget_grab_focus (pane) && gtk_widget_get_focus_child (pane) == NULL)
    gtk_widget_child_focus (pane, GTK_DIR_TAB_FORWARD);
}

void
fb_panes_where_used (FbPanes *self, const char *name)
{
  const FbItem *item;

  g_return_if_fail (FB_IS_PANES (self) && self->session != NULL);

  item = fb_model_find (fb_session_get_model (self->session), name);
  if (item != NULL && item->kind == FB_ITEM_COMPOSITE)
    {
      fb_panes_list_modules (self, item->name);
      return;
    }
  fb_uses_pane_show (get_pane (self, "uses"), name);
  fb_panes_show (self, "uses");
}

void
fb_panes_list_modules (FbPanes *self, const char *algorithm)
{
  g_return_if_fail (FB_IS_PANES (self) && self->session != NULL);

  fb_listing_pane_choose_algorithm (get_pane (self, "modules"), algorithm);
  fb_panes_show (self, "modules");
}

void
fb_panes_watch_tag (FbPanes *self, const char *tag)
{
  g_return_if_fail (FB_IS_PANES (self) && self->session != NULL);

  fb_watch_pane_add_tag (get_pane (self, "watch"), tag);
  gtk_stack_set_visible_child_name (self->stack, "watch");
}

static void
on_show_list (FbPanes *self, GVariant *id)
{
  const FbItem *list = fb_model_get (fb_session_get_model (self->session), g_variant_get_uint32 (id));
  gboolean is_watch = list != NULL && list->kind == FB_ITEM_WATCH;

  if (is_watch)
    fb_watch_pane_show_list (get_pane (self, "watch"), list->id);
  else if (list != NULL)
    fb_trend_view_set_trend (get_pane (self, "trend"), list->id);
  gtk_stack_set_visible_child_name (self->stack, is_watch ? "watch" : "trend");
}

static gboolean
on_drop (GtkDropTarget *target, const GValue *value, double x, double y, gpointer page)
{
  GtkWidget *widget = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (target));
  FbPanes *self = FB_PANES (gtk_widget_get_ancestor (widget, FB_TYPE_PANES));
  guint index = GPOINTER_TO_UINT (page);

  if (self->session != NULL)
    (pages[index].drop != NULL ? pages[index].drop : fb_panes_trend_tag) (self, g_value_get_boxed (value));
  return self->session != NULL;
}

static void
accept_tags (GtkWidget *widget, guint page)
{
  GtkDropTarget *target = gtk_drop_target_new (FB_TYPE_TAG_DRAG, GDK_ACTION_COPY);

  g_signal_connect (target, "drop", G_CALLBACK (on_drop), GUINT_TO_POINTER (page));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (target));
}

static void
add_page (FbPanes *self, guint index)
{
  g_autofree char *name = g_strconcat (pages[index].name, "-tab", NULL);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *tab = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "name", name, "child", content, "has-frame", FALSE,
                                 "focus-on-click", FALSE, "action-name", "panes.page", NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (tab), "s", pages[index].name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (tab), GTK_ACCESSIBLE_PROPERTY_LABEL, _ (pages[index].title),
                                  -1);
  gtk_box_append (GTK_BOX (content), gtk_label_new (_ (pages[index].title)));
  if (pages[index].create == fb_problems_pane_new)
    {
      self->badge = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
      gtk_widget_add_css_class (GTK_WIDGET (self->badge), "badge");
      gtk_box_append (GTK_BOX (content), GTK_WIDGET (self->badge));
    }
  if (pages[index].drop != NULL)
    accept_tags (tab, index);
  gtk_box_append (self->tabs, tab);
  gtk_stack_add_named (self->stack, adw_bin_new (), pages[index].name);
}

static void
fb_panes_dispose (GObject *object)
{
  FbPanes *self = FB_PANES (object);

  if (self->stack != NULL)
    {
      fb_panes_set_session (self, NULL);
      g_signal_handlers_disconnect_by_data (self->stack, self);
    }
  gtk_widget_insert_action_group (GTK_WIDGET (self), "panes", NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_PANES);
  G_OBJECT_CLASS (fb_panes_parent_class)->dispose (object);
}

static void
fb_panes_class_init (FbPanesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_panes_dispose;
  gtk_widget_class_set_css_name (widget_class, "panes");
  gtk_widget_class_set_template_from_resource (widget_class, "/org/flyball/Flyball/ui/panes/fb-panes.ui");
  gtk_widget_class_bind_template_child (widget_class, FbPanes, stack);
  gtk_widget_class_bind_template_child (widget_class, FbPanes, tools);
  gtk_widget_class_bind_template_child (widget_class, FbPanes, tabs);
}

static void
fb_panes_init (FbPanes *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GPropertyAction) page = NULL;
  g_autoptr (GSimpleAction) show_list = g_simple_action_new ("show-list", G_VARIANT_TYPE_UINT32);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    add_page (self, i);
  g_signal_connect_swapped (self->stack, "notify::visible-child", G_CALLBACK (on_page_changed), self);

  page = g_property_action_new ("page", self->stack, "visible-child-name");
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (page));
  g_signal_connect_swapped (show_list, "activate", G_CALLBACK (on_show_list), self);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (show_list));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "panes", G_ACTION_GROUP (actions));
  accept_tags (GTK_WIDGET (self), 0);
}
