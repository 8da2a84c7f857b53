#pragma once

#include <gtk/gtk.h>

/* A button that shows the colour written in @entry. A colour that is chosen with it is entered there, by its
 * name if it has one. */
GtkWidget *fb_swatch_new (GtkEntry *entry);
