#include "ui/panes/fb-events-pane.h"

#include "engine/model/fb-tree.h"
#include "engine/session/fb-session-history.h"
#include "ui/common/fb-chooser.h"
#include "ui/operate/fb-audience.h"
#include "ui/operate/fb-event-text.h"
#include "ui/operate/fb-parts.h"
#include "ui/operate/fb-picker.h"
#include "ui/panes/fb-grid.h"
#include "ui/panes/fb-scroller.h"
#include "widgets-lib/fb-format.h"

#define LONGEST_TEXT 400 /* an edit may be a whole script */
#define WHOLE_LOG G_MAXINT

enum
{
  TIME,
  WALL_TIME,
  KIND,
  USER,
  SYSTEM,
  TEXT,
  N_COLUMNS
};

static const FbGridColumn columns[N_COLUMNS + 1] = {
  { N_ ("Simulation"), 106, TIME }, { N_ ("Wall Time"), 122, WALL_TIME },
  { N_ ("Kind"), 82, KIND },        { N_ ("User"), 72, USER },
  { N_ ("Subsystem"), 92, SYSTEM }, { N_ ("Event"), 160, TEXT, FB_GRID_EXPANDS },
};

struct _FbEventsPane
{
  AdwBin parent_instance;

  GtkWidget *search, *from, *to, *refusal, *notice, *empty;
  GtkDropDown *kind, *user, *system;
  GtkScrolledWindow *scroller;
  FbGrid *grid;

  FbSession *session;
  FbEventFilter *filter;
  GCancellable *finding; /* NULL once the stored events have come */
  GPtrArray *events;     /* the newest that pass the filter, oldest first */
  guint tick;
};

G_DEFINE_FINAL_TYPE (FbEventsPane, fb_events_pane, ADW_TYPE_BIN)

static const FbModel *
get_model (FbEventsPane *self)
{
  return fb_session_get_model (self->session);
}

/* ---- The table ---- */

static char *
format_wall_time (gint64 wall_us)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (wall_us / G_USEC_PER_SEC);

  /* Translators: the day and time of an event, for g_date_time_format(). */
  return time != NULL ? g_date_time_format (time, _ ("%b %-d %H:%M:%S")) : NULL;
}

static char *
put_on_one_line (const char *text)
{
  const char *end = text;
  GString *line;

  for (int i = 0; i <= LONGEST_TEXT && *end != '\0'; i++)
    end = g_utf8_next_char (end);
  line = g_string_new_len (text, end - text);
  g_string_set_size (line, strlen (g_strchomp (line->str)));
  g_string_replace (line, "\n", "; ", 0);
  return g_string_free (line, FALSE);
}

static char *
dup_text (FbEventsPane *self, const FbEvent *event, int column)
{
  const FbItem *item = fb_model_get (get_model (self), event->item);

  switch (column)
    {
    case TIME:
      return fb_format_clock (event->time_us, 3);
    case WALL_TIME:
      return format_wall_time (event->wall_us);
    case KIND:
      return g_strconcat (event->kind == FB_EVENT_FAULT ? "⚠ " : "", fb_event_kind_get_label (event->kind),
                          NULL);
    case USER:
      return g_strdup (event->user);
    case SYSTEM:
      return g_strdup (item ? fb_model_get_system (get_model (self), item) : NULL);
    default:
      return put_on_one_line (event->text);
    }
}

static void
describe (guint row, const FbGridColumn *column, FbGridCell *cell, gpointer data)
{
  FbEventsPane *self = data;
  const FbEvent *event = self->events->pdata[row];

  cell->text = dup_text (self, event, column->content);
  cell->style = event->kind == FB_EVENT_FAULT ? "bad" : column->content <= WALL_TIME ? "numeric" : NULL;
}

static void
show_events (FbEventsPane *self, int cursor)
{
  guint n_dropped = self->events->len - MIN (self->events->len, FB_SESSION_EVENTS);

  g_ptr_array_remove_range (self->events, 0, n_dropped);
  fb_grid_set_rows (self->grid, self->events->len, MAX (cursor - (int) n_dropped, -1));
  gtk_widget_set_visible (self->empty, self->events->len == 0);
  gtk_widget_set_visible (self->notice, self->events->len == FB_SESSION_EVENTS);
}

/* Once a frame, so that a flood of events is one change of the table. */
static gboolean
catch_up (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  FbEventsPane *self = FB_EVENTS_PANE (widget);

  self->tick = 0;
  show_events (self, fb_grid_get_cursor_row (self->grid));
  return G_SOURCE_REMOVE;
}

static void
on_event_logged (FbEventsPane *self, const FbEvent *event)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || self->finding ||
      !fb_event_filter_matches (self->filter, event))
    return;
  if (*event->user)
    fb_picker_offer (self->user, event->user);
  g_ptr_array_add (self->events, fb_event_copy (event));
  if (self->events->len > 2 * FB_SESSION_EVENTS) /* a hidden window gets no frames */
    show_events (self, -1);
  else if (self->tick == 0)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), catch_up, NULL, NULL);
}

static void
on_activated (FbEventsPane *self)
{
  int row = fb_grid_get_cursor_row (self->grid);
  FbId id = row >= 0 ? ((FbEvent *) self->events->pdata[row])->item : 0;

  if (fb_model_get (get_model (self), id))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-item", "u", id);
}

/* ---- Filtering ---- */

static void
on_found (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbEventsPane) self = data;
  g_autoptr (GError) error = NULL;
  GPtrArray *events = fb_session_find_events_finish (FB_SESSION (session), result, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_object (&self->finding);
  if (!events)
    {
      fb_show_remark (self->refusal, error->message);
      return;
    }
  g_ptr_array_unref (self->events);
  self->events = events;
  for (guint i = 0; i < events->len; i++)
    if (*((FbEvent *) events->pdata[i])->user)
      fb_picker_offer (self->user, ((FbEvent *) events->pdata[i])->user);
  show_events (self, -1);
  fb_scroller_go_to_end (self->scroller);
}

static void
stop_finding (FbEventsPane *self)
{
  g_cancellable_cancel (self->finding);
  g_clear_object (&self->finding);
}

static void
read_time (FbEventsPane *self, GtkWidget *entry, gint64 *time_us)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (entry));
  g_autoptr (GError) error = NULL;

  if (*text && !fb_read_clock (text, time_us, &error))
    fb_show_remark (self->refusal, error->message);
  fb_set_style (entry, "error", error != NULL);
}

static void
choose_items (FbEventsPane *self)
{
  g_clear_pointer (&self->filter->items, g_hash_table_unref);
  if (!fb_picker_get_value (self->system))
    return;
  self->filter->items = g_hash_table_new (NULL, NULL);
  for (const FbItem *item = NULL; (item = fb_model_next (get_model (self), item));)
    if (fb_picker_passes (self->system, fb_model_get_system (get_model (self), item)))
      g_hash_table_add (self->filter->items, GUINT_TO_POINTER (item->id));
}

static guint
get_open_kinds (FbEventsPane *self)
{
  return fb_audience_get_event_kinds (fb_get_audience (GTK_WIDGET (self)));
}

static void
offer_kinds (FbEventsPane *self)
{
  for (FbEventKind kind = 0; kind < FB_N_EVENT_KINDS; kind++)
    if (get_open_kinds (self) & 1U << kind)
      fb_picker_offer (self->kind, fb_event_kind_get_label (kind));
}

static guint
choose_kinds (FbEventsPane *self)
{
  guint kinds = 0;

  for (FbEventKind kind = 0; kind < FB_N_EVENT_KINDS; kind++)
    if (fb_picker_passes (self->kind, fb_event_kind_get_label (kind)))
      kinds |= 1U << kind;
  return kinds & get_open_kinds (self);
}

static void
find (FbEventsPane *self)
{
  const char *words = gtk_editable_get_text (GTK_EDITABLE (self->search));

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  fb_event_filter_free (self->filter);
  self->filter = fb_event_filter_new ();
  self->filter->kinds = choose_kinds (self);
  self->filter->user = g_strdup (fb_picker_get_value (self->user));
  self->filter->text = *words ? g_strdup (words) : NULL;
  fb_show_remark (self->refusal, NULL);
  read_time (self, self->from, &self->filter->from_us);
  read_time (self, self->to, &self->filter->to_us);
  choose_items (self);

  stop_finding (self);
  self->finding = g_cancellable_new ();
  fb_session_find_events (self->session, self->filter, FB_SESSION_EVENTS, self->finding, on_found,
                          g_object_ref (self));
}

static void
on_model_changed (FbEventsPane *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  fb_picker_offer_systems (self->system, get_model (self));
  choose_items (self);
}

/* ---- Export ---- */

static void
tell (FbEventsPane *self, const char *text)
{
  if (gtk_widget_get_root (GTK_WIDGET (self)))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", text);
}

static void
on_exported (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (FbEventsPane) self = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *name = g_file_get_parse_name (G_FILE (file));
  g_autofree char *text = g_strdup_printf (_ ("The events are saved in %s"), name);

  tell (self, g_task_propagate_boolean (G_TASK (result), &error) ? text : error->message);
}

static void
on_found_for_export (GObject *session, GAsyncResult *result, gpointer file)
{
  g_autoptr (FbEventsPane) self = g_object_steal_data (file, "fb-pane");
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) events = fb_session_find_events_finish (FB_SESSION (session), result, &error);

  if (events)
    fb_events_export (events, get_model (self), file, on_exported, g_object_ref (self));
  else
    tell (self, error->message);
  g_object_unref (file);
}

static void
on_file_chosen (GtkWindow *parent, GFile *chosen, gpointer data)
{
  FbEventsPane *self = data;
  GFile *file = g_file_dup (chosen);

  g_object_set_data (G_OBJECT (file), "fb-pane", g_object_ref (self));
  fb_session_find_events (self->session, self->filter, WHOLE_LOG, NULL, on_found_for_export, file);
}

static void
on_export_clicked (FbEventsPane *self)
{
  g_autofree char *name = g_strdup_printf (_ ("%s events.csv"), fb_session_get_title (self->session));

  fb_choose_file (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                  &(FbChoosing){ _ ("Export Events"), name, _ ("CSV Files"), { "csv" } }, on_file_chosen,
                  g_object_ref (self), g_object_unref);
}

/* ---- The widget ---- */

static GtkWidget *
add_entry (FbEventsPane *self, GtkWidget *bar, GType type, const char *name, const char *label)
{
  gboolean is_search = type == GTK_TYPE_SEARCH_ENTRY;
  GtkWidget *entry = g_object_new (type, "name", name, "placeholder-text", label, "width-chars", 6,
                                   "max-width-chars", 8, "hexpand", is_search, "tooltip-text",
                                   is_search ? NULL : _ ("A time of the simulation, such as 0:12:40"), NULL);

  fb_name_control (entry, label);
  g_signal_connect_object (entry, is_search ? "search-changed" : "changed", G_CALLBACK (find), self,
                           G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (bar), entry);
  return entry;
}

static void
add_filters (FbEventsPane *self, GtkWidget *box)
{
  GtkWidget *bar = fb_add_box (NULL, GTK_ORIENTATION_HORIZONTAL, 4, "tools");

  self->search = add_entry (self, bar, GTK_TYPE_SEARCH_ENTRY, "events-filter", _ ("Filter"));
  self->kind = fb_add_picker (bar, "events-kind", _ ("Any Kind"), G_CALLBACK (find), self);
  self->user = fb_add_picker (bar, "events-user", _ ("Any User"), G_CALLBACK (find), self);
  self->system = fb_add_picker (bar, "events-system", _ ("Any Subsystem"), G_CALLBACK (find), self);
  self->from = add_entry (self, bar, GTK_TYPE_ENTRY, "events-from", _ ("From"));
  self->to = add_entry (self, bar, GTK_TYPE_ENTRY, "events-to", _ ("To"));
  g_signal_connect_swapped (
      fb_add_button (bar, "events-export", _ ("Export These Events as CSV"), "document-save-symbolic", NULL),
      "clicked", G_CALLBACK (on_export_clicked), self);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", bar, "hscrollbar-policy",
                                GTK_POLICY_EXTERNAL, "vscrollbar-policy", GTK_POLICY_NEVER, NULL));
  self->refusal = fb_add_wrapping_label (box, "refusal");
  self->notice = fb_add_label (
      box,
      _ ("Only the newest are shown. The filters search the whole log, and an export has all that pass."),
      "notice");
  gtk_widget_hide (self->notice);
}

static void
add_table (FbEventsPane *self, GtkWidget *box)
{
  GtkWidget *overlay = g_object_new (GTK_TYPE_OVERLAY, "vexpand", TRUE, NULL);

  self->grid = fb_grid_new (columns, FALSE, describe, self);
  gtk_widget_set_name (GTK_WIDGET (self->grid), "events-table");
  fb_name_control (self->grid, _ ("Events"));
  g_signal_connect_swapped (self->grid, "activated", G_CALLBACK (on_activated), self);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->grid, NULL);
  fb_scroller_follow_end (self->scroller);

  self->empty = fb_add_wrapping_label (NULL, "dim-label");
  g_object_set (
      self->empty, "xalign", 0.5, "can-target", FALSE, "label",
      _ ("No events. What is done to the plant, and its alarms, are listed here unless a filter hides them."),
      NULL);
  gtk_widget_add_css_class (overlay, "view");
  gtk_overlay_set_child (GTK_OVERLAY (overlay), GTK_WIDGET (self->scroller));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), self->empty);
  gtk_box_append (GTK_BOX (box), overlay);
}

GtkWidget *
fb_events_pane_new (FbSession *session)
{
  FbEventsPane *self = g_object_new (FB_TYPE_EVENTS_PANE, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "event-logged", G_CALLBACK (on_event_logged), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "rejoined", G_CALLBACK (find), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (on_model_changed), NULL);
  g_signal_connect_after (self, "map", G_CALLBACK (offer_kinds), NULL);
  g_signal_connect_after (self, "map", G_CALLBACK (find), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (stop_finding), NULL);
  return GTK_WIDGET (self);
}

static gboolean
fb_events_pane_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (FB_EVENTS_PANE (widget)->grid));
}

static void
fb_events_pane_finalize (GObject *object)
{
  FbEventsPane *self = FB_EVENTS_PANE (object);

  fb_event_filter_free (self->filter);
  g_ptr_array_unref (self->events);
  g_object_unref (self->session);
  G_OBJECT_CLASS (fb_events_pane_parent_class)->finalize (object);
}

static void
fb_events_pane_class_init (FbEventsPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_events_pane_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = fb_events_pane_grab_focus;
}

static void
fb_events_pane_init (FbEventsPane *self)
{
  GtkWidget *box = fb_add_box (NULL, GTK_ORIENTATION_VERTICAL, 0, "event-log");

  self->filter = fb_event_filter_new ();
  self->events = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);
  add_filters (self, box);
  add_table (self, box);
  adw_bin_set_child (ADW_BIN (self), box);
}
