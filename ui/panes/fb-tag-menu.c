#include "ui/panes/fb-tag-menu.h"

#include "canvas/fb-menu.h"
#include "ui/panes/fb-menus.h"

#include <glib/gi18n-lib.h>

static void
add (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static void
on_released (GtkGesture *gesture, int n_presses, double x, double y, gpointer get_tag)
{
  GtkWidget *widget = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture));
  GtkWidget *scroller = gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLED_WINDOW);
  g_autoptr (GMenu) menu = g_menu_new ();
  FbId item;
  const char *tag = ((FbTagFunc) get_tag) (widget, &item);

  if (!tag)
    return;
  add (menu, _ ("_Trend"), "win.trend-tag", g_variant_new_string (tag));
  add (menu, _ ("_Watch"), "win.watch-tag", g_variant_new_string (tag));
  add (menu, _ ("_Show on Diagram"), "win.show-item", g_variant_new_uint32 (item));
  add (menu, _ ("Where _Used"), "win.where-used", g_variant_new_string (tag));
  fb_menu_add_upsets (menu, tag);

  /* The chosen action may take the widget away, so the menu belongs to what is round it. */
  gtk_widget_translate_coordinates (widget, scroller, x, y, &x, &y);
  fb_menu_pop_up (menu, GTK_BOX (gtk_widget_get_parent (scroller)), scroller, x, y);
}

void
fb_tag_menu_attach (GtkWidget *widget, FbTagFunc get_tag)
{
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect (click, "released", G_CALLBACK (on_released), (gpointer) get_tag);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
}
