/* The context menu of a tag: Trend, Watch, Show on Diagram, Where Used, and the instructor's items. It uses
 * the window's actions. */
#pragma once

#include "engine/model/fb-item.h"

#include <gtk/gtk.h>

/* Returns the tag that @widget stands for now, or NULL, and sets the item that it names. */
typedef const char *(*FbTagFunc) (GtkWidget *widget, FbId *item);

/* @widget must be in a scrolled window that is in a box. */
void fb_tag_menu_attach (GtkWidget *widget, FbTagFunc get_tag);
