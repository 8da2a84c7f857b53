/* What GTK 4.8 lacks for list boxes. */
#pragma once

#include <gtk/gtk.h>

void fb_empty_list (GtkListBox *list);
