#include "ui/operate/fb-alarm-table.h"

#include "engine/model/fb-tree.h"
#include "ui/operate/fb-parts.h"
#include "ui/operate/fb-picker.h"
#include "ui/panes/fb-grid.h"
#include "widgets-lib/fb-format.h"

#define MARKER_SIZE 18
#define MARKER_X 15

enum
{
  PRIORITY,
  TIME,
  NAME,
  MESSAGE,
  CONDITION,
  VALUE,
  SYSTEM,
  STATE,
  NOTE,
  N_COLUMNS
};

static const FbGridColumn columns[N_COLUMNS + 1] = {
  { N_ ("Priority"), 88, PRIORITY, FB_GRID_ICONS },
  { N_ ("Time"), 90, TIME },
  { N_ ("Alarm"), 110, NAME },
  { N_ ("Message"), 220, MESSAGE, FB_GRID_EXPANDS },
  { N_ ("Condition"), 150, CONDITION },
  { N_ ("Value at Alarm"), 114, VALUE, FB_GRID_NUMBERS },
  { N_ ("Subsystem"), 96, SYSTEM },
  { N_ ("State"), 132, STATE },
  { N_ ("Note"), 108, NOTE },
};

struct _FbAlarmTable
{
  AdwBin parent_instance;

  FbGrid *grid;
  GtkWidget *markers;

  const FbModel *model;
  GArray *rows;
  int sort_column; /* -1 for the order of urgency */
  gboolean descending;
};

G_DEFINE_FINAL_TYPE (FbAlarmTable, fb_alarm_table, ADW_TYPE_BIN)

static const FbAlarmRow *
get_row (FbAlarmTable *self, int index)
{
  return index >= 0 && (guint) index < self->rows->len ? &g_array_index (self->rows, FbAlarmRow, index)
                                                       : NULL;
}

static char *
dup_note (const FbAlarmRow *row, const FbItem *alarm)
{
  g_autofree char *until = fb_format_clock (row->status.shelved_until_us, 0);
  const char *cause = fb_get_mention (fb_item_get_property (alarm, "suppress"));

  if (row->status.state & FB_ALARM_SHELVED)
    return g_strdup_printf (_ ("Until %s"), until);
  if (row->status.state & FB_ALARM_SUPPRESSED && cause)
    return g_strdup_printf (_ ("By %s"), cause);
  return g_strdup (row->status.state & FB_ALARM_FIRST_OUT ? _ ("First out") : NULL);
}

static char *
dup_text (FbAlarmTable *self, const FbAlarmRow *row, int column)
{
  const FbItem *alarm = fb_model_get (self->model, row->status.id);

  switch (alarm ? column : -1)
    {
    case PRIORITY:
      return g_strdup (fb_priority_get_label (row->priority));
    case TIME:
      return row->status.state & (FB_ALARM_ACTIVE | FB_ALARM_UNACKNOWLEDGED)
                 ? fb_format_clock (row->status.since_us, 1)
                 : NULL;
    case NAME:
      return g_strdup (alarm->name);
    case MESSAGE:
      return g_strdup (fb_alarm_get_message (self->model, alarm));
    case CONDITION:
      return fb_alarm_dup_condition (self->model, alarm);
    case VALUE:
      return fb_alarm_row_dup_value (row, self->model);
    case SYSTEM:
      return g_strdup (fb_model_get_system (self->model, alarm));
    case STATE:
      return g_strdup (fb_alarm_row_get_state (row));
    case NOTE:
      return dup_note (row, alarm);
    default:
      return NULL;
    }
}

static void
describe (guint index, const FbGridColumn *column, FbGridCell *cell, gpointer self)
{
  const FbAlarmRow *row = get_row (self, (int) index);

  if (!row)
    return;
  cell->text = dup_text (self, row, column->content);
  if (column->content == NOTE && fb_alarm_row_is_current (row) && row->status.state & FB_ALARM_FIRST_OUT)
    cell->style = "first-out";
  else if (fb_alarm_row_is_new (row))
    cell->style = row->status.state & FB_ALARM_ACTIVE ? "new" : "cleared";
}

gboolean
fb_alarm_table_matches (FbAlarmTable *self, const FbAlarmRow *row, const char *words)
{
  for (int column = 0; *words && column < N_COLUMNS; column++)
    {
      g_autofree char *text = dup_text (self, row, column);

      if (fb_text_has (text, words))
        return TRUE;
    }
  return !*words ||
         fb_text_has (fb_item_get_property (fb_model_get (self->model, row->status.id), FB_TAG_KEY), words);
}

/* The signs lie over the table, so that a blink redraws nothing else. */
static void
draw_markers (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  FbAlarmTable *self = data;
  double x =
      MARKER_X - gtk_adjustment_get_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->grid)));

  for (int top = 0, bottom; top < height; top = bottom)
    {
      int index = fb_grid_get_row_at (self->grid, top);
      const FbAlarmRow *row = get_row (self, index);
      FbPanelLook look = fb_get_look (GTK_WIDGET (area), row && fb_alarm_row_is_new (row));
      FbFace face = { cr, width, height, 1.0 / gtk_widget_get_scale_factor (GTK_WIDGET (area)), &look };

      for (bottom = top + 1; bottom < height && fb_grid_get_row_at (self->grid, bottom) == index;)
        bottom++;
      if (row && bottom - top >= MARKER_SIZE)
        fb_face_draw_alarm_marker (&face, (FbLiveAlarm){ row->status.state, row->priority },
                                   (FbPoint){ x, (top + bottom) / 2.0 }, MARKER_SIZE);
    }
}

/* ---- Order ---- */

typedef struct
{
  FbAlarmRow row;
  double number;
  char *key;
} Sortable;

static int
compare (gconstpointer first, gconstpointer second, gpointer descending)
{
  const Sortable *a = first, *b = second;
  int order = a->key ? strcmp (a->key, b->key) : (a->number > b->number) - (a->number < b->number);

  return descending ? -order : order;
}

static void
sort_rows (FbAlarmTable *self)
{
  g_autofree Sortable *all = g_new0 (Sortable, self->rows->len);
  int column = self->sort_column;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const FbAlarmRow *row = get_row (self, (int) i);
      g_autofree char *text = dup_text (self, row, column);

      all[i].row = *row;
      if (column == PRIORITY)
        all[i].number = row->priority;
      else if (column == TIME || column == VALUE)
        all[i].number = column == TIME ? (double) row->status.since_us : row->status.value;
      else
        all[i].key = g_utf8_collate_key_for_filename (text ? text : "", -1);
    }
  g_qsort_with_data (all, (int) self->rows->len, sizeof *all, compare, GINT_TO_POINTER (self->descending));
  for (guint i = 0; i < self->rows->len; i++)
    {
      g_array_index (self->rows, FbAlarmRow, i) = all[i].row;
      g_free (all[i].key);
    }
}

const FbAlarmRow *
fb_alarm_table_get_cursor (FbAlarmTable *self)
{
  return get_row (self, fb_grid_get_cursor_row (self->grid));
}

void
fb_alarm_table_take_rows (FbAlarmTable *self, GArray *rows)
{
  FbId id = fb_alarm_table_get_cursor (self) ? fb_alarm_table_get_cursor (self)->status.id : 0;
  int cursor = -1;

  g_array_unref (self->rows);
  self->rows = rows;
  if (self->sort_column >= 0)
    sort_rows (self);
  for (guint i = 0; i < rows->len; i++)
    if (get_row (self, (int) i)->status.id == id)
      cursor = (int) i;
  fb_grid_set_rows (self->grid, rows->len, cursor);
}

/* A third click on a title brings back the order of urgency. */
static void
on_title_clicked (FbAlarmTable *self, int column)
{
  gboolean again = column == self->sort_column;

  self->sort_column = again && self->descending ? -1 : column;
  self->descending = again && !self->descending;
  fb_grid_show_sort (self->grid, self->sort_column, self->descending);
  g_signal_emit_by_name (self, "rows-wanted");
}

const FbAlarmRow *
fb_alarm_table_get_page (FbAlarmTable *self, guint *n_rows)
{
  int last = fb_grid_get_row_at (self->grid, gtk_widget_get_height (GTK_WIDGET (self->grid)) - MARKER_SIZE);
  guint first, end;

  fb_grid_get_range (self->grid, &first, &end);
  end = last >= 0 ? MIN (end, (guint) last + 1) : end;
  *n_rows = end > first ? end - first : 0;
  return get_row (self, (int) first);
}

static void
on_changed (FbAlarmTable *self)
{
  gtk_widget_queue_draw (self->markers);
  g_signal_emit_by_name (self, "changed");
}

static void
on_activated (FbAlarmTable *self)
{
  if (fb_alarm_table_get_cursor (self))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-item", "u",
                                fb_alarm_table_get_cursor (self)->status.id);
}

static void
on_menu (FbAlarmTable *self, int x, int y)
{
  g_signal_emit_by_name (self, "menu", x, y);
}

FbAlarmTable *
fb_alarm_table_new (const FbModel *model)
{
  FbAlarmTable *self = g_object_new (FB_TYPE_ALARM_TABLE, "vexpand", TRUE, NULL);

  self->model = model;
  return self;
}

static gboolean
fb_alarm_table_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (FB_ALARM_TABLE (widget)->grid));
}

static void
fb_alarm_table_finalize (GObject *object)
{
  g_array_unref (FB_ALARM_TABLE (object)->rows);
  G_OBJECT_CLASS (fb_alarm_table_parent_class)->finalize (object);
}

static void
fb_alarm_table_class_init (FbAlarmTableClass *klass)
{
  GType type = FB_TYPE_ALARM_TABLE;

  G_OBJECT_CLASS (klass)->finalize = fb_alarm_table_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = fb_alarm_table_grab_focus;
  g_signal_new ("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("rows-wanted", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("menu", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
}

static void
fb_alarm_table_init (FbAlarmTable *self)
{
  GtkWidget *overlay = gtk_overlay_new ();

  self->rows = g_array_new (FALSE, FALSE, sizeof (FbAlarmRow));
  self->sort_column = -1;
  self->grid = fb_grid_new (columns, TRUE, describe, self);
  self->markers = fb_drawing_new (2 * MARKER_X, 0, draw_markers, self);
  fb_name_control (self->grid, _ ("Alarms"));
  gtk_widget_set_halign (self->markers, GTK_ALIGN_START);
  gtk_overlay_set_child (GTK_OVERLAY (overlay),
                         g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->grid, NULL));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->markers);
  adw_bin_set_child (ADW_BIN (self), overlay);

  g_signal_connect_swapped (self->grid, "title-clicked", G_CALLBACK (on_title_clicked), self);
  g_signal_connect_swapped (self->grid, "cursor-moved", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->grid, "scrolled", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->grid, "activated", G_CALLBACK (on_activated), self);
  g_signal_connect_swapped (self->grid, "menu", G_CALLBACK (on_menu), self);
  g_signal_connect_object (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->grid)), "value-changed",
                           G_CALLBACK (gtk_widget_queue_draw), self->markers, G_CONNECT_SWAPPED);
}
