/* The stored samples, and keeping them under the size limit. */
#include "engine/history/fb-archive-private.h"

/* The most that one insertion takes beyond its data, when it splits the pages of every tree. */
#define SPLIT_BYTES ((gint64) 8 * FB_HISTORY_PAGE_BYTES)

/* When the file is full, this share of it is freed. */
#define TRIM_PARTS 16

static void
insert_chunk (FbArchive *self, guint branch, guint series, const FbSample *samples, guint n_samples,
              GBytes *data)
{
  g_autoptr (GBytes) summaries = fb_pack_summaries (samples, n_samples);

  fb_store_run (self->store, "INSERT INTO samples VALUES (NULL, ?)", "b", data);
  fb_store_run (self->store, "INSERT INTO chunks VALUES (?, ?, ?, ?, last_insert_rowid (), ?)", "iiiib",
                (gint64) branch, (gint64) series, samples[n_samples - 1].time_us, samples[0].time_us,
                summaries);
}

/* For what takes the place of more than itself. */
static void
put_back (FbArchive *self, guint branch, guint series, const FbSample *samples, guint n_samples)
{
  g_autoptr (GBytes) data = fb_pack_samples (samples, n_samples);

  insert_chunk (self, branch, series, samples, n_samples, data);
  self->room = 0;
}

void
fb_archive_write_chunk (FbArchive *self, guint series, const FbSample *samples, guint n_samples)
{
  g_autoptr (GBytes) data = fb_pack_samples (samples, n_samples);

  fb_archive_make_room (self, g_bytes_get_size (data));
  insert_chunk (self, self->branch.id, series, samples, n_samples, data);
}

guint
fb_archive_read_chunk (FbArchive *self, gint64 number, FbSample *samples)
{
  sqlite3_stmt *row = fb_store_query (self->store, "SELECT data FROM samples WHERE number = ?", "i", number);
  const guint8 *data = fb_store_next (self->store, row) ? sqlite3_column_blob (row, 0) : NULL;
  guint n = data != NULL ? fb_unpack_samples (data, (gsize) sqlite3_column_bytes (row, 0), samples) : 0;

  sqlite3_reset (row);
  if (n == 0)
    fb_store_report_damage (self->store, "samples");
  return n;
}

/* The samples at or before @time_us, of the chunk that @sql finds by the series and that time. */
static guint
read_until (FbArchive *self, const char *sql, guint branch, guint series, gint64 time_us, FbSample *samples)
{
  sqlite3_stmt *row = fb_store_query (self->store, sql, "iii", (gint64) branch, (gint64) series, time_us);
  guint n = fb_store_next (self->store, row) && sqlite3_column_int64 (row, 1) <= time_us
                ? fb_archive_read_chunk (self, sqlite3_column_int64 (row, 0), samples)
                : 0;

  sqlite3_reset (row);
  while (n > 0 && samples[n - 1].time_us > time_us)
    n--;
  return n;
}

#define CHUNKS_OF_SERIES "SELECT samples, first_us FROM chunks WHERE branch = ? AND series = ?"

static const char chunk_across[] = CHUNKS_OF_SERIES " AND last_us > ? ORDER BY last_us LIMIT 1";
static const char chunk_before[] = CHUNKS_OF_SERIES " AND last_us <= ? ORDER BY last_us DESC LIMIT 1";
static const char chunk_first[] = CHUNKS_OF_SERIES " AND last_us <= ? ORDER BY last_us LIMIT 1";

FbSample
fb_archive_find_stored (FbArchive *self, guint branch, guint series, gint64 time_us)
{
  FbSample samples[FB_CHUNK_SAMPLES];
  guint n = read_until (self, chunk_across, branch, series, time_us, samples);

  if (n == 0)
    n = read_until (self, chunk_before, branch, series, time_us, samples);
  return n > 0 ? samples[n - 1] : FB_NO_SAMPLE;
}

FbSample
fb_archive_find_first_stored (FbArchive *self, guint branch, guint series)
{
  FbSample samples[FB_CHUNK_SAMPLES];

  return read_until (self, chunk_first, branch, series, G_MAXINT64, samples) > 0 ? samples[0] : FB_NO_SAMPLE;
}

static void
delete_chunks (FbArchive *self, guint branch, guint series, gint64 from_us, gint64 to_us)
{
  fb_store_run (self->store,
                "DELETE FROM samples WHERE number IN"
                " (SELECT samples FROM chunks WHERE branch = ? AND series = ? AND last_us BETWEEN ? AND ?)",
                "iiii", (gint64) branch, (gint64) series, from_us, to_us);
  fb_store_run (self->store, "DELETE FROM chunks WHERE branch = ? AND series = ? AND last_us BETWEEN ? AND ?",
                "iiii", (gint64) branch, (gint64) series, from_us, to_us);
}

void
fb_archive_cut_chunks (FbArchive *self, guint series, gint64 time_us)
{
  FbSample samples[FB_CHUNK_SAMPLES];
  guint n = read_until (self, chunk_across, self->branch.id, series, time_us - 1, samples);

  delete_chunks (self, self->branch.id, series, time_us, G_MAXINT64);
  if (n > 0)
    put_back (self, self->branch.id, series, samples, n);
}

/* Drops the chunks that end by @time_us, but for each series' last sample, which is still in force. */
static void
trim (FbArchive *self, guint branch, gint64 time_us)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  sqlite3_stmt *row =
      fb_store_query (self->store,
                      "SELECT series FROM chunks INDEXED BY chunks_by_time WHERE branch = ? AND last_us <= ?"
                      " GROUP BY series HAVING min (first_us) < max (last_us)",
                      "ii", (gint64) branch, time_us);

  while (fb_store_next (self->store, row))
    g_array_append_vals (numbers, &(guint){ (guint) sqlite3_column_int64 (row, 0) }, 1);
  for (guint i = 0; i < numbers->len; i++)
    {
      guint series = g_array_index (numbers, guint, i);
      FbSample samples[FB_CHUNK_SAMPLES];
      guint n = read_until (self, chunk_before, branch, series, time_us, samples);

      delete_chunks (self, branch, series, 0, time_us);
      if (n > 0 && !(samples[n - 1].reading.quality & FB_QUALITY_UNKNOWN))
        put_back (self, branch, series, &samples[n - 1], 1);
    }

  /* Or its parent's values would seem to last through what was dropped. */
  fb_store_run (self->store, "UPDATE branches SET parent = 0 WHERE id = ?", "i", (gint64) branch);
  if (branch == self->branch.id)
    self->branch.parent = 0;
}

/* Returns the time by which a few more of the chunks after @time_us end, or -1 if there are none. */
static gint64
find_horizon (FbArchive *self, guint branch, gint64 time_us)
{
  sqlite3_stmt *row =
      fb_store_query (self->store,
                      "SELECT last_us FROM chunks WHERE branch = ?3 AND last_us > ?1 ORDER BY last_us LIMIT 1"
                      " OFFSET (SELECT count (*) FROM chunks WHERE branch = ?3 AND last_us > ?1) / ?2",
                      "iii", time_us, (gint64) 2 * TRIM_PARTS, (gint64) branch);
  gint64 horizon_us = fb_store_next (self->store, row) ? sqlite3_column_int64 (row, 0) : -1;

  sqlite3_reset (row);
  return horizon_us > time_us ? horizon_us : -1;
}

/* Trims @branch from its start until there is @wanted room. Returns FALSE if that was not enough. */
static gboolean
shorten (FbArchive *self, guint branch, gint64 wanted)
{
  for (gint64 horizon_us = -1;
       self->room < wanted && (horizon_us = find_horizon (self, branch, horizon_us)) >= 0;)
    {
      trim (self, branch, horizon_us);
      self->room = fb_history_file_measure_room (self->store, self->max_bytes);
    }
  return self->room >= wanted;
}

static void
drop_branch (FbArchive *self, gint64 id)
{
  fb_store_run (self->store,
                "DELETE FROM samples WHERE number IN (SELECT samples FROM chunks WHERE branch = ?)", "i", id);
  fb_store_run (self->store, "DELETE FROM chunks WHERE branch = ?", "i", id);
  fb_store_run (self->store, "DELETE FROM branches WHERE id = ?", "i", id);
  self->room = fb_history_file_measure_room (self->store, self->max_bytes);
}

/* The one that was left longest ago. Returns FALSE if there is only the recorded one. */
static gboolean
find_oldest (FbArchive *self, gint64 *id)
{
  sqlite3_stmt *row =
      fb_store_query (self->store, "SELECT id FROM branches WHERE id != ? ORDER BY turn LIMIT 1", "i",
                      (gint64) self->branch.id);
  gboolean is_found = fb_store_next (self->store, row);

  *id = is_found ? sqlite3_column_int64 (row, 0) : 0;
  sqlite3_reset (row);
  return is_found;
}

void
fb_archive_make_room (FbArchive *self, gsize n_bytes)
{
  gint64 needed = (gint64) (n_bytes + n_bytes / 64) + SPLIT_BYTES;
  gint64 wanted = needed + self->max_bytes / TRIM_PARTS;

  if (self->room < needed)
    self->room = fb_history_file_measure_room (self->store, self->max_bytes);
  if (self->room < needed)
    {
      for (gint64 id; find_oldest (self, &id) && !shorten (self, (guint) id, wanted);)
        drop_branch (self, id);
      shorten (self, self->branch.id, wanted);
    }
  self->room -= needed;
}
