/* What a project keeps of its run: the event log and the snapshots. */
#include "engine/sdk/fb-words.h"
#include "engine/store/fb-store-private.h"

static const char *const kinds[] = {
  [FB_EVENT_EDIT] = "edit",         [FB_EVENT_RUN] = "run",     [FB_EVENT_WRITE] = "write",
  [FB_EVENT_FAULT] = "fault",       [FB_EVENT_ALARM] = "alarm", [FB_EVENT_INSTRUCT] = "instruct",
  [FB_EVENT_BOOKMARK] = "bookmark",
};

/* They are counted, so that the rest keep their numbers among their own kinds. */
static void
forget_events (FbStore *self, gint64 last)
{
  fb_store_run (self, "CREATE TABLE IF NOT EXISTS forgotten (kind TEXT PRIMARY KEY, count INTEGER NOT NULL)",
                "");
  fb_store_run (self,
                "INSERT INTO forgotten SELECT kind, 1 FROM events WHERE number <= ?"
                " ON CONFLICT (kind) DO UPDATE SET count = count + 1",
                "i", last);
  fb_store_run (self, "DELETE FROM events WHERE number <= ?", "i", last);
}

void
fb_store_insert_event (FbStore *self, const FbEvent *event)
{
  fb_store_run (self, "INSERT INTO events VALUES (NULL, ?, ?, ?, nullif (?, 0), ?, ?)", "siiiss",
                kinds[event->kind], event->time_us, event->wall_us, (gint64) event->item, event->user,
                event->text);
  if (sqlite3_last_insert_rowid (self->db) > FB_MAX_STORED_EVENTS)
    forget_events (self, sqlite3_last_insert_rowid (self->db) - FB_MAX_STORED_EVENTS);
}

gboolean
fb_store_write_events (FbStore *self, const GPtrArray *events, GError **error)
{
  fb_store_begin (self, TRUE);
  for (guint i = 0; i < events->len; i++)
    fb_store_insert_event (self, g_ptr_array_index (events, i));
  return fb_store_end (self, error);
}

static FbEventKind
read_kind (sqlite3_stmt *row)
{
  const char *name = (const char *) sqlite3_column_text (row, 1);

  for (guint kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    if (g_strcmp0 (name, kinds[kind]) == 0)
      return kind;
  return FB_EVENT_EDIT;
}

static FbEvent *
read_event (sqlite3_stmt *row)
{
  FbEvent event = {
    .kind = read_kind (row),
    .time_us = sqlite3_column_int64 (row, 2),
    .wall_us = sqlite3_column_int64 (row, 3),
    .item = (FbId) sqlite3_column_int64 (row, 4),
    .user = (char *) sqlite3_column_text (row, 5),
    .text = (char *) sqlite3_column_text (row, 6),
  };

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

static gint64
count_forgotten (FbStore *self, guint wanted_kinds)
{
  gint64 count = 0;

  if (!fb_store_read_number (self, "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = 'forgotten'"))
    return 0;
  for (sqlite3_stmt *row = fb_store_query (self, "SELECT count, kind FROM forgotten", "");
       fb_store_next (self, row);)
    count += wanted_kinds & 1U << read_kind (row) ? (guint32) sqlite3_column_int (row, 0) : 0;
  return count;
}

GPtrArray *
fb_store_read_events_after (FbStore *self, gint64 after, guint wanted_kinds, guint n, GArray *numbers,
                            GError **error)
{
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);
  gboolean wants_all = wanted_kinds == G_MAXUINT;
  sqlite3_stmt *row;
  gint64 number;

  fb_store_begin (self, FALSE);
  number = count_forgotten (self, wanted_kinds);
  row = fb_store_query (self, "SELECT * FROM events WHERE number > ? ORDER BY number", "i",
                        wants_all ? after : 0);
  while (events->len < n && fb_store_next (self, row))
    {
      if ((wanted_kinds & 1U << read_kind (row)) == 0)
        continue;
      number = wants_all ? sqlite3_column_int64 (row, 0) : number + 1;
      if (number <= after)
        continue;
      g_array_append_val (numbers, number);
      g_ptr_array_add (events, read_event (row));
    }
  return fb_store_end (self, error) ? g_steal_pointer (&events) : NULL;
}

const char *
fb_store_name_event_kind (FbEventKind kind)
{
  return kind < G_N_ELEMENTS (kinds) ? kinds[kind] : "";
}

void
fb_store_insert_snapshot (FbStore *self, const FbSnapshot *snapshot)
{
  g_autofree char *key = fb_fold (snapshot->name);
  g_autoptr (GBytes) data = fb_state_encode (snapshot->state);

  if (snapshot->is_opening)
    fb_store_run (self, "UPDATE snapshots SET opening = 0 WHERE opening", "");
  fb_store_run (self, "REPLACE INTO snapshots VALUES (?, ?, ?, ?, nullif (?, ''), ?, nullif (?, 0))",
                "ssibsii", key, snapshot->name, snapshot->time_us, data, snapshot->desc,
                (gint64) snapshot->is_opening, (gint64) snapshot->branch);
  if (g_str_equal (snapshot->name, FB_RESUME_SNAPSHOT))
    fb_store_run (self, "DELETE FROM overtaken WHERE id > ?", "i", (gint64) 0);
}

gboolean
fb_store_write_snapshot (FbStore *self, const char *old_name, const FbSnapshot *snapshot, GError **error)
{
  g_autofree char *old_key = old_name != NULL ? fb_fold (old_name) : NULL;

  fb_store_begin (self, TRUE);
  fb_store_run (self, "DELETE FROM snapshots WHERE key = ?", "s", old_key);
  if (snapshot != NULL)
    fb_store_insert_snapshot (self, snapshot);
  return fb_store_end (self, error);
}

static FbSnapshot *
read_snapshot (FbStore *self, sqlite3_stmt *row)
{
  const void *data = sqlite3_column_blob (row, 3);
  g_autoptr (GBytes) bytes = g_bytes_new (data, (gsize) sqlite3_column_bytes (row, 3));
  g_autofree char *name = g_utf8_make_valid ((const char *) sqlite3_column_text (row, 0), -1);
  g_autofree char *desc = g_utf8_make_valid ((const char *) sqlite3_column_text (row, 1), -1);
  FbState *state = fb_state_decode (bytes, &self->error);
  gint64 branch = sqlite3_column_int64 (row, 4);
  FbSnapshot *snapshot;

  g_prefix_error (&self->error, "%s: ", self->name);
  if (state == NULL)
    return NULL;
  snapshot = fb_snapshot_new (name, desc, sqlite3_column_int (row, 2) != 0, state);
  snapshot->branch = branch > 0 && branch < FB_MAX_BRANCH / 2 ? (guint) branch : 0;
  return snapshot;
}

GPtrArray *
fb_store_read_snapshots (FbStore *self, GError **error)
{
  g_autoptr (GPtrArray) snapshots = fb_snapshots_new ();
  FbSnapshot *snapshot;
  sqlite3_stmt *row;

  fb_store_begin (self, FALSE);
  row = fb_store_query (
      self, "SELECT ifnull (name, ''), ifnull (description, ''), opening, data, branch FROM snapshots", "");
  while (fb_store_next (self, row) && (snapshot = read_snapshot (self, row)) != NULL)
    g_ptr_array_add (snapshots, snapshot);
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
