/* Scrolling for a column of forms. */
#pragma once

#include <gtk/gtk.h>

/* Keeps the focus in view; for a control that is new, with the card that it is on.
 *
 * The viewport's own way follows the focus into a drop-down list too. The list then moves between the press
 * and the release, and the click chooses another row. */
void fb_viewport_follow_focus (GtkViewport *viewport);

/* Scrolls @child up and down in that way. */
GtkWidget *fb_column_scroller_new (GtkWidget *child);
