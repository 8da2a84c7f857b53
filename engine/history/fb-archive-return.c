/* Going back to the file, when it can be written again, with what was recorded in memory meanwhile. */
#include "engine/history/fb-archive-private.h"

#include <glib/gi18n-lib.h>

/* The longest wait keeps a disk that is nearly full from filling the log too. */
#define FIRST_WAIT_US ((gint64) G_USEC_PER_SEC)
#define LONGEST_WAIT_US (30 * (gint64) G_USEC_PER_SEC)

static gboolean
is_writing (const FbArchive *file)
{
  return file->store->error == NULL && !fb_archive_is_in_memory (file);
}

/* The file had the recorded branch up to @stored_us, or is -1. */
static void
copy_series (FbArchive *self, FbArchive *file, guint series, gint64 stored_us)
{
  sqlite3_stmt *row = fb_store_query (
      self->store, "SELECT samples FROM chunks WHERE branch = ? AND series = ? ORDER BY last_us", "ii",
      (gint64) file->branch.id, (gint64) series);
  FbSample samples[FB_CHUNK_SAMPLES];

  for (gboolean is_first = TRUE; is_writing (file) && fb_store_next (self->store, row); is_first = FALSE)
    {
      guint n = fb_archive_read_chunk (self, sqlite3_column_int64 (row, 0), samples);

      /* Some may have gone with the write that failed. */
      if (is_first && n > 0 && stored_us >= 0 && samples[0].time_us > stored_us)
        fb_archive_append (file, series, stored_us, (FbReading){ 0, FB_QUALITY_UNKNOWN });
      for (guint i = 0; i < n; i++)
        fb_archive_append (file, series, samples[i].time_us, samples[i].reading);
    }
  sqlite3_reset (row);
}

static void
copy_branch (FbArchive *self, FbArchive *file, guint id)
{
  FbArchiveBranch branch, stored;
  gboolean is_stored = fb_archive_find_branch (file, id, &stored);

  if (!fb_archive_find_branch (self, id, &branch))
    return;
  fb_archive_take_up (file, is_stored ? stored : branch, !is_stored);
  for (guint series = 1; series < self->series->len; series++)
    copy_series (self, file, series, is_stored ? stored.end_us : -1);
  fb_archive_reach (file, branch.end_us);
}

/* Returns FALSE if @file has met trouble too. */
static gboolean
copy_all (FbArchive *self, FbArchive *file)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint));
  sqlite3_stmt *row;

  g_hash_table_unref (file->names);
  file->names = g_hash_table_ref (self->names);
  fb_archive_store_names (file);
  g_array_append_vals (file->probed, self->probed->data, self->probed->len);
  g_array_set_size (file->series, MAX (file->series->len, self->series->len));
  for (guint i = 0; i < self->series->len; i++)
    fb_archive_get_series (file, i)->is_covered = fb_archive_get_series (self, i)->is_covered;
  file->frame_us = self->frame_us;

  /* A first write shows whether the rest is worth trying. */
  fb_archive_commit (file);
  if (!is_writing (file))
    return FALSE;

  self->must_seal = TRUE;
  fb_archive_commit (self);
  row = fb_store_query (self->store, "SELECT id FROM branches ORDER BY turn", "");
  while (fb_store_next (self->store, row))
    g_array_append_vals (ids, &(guint){ (guint) sqlite3_column_int64 (row, 0) }, 1);
  for (guint i = 0; i < ids->len; i++)
    copy_branch (self, file, g_array_index (ids, guint, i));
  file->must_seal = TRUE;
  fb_archive_commit (file);
  return is_writing (file);
}

gboolean
fb_archive_is_away (const FbArchive *self)
{
  return self->may_return && fb_archive_is_in_memory (self);
}

void
fb_archive_return (FbArchive *self, gboolean at_once)
{
  FbArchive *file;

  if (!fb_archive_is_away (self) || (!at_once && g_get_monotonic_time () < self->return_due_us))
    return;
  file = fb_archive_open (self->path, self->project, self->file_bytes, 0);
  file->wait_us = self->wait_us = CLAMP (2 * self->wait_us, FIRST_WAIT_US, LONGEST_WAIT_US);
  if (is_writing (file) && copy_all (self, file))
    {
      FbArchive memory = *self;

      *self = *file;
      *file = memory;
      self->has_lost_records = TRUE;
      g_free (self->notice);
      self->notice = g_strdup (_ ("The history can be written again, and has what was kept in memory."));
    }
  self->return_due_us = g_get_monotonic_time () + self->wait_us;
  fb_archive_free (file);
}
