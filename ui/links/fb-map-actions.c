/* What is done to the maps of a table as a whole. */
#include "canvas/fb-access.h"
#include "ui/exchange/fb-exchange.h"
#include "ui/links/fb-link-dialogs.h"
#include "ui/links/fb-map-table-private.h"
#include "ui/operate/fb-parts.h"

#include <glib/gi18n-lib.h>

static const FbItem *
get_link (FbMapTable *self)
{
  return fb_model_get (fb_table_pane_get_model (FB_TABLE_PANE (self)), self->link);
}

static GtkWindow *
get_window (FbMapTable *self)
{
  return GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
}

static void
reveal_last (FbMapTable *self)
{
  g_autoptr (GPtrArray) maps =
      fb_link_list_maps (fb_table_pane_get_model (FB_TABLE_PANE (self)), get_link (self));

  gtk_editable_set_text (self->filter, "");
  if (maps->len > 0)
    fb_table_pane_reveal (FB_TABLE_PANE (self), (FbRef){ ((const FbItem *) maps->pdata[maps->len - 1])->id });
  fb_map_table_update_actions (self);
}

void
fb_map_table_add (FbTablePane *pane, const char *tag)
{
  FbMapTable *self = FB_MAP_TABLE (pane);
  FbSession *session = fb_table_pane_get_session (pane);

  if (fb_station_can_act (session, FB_ENGINEER))
    g_signal_connect_object (fb_map_dialog_present (get_window (self), session, get_link (self), tag),
                             "submitted", G_CALLBACK (reveal_last), self, G_CONNECT_SWAPPED);
}

static char *
build_deletion (const FbModel *model, gpointer data, GError **error)
{
  const GArray *maps = data;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < maps->len; i++)
    {
      const FbItem *map = fb_model_get (model, g_array_index (maps, FbRef, i).id);

      if (map)
        g_string_append_printf (text, "delete %s\n", map->name);
    }
  return text->len > 0 ? g_strdup (text->str) : NULL;
}

static void
on_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FbMapTable *self = FB_MAP_TABLE (widget);
  FbTablePane *pane = FB_TABLE_PANE (widget);

  if (g_str_equal (action, "maps.add"))
    fb_map_table_add (pane, NULL);
  else if (g_str_equal (action, "maps.import"))
    fb_exchange_import_maps (get_window (self), fb_table_pane_get_session (pane), self->link);
  else if (g_str_equal (action, "maps.export"))
    fb_exchange_export_maps (get_window (self), fb_table_pane_get_session (pane), get_link (self));
  else
    fb_table_pane_submit (pane, build_deletion, fb_table_pane_list_selected (pane),
                          (GDestroyNotify) g_array_unref);
}

void
fb_map_table_install_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "maps.add", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "maps.delete", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "maps.import", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "maps.export", NULL, on_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Insert, 0, "maps.add", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "maps.delete", NULL);
}

void
fb_map_table_update_actions (FbMapTable *self)
{
  gboolean may_edit = fb_station_can_act (fb_table_pane_get_session (FB_TABLE_PANE (self)), FB_ENGINEER);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "maps.add", may_edit);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "maps.import", may_edit);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "maps.delete",
                                 may_edit && fb_table_pane_get_current (FB_TABLE_PANE (self)).id != 0);
}

/* The entry takes Escape, which elsewhere on the page closes it. */
static void
on_stop_search (GtkEditable *filter)
{
  if (*gtk_editable_get_text (filter))
    gtk_editable_set_text (filter, "");
  else
    gtk_widget_activate_action (GTK_WIDGET (filter), "window.close", NULL);
}

GtkWidget *
fb_map_table_make_tools (FbMapTable *self)
{
  GtkWidget *bar = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 6, "map-tools");

  fb_add_button (bar, "add-maps", _ ("Add Maps…"), NULL, "maps.add");
  fb_add_button (bar, "delete-maps", _ ("Delete the Selected Maps"), "user-trash-symbolic", "maps.delete");
  self->filter = g_object_new (GTK_TYPE_SEARCH_ENTRY, "name", "map-filter", "placeholder-text",
                               _ ("Filter Maps"), "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  fb_name_control (self->filter, _ ("Filter Maps"));
  g_signal_connect (self->filter, "stop-search", G_CALLBACK (on_stop_search), NULL);
  gtk_box_append (GTK_BOX (bar), GTK_WIDGET (self->filter));
  fb_add_button (bar, "import-maps", _ ("Import…"), NULL, "maps.import");
  fb_add_button (bar, "export-maps", _ ("Export…"), NULL, "maps.export");
  return bar;
}
