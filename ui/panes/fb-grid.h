/* A scrolling table with a cursor on one cell. It has widgets only for the rows in view, so that its speed
 * does not depend on how many there are; GtkColumnView builds 200 rows anew for each change of a filter.
 *
 * Signals, about the cell at the cursor:
 *   cursor-moved ()                 by the user
 *   clicked (gboolean on_icon)
 *   activated ()                    by a double click or Enter
 *   menu (int x, int y)
 * and:
 *   title-clicked (int column)
 *   scrolled ()                     other rows are in view
 *   editor-left ()                  by a click elsewhere, which counts only if the handler removes it
 */
#pragma once

#include <gtk/gtk.h>

typedef enum
{
  FB_GRID_EXPANDS = 1 << 0,
  FB_GRID_NUMBERS = 1 << 1,
  FB_GRID_ICONS = 1 << 2,
} FbGridFlags;

typedef struct
{
  const char *title; /* untranslated */
  int width;
  int content; /* for the owner */
  FbGridFlags flags;
} FbGridColumn;

typedef struct
{
  char *text;        /* the grid frees it */
  const char *icon;  /* in a column with icons */
  const char *style; /* a CSS class */
  int depth;         /* of the icon, in a tree */
} FbGridCell;

/* Fills in the zeroed @cell. */
typedef void (*FbGridFunc) (guint row, const FbGridColumn *column, FbGridCell *cell, gpointer user_data);

#define FB_TYPE_GRID (fb_grid_get_type ())
G_DECLARE_FINAL_TYPE (FbGrid, fb_grid, FB, GRID, GtkWidget)

/* @columns end with one that has no title, and are not copied. */
FbGrid *fb_grid_new (const FbGridColumn *columns, gboolean sorts, FbGridFunc describe, gpointer user_data);

/* Asks for every cell in view again. @cursor is a row, or -1. */
void fb_grid_set_rows (FbGrid *self, guint n_rows, int cursor);

/* The same for the columns with that content. */
void fb_grid_update_column (FbGrid *self, int content);

/* The rows in view are from @first to just before @end. */
void fb_grid_get_range (FbGrid *self, guint *first, guint *end);

int fb_grid_get_cursor_row (FbGrid *self);
const FbGridColumn *fb_grid_get_cursor_column (FbGrid *self);

/* Brings it into view. A @column of -1 keeps the column. */
void fb_grid_move_cursor (FbGrid *self, int row, int column);

/* The row at a height in the widget, or -1 on the titles and below the last. */
int fb_grid_get_row_at (FbGrid *self, double y);

/* The row that the primary button last went down on, or -1. */
int fb_grid_get_pressed_row (FbGrid *self);

/* Shift and Control, as they were when the user last moved the cursor. A secondary click counts as
 * GDK_BUTTON3_MASK. */
GdkModifierType fb_grid_get_modifiers (FbGrid *self);

/* Has @is_selected, given the grid's user data, say which rows look selected. NULL is the row at the cursor.
 */
void fb_grid_show_selection (FbGrid *self, gboolean (*is_selected) (guint row, gpointer user_data));

/* A @column of -1 is none. */
void fb_grid_show_sort (FbGrid *self, int column, gboolean descending);

/* Lays @editor over the cell at the cursor, which the user cannot move until that is set to NULL. */
void fb_grid_set_editor (FbGrid *self, GtkWidget *editor);
