/* The context menu of a sheet, a composite, an instance, a panel or a symbol. It uses the window's actions.
 */
#pragma once

#include "engine/model/fb-tree.h"

#include <gtk/gtk.h>

/* Opens it at @x, @y of @owner, which must have a layout manager. */
void fb_page_menu_pop_up (GtkWidget *owner, const FbModel *model, FbPage page, double x, double y);
