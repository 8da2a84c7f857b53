/* The rows of the journal. SQLite checks its pages but not what is in them, so each row has a checksum. */
#include "engine/history/fb-archive-private.h"

#include <zlib.h>

static void
clear_record (gpointer data)
{
  FbRecord *self = data;

  g_clear_pointer (&self->data, g_bytes_unref);
  g_clear_pointer (&self->state, fb_state_free);
  g_clear_pointer (&self->encoded, g_bytes_unref);
}

GArray *
fb_records_new (void)
{
  GArray *records = g_array_new (FALSE, FALSE, sizeof (FbRecord));

  g_array_set_clear_func (records, clear_record);
  return records;
}

static gsize
measure (GBytes *bytes)
{
  return bytes != NULL ? g_bytes_get_size (bytes) : 0;
}

static gint64
add_to_sum (gint64 sum, GBytes *bytes)
{
  return measure (bytes) > 0 ? (gint64) crc32_z ((uLong) sum, g_bytes_get_data (bytes, NULL), measure (bytes))
                             : sum;
}

static gint64
make_sum (gint64 key, GBytes *data, GBytes *state)
{
  return add_to_sum (add_to_sum (0, data), state) ^ key;
}

static void
put (FbArchive *self, const FbRecord *record)
{
  g_autoptr (GBytes) state = record->state != NULL     ? fb_state_encode (record->state)
                             : record->encoded != NULL ? g_bytes_ref (record->encoded)
                                                       : g_bytes_new (NULL, 0);

  fb_archive_make_room (self, measure (record->data) + measure (state));
  fb_store_run (self->store, "REPLACE INTO journal VALUES (?, ?, ?, ?)", "iibb", record->key,
                make_sum (record->key, record->data, state), record->data, state);
}

void
fb_archive_write_records (FbArchive *self, const GArray *records)
{
  for (guint i = 0; i < records->len && !fb_archive_is_in_memory (self); i++)
    {
      const FbRecord *record = &g_array_index (records, FbRecord, i);

      if (record->data != NULL)
        put (self, record);
      else
        fb_store_run (self->store, "DELETE FROM journal WHERE key BETWEEN ? AND ?", "ii", record->key,
                      record->last_key);
    }
  fb_archive_recover (self);
}

static GBytes *
read_blob (sqlite3_stmt *row, int column)
{
  const void *data = sqlite3_column_blob (row, column);

  return data != NULL ? g_bytes_new (data, (gsize) sqlite3_column_bytes (row, column)) : NULL;
}

GArray *
fb_archive_read_records (FbArchive *self)
{
  g_autoptr (GArray) records = fb_records_new ();
  sqlite3_stmt *row =
      fb_store_query (self->store, "SELECT key, sum, data, state FROM journal ORDER BY key", "");
  gboolean is_sound = TRUE;

  while (is_sound && fb_store_next (self->store, row))
    {
      FbRecord record = { sqlite3_column_int64 (row, 0), .data = read_blob (row, 2),
                          .encoded = read_blob (row, 3) };

      g_array_append_val (records, record);
      is_sound = record.data != NULL &&
                 make_sum (record.key, record.data, record.encoded) == sqlite3_column_int64 (row, 1);
    }
  sqlite3_reset (row);
  if (fb_archive_recover (self))
    return fb_records_new ();
  return is_sound ? g_steal_pointer (&records) : NULL;
}

gboolean
fb_archive_take_loss (FbArchive *self)
{
  gboolean has_lost = self->has_lost_records;

  self->has_lost_records = FALSE;
  return has_lost;
}
