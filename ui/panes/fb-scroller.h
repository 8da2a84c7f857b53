/* Scrolling for logs and other text that grows. */
#pragma once

#include <gtk/gtk.h>

/* Keeps the end in view as the content grows, except while the user has scrolled away from it. */
void fb_scroller_follow_end (GtkScrolledWindow *scroller);
void fb_scroller_go_to_end (GtkScrolledWindow *scroller);

/* Makes @bar the vertical bar of @scroller, following it between frames. A text view can change its height
 * in the middle of a frame, and GTK then draws the scroller's own bar with no allocation. */
void fb_scroller_use_bar (GtkScrolledWindow *scroller, GtkScrollbar *bar);
