#include "ui/panes/fb-events-pane.h"

#include "ui/panes/fb-table.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

/* An edit may be a whole script. */
#define LONGEST_TEXT 400

enum
{
  TIME,
  WALL_TIME,
  KIND,
  USER,
  TEXT,
  N_COLUMNS
};

static const FbTableColumn columns[N_COLUMNS] = {
  [TIME] = { N_ ("Simulation"), 110, FALSE, "numeric" },
  [WALL_TIME] = { N_ ("Wall Time"), 125, FALSE, "numeric" },
  [KIND] = { N_ ("Kind"), 72 },
  [USER] = { N_ ("User"), 80 },
  [TEXT] = { N_ ("Event"), 160, TRUE },
};

struct _FbEventsPane
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkScrolledWindow *scroller;
  GtkColumnView *view;
  GListStore *store; /* of objects that each carry an FbEvent */
  GListModel *shown;
  GtkCustomFilter *filter;
  GtkEditable *search;

  FbSession *session;
  guint n_unseen; /* events at the end of the session's log that the store lacks */
  guint tick;
};

G_DEFINE_FINAL_TYPE (FbEventsPane, fb_events_pane, ADW_TYPE_BIN)

static const FbEvent *
get_event (gpointer row)
{
  return g_object_get_data (row, "fb-event");
}

static const char *
name_kind (FbEventKind kind)
{
  switch (kind)
    {
    case FB_EVENT_EDIT:
      return C_ ("event", "Edit");
    case FB_EVENT_RUN:
      return C_ ("event", "Run");
    case FB_EVENT_WRITE:
      return C_ ("event", "Write");
    case FB_EVENT_ALARM:
      return C_ ("event", "Alarm");
    case FB_EVENT_FAULT:
      return C_ ("event", "⚠ Fault");
    }

  g_return_val_if_reached ("");
}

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

  for (int i = 0; i < LONGEST_TEXT && *end != '\0'; i++)
    end = g_utf8_next_char (end);

  line = g_string_new_len (text, end - text);
  g_string_set_size (line, strlen (g_strchomp (line->str)));
  g_string_replace (line, "\n", "; ", 0);
  if (*end != '\0')
    g_string_append (line, "…");

  return g_string_free (line, FALSE);
}

static char *
dup_text (const FbEvent *event, int column)
{
  switch (column)
    {
    case TIME:
      return fb_format_clock (event->time_us, 3);
    case WALL_TIME:
      return format_wall_time (event->wall_us);
    case KIND:
      return g_strdup (name_kind (event->kind));
    case USER:
      return g_strdup (event->user);
    default:
      return put_on_one_line (event->text);
    }
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, fb_table_cell_new (&columns[fb_table_get_column_index (factory)]));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  const FbEvent *event = get_event (gtk_list_item_get_item (item));
  GtkWidget *cell = gtk_list_item_get_child (item);
  g_autofree char *text = dup_text (event, fb_table_get_column_index (factory));

  gtk_inscription_set_text (GTK_INSCRIPTION (cell), text);
  if (event->kind == FB_EVENT_FAULT)
    gtk_widget_add_css_class (cell, "error");
  else
    gtk_widget_remove_css_class (cell, "error");
}

static gboolean
has_words (gpointer row, gpointer folded)
{
  for (int column = KIND; column < N_COLUMNS; column++)
    {
      g_autofree char *text = dup_text (get_event (row), column);
      g_autofree char *own = text != NULL ? g_utf8_casefold (text, -1) : NULL;

      if (own != NULL && strstr (own, folded) != NULL)
        return TRUE;
    }
  return FALSE;
}

static void
on_search_changed (FbEventsPane *self)
{
  const char *text = gtk_editable_get_text (self->search);

  if (*text != '\0')
    gtk_custom_filter_set_filter_func (self->filter, has_words, g_utf8_casefold (text, -1), g_free);
  else
    gtk_custom_filter_set_filter_func (self->filter, NULL, NULL, NULL);
}

static void
on_activate (FbEventsPane *self, guint position)
{
  g_autoptr (GObject) row = g_list_model_get_item (self->shown, position);
  FbId id = get_event (row)->item;

  if (id != 0 && fb_model_get (fb_session_get_model (self->session), id) != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-item", "u", id);
}

/* Once a frame, so that a flood of events is one change of the table. */
static gboolean
catch_up (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  FbEventsPane *self = FB_EVENTS_PANE (widget);
  const GPtrArray *events = fb_session_get_events (self->session);
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_object_unref);
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->store));

  for (guint i = events->len - MIN (self->n_unseen, events->len); i < events->len; i++)
    {
      GObject *row = g_object_new (G_TYPE_OBJECT, NULL);

      g_object_set_data_full (row, "fb-event", fb_event_copy (events->pdata[i]),
                              (GDestroyNotify) fb_event_free);
      g_ptr_array_add (rows, row);
    }
  g_list_store_splice (self->store, count, 0, rows->pdata, rows->len);
  count += rows->len;
  if (count > FB_SESSION_EVENTS)
    g_list_store_splice (self->store, 0, count - FB_SESSION_EVENTS, NULL, 0);

  gtk_stack_set_visible_child_name (self->stack, count > 0 ? "table" : "empty");
  self->n_unseen = 0;
  self->tick = 0;

  return G_SOURCE_REMOVE;
}

static void
queue_catch_up (FbEventsPane *self)
{
  if (self->tick == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), catch_up, NULL, NULL);
}

static void
on_event_logged (FbEventsPane *self)
{
  self->n_unseen = MIN (self->n_unseen + 1, FB_SESSION_EVENTS);
  queue_catch_up (self);
}

GtkWidget *
fb_events_pane_new (FbSession *session)
{
  FbEventsPane *self = g_object_new (FB_TYPE_EVENTS_PANE, NULL);

  self->session = g_object_ref (session);
  self->n_unseen = fb_session_get_events (session)->len;
  g_signal_connect_object (session, "event-logged", G_CALLBACK (on_event_logged), self, G_CONNECT_SWAPPED);

  return GTK_WIDGET (self);
}

static void
fb_events_pane_dispose (GObject *object)
{
  g_clear_object (&FB_EVENTS_PANE (object)->session);

  /* The bin must let go of its child first, or the template unparents it behind its back. */
  adw_bin_set_child (ADW_BIN (object), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (object), FB_TYPE_EVENTS_PANE);
  G_OBJECT_CLASS (fb_events_pane_parent_class)->dispose (object);
}

static void
fb_events_pane_class_init (FbEventsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_events_pane_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/panes/fb-events-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, FbEventsPane, stack);
  gtk_widget_class_bind_template_child (widget_class, FbEventsPane, scroller);
  gtk_widget_class_bind_template_child (widget_class, FbEventsPane, view);
  gtk_widget_class_bind_template_child (widget_class, FbEventsPane, store);
  gtk_widget_class_bind_template_child (widget_class, FbEventsPane, shown);
  gtk_widget_class_bind_template_child (widget_class, FbEventsPane, filter);
  gtk_widget_class_bind_template_child (widget_class, FbEventsPane, search);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
fb_events_pane_init (FbEventsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  fb_scroller_follow_end (self->scroller);
  g_signal_connect (self, "map", G_CALLBACK (queue_catch_up), NULL);

  for (int i = 0; i < N_COLUMNS; i++)
    {
      GtkListItemFactory *factory = fb_table_add_column (self->view, &columns[i], i);

      g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
      g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
    }
}
