#include "ui/panes/fb-variables-pane.h"

#include "canvas/fb-drag.h"
#include "ui/panes/fb-table.h"
#include "ui/panes/fb-value-cell.h"
#include "ui/panes/fb-variable-list.h"

#include <glib/gi18n-lib.h>

enum
{
  TAG,
  VALUE,
  UNIT,
  TYPE,
  WRITER,
  DESCRIPTION,
  N_COLUMNS
};

static const FbColumn columns[N_COLUMNS] = {
  [TAG] = { N_ ("Tag"), 150 },       [VALUE] = { N_ ("Value"), 110 },
  [UNIT] = { N_ ("Unit"), 64 },      [TYPE] = { N_ ("Type"), 54, FALSE, "dim-label" },
  [WRITER] = { N_ ("Writer"), 130 }, [DESCRIPTION] = { N_ ("Description"), 120, TRUE, "dim-label" },
};

/* What a cell's widget shows. */
typedef struct
{
  FbVariablesPane *pane;
  int column;
  FbRef variable;
  GtkListItem *item;
} Cell;

struct _FbVariablesPane
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkColumnView *view;
  GtkSingleSelection *selection;
  GtkEditable *filter;
  GtkLabel *refusal;
  GtkPopover *menu;

  FbSession *session;
  FbVariableList *list;
  FbWatch *watch;
  GHashTable *bound; /* the cells' widgets that show a row */
  gboolean stale;    /* the list waits to be filled until it is seen */
  guint watch_idle;
};

G_DEFINE_FINAL_TYPE (FbVariablesPane, fb_variables_pane, ADW_TYPE_BIN)

static Cell *
get_cell (gpointer widget)
{
  return g_object_get_data (widget, "fb-cell");
}

static char *
dup_text (const FbModel *model, FbRef variable, int column)
{
  FbVariableInfo info;

  if (!fb_model_describe (model, variable, &info))
    return NULL;

  switch (column)
    {
    case TAG:
      return fb_model_dup_tag (model, variable);
    case UNIT:
      return g_strdup (info.unit);
    case TYPE:
      return g_strdup (fb_type_name (info.type));
    case WRITER:
      if (info.writer.id != 0)
        return g_strdup (fb_model_get (model, info.writer.id)->name);
      return info.flags != 0 ? fb_flags_to_string (info.flags) : g_strdup (_ ("constant"));
    default:
      return info.desc != NULL ? g_strdelimit (g_strdup (info.desc), "\n", ' ') : NULL;
    }
}

static void
update_cell (gpointer widget)
{
  const Cell *cell = get_cell (widget);
  g_autofree char *text = NULL;

  if (cell->column == VALUE)
    {
      fb_value_cell_update (widget);
      return;
    }

  text = dup_text (fb_session_get_model (cell->pane->session), cell->variable, cell->column);
  gtk_inscription_set_text (widget, text);
}

static void
update_cells (FbVariablesPane *self, gboolean only_values)
{
  GHashTableIter iter;
  gpointer widget;

  g_hash_table_iter_init (&iter, self->bound);
  while (g_hash_table_iter_next (&iter, &widget, NULL))
    if (!only_values || FB_IS_VALUE_CELL (widget))
      update_cell (widget);
}

static void
on_values_changed (gpointer user_data)
{
  update_cells (user_data, TRUE);
}

static void
watch_bound_rows (gpointer user_data)
{
  FbVariablesPane *self = user_data;
  g_autoptr (GArray) variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  GHashTableIter iter;
  gpointer widget;

  self->watch_idle = 0;
  g_hash_table_iter_init (&iter, self->bound);
  while (gtk_widget_get_mapped (GTK_WIDGET (self)) && g_hash_table_iter_next (&iter, &widget, NULL))
    if (FB_IS_VALUE_CELL (widget))
      g_array_append_val (variables, get_cell (widget)->variable);
  fb_watch_set_variables (self->watch, (FbRef *) variables->data, variables->len);
}

static void
queue_watch (FbVariablesPane *self)
{
  if (self->watch_idle == 0 && self->watch != NULL)
    self->watch_idle = g_idle_add_once (watch_bound_rows, self);
}

static void
refill (FbVariablesPane *self)
{
  const char *filter = gtk_editable_get_text (self->filter);

  self->stale = !gtk_widget_get_mapped (GTK_WIDGET (self));
  if (self->stale)
    return;

  fb_variable_list_fill (self->list, fb_session_get_model (self->session), filter);
  update_cells (self, FALSE);
  if (g_list_model_get_n_items (G_LIST_MODEL (self->list)) > 0)
    gtk_stack_set_visible_child_name (self->stack, "table");
  else
    gtk_stack_set_visible_child_name (self->stack, *filter != '\0' ? "no-match" : "empty");
}

static void
on_map (FbVariablesPane *self)
{
  if (self->stale)
    refill (self);
  queue_watch (self);
}

static void
on_stop_search (FbVariablesPane *self)
{
  gtk_editable_set_text (self->filter, "");
}

/* ---- Acting on a row ---- */

static void
show_on_diagram (FbVariablesPane *self, FbRef variable)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-item", "u", variable.id);
}

static void
on_row_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FbVariablesPane *self = FB_VARIABLES_PANE (widget);
  FbVariableRow *row = gtk_single_selection_get_selected_item (self->selection);
  g_autofree char *tag = NULL;

  if (row == NULL)
    return;

  tag = fb_model_dup_tag (fb_session_get_model (self->session), fb_variable_row_get_variable (row));
  if (g_str_equal (action, "variables.show"))
    show_on_diagram (self, fb_variable_row_get_variable (row));
  else if (g_str_equal (action, "variables.copy"))
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), tag);
  else
    gtk_widget_activate_action (widget, "win.trend-tag", "s", tag);
}

static gpointer
find_value_cell (FbVariablesPane *self, guint position)
{
  GHashTableIter iter;
  gpointer widget;

  g_hash_table_iter_init (&iter, self->bound);
  while (g_hash_table_iter_next (&iter, &widget, NULL))
    if (FB_IS_VALUE_CELL (widget) && gtk_list_item_get_position (get_cell (widget)->item) == position)
      return widget;

  return NULL;
}

static void
on_activate (FbVariablesPane *self, guint position)
{
  FbValueCell *cell = find_value_cell (self, position);

  if (cell != NULL && !fb_value_cell_start_editing (cell))
    show_on_diagram (self, get_cell (cell)->variable);
}

static void
pop_up_menu (GtkWidget *widget, double x, double y)
{
  const Cell *cell = get_cell (widget);
  FbVariablesPane *self = cell->pane;

  gtk_single_selection_set_selected (self->selection, gtk_list_item_get_position (cell->item));
  gtk_widget_translate_coordinates (widget, gtk_widget_get_parent (GTK_WIDGET (self->menu)), x, y, &x, &y);
  gtk_popover_set_pointing_to (self->menu, &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (self->menu);
}

static void
on_secondary_click (GtkGesture *gesture, int n_press, double x, double y, GtkWidget *widget)
{
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  pop_up_menu (widget, x, y);
}

static gboolean
on_menu_key (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  FbVariablesPane *self = FB_VARIABLES_PANE (widget);
  GtkWidget *cell = find_value_cell (self, gtk_single_selection_get_selected (self->selection));

  if (cell != NULL)
    pop_up_menu (cell, 0, gtk_widget_get_height (cell));

  return cell != NULL;
}

static char *
dup_dragged_tag (GtkWidget *widget)
{
  const Cell *cell = get_cell (widget);

  return dup_text (fb_session_get_model (cell->pane->session), cell->variable, TAG);
}

static void
on_refusal_changed (FbVariablesPane *self, const char *reason)
{
  gtk_label_set_text (self->refusal, reason != NULL ? reason : "");
  gtk_widget_set_visible (GTK_WIDGET (self->refusal), reason != NULL);
}

/* ---- Cells ---- */

static void
on_setup (FbVariablesPane *self, GtkListItem *item, GtkListItemFactory *factory)
{
  int column = fb_table_get_column_index (factory);
  GtkWidget *widget =
      column == VALUE ? fb_value_cell_new (self->session) : fb_table_cell_new (&columns[column]);
  GtkGesture *click = gtk_gesture_click_new ();
  Cell *cell = g_new (Cell, 1);

  *cell = (Cell){ .pane = self, .column = column, .item = item };
  g_object_set_data_full (G_OBJECT (widget), "fb-cell", cell, g_free);
  if (column == VALUE)
    g_signal_connect_object (widget, "refusal-changed", G_CALLBACK (on_refusal_changed), self,
                             G_CONNECT_SWAPPED);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect (click, "pressed", G_CALLBACK (on_secondary_click), widget);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  fb_drag_source_attach (widget, FB_TYPE_TAG_DRAG, dup_dragged_tag);
  gtk_list_item_set_child (item, widget);
}

static void
on_bind (FbVariablesPane *self, GtkListItem *item)
{
  GtkWidget *widget = gtk_list_item_get_child (item);
  Cell *cell = get_cell (widget);

  cell->variable = fb_variable_row_get_variable (gtk_list_item_get_item (item));
  if (cell->column == VALUE)
    fb_value_cell_set_variable (FB_VALUE_CELL (widget), cell->variable);
  else
    update_cell (widget);
  g_hash_table_add (self->bound, widget);
  queue_watch (self);
}

static void
on_unbind (FbVariablesPane *self, GtkListItem *item)
{
  GtkWidget *widget = gtk_list_item_get_child (item);

  if (FB_IS_VALUE_CELL (widget))
    fb_value_cell_set_variable (FB_VALUE_CELL (widget), (FbRef){ 0 });
  g_hash_table_remove (self->bound, widget);
  queue_watch (self);
}

GtkWidget *
fb_variables_pane_new (FbSession *session)
{
  FbVariablesPane *self = g_object_new (FB_TYPE_VARIABLES_PANE, NULL);

  self->session = g_object_ref (session);
  self->watch = fb_session_watch (session, on_values_changed, NULL, self);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (refill), self, G_CONNECT_SWAPPED);

  return GTK_WIDGET (self);
}

GtkWidget *
fb_variables_pane_get_tools (FbVariablesPane *self)
{
  return GTK_WIDGET (self->filter);
}

static void
fb_variables_pane_dispose (GObject *object)
{
  FbVariablesPane *self = FB_VARIABLES_PANE (object);

  g_clear_pointer (&self->watch, fb_watch_free);
  g_clear_handle_id (&self->watch_idle, g_source_remove);
  if (self->view != NULL)
    gtk_column_view_set_model (self->view, NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_VARIABLES_PANE);
  g_clear_object (&self->list);
  g_clear_object (&self->session);
  g_clear_pointer (&self->bound, g_hash_table_unref);
  G_OBJECT_CLASS (fb_variables_pane_parent_class)->dispose (object);
}

static void
fb_variables_pane_class_init (FbVariablesPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_variables_pane_dispose;
  gtk_widget_class_install_action (widget_class, "variables.trend", NULL, on_row_action);
  gtk_widget_class_install_action (widget_class, "variables.show", NULL, on_row_action);
  gtk_widget_class_install_action (widget_class, "variables.copy", NULL, on_row_action);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Menu, 0, on_menu_key, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, on_menu_key, NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/flyball/panes/fb-variables-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, FbVariablesPane, stack);
  gtk_widget_class_bind_template_child (widget_class, FbVariablesPane, view);
  gtk_widget_class_bind_template_child (widget_class, FbVariablesPane, selection);
  gtk_widget_class_bind_template_child (widget_class, FbVariablesPane, filter);
  gtk_widget_class_bind_template_child (widget_class, FbVariablesPane, refusal);
  gtk_widget_class_bind_template_child (widget_class, FbVariablesPane, menu);
  gtk_widget_class_bind_template_callback (widget_class, refill);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
fb_variables_pane_init (FbVariablesPane *self)
{
  self->stale = TRUE;
  self->bound = g_hash_table_new (NULL, NULL);
  self->list = g_object_new (FB_TYPE_VARIABLE_LIST, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->list));
  g_signal_connect (self, "map", G_CALLBACK (on_map), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (queue_watch), NULL);

  for (int i = 0; i < N_COLUMNS; i++)
    {
      GtkListItemFactory *factory = fb_table_add_column (self->view, &columns[i], i);

      g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), self);
      g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), self);
      g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), self);
    }
  fb_table_align_title (self->view, VALUE);
}
