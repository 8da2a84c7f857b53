/* What the panes' tables and logs have in common. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *title; /* untranslated */
  int width;
  gboolean expands;
  const char *css_class; /* of its cells, or NULL */
} FbTableColumn;

/* Returns: (transfer none): the column's factory, for the caller to connect to. */
GtkListItemFactory *fb_table_add_column (GtkColumnView *view, const FbTableColumn *column, int index);

/* The @index that a factory's column was added with. */
int fb_table_get_column_index (GtkListItemFactory *factory);

/* Puts the title of a column of numbers at its end, above them. */
void fb_table_align_title (GtkColumnView *view, int index);

/* A GtkInscription for one line of plain text, which is also its tooltip if it is cut. */
GtkWidget *fb_table_cell_new (const FbTableColumn *column);

/* Keeps the end in view as the content grows, except while the user has scrolled away from it. */
void fb_scroller_follow_end (GtkScrolledWindow *scroller);
void fb_scroller_go_to_end (GtkScrolledWindow *scroller);

/* Makes @bar the vertical bar of @scroller, following it between frames. A text view can change its height
 * in the middle of a frame, and GTK then draws the scroller's own bar with no allocation. */
void fb_scroller_use_bar (GtkScrolledWindow *scroller, GtkScrollbar *bar);
