/* What a project keeps of its run: the event log and the snapshots. */
#include "engine/sdk/fb-words.h"
#include "engine/store/fb-store-private.h"

static const char *const kinds[] = {
  [FB_EVENT_EDIT] = "edit",   [FB_EVENT_RUN] = "run",     [FB_EVENT_WRITE] = "write",
  [FB_EVENT_FAULT] = "fault", [FB_EVENT_ALARM] = "alarm",
};

void
fb_store_insert_event (FbStore *self, const FbEvent *event)
{
  fb_store_run (self, "INSERT INTO events VALUES (NULL, ?, ?, ?, nullif (?, 0), ?, ?)", "siiiss",
                kinds[event->kind], event->time_us, event->wall_us, (gint64) event->item, event->user,
                event->text);
  fb_store_run (self, "DELETE FROM events WHERE number <= last_insert_rowid () - ?", "i",
                (gint64) FB_MAX_STORED_EVENTS);
}

gboolean
fb_store_write_events (FbStore *self, const GPtrArray *events, GError **error)
{
  fb_store_begin (self, TRUE);
  for (guint i = 0; i < events->len; i++)
    fb_store_insert_event (self, g_ptr_array_index (events, i));
  return fb_store_end (self, error);
}

static FbEvent *
read_event (sqlite3_stmt *row)
{
  FbEvent event = {
    .time_us = sqlite3_column_int64 (row, 2),
    .wall_us = sqlite3_column_int64 (row, 3),
    .item = (FbId) sqlite3_column_int64 (row, 4),
    .user = (char *) sqlite3_column_text (row, 5),
    .text = (char *) sqlite3_column_text (row, 6),
  };

  for (guint kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    if (g_strcmp0 ((const char *) sqlite3_column_text (row, 1), kinds[kind]) == 0)
      event.kind = kind;
  return fb_event_copy (&event);
}

GPtrArray *
fb_store_read_events (FbStore *self, const FbEventFilter *filter, guint n, GError **error)
{
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);
  GQueue newest = G_QUEUE_INIT;
  sqlite3_stmt *row;

  fb_store_begin (self, FALSE);
  row = fb_store_query (self, "SELECT * FROM events ORDER BY number DESC", "");
  while (newest.length < n && fb_store_next (self, row))
    {
      g_autoptr (FbEvent) event = read_event (row);

      if (filter == NULL || fb_event_filter_matches (filter, event))
        g_queue_push_head (&newest, g_steal_pointer (&event));
    }
  while (newest.length > 0)
    g_ptr_array_add (events, g_queue_pop_head (&newest));
  return fb_store_end (self, error) ? g_steal_pointer (&events) : NULL;
}

gboolean
fb_store_write_snapshot (FbStore *self, const char *name, gint64 time_us, GBytes *data, GError **error)
{
  g_autofree char *key = fb_fold (name);

  fb_store_begin (self, TRUE);
  fb_store_run (self, "REPLACE INTO snapshots VALUES (?, ?, ?, ?)", "ssib", key, name, time_us, data);
  if (g_str_equal (name, FB_RESUME_SNAPSHOT))
    fb_store_run (self, "DELETE FROM overtaken WHERE id > ?", "i", (gint64) 0);
  return fb_store_end (self, error);
}

GHashTable *
fb_store_read_snapshots (FbStore *self, GError **error)
{
  g_autoptr (GHashTable) snapshots = fb_name_table_new (g_free, (GDestroyNotify) g_bytes_unref);
  sqlite3_stmt *row;

  fb_store_begin (self, FALSE);
  row = fb_store_query (self, "SELECT ifnull (name, ''), data FROM snapshots", "");
  while (fb_store_next (self, row))
    {
      const void *data = sqlite3_column_blob (row, 1);

      g_hash_table_replace (snapshots, g_utf8_make_valid ((const char *) sqlite3_column_text (row, 0), -1),
                            g_bytes_new (data, (gsize) sqlite3_column_bytes (row, 1)));
    }
  return fb_store_end (self, error) ? g_steal_pointer (&snapshots) : NULL;
}

GArray *
fb_store_read_overtaken (FbStore *self, GError **error)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  sqlite3_stmt *row;

  fb_store_begin (self, FALSE);
  row = fb_store_query (self, "SELECT id FROM overtaken", "");
  while (fb_store_next (self, row))
    g_array_append_vals (ids, &(FbId){ (FbId) sqlite3_column_int64 (row, 0) }, 1);
  return fb_store_end (self, error) ? g_steal_pointer (&ids) : NULL;
}
