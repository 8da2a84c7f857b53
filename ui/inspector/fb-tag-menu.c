#include "ui/inspector/fb-tag-menu.h"

#include <glib/gi18n-lib.h>

static void
add (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

/* Not when it closes: the chosen action is looked up through its parent after that. */
static void
remove_menu (GObject *widget)
{
  g_object_set_data (widget, "fb-tag-menu", NULL);
}

static void
on_released (GtkGesture *gesture, int n_presses, double x, double y, gpointer get_tag)
{
  GtkWidget *widget = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture)), *popover;
  g_autoptr (GMenu) menu = g_menu_new ();
  FbId item;
  const char *tag = ((FbTagFunc) get_tag) (widget, &item);

  if (!tag)
    return;
  add (menu, _ ("_Trend"), "win.trend-tag", g_variant_new_string (tag));
  add (menu, _ ("_Watch"), "win.watch-tag", g_variant_new_string (tag));
  add (menu, _ ("_Show on Diagram"), "win.show-item", g_variant_new_uint32 (item));
  add (menu, _ ("Where _Used"), "win.where-used", g_variant_new_string (tag));

  popover = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));
  g_object_set (popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, "pointing-to",
                &(GdkRectangle){ (int) x, (int) y, 1, 1 }, NULL);
  gtk_widget_set_parent (popover, widget);
  g_object_set_data_full (G_OBJECT (widget), "fb-tag-menu", popover, (GDestroyNotify) gtk_widget_unparent);
  gtk_popover_popup (GTK_POPOVER (popover));
}

void
fb_tag_menu_attach (GtkWidget *widget, FbTagFunc get_tag)
{
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect (click, "released", G_CALLBACK (on_released), (gpointer) get_tag);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  g_signal_connect (widget, "unrealize", G_CALLBACK (remove_menu), NULL);
}
