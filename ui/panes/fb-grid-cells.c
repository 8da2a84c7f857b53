/* The widgets of a grid's titles and rows. */
#include "ui/panes/fb-grid-private.h"

#include <glib/gi18n-lib.h>

#define LONGEST_SHOWN 400 /* characters */

static gboolean
on_query_tooltip (GtkWidget *cell, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const char *text = gtk_inscription_get_text (GTK_INSCRIPTION (cell));
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (cell, text);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  gtk_tooltip_set_text (tooltip, text);
  return width > gtk_widget_get_width (cell);
}

static GtkWidget *
text_new (const FbGridColumn *column)
{
  GtkWidget *text =
      g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END,
                    "wrap-mode", PANGO_WRAP_CHAR, "has-tooltip", TRUE, "min-chars", 0, "hexpand", TRUE,
                    "valign", GTK_ALIGN_CENTER, "xalign", column->flags & FB_GRID_NUMBERS ? 1.0 : 0.0, NULL);

  g_signal_connect (text, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  return text;
}

static GtkWidget *
box_new (GtkAccessibleRole role, const char *css_name)
{
  return g_object_new (GTK_TYPE_BOX, "accessible-role", role, "css-name", css_name, NULL);
}

static void
append_cell (FbGrid *self, GtkWidget *row, GtkWidget *cell, int column)
{
  gtk_widget_set_size_request (cell, self->widths[column], -1);
  gtk_widget_set_hexpand (cell, (self->columns[column].flags & FB_GRID_EXPANDS) != 0);
  gtk_box_append (GTK_BOX (row), cell);
}

void
fb_grid_set_width (FbGrid *self, int column, int width)
{
  self->widths[column] = width;
  gtk_widget_set_size_request (self->titles[column], width, -1);
  for (guint i = 0; i < self->lines->len; i++)
    gtk_widget_set_size_request (((FbGridLine *) self->lines->pdata[i])->cells[column].box, width, -1);
}

/* ---- Titles ---- */

static void
on_title_clicked (FbGrid *self, GtkWidget *title)
{
  for (int column = 0; column < self->n_columns; column++)
    if (self->titles[column] == title)
      g_signal_emit_by_name (self, "title-clicked", column);
}

void
fb_grid_add_header (FbGrid *self, gboolean sorts)
{
  self->header = box_new (GTK_ACCESSIBLE_ROLE_ROW, "header");
  gtk_widget_set_parent (self->header, GTK_WIDGET (self));
  for (int i = 0; i < self->n_columns; i++)
    {
      GtkWidget *box = box_new (GTK_ACCESSIBLE_ROLE_COLUMN_HEADER, "box"),
                *text = text_new (&self->columns[i]);

      self->arrows[i] = g_object_new (GTK_TYPE_IMAGE, "visible", FALSE, NULL);
      self->titles[i] = g_object_new (GTK_TYPE_BUTTON, "child", box, "focus-on-click", FALSE, "has-frame",
                                      FALSE, "can-focus", FALSE, "can-target", sorts, NULL);
      gtk_inscription_set_text (GTK_INSCRIPTION (text), _ (self->columns[i].title));
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->titles[i]), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      _ (self->columns[i].title), -1);
      gtk_box_append (GTK_BOX (box), text);
      gtk_box_append (GTK_BOX (box), self->arrows[i]);
      g_signal_connect_swapped (self->titles[i], "clicked", G_CALLBACK (on_title_clicked), self);
      append_cell (self, self->header, self->titles[i], i);
    }
}

void
fb_grid_show_sort (FbGrid *self, int column, gboolean descending)
{
  for (int i = 0; i < self->n_columns; i++)
    {
      gtk_widget_set_visible (self->arrows[i], i == column);
      gtk_image_set_from_icon_name (GTK_IMAGE (self->arrows[i]),
                                    descending ? "pan-down-symbolic" : "pan-up-symbolic");
    }
}

/* ---- Rows ---- */

void
fb_grid_add_line (FbGrid *self)
{
  FbGridLine *line = g_new0 (FbGridLine, 1);

  line->row = -1;
  line->box = box_new (GTK_ACCESSIBLE_ROLE_ROW, "row");
  for (int i = 0; i < self->n_columns; i++)
    {
      GtkWidget *box = line->cells[i].box = box_new (GTK_ACCESSIBLE_ROLE_GRID_CELL, "cell");

      if (self->columns[i].flags & FB_GRID_ICONS)
        gtk_box_append (GTK_BOX (box), line->cells[i].icon = gtk_image_new ());
      if (self->columns[i].flags & FB_GRID_NUMBERS)
        gtk_widget_add_css_class (box, "numeric");
      gtk_box_append (GTK_BOX (box), line->cells[i].text = text_new (&self->columns[i]));
      append_cell (self, line->box, box, i);
    }
  gtk_widget_set_child_visible (line->box, FALSE);
  gtk_widget_insert_before (line->box, GTK_WIDGET (self), self->editor != NULL ? self->editor : self->header);
  g_ptr_array_add (self->lines, line);

  /* Each row now belongs to another line. */
  for (guint i = 0; i < self->lines->len; i++)
    fb_grid_line_show (self, self->lines->pdata[i], -1);
}

static void
set_text (GtkWidget *inscription, char *text)
{
  if (text != NULL && g_utf8_strlen (text, -1) > LONGEST_SHOWN)
    g_utf8_strncpy (g_utf8_offset_to_pointer (text, LONGEST_SHOWN - 3), "…", 1);
  gtk_inscription_set_text (GTK_INSCRIPTION (inscription),
                            text != NULL ? g_strdelimit (text, "\r\n\t", ' ') : NULL);
}

void
fb_grid_line_fill (FbGrid *self, FbGridLine *line, int column)
{
  typeof (&line->cells[0]) shown = &line->cells[column];
  FbGridCell cell = { 0 };

  self->describe ((guint) line->row, &self->columns[column], &cell, self->user_data);
  set_text (shown->text, cell.text);
  g_free (cell.text);

  if (g_strcmp0 (shown->style, cell.style) != 0)
    {
      if (shown->style != NULL)
        gtk_widget_remove_css_class (shown->box, shown->style);
      if (cell.style != NULL)
        gtk_widget_add_css_class (shown->box, cell.style);
    }
  if (shown->icon != NULL && g_strcmp0 (shown->icon_name, cell.icon) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (shown->icon), cell.icon);
  shown->style = cell.style;
  shown->icon_name = cell.icon;

  /* However deep the tree, half of the column is left for the text. */
  shown->depth = MIN (cell.depth, self->widths[column] / 2 / FB_GRID_INDENT);
  if (shown->icon != NULL)
    gtk_widget_set_margin_start (shown->icon, shown->depth * FB_GRID_INDENT);
}

static void
set_selected (GtkWidget *widget, gboolean is_selected)
{
  if (is_selected == ((gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_SELECTED) != 0))
    return;
  if (is_selected)
    gtk_widget_set_state_flags (widget, GTK_STATE_FLAG_SELECTED, FALSE);
  else
    gtk_widget_unset_state_flags (widget, GTK_STATE_FLAG_SELECTED);
  gtk_accessible_update_state (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_STATE_SELECTED, is_selected, -1);
}

void
fb_grid_line_show_cursor (FbGrid *self, FbGridLine *line)
{
  gboolean has_cursor = line->row >= 0 && line->row == self->cursor_row;

  set_selected (line->box, self->is_selected != NULL && line->row >= 0
                               ? self->is_selected ((guint) line->row, self->user_data)
                               : has_cursor);
  for (int i = 0; i < self->n_columns; i++)
    set_selected (line->cells[i].box, has_cursor && i == self->cursor_column);
  if (has_cursor)
    gtk_accessible_update_relation (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT,
                                    line->cells[self->cursor_column].box, -1);
}

void
fb_grid_line_show (FbGrid *self, FbGridLine *line, int row)
{
  line->row = row;
  gtk_widget_set_child_visible (line->box, row >= 0);
  for (int column = 0; row >= 0 && column < self->n_columns; column++)
    fb_grid_line_fill (self, line, column);
  fb_grid_line_show_cursor (self, line);
}
