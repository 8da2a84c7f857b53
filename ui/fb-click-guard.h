/* Keeps clicks from being lost when a window is laid out under them.
 *
 * After a layout GTK makes up a motion event, with the buttons as they are at that moment. If a
 * release is still in the queue, gestures take that motion for a lost button and cancel the click. */
#pragma once

#include <gtk/gtk.h>

/* Guards every window and popover. It also keeps the clicks after a menu from being lost, and a tooltip from
 * being sought on one. Call it once. */
void fb_click_guard_start (void);

typedef void (*FbClickFunc) (GtkWidget *widget, double x, double y);

/* For a context menu: calls @clicked when the secondary button is released in @widget. In GTK 4.8, a menu
 * that opens on the press upsets the count of pressed widgets. */
void fb_secondary_click_attach (GtkWidget *widget, FbClickFunc clicked);
