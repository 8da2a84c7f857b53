/* Acting on a row of a table pane: its clicks, its menu and its drag. */
#include "canvas/fb-drag.h"
#include "canvas/fb-menu.h"
#include "ui/panes/fb-menus.h"
#include "ui/panes/fb-table-pane-private.h"

#include <glib/gi18n-lib.h>

static char *
dup_tag (FbTablePane *self, int row)
{
  const FbModel *model = fb_table_pane_get_model (self);
  FbRef variable = row >= 0 ? FB_TABLE_PANE_GET_CLASS (self)->get_variable (self, (guint) row) : (FbRef){ 0 };
  const FbItem *item = fb_model_get (model, variable.id);

  return item != NULL && item->scope != FB_SCOPE_MEMBER ? fb_item_dup_tag (item, variable) : NULL;
}

/* What the row at the cursor stands for. */
static FbRef
get_meant (FbTablePane *self)
{
  FbTablePaneClass *klass = FB_TABLE_PANE_GET_CLASS (self);
  int row = fb_grid_get_cursor_row (fb_table_pane_get_grid (self));
  FbRef variable =
      klass->stands_for_variables && row >= 0 ? klass->get_variable (self, (guint) row) : (FbRef){ 0 };

  return variable.id != 0 ? variable : fb_table_pane_get_current (self);
}

static void
show_current (FbTablePane *self)
{
  const FbItem *item = fb_model_get (fb_table_pane_get_model (self), get_meant (self).id);

  if (item != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self),
                                fb_item_is_list (item) ? "panes.show-list" : "win.show-item", "u", item->id);
}

static void
on_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FbTablePane *self = FB_TABLE_PANE (widget);
  g_autofree char *name = fb_model_dup_tag (fb_table_pane_get_model (self), get_meant (self));

  if (g_str_equal (action, "table.edit"))
    fb_table_pane_edit (self);
  else if (g_str_equal (action, "table.choose"))
    fb_table_pane_send_edit (self, g_variant_get_string (parameter, NULL));
  else if (g_str_equal (action, "table.show"))
    show_current (self);
  else if (g_str_equal (action, "table.select-all"))
    fb_table_pane_select_all (self);
  else if (name != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), name);
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  gboolean was_editing = fb_table_pane_get_private (FB_TABLE_PANE (widget))->entry != NULL;

  fb_table_pane_stop_editing (FB_TABLE_PANE (widget));
  return was_editing;
}

void
fb_table_pane_install_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "table.edit", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "table.choose", "s", on_action);
  gtk_widget_class_install_action (widget_class, "table.show", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "table.copy", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "table.select-all", NULL, on_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_a, GDK_CONTROL_MASK, "table.select-all", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F2, 0, "table.edit", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "table.copy", NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void
on_clicked (FbTablePane *self, gboolean on_icon)
{
  FbTablePaneClass *klass = FB_TABLE_PANE_GET_CLASS (self);
  FbGrid *grid = fb_table_pane_get_grid (self);

  if (on_icon && klass->click_icon != NULL)
    klass->click_icon (self, (guint) fb_grid_get_cursor_row (grid));
  else if (klass->leads)
    show_current (self);
  else if (on_icon || fb_grid_get_cursor_column (grid)->content == FB_PROPERTY_VALUE)
    fb_table_pane_edit (self);
}

static void
on_activated (FbTablePane *self)
{
  if (!fb_table_pane_edit (self))
    show_current (self);
}

static void
append_chart_item (GMenu *menu, const char *label, const char *action, GStrv tags)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "^as", tags);
  g_menu_append_item (menu, item);
}

static void
on_menu (FbTablePane *self, int x, int y)
{
  FbTablePaneClass *klass = FB_TABLE_PANE_GET_CLASS (self);
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  const FbModel *model = fb_table_pane_get_model (self);
  const FbItem *item = fb_model_get (model, priv->current.id);
  g_autoptr (GMenu) menu = g_menu_new (), more = g_menu_new ();
  g_autofree char *tag = dup_tag (self, fb_grid_get_cursor_row (priv->grid));
  g_autofree char *name = fb_model_dup_tag (model, get_meant (self));
  g_auto (GStrv) tags = fb_table_pane_dup_selected_tags (self);

  if (item == NULL)
    return;
  if (g_strv_length (tags) > 1)
    {
      append_chart_item (menu, _ ("New _Trend"), "win.new-trend", tags);
      append_chart_item (menu, _ ("New _Bar Chart"), "win.new-bars", tags);
      fb_menu_pop_up (menu, GTK_BOX (self), GTK_WIDGET (priv->grid), x, y);
      return;
    }

  fb_menu_append_with_text (menu, _ ("_Trend"), "win.trend-tag", tag);
  fb_menu_append_with_text (menu, _ ("_Watch"), "win.watch-tag", tag);
  g_menu_append (menu, fb_item_is_list (item) ? _ ("_Show") : _ ("_Show on Diagram"), "table.show");
  fb_menu_append_with_text (menu, _ ("Where _Used"), "win.where-used", fb_item_is_list (item) ? tag : name);
  if (tag != NULL)
    fb_menu_add_upsets (menu, tag);
  if (!klass->leads &&
      fb_table_pane_can_edit (self, priv->current, fb_grid_get_cursor_column (priv->grid)->content))
    g_menu_append (more, _ ("_Edit"), "table.edit");
  g_menu_append (more, _ ("_Copy Name"), "table.copy");
  if (klass->extend_menu != NULL)
    klass->extend_menu (self, more, priv->current);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (more));

  fb_menu_pop_up (menu, GTK_BOX (self), GTK_WIDGET (priv->grid), x, y);
}

/* ---- Drags ---- */

static char *
dup_dragged_tag (GtkWidget *grid)
{
  FbTablePane *self = FB_TABLE_PANE (gtk_widget_get_ancestor (grid, FB_TYPE_TABLE_PANE));
  int row = fb_grid_get_cursor_row (FB_GRID (grid));

  return fb_grid_get_pressed_row (FB_GRID (grid)) >= 0 && fb_table_pane_get_private (self)->entry == NULL
             ? dup_tag (self, row)
             : NULL;
}

/* A tag from elsewhere that this pane has no use for is left to the panes as a whole. */
static gboolean
on_accept (FbTablePane *self, GdkDrop *drop)
{
  return gdk_content_formats_contain_gtype (gdk_drop_get_formats (drop), FB_TYPE_TAG_DRAG) &&
         (FB_TABLE_PANE_GET_CLASS (self)->drop_tag != NULL ||
          gtk_drag_source_get_drag (fb_table_pane_get_private (self)->drag) != NULL);
}

static gboolean
on_drop (FbTablePane *self, const GValue *value, double x, double y)
{
  FbTablePaneClass *klass = FB_TABLE_PANE_GET_CLASS (self);
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  int row = fb_grid_get_cursor_row (priv->grid), onto;

  gtk_widget_translate_coordinates (GTK_WIDGET (self), GTK_WIDGET (priv->grid), x, y, &x, &y);
  onto = fb_grid_get_row_at (priv->grid, y);
  if (gtk_drag_source_get_drag (priv->drag) == NULL && klass->drop_tag != NULL)
    klass->drop_tag (self, g_value_get_boxed (value));
  else if (klass->drop_row != NULL && row >= 0 && onto >= 0 && onto != row)
    klass->drop_row (self, (guint) row, (guint) onto);
  return TRUE;
}

static GtkDragSource *
find_drag_source (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0;; i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_object (controllers, i);

      if (controller == NULL || GTK_IS_DRAG_SOURCE (controller))
        return GTK_DRAG_SOURCE (controller);
    }
}

void
fb_table_pane_add_input (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  GtkDropTarget *target = gtk_drop_target_new (FB_TYPE_TAG_DRAG, GDK_ACTION_COPY);

  g_signal_connect_swapped (priv->grid, "clicked", G_CALLBACK (on_clicked), self);
  g_signal_connect_swapped (priv->grid, "activated", G_CALLBACK (on_activated), self);
  g_signal_connect_swapped (priv->grid, "menu", G_CALLBACK (on_menu), self);
  g_signal_connect_swapped (priv->grid, "editor-left", G_CALLBACK (fb_table_pane_leave_entry), self);

  fb_drag_source_attach (GTK_WIDGET (priv->grid), FB_TYPE_TAG_DRAG, dup_dragged_tag);
  priv->drag = find_drag_source (GTK_WIDGET (priv->grid));
  g_signal_connect_swapped (target, "accept", G_CALLBACK (on_accept), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
