/* The coefficients to vary, each with its bounds. It proposes bounds from the value that one has. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* Appends it to @box, with one empty row. @session must outlive it. */
GtkWidget *fb_add_range_list (GtkWidget *box, FbSession *session);

/* Of FbRange. Rows with no tag are left out. The second returns: (transfer full) (nullable). */
void fb_range_list_set (GtkWidget *list, const GArray *ranges);
GArray *fb_range_list_read (GtkWidget *list, GError **error);
