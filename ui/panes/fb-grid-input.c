/* The pointer and the keyboard in a grid. */
#include "ui/panes/fb-grid-private.h"

#define EDGE_REACH 4 /* pixels either side of a title's edge that resize its column */
#define LEAST_WIDTH 48

static int
unscroll (FbGrid *self, double x)
{
  return (int) (x + gtk_adjustment_get_value (self->adjustments[GTK_ORIENTATION_HORIZONTAL]));
}

static int
get_column_at (FbGrid *self, double x)
{
  int column = 0;

  while (column < self->n_columns - 1 && unscroll (self, x) >= fb_grid_get_column_start (self, column + 1))
    column++;
  return column;
}

static void
go_to (FbGrid *self, int row, int column)
{
  fb_grid_move_cursor (self, row, column);
  g_signal_emit_by_name (self, "cursor-moved");
}

static gboolean
is_on_icon (FbGrid *self, double x)
{
  const FbGridLine *line = self->lines->pdata[(guint) self->cursor_row % self->lines->len];
  double from =
      x - fb_grid_get_cursor_area (self).x - line->cells[self->cursor_column].depth * FB_GRID_INDENT;

  return line->cells[self->cursor_column].icon_name != NULL && from >= 0 && from < FB_GRID_ICON_WIDTH;
}

int
fb_grid_get_pressed_row (FbGrid *self)
{
  return self->pressed_row;
}

GdkModifierType
fb_grid_get_modifiers (FbGrid *self)
{
  return self->modifiers;
}

static void
on_pressed (FbGrid *self, int n_press, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);
  int row = fb_grid_get_row_at (self, y);
  GdkRectangle cursor = fb_grid_get_cursor_area (self);

  self->pressed_row = -1;
  if (y < self->header_height ||
      (self->editor != NULL && gdk_rectangle_contains_point (&cursor, (int) x, (int) y)))
    return;

  if (self->editor != NULL)
    g_signal_emit_by_name (self, "editor-left");
  gtk_widget_grab_focus (self->editor != NULL ? self->editor : GTK_WIDGET (self));
  if (row < 0 || self->editor != NULL)
    return;
  self->modifiers = button == GDK_BUTTON_SECONDARY
                        ? GDK_BUTTON3_MASK
                        : gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture)) &
                              (GDK_SHIFT_MASK | GDK_CONTROL_MASK);
  go_to (self, row, get_column_at (self, x));
  if (button == GDK_BUTTON_PRIMARY && self->modifiers == 0)
    self->pressed_row = row;
}

/* A menu that opened at the press would take the release, and GTK would give the next click to this widget.
 */
static void
on_released (FbGrid *self, int n_press, double x, double y, GtkGestureSingle *gesture)
{
  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_SECONDARY && self->editor == NULL &&
      fb_grid_get_row_at (self, y) >= 0)
    g_signal_emit_by_name (self, "menu", (int) x, (int) y);
  if (self->pressed_row < 0 || self->pressed_row != self->cursor_row)
    return;
  if (n_press == 2 && !is_on_icon (self, x))
    g_signal_emit_by_name (self, "activated");
  else
    g_signal_emit_by_name (self, "clicked", is_on_icon (self, x));
}

/* ---- Resizing columns ---- */

static int
find_edge (FbGrid *self, double x, double y)
{
  for (int column = 0; y < self->header_height && column < self->n_columns; column++)
    if (ABS (unscroll (self, x) - fb_grid_get_column_start (self, column + 1)) <= EDGE_REACH)
      return column;
  return -1;
}

static void
on_motion (FbGrid *self, double x, double y)
{
  gtk_widget_set_cursor_from_name (self->header, find_edge (self, x, y) >= 0 ? "col-resize" : NULL);
}

static void
on_drag_begin (FbGrid *self, double x, double y, GtkGesture *gesture)
{
  self->resized_column = find_edge (self, x, y);
  self->resized_from = self->widths[MAX (self->resized_column, 0)];
  gtk_gesture_set_state (gesture,
                         self->resized_column >= 0 ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
}

static void
on_drag_update (FbGrid *self, double dx)
{
  if (self->resized_column >= 0)
    fb_grid_set_width (self, self->resized_column, MAX (self->resized_from + (int) dx, LEAST_WIDTH));
}

/* ---- Keys ---- */

static gboolean
move_by_key (FbGrid *self, guint key)
{
  int page =
      MAX ((gtk_widget_get_height (GTK_WIDGET (self)) - self->header_height) / self->row_height - 1, 1);
  int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up) +
             page * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up)) +
             (int) self->n_rows * ((key == GDK_KEY_End) - (key == GDK_KEY_Home));
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);

  if (down != 0 || across != 0)
    go_to (self, self->cursor_row + down, across != 0 ? MAX (self->cursor_column + across, 0) : -1);
  return down != 0 || across != 0;
}

static gboolean
on_key (FbGrid *self, guint key, guint code, GdkModifierType state)
{
  GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask ();
  GdkRectangle cursor = fb_grid_get_cursor_area (self);
  gboolean is_menu = key == GDK_KEY_Menu || (key == GDK_KEY_F10 && modifiers == GDK_SHIFT_MASK);

  if (self->editor != NULL)
    return FALSE;
  self->modifiers = modifiers;
  if (is_menu && self->cursor_row >= 0)
    g_signal_emit_by_name (self, "menu", cursor.x, cursor.y + cursor.height);
  else if (key == GDK_KEY_space && modifiers == GDK_SHIFT_MASK)
    g_signal_emit_by_name (self, "title-clicked", self->cursor_column);
  else if (modifiers == 0 && self->cursor_row >= 0 && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
    g_signal_emit_by_name (self, "activated");
  else
    return (modifiers & ~GDK_SHIFT_MASK) == 0 && move_by_key (self, key);
  return TRUE;
}

void
fb_grid_add_input (FbGrid *self)
{
  GtkGesture *click = gtk_gesture_click_new (), *drag = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new (), *keys = gtk_event_controller_key_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (drag), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
