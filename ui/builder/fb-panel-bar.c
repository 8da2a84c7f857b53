#include "ui/builder/fb-panel-bar.h"

#include "engine/model/fb-properties.h"

#include <glib/gi18n-lib.h>

struct _FbPanelBar
{
  AdwBin parent_instance;

  GtkToggleButton *edit_panel;
  GtkWidget *modes, *tools, *selection_tools, *operate_panel;
  GtkLabel *remark;

  FbPanelView *view;
  gboolean is_locked;
  char *reach; /* of a symbol; else NULL */
};

G_DEFINE_FINAL_TYPE (FbPanelBar, fb_panel_bar, ADW_TYPE_BIN)

static void
update (FbPanelBar *self)
{
  gboolean is_editing = gtk_toggle_button_get_active (self->edit_panel);
  const char *remark = is_editing ? self->reach : _ ("The controls act on the plant");

  gtk_widget_set_sensitive (self->tools, is_editing);
  gtk_widget_set_sensitive (self->selection_tools,
                            g_hash_table_size (fb_surface_get_selection (FB_SURFACE (self->view))) > 0);
  g_object_set (self->remark, "label", remark, "tooltip-text", remark, NULL);
}

static void
on_mode_toggled (FbPanelBar *self)
{
  fb_panel_view_set_mode (self->view,
                          gtk_toggle_button_get_active (self->edit_panel) ? FB_PANEL_EDIT : FB_PANEL_TRY);
  update (self);
}

/* The buttons are not inside the view, so they cannot name its actions. Their IDs do. */
static void
on_tool_clicked (FbPanelBar *self, GtkBuildable *button)
{
  g_autofree char *action = g_strconcat ("panel.", gtk_buildable_get_buildable_id (button), NULL);

  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  gtk_widget_activate_action (GTK_WIDGET (self->view), action, NULL);
}

static void
on_operate_clicked (FbPanelBar *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-workspace", "s", "operate");
  gtk_widget_activate_action (GTK_WIDGET (self), "win.open-panel", "u", fb_panel_view_get_panel (self->view));
}

static void
fb_panel_bar_dispose (GObject *object)
{
  g_clear_pointer (&FB_PANEL_BAR (object)->reach, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_PANEL_BAR);
  G_OBJECT_CLASS (fb_panel_bar_parent_class)->dispose (object);
}

static void
fb_panel_bar_class_init (FbPanelBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  G_OBJECT_CLASS (klass)->dispose = fb_panel_bar_dispose;
  gtk_css_provider_load_from_resource (style, "/org/flyball/Flyball/ui/builder/fb-panel-bar.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/builder/fb-panel-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, FbPanelBar, edit_panel);
  gtk_widget_class_bind_template_child (widget_class, FbPanelBar, modes);
  gtk_widget_class_bind_template_child (widget_class, FbPanelBar, tools);
  gtk_widget_class_bind_template_child (widget_class, FbPanelBar, selection_tools);
  gtk_widget_class_bind_template_child (widget_class, FbPanelBar, operate_panel);
  gtk_widget_class_bind_template_child (widget_class, FbPanelBar, remark);
  gtk_widget_class_bind_template_callback (widget_class, on_mode_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_tool_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_operate_clicked);
}

static void
fb_panel_bar_init (FbPanelBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
fb_panel_bar_new (FbPanelView *view)
{
  FbPanelBar *self = g_object_new (FB_TYPE_PANEL_BAR, NULL);

  self->view = view;
  g_signal_connect_object (view, "selection-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

guint
fb_symbol_count_uses (const FbModel *model, const FbItem *symbol)
{
  guint n = 0;

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    n += item->kind == FB_ITEM_INSTRUMENT &&
         fb_model_find_mentioned (model, fb_item_get_property (item, FB_TYPE_KEY)) == symbol;
  return n;
}

static char *
dup_reach (const FbModel *model, const FbItem *symbol)
{
  guint n = fb_symbol_count_uses (model, symbol);

  if (n == 0)
    return g_strdup_printf (_ ("The symbol “%s” is on no panel yet"), symbol->name);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Edits reach %u use of “%s”", "Edits reach %u uses of “%s”", n), n,
      symbol->name);
}

void
fb_panel_bar_refresh (FbPanelBar *self, const FbModel *model, const FbItem *item)
{
  gboolean is_panel = item->kind == FB_ITEM_PANEL;

  g_free (self->reach);
  self->reach = is_panel ? NULL : dup_reach (model, item);
  gtk_widget_set_visible (self->modes, is_panel && !self->is_locked);
  gtk_widget_set_visible (self->operate_panel, is_panel);
  gtk_widget_set_visible (self->tools, !self->is_locked && (is_panel || !fb_item_get_property (item, "svg")));
  (is_panel ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (self), "symbol");
  update (self);
}

void
fb_panel_bar_lock (FbPanelBar *self)
{
  self->is_locked = TRUE;
  gtk_toggle_button_set_active (self->edit_panel, FALSE);
}

void
fb_panel_bar_edit (FbPanelBar *self)
{
  gtk_toggle_button_set_active (self->edit_panel, !self->is_locked);
}
