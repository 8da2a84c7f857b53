/* Menus that are made for one showing. In GTK 4.8 a closed popover can go on taking the clicks where it was,
 * and keeps the focus if it closed from a submenu. So these are destroyed, and hand the focus on. */
#pragma once

#include <gtk/gtk.h>

/* At a point of @widget, which is inside @parent and gets the focus afterwards. */
void fb_menu_pop_up (GMenu *menu, GtkBox *parent, GtkWidget *widget, double x, double y);

/* For a button's create-popup function. @focus gets the focus afterwards. */
void fb_menu_give_to_button (GMenu *menu, GtkMenuButton *button, GtkWidget *focus);

/* Appends an item whose action takes @text, unless that is NULL. */
void fb_menu_append_with_text (GMenu *menu, const char *label, const char *action, const char *text);

/* A user's @name as a label, with no mnemonic. Returns: (transfer full). */
char *fb_menu_escape (const char *name);
