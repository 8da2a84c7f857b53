#include "ui/panes/fb-menus.h"

static void
remove_popover (gpointer user_data)
{
  g_autoptr (GtkWidget) popover = user_data;
  GtkWidget *parent = gtk_widget_get_parent (popover);
  GtkRoot *root = gtk_widget_get_root (popover);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  if (focus != NULL && gtk_widget_is_ancestor (focus, popover))
    gtk_widget_grab_focus (g_object_get_data (G_OBJECT (popover), "fb-focus"));
  if (GTK_IS_MENU_BUTTON (parent))
    gtk_menu_button_set_popover (GTK_MENU_BUTTON (parent), NULL);
  else if (parent != NULL)
    gtk_widget_unparent (popover);
}

/* The chosen item's action runs after this, and needs the popover. */
static void
on_closed (GtkWidget *focus, GtkWidget *popover)
{
  if (gtk_widget_get_mapped (focus))
    gtk_widget_grab_focus (focus);
  g_idle_add_once (remove_popover, g_object_ref (popover));
}

static void
show_once (GtkPopover *popover, GtkWidget *focus)
{
  g_object_set_data (G_OBJECT (popover), "fb-focus", focus);
  g_signal_connect_object (popover, "closed", G_CALLBACK (on_closed), focus, G_CONNECT_SWAPPED);
}

void
fb_menu_pop_up (GMenu *menu, GtkBox *parent, GtkWidget *widget, double x, double y)
{
  GtkPopover *popover = g_object_new (GTK_TYPE_POPOVER_MENU, "menu-model", menu, "has-arrow", FALSE, "halign",
                                      GTK_ALIGN_START, NULL);

  gtk_box_append (parent, GTK_WIDGET (popover));
  gtk_widget_translate_coordinates (widget, GTK_WIDGET (parent), x, y, &x, &y);
  gtk_popover_set_pointing_to (popover, &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  show_once (popover, widget);
  gtk_popover_popup (popover);
}

void
fb_menu_give_to_button (GMenu *menu, GtkMenuButton *button, GtkWidget *focus)
{
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
  show_once (gtk_menu_button_get_popover (button), focus);
}

void
fb_menu_append_with_text (GMenu *menu, const char *label, const char *action, const char *text)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  if (text == NULL)
    return;
  g_menu_item_set_action_and_target (item, action, "s", text);
  g_menu_append_item (menu, item);
}

char *
fb_menu_escape (const char *name)
{
  GString *label = g_string_new (name);

  g_string_replace (label, "_", "__", 0);
  return g_string_free (label, FALSE);
}
