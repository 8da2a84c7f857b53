#include "ui/find/fb-session-catalog.h"
#include "ui/panes/fb-table-pane-private.h"
#include "widgets-lib/fb-format.h"

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (FbTablePane, fb_table_pane, GTK_TYPE_BOX)

FbTablePanePrivate *
fb_table_pane_get_private (FbTablePane *self)
{
  return fb_table_pane_get_instance_private (self);
}

FbSession *
fb_table_pane_get_session (FbTablePane *self)
{
  return fb_table_pane_get_private (self)->session;
}

const FbModel *
fb_table_pane_get_model (FbTablePane *self)
{
  return fb_session_get_model (fb_table_pane_get_session (self));
}

FbGrid *
fb_table_pane_get_grid (FbTablePane *self)
{
  return fb_table_pane_get_private (self)->grid;
}

GtkWidget *
fb_table_pane_get_tools (FbTablePane *self)
{
  return fb_table_pane_get_private (self)->tools;
}

FbRef
fb_table_pane_get_current (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);

  return fb_grid_get_cursor_row (priv->grid) >= 0 ? priv->current : (FbRef){ 0 };
}

void
fb_table_pane_set_empty_text (FbTablePane *self, const char *title, const char *advice)
{
  adw_status_page_set_title (fb_table_pane_get_private (self)->empty, title);
  adw_status_page_set_description (fb_table_pane_get_private (self)->empty, advice);
}

/* ---- Cells ---- */

static FbRef
get_variable (FbTablePane *self, guint row)
{
  return fb_subject_get_variable (fb_table_pane_get_model (self),
                                  FB_TABLE_PANE_GET_CLASS (self)->get_subject (self, row));
}

static void
describe_value (FbTablePane *self, guint row, gboolean is_editable, FbGridCell *cell)
{
  const FbModel *model = fb_table_pane_get_model (self);
  FbRef variable = FB_TABLE_PANE_GET_CLASS (self)->get_variable (self, row);
  FbReading reading = fb_session_read (fb_table_pane_get_session (self), variable);
  FbVariableInfo info;

  if (!fb_model_describe (model, variable, &info) ||
      fb_model_get (model, variable.id)->scope == FB_SCOPE_MEMBER)
    return;
  cell->text = fb_format_reading (reading, info.type, NULL);
  cell->icon = is_editable ? "document-edit-symbolic" : NULL;
  cell->style = reading.quality & FB_QUALITY_BAD                         ? "bad"
                : reading.quality & (FB_QUALITY_HELD | FB_QUALITY_STALE) ? "held"
                                                                         : NULL;
}

static void
describe (FbTablePane *self, guint row, int content, FbGridCell *cell)
{
  FbTablePaneClass *klass = FB_TABLE_PANE_GET_CLASS (self);
  const FbModel *model = fb_table_pane_get_model (self);
  FbRef subject = klass->get_subject (self, row);
  double number = fb_property_is_number (content) ? fb_property_get_number (model, subject, content) : NAN;

  if (content == FB_PROPERTY_VALUE)
    describe_value (self, row, !klass->leads && fb_table_pane_can_edit (self, subject, content), cell);
  else if (content == FB_PROPERTY_ENABLED)
    {
      cell->icon = number != 0 ? "checkbox-checked-symbolic" : "checkbox-symbolic";
      cell->style = fb_table_pane_can_edit (self, subject, content) ? "switch" : NULL;
    }
  else if (content == FB_PROPERTY_LOW || content == FB_PROPERTY_HIGH)
    cell->text = isnan (number) ? NULL : fb_format_entry (number);
  else
    cell->text = fb_property_dup_text (model, subject, content);
}

static void
describe_cell (guint row, const FbGridColumn *column, FbGridCell *cell, gpointer self)
{
  FB_TABLE_PANE_GET_CLASS (self)->describe (self, row, column->content, cell);
}

static void
show_values (gpointer self)
{
  fb_grid_update_column (fb_table_pane_get_grid (self), FB_PROPERTY_VALUE);
}

/* A few rows past each end are watched too, so that they scroll in with their values. */
static void
watch_rows_in_view (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  g_autoptr (GArray) variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  guint first, end, margin;

  if (priv->watch == NULL)
    return;
  fb_grid_get_range (priv->grid, &first, &end);
  margin = end - first;
  end = gtk_widget_get_mapped (GTK_WIDGET (self)) ? MIN (end + margin, priv->n_rows) : 0;
  for (guint row = first - MIN (first, margin); row < end; row++)
    {
      FbRef variable = FB_TABLE_PANE_GET_CLASS (self)->get_variable (self, row);

      if (variable.id != 0)
        g_array_append_val (variables, variable);
    }
  fb_watch_set_variables (priv->watch, (FbRef *) (gpointer) variables->data, variables->len);
}

/* ---- Rows ---- */

static int
find_current (FbTablePane *self, int likely)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  const FbModel *model = fb_session_get_model (priv->session);
  g_autofree char *tag = fb_model_dup_tag (model, priv->current);

  /* An output that has been given a tag is still the same row. */
  if (tag != NULL && priv->current.port != 0 && !FB_TABLE_PANE_GET_CLASS (self)->leads)
    fb_model_resolve (model, tag, &priv->current, NULL);
  for (guint i = 0; priv->current.id != 0 && i < priv->n_rows; i++)
    {
      guint row = ((guint) MAX (likely, 0) + i) % priv->n_rows;

      if (fb_ref_equal (FB_TABLE_PANE_GET_CLASS (self)->get_subject (self, row), priv->current))
        return (int) row;
    }
  return -1;
}

static void
on_cursor_moved (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  int row = fb_grid_get_cursor_row (priv->grid);

  priv->current = row >= 0 ? FB_TABLE_PANE_GET_CLASS (self)->get_subject (self, (guint) row) : (FbRef){ 0 };
}

static void
on_user_moved (FbTablePane *self)
{
  fb_table_pane_select (self);
  on_cursor_moved (self);
}

void
fb_table_pane_refresh (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  int old_row = fb_grid_get_cursor_row (priv->grid), row;
  gboolean has_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;
  guint first, end;

  priv->is_stale = !gtk_widget_get_mapped (GTK_WIDGET (self));
  priv->n_rows = priv->is_stale ? 0 : FB_TABLE_PANE_GET_CLASS (self)->refresh (self);
  row = find_current (self, old_row);
  fb_grid_get_range (priv->grid, &first, &end);
  fb_grid_set_rows (priv->grid, priv->n_rows, row);
  if (row < 0)
    fb_table_pane_stop_editing (self);
  if (priv->is_stale)
    return;

  /* The row that the user is at stays in view, and one that goes hands the cursor to the next. */
  if (priv->reveals || (has_focus && row != old_row && old_row >= (int) first && old_row < (int) end))
    {
      fb_grid_move_cursor (priv->grid, row >= 0 ? row : old_row, -1);
      on_cursor_moved (self);
    }
  priv->reveals = FALSE;
  gtk_stack_set_visible_child_name (priv->stack, priv->n_rows > 0 ? "rows" : "empty");
}

void
fb_table_pane_restart (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);

  fb_table_pane_leave_entry (self);
  fb_table_pane_unselect (self);
  priv->current = (FbRef){ 0 };
  fb_grid_set_rows (priv->grid, 0, -1);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (priv->grid)), 0);
  fb_table_pane_refresh (self);
}

void
fb_table_pane_reveal (FbTablePane *self, FbRef subject)
{
  fb_table_pane_stop_editing (self);
  fb_table_pane_unselect (self);
  fb_table_pane_get_private (self)->current = subject;
  fb_table_pane_get_private (self)->reveals = TRUE;
  fb_table_pane_refresh (self);
}

static void
on_model_changed (FbTablePane *self, const FbChanges *changes)
{
  if (FB_TABLE_PANE_GET_CLASS (self)->note_changes != NULL)
    FB_TABLE_PANE_GET_CLASS (self)->note_changes (self, changes);
  fb_table_pane_refresh (self);
}

static void
on_map (FbTablePane *self)
{
  if (fb_table_pane_get_private (self)->is_stale)
    fb_table_pane_refresh (self);
  watch_rows_in_view (self);
  show_values (self); /* those that another view has kept current will not come again */
}

/* ---- The object ---- */

void
fb_table_pane_set_up (FbTablePane *self, FbSession *session, const FbGridColumn *columns, const char *label,
                      GtkWidget *tools)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);

  priv->session = g_object_ref (session);
  priv->watch = fb_session_watch (session, show_values, NULL, self);
  priv->tools = tools != NULL ? g_object_ref_sink (tools) : NULL;
  priv->is_stale = TRUE;
  priv->grid = fb_grid_new (columns, FB_TABLE_PANE_GET_CLASS (self)->sorts, describe_cell, self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (priv->grid), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_stack_add_named (priv->stack, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", priv->grid, NULL),
                       "rows");
  fb_table_pane_add_input (self);

  g_signal_connect_swapped (priv->grid, "scrolled", G_CALLBACK (watch_rows_in_view), self);
  g_signal_connect_swapped (priv->grid, "cursor-moved", G_CALLBACK (on_user_moved), self);
  g_signal_connect (self, "map", G_CALLBACK (on_map), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (watch_rows_in_view), NULL);

  fb_session_get_catalog (session); /* so that it hears of an edit first */
  g_signal_connect_swapped (session, "model-changed", G_CALLBACK (on_model_changed), self);
}

static gboolean
fb_table_pane_grab_focus (GtkWidget *widget)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (FB_TABLE_PANE (widget));

  if (priv->tools != NULL && gtk_widget_grab_focus (priv->tools))
    return TRUE;
  return priv->n_rows > 0 && gtk_widget_grab_focus (GTK_WIDGET (priv->grid));
}

static void
fb_table_pane_dispose (GObject *object)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (FB_TABLE_PANE (object));

  if (priv->session != NULL)
    {
      g_signal_handlers_disconnect_by_data (priv->session, object);
      fb_grid_set_rows (priv->grid, priv->n_rows = 0, -1);
      fb_table_pane_stop_editing (FB_TABLE_PANE (object));
    }
  g_clear_pointer (&priv->watch, fb_watch_free);
  g_clear_pointer (&priv->selected, g_array_unref);
  g_clear_object (&priv->tools);
  g_clear_object (&priv->session);
  G_OBJECT_CLASS (fb_table_pane_parent_class)->dispose (object);
}

static void
fb_table_pane_class_init (FbTablePaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = fb_table_pane_dispose;
  GTK_WIDGET_CLASS (klass)->grab_focus = fb_table_pane_grab_focus;
  klass->get_variable = get_variable;
  klass->describe = describe;
  fb_table_pane_install_actions (GTK_WIDGET_CLASS (klass));
}

static void
fb_table_pane_init (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);

  priv->selected = g_array_new (FALSE, FALSE, sizeof (FbRef));
  priv->anchor = -1;
  priv->stack = g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, "vhomogeneous", FALSE, NULL);
  priv->empty = ADW_STATUS_PAGE (adw_status_page_new ());
  priv->refusal =
      g_object_new (GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, "visible", FALSE, "xalign",
                    0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "name", "refusal", NULL);
  gtk_widget_add_css_class (GTK_WIDGET (priv->empty), "compact");
  gtk_widget_add_css_class (GTK_WIDGET (priv->refusal), "refusal");
  gtk_stack_add_named (priv->stack, GTK_WIDGET (priv->empty), "empty");
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (priv->stack));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (priv->refusal));
}
