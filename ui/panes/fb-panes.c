#include "ui/panes/fb-panes.h"

#include "canvas/fb-drag.h"
#include "ui/panes/fb-console-pane.h"
#include "ui/panes/fb-events-pane.h"
#include "ui/panes/fb-panes-resources.h"
#include "ui/panes/fb-problems-pane.h"
#include "ui/panes/fb-trend-pane.h"
#include "ui/panes/fb-variables-pane.h"

/* A pane serves one session for life. Another session gets new ones, in the same slots. */
static const struct
{
  const char *name;
  GtkWidget *(*create) (FbSession *session);
} pages[] = {
  { "trend", fb_trend_pane_new },     { "variables", fb_variables_pane_new },
  { "events", fb_events_pane_new },   { "problems", fb_problems_pane_new },
  { "console", fb_console_pane_new },
};

struct _FbPanes
{
  AdwBin parent_instance;

  GtkStack *stack;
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

static GtkWidget *
get_shown_pane (FbPanes *self)
{
  GtkWidget *slot = gtk_stack_get_visible_child (self->stack);

  return slot != NULL ? adw_bin_get_child (ADW_BIN (slot)) : NULL;
}

static void
show_tools (FbPanes *self)
{
  GtkWidget *pane = get_shown_pane (self), *tools = NULL;

  if (FB_IS_TREND_PANE (pane))
    tools = fb_trend_pane_get_tools (FB_TREND_PANE (pane));
  else if (FB_IS_VARIABLES_PANE (pane))
    tools = fb_variables_pane_get_tools (FB_VARIABLES_PANE (pane));
  adw_bin_set_child (self->tools, tools);
}

static void
on_page_changed (FbPanes *self)
{
  GtkWidget *pane = get_shown_pane (self);

  show_tools (self);
  if (FB_IS_CONSOLE_PANE (pane))
    gtk_widget_grab_focus (pane);
}

static void
show_badge (FbPanes *self)
{
  guint count = self->session != NULL ? fb_session_get_problems (self->session)->len : 0;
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
    g_signal_connect_object (session, "problems-changed", G_CALLBACK (show_badge), self, G_CONNECT_SWAPPED);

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

  fb_trend_pane_add_tag (FB_TREND_PANE (adw_bin_get_child (get_slot (self, "trend"))), tag);
  gtk_stack_set_visible_child_name (self->stack, "trend");
}

void
fb_panes_show (FbPanes *self, const char *name)
{
  GtkWidget *pane;

  g_return_if_fail (FB_IS_PANES (self) && get_slot (self, name) != NULL);

  gtk_stack_set_visible_child_name (self->stack, name);
  pane = get_shown_pane (self);
  if (FB_IS_CONSOLE_PANE (pane))
    gtk_widget_grab_focus (pane);
  else if (FB_IS_VARIABLES_PANE (pane))
    gtk_widget_grab_focus (adw_bin_get_child (self->tools));
  else if (pane != NULL && gtk_widget_get_focus_child (pane) == NULL)
    gtk_widget_child_focus (pane, GTK_DIR_TAB_FORWARD);
}

void
fb_panes_where_used (FbPanes *self, const char *name)
{
  fb_panes_show (self, "variables");
  gtk_editable_set_text (GTK_EDITABLE (adw_bin_get_child (self->tools)), name);
}

void
fb_panes_list_modules (FbPanes *self, const char *algorithm)
{
  fb_panes_where_used (self, algorithm);
}

void
fb_panes_watch_tag (FbPanes *self, const char *tag)
{
  fb_panes_where_used (self, tag);
}

static gboolean
on_drop (FbPanes *self, const GValue *value)
{
  if (self->session == NULL)
    return FALSE;

  fb_panes_trend_tag (self, g_value_get_boxed (value));

  return TRUE;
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
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  /* Naming the resources also makes the linker take them from a static library. */
  g_resources_register (fb_panes_get_resource ());
  gtk_css_provider_load_from_resource (style, "/flyball/panes/fb-panes.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);

  G_OBJECT_CLASS (klass)->dispose = fb_panes_dispose;
  gtk_widget_class_set_css_name (widget_class, "panes");
  gtk_widget_class_set_template_from_resource (widget_class, "/flyball/panes/fb-panes.ui");
  gtk_widget_class_bind_template_child (widget_class, FbPanes, stack);
  gtk_widget_class_bind_template_child (widget_class, FbPanes, tools);
  gtk_widget_class_bind_template_child (widget_class, FbPanes, badge);
}

static void
fb_panes_init (FbPanes *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GPropertyAction) page = NULL;
  GtkDropTarget *target = gtk_drop_target_new (FB_TYPE_TAG_DRAG, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    gtk_stack_add_named (self->stack, adw_bin_new (), pages[i].name);
  g_signal_connect_swapped (self->stack, "notify::visible-child", G_CALLBACK (on_page_changed), self);

  page = g_property_action_new ("page", self->stack, "visible-child-name");
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (page));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "panes", G_ACTION_GROUP (actions));

  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
