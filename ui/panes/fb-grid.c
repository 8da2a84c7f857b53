#include "ui/panes/fb-grid-private.h"

#define USUAL_ROW_HEIGHT 25 /* until one has been measured */

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_FINAL_TYPE_WITH_CODE (FbGrid, fb_grid, GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

static int
get_scroll (FbGrid *self, GtkOrientation orientation)
{
  return self->adjustments[orientation] != NULL
             ? (int) gtk_adjustment_get_value (self->adjustments[orientation])
             : 0;
}

int
fb_grid_get_column_start (FbGrid *self, int column)
{
  int spare = gtk_widget_get_width (GTK_WIDGET (self)), start = 0, n_expanding = 0, n_before = 0;

  for (int i = 0; i < self->n_columns; i++)
    {
      gboolean expands = (self->columns[i].flags & FB_GRID_EXPANDS) != 0;

      spare -= self->widths[i];
      n_expanding += expands;
      start += i < column ? self->widths[i] : 0;
      n_before += i < column && expands;
    }
  return start + MAX (spare, 0) * n_before / MAX (n_expanding, 1);
}

static int
get_row_top (FbGrid *self, int row)
{
  return self->header_height + row * self->row_height - get_scroll (self, GTK_ORIENTATION_VERTICAL);
}

GdkRectangle
fb_grid_get_cursor_area (FbGrid *self)
{
  int start = fb_grid_get_column_start (self, self->cursor_column);

  return (GdkRectangle){ start - get_scroll (self, GTK_ORIENTATION_HORIZONTAL),
                         get_row_top (self, self->cursor_row),
                         fb_grid_get_column_start (self, self->cursor_column + 1) - start, self->row_height };
}

int
fb_grid_get_row_at (FbGrid *self, double y)
{
  int row = ((int) y - get_row_top (self, 0)) / self->row_height;

  return y >= self->header_height && row < (int) self->n_rows ? row : -1;
}

static void
show_rows (FbGrid *self, gboolean anew)
{
  guint old_first = self->first, old_end = self->end;

  self->first = MIN ((guint) (get_scroll (self, GTK_ORIENTATION_VERTICAL) / self->row_height), self->n_rows);
  self->end = MIN (self->first + self->lines->len, self->n_rows);
  for (guint row = self->first; row < self->first + self->lines->len; row++)
    {
      FbGridLine *line = g_ptr_array_index (self->lines, row % self->lines->len);
      int wanted = row < self->end ? (int) row : -1;

      if (anew || line->row != wanted)
        fb_grid_line_show (self, line, wanted);
    }
  if (anew || self->first != old_first || self->end != old_end)
    g_signal_emit_by_name (self, "scrolled");
}

static void
on_scrolled (FbGrid *self)
{
  show_rows (self, FALSE);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
fb_grid_set_rows (FbGrid *self, guint n_rows, int cursor)
{
  self->n_rows = n_rows;
  self->cursor_row = cursor;
  show_rows (self, TRUE);

  /* Not only an allocation, since the scrollbar may come or go with the rows. */
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

void
fb_grid_update_column (FbGrid *self, int content)
{
  for (guint row = self->first; row < self->end; row++)
    for (int column = 0; column < self->n_columns; column++)
      if (self->columns[column].content == content)
        fb_grid_line_fill (self, g_ptr_array_index (self->lines, row % self->lines->len), column);
}

void
fb_grid_get_range (FbGrid *self, guint *first, guint *end)
{
  *first = self->first;
  *end = self->end;
}

int
fb_grid_get_cursor_row (FbGrid *self)
{
  return self->cursor_row;
}

const FbGridColumn *
fb_grid_get_cursor_column (FbGrid *self)
{
  return &self->columns[self->cursor_column];
}

void
fb_grid_move_cursor (FbGrid *self, int row, int column)
{
  GtkAdjustment *down = self->adjustments[GTK_ORIENTATION_VERTICAL];

  self->cursor_row = self->n_rows > 0 ? CLAMP (row, 0, (int) self->n_rows - 1) : -1;
  if (column >= 0)
    {
      self->cursor_column = MIN (column, self->n_columns - 1);
      gtk_adjustment_clamp_page (self->adjustments[GTK_ORIENTATION_HORIZONTAL],
                                 fb_grid_get_column_start (self, self->cursor_column),
                                 fb_grid_get_column_start (self, self->cursor_column + 1));
    }
  gtk_adjustment_set_upper (
      down, MAX (self->n_rows * (double) self->row_height, gtk_adjustment_get_page_size (down)));
  gtk_adjustment_clamp_page (down, MAX (self->cursor_row, 0) * (double) self->row_height,
                             (self->cursor_row + 1) * (double) self->row_height);
  for (guint i = 0; i < self->lines->len; i++)
    fb_grid_line_show_cursor (self, g_ptr_array_index (self->lines, i));
}

void
fb_grid_show_selection (FbGrid *self, gboolean (*is_selected) (guint row, gpointer user_data))
{
  self->is_selected = is_selected;
  for (guint i = 0; i < self->lines->len; i++)
    fb_grid_line_show_cursor (self, g_ptr_array_index (self->lines, i));
}

void
fb_grid_set_editor (FbGrid *self, GtkWidget *editor)
{
  GtkWidget *old = self->editor;

  self->editor = editor;
  if (old != NULL && gtk_widget_get_focus_child (GTK_WIDGET (self)) == old)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  if (old != NULL)
    gtk_widget_unparent (old);
  if (editor != NULL)
    gtk_widget_insert_before (editor, GTK_WIDGET (self), self->header);
}

FbGrid *
fb_grid_new (const FbGridColumn *columns, gboolean sorts, FbGridFunc describe, gpointer user_data)
{
  FbGrid *self = g_object_new (FB_TYPE_GRID, NULL);

  self->columns = columns;
  self->describe = describe;
  self->user_data = user_data;
  for (; columns[self->n_columns].title != NULL; self->n_columns++)
    {
      g_assert (self->n_columns < FB_GRID_MAX_COLUMNS);
      self->widths[self->n_columns] = columns[self->n_columns].width;
    }
  fb_grid_add_header (self, sorts);
  fb_grid_add_line (self);
  return self;
}

/* ---- Layout ---- */

static int
measure_height (GtkWidget *child)
{
  int height;

  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
  return height;
}

static void
place (GtkWidget *child, GdkRectangle area)
{
  int least_width;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  area.width = MAX (area.width, least_width);
  area.height = MAX (area.height, measure_height (child));
  gtk_widget_size_allocate (child, &area, -1);
}

static void
configure (FbGrid *self, GtkOrientation orientation, double size, double page)
{
  GtkAdjustment *adjustment = self->adjustments[orientation];

  g_signal_handlers_block_by_func (adjustment, on_scrolled, self);
  gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0, MAX (size, page),
                            self->row_height, page, page);
  g_signal_handlers_unblock_by_func (adjustment, on_scrolled, self);
}

static void
fb_grid_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  FbGrid *self = FB_GRID (widget);
  int full_width = fb_grid_get_column_start (self, self->n_columns), left;

  self->header_height = measure_height (self->header);
  self->row_height = MAX (measure_height (((FbGridLine *) self->lines->pdata[0])->box), 1);
  configure (self, GTK_ORIENTATION_HORIZONTAL, full_width, width);
  configure (self, GTK_ORIENTATION_VERTICAL, self->n_rows * (double) self->row_height,
             MAX (height - self->header_height, 0));
  while ((int) self->lines->len < height / self->row_height + 1)
    fb_grid_add_line (self);
  show_rows (self, FALSE);

  left = -get_scroll (self, GTK_ORIENTATION_HORIZONTAL);
  place (self->header, (GdkRectangle){ left, 0, full_width, self->header_height });
  for (guint row = self->first; row < self->end; row++)
    place (((FbGridLine *) g_ptr_array_index (self->lines, row % self->lines->len))->box,
           (GdkRectangle){ left, get_row_top (self, (int) row), full_width, self->row_height });
  if (self->editor != NULL)
    place (self->editor, fb_grid_get_cursor_area (self));
}

/* ---- The object ---- */

static void
set_adjustment (FbGrid *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  if (self->adjustments[orientation] != NULL)
    g_signal_handlers_disconnect_by_data (self->adjustments[orientation], self);
  g_clear_object (&self->adjustments[orientation]);
  self->adjustments[orientation] =
      g_object_ref_sink (adjustment != NULL ? adjustment : gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_object (self->adjustments[orientation], "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
}

static void
fb_grid_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id <= PROP_VADJUSTMENT)
    set_adjustment (FB_GRID (object), id - PROP_HADJUSTMENT, g_value_get_object (value));
}

static void
fb_grid_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, FB_GRID (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
fb_grid_dispose (GObject *object)
{
  FbGrid *self = FB_GRID (object);

  self->editor = NULL;
  g_clear_pointer (&self->lines, g_ptr_array_unref);
  g_clear_object (&self->adjustments[0]);
  g_clear_object (&self->adjustments[1]);
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self)));)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (fb_grid_parent_class)->dispose (object);
}

static void
add_signal (const char *name, guint n_numbers)
{
  g_signal_new (name, FB_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, n_numbers,
                G_TYPE_INT, G_TYPE_INT);
}

static void
fb_grid_class_init (FbGridClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = fb_grid_dispose;
  object_class->set_property = fb_grid_set_property;
  object_class->get_property = fb_grid_get_property;
  widget_class->size_allocate = fb_grid_size_allocate;
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  add_signal ("cursor-moved", 0);
  add_signal ("clicked", 1);
  add_signal ("activated", 0);
  add_signal ("menu", 2);
  add_signal ("title-clicked", 1);
  add_signal ("scrolled", 0);
  add_signal ("editor-left", 0);
  gtk_widget_class_set_css_name (widget_class, "table");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
}

static void
fb_grid_init (FbGrid *self)
{
  self->lines = g_ptr_array_new_with_free_func (g_free);
  self->row_height = USUAL_ROW_HEIGHT;
  self->cursor_row = self->pressed_row = -1;
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  fb_grid_add_input (self);
}
