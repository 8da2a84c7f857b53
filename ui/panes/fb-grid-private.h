#pragma once

#include "ui/panes/fb-grid.h"

#define FB_GRID_MAX_COLUMNS 20
#define FB_GRID_INDENT 18
#define FB_GRID_ICON_WIDTH 26

/* The widgets of one row. */
typedef struct
{
  GtkWidget *box;
  int row; /* or -1 */
  struct
  {
    GtkWidget *box, *icon, *text;
    const char *icon_name, *style;
    int depth;
  } cells[FB_GRID_MAX_COLUMNS];
} FbGridLine;

struct _FbGrid
{
  GtkWidget parent_instance;

  const FbGridColumn *columns;
  int n_columns;
  int widths[FB_GRID_MAX_COLUMNS];
  FbGridFunc describe;
  gpointer user_data;

  GtkWidget *header, *editor;
  GtkWidget *titles[FB_GRID_MAX_COLUMNS], *arrows[FB_GRID_MAX_COLUMNS];
  GPtrArray *lines; /* row r is shown by line r % len, so that scrolling fills only those that come in */
  GtkAdjustment *adjustments[2];
  int row_height, header_height;

  guint n_rows, first, end;
  int cursor_row, cursor_column;
  GdkModifierType modifiers;
  gboolean (*is_selected) (guint row, gpointer user_data);
  int pressed_row, resized_column, resized_from;
};

/* Where a column starts, before scrolling. With n_columns, where the last ends. */
int fb_grid_get_column_start (FbGrid *self, int column);

/* The cell at the cursor, in the widget. */
GdkRectangle fb_grid_get_cursor_area (FbGrid *self);

void fb_grid_set_width (FbGrid *self, int column, int width);
void fb_grid_add_input (FbGrid *self);
void fb_grid_add_header (FbGrid *self, gboolean sorts);
void fb_grid_add_line (FbGrid *self);

/* Has @line show @row, or with -1 nothing. */
void fb_grid_line_show (FbGrid *self, FbGridLine *line, int row);
void fb_grid_line_fill (FbGrid *self, FbGridLine *line, int column);
void fb_grid_line_show_cursor (FbGrid *self, FbGridLine *line);
