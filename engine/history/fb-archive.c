/* Taking samples in. Each series gathers them in its tail, and stores a chunk when that is full. */
#include "engine/history/fb-archive-private.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define MAX_IN_TAILS 2000000
#define MAX_RECENT_BYTES ((gint64) 16 * 1000 * 1000)

static void
free_tail (FbArchive *self, FbArchiveSeries *series)
{
  self->n_in_tails -= series->n_tail;
  series->n_tail = 0;
  g_clear_pointer (&series->tail, g_free);
}

static void
store_tail (FbArchive *self, guint number)
{
  FbArchiveSeries *series = fb_archive_get_series (self, number);

  if (series->n_tail > 0)
    fb_archive_write_chunk (self, number, series->tail, series->n_tail);
  free_tail (self, series);
}

static void
seal (FbArchive *self)
{
  fb_store_run (self->store, "DELETE FROM recent WHERE number > ?", "i", (gint64) 0);
  for (guint number = 1; number < self->series->len; number++)
    store_tail (self, number);
  g_array_set_size (self->unsaved, 0);
  self->n_recent = 0;
  self->must_seal = FALSE;
}

static const FbSample *
get_last (FbArchive *self, guint number)
{
  FbArchiveSeries *series = fb_archive_get_series (self, number);

  if (!series->knows_last)
    series->last = fb_archive_find_stored (self, self->branch.id, number, G_MAXINT64);
  series->knows_last = TRUE;
  return &series->last;
}

/* Drops the samples at and after @time_us. */
static void
cut (FbArchive *self, guint number, gint64 time_us)
{
  if (get_last (self, number)->time_us < time_us)
    return;
  store_tail (self, number);
  fb_archive_cut_chunks (self, number, time_us);
  fb_archive_get_series (self, number)->knows_last = FALSE;
  self->must_seal = TRUE;
}

gboolean
fb_archive_append (FbArchive *self, guint number, gint64 time_us, FbReading reading)
{
  FbArchiveSeries *series = fb_archive_get_series (self, number);

  cut (self, number, time_us);

  /* A branch's first sample is kept even if it is a gap, which ends its parent's value. */
  if (fb_reading_is_same (get_last (self, number)->reading, reading) &&
      (series->last.time_us >= 0 || self->branch.parent == 0))
    return FALSE;

  /* It doubles whenever it has a power of two. */
  if ((series->n_tail & (series->n_tail - 1)) == 0)
    series->tail = g_renew (FbSample, series->tail, MAX (2 * series->n_tail, 1));
  series->tail[series->n_tail++] = series->last = (FbSample){ time_us, reading };
  self->n_in_tails++;
  if (series->n_tail == FB_CHUNK_SAMPLES)
    store_tail (self, number);
  return TRUE;
}

/* Begins a gap at the end, in every series or in those that are not covered. One that has nothing in this
 * branch needs it only to end a value from before, or deleted variables would come to fill the file. */
static void
mark_gap (FbArchive *self, gboolean in_all)
{
  const FbReading gap = { 0, FB_QUALITY_UNKNOWN };
  g_autoptr (GArray) sources = NULL;

  for (guint number = 1; number < self->series->len; number++)
    {
      if ((!in_all && fb_archive_get_series (self, number)->is_covered) ||
          (get_last (self, number)->time_us >= 0 &&
           get_last (self, number)->reading.quality & FB_QUALITY_UNKNOWN))
        continue;
      if (get_last (self, number)->time_us < 0 && self->branch.parent != 0 && !fb_archive_is_in_memory (self))
        {
          if (sources == NULL)
            sources = fb_archive_list_sources (self);
          if (!fb_archive_inherits (self, sources, number))
            {
              fb_archive_get_series (self, number)->last = (FbSample){ self->branch.start_us, gap };
              continue;
            }
        }
      self->must_seal |= fb_archive_append (self, number, self->branch.end_us, gap);
    }
}

/* What lies after @time_us goes; what was skipped is a gap. */
static void
jump (FbArchive *self, gint64 time_us)
{
  if (time_us > self->branch.end_us)
    mark_gap (self, TRUE);
  for (guint number = 1; time_us < self->branch.end_us && number < self->series->len; number++)
    cut (self, number, time_us);
  self->branch.end_us = time_us;
  self->branch.start_us = MIN (self->branch.start_us, time_us);
  mark_gap (self, FALSE);
}

void
fb_archive_take_up (FbArchive *self, FbArchiveBranch branch, gboolean is_new)
{
  if (branch.id == self->branch.id)
    return;
  seal (self);
  fb_archive_store_branch (self);
  self->branch = branch;
  fb_archive_store_branch (self);
  for (guint number = 1; number < self->series->len; number++)
    {
      fb_archive_get_series (self, number)->knows_last = is_new;
      fb_archive_get_series (self, number)->last = FB_NO_SAMPLE;
    }
}

void
fb_archive_switch (FbArchive *self, guint id, guint parent, gint64 time_us)
{
  FbArchiveBranch branch;

  if (fb_archive_find_branch (self, id, &branch))
    fb_archive_take_up (self, branch, FALSE);
  else
    {
      /* A kill may have taken the parent's last moments. */
      if (fb_archive_find_branch (self, parent, &branch) && branch.end_us < time_us)
        {
          fb_archive_take_up (self, branch, FALSE);
          jump (self, time_us);
        }
      fb_archive_take_up (self, (FbArchiveBranch){ id, parent < id ? parent : 0, time_us, time_us }, TRUE);
    }
  jump (self, time_us);
  fb_archive_recover (self);
}

void
fb_archive_reach (FbArchive *self, gint64 time_us)
{
  self->branch.end_us = MAX (self->branch.end_us, time_us);
}

void
fb_archive_cover (FbArchive *self, const GArray *covered)
{
  fb_archive_assign (self, covered);
  mark_gap (self, FALSE);
}

static void
keep_recent (FbArchive *self, FbEntry entry)
{
  self->must_seal |= (gint64) (++self->n_recent * sizeof entry) > MIN (self->max_bytes / 8, MAX_RECENT_BYTES);
  if (!self->must_seal)
    g_array_append_val (self->unsaved, entry);
}

static void
begin_frame (FbArchive *self, const FbEntry *entry)
{
  /* A gap that was marked as a branch began may end at that very time. */
  if (entry->time_us < self->branch.end_us)
    jump (self, entry->time_us);
  self->frame_us = self->branch.end_us = entry->time_us;
  if (entry->probe == FB_ENTRY_GAP)
    mark_gap (self, TRUE);
  if (self->n_in_tails > MAX_IN_TAILS)
    seal (self);
  keep_recent (self, (FbEntry){ FB_ENTRY_FRAME, .time_us = entry->time_us });
  self->branch.end_us++;
}

void
fb_archive_add (FbArchive *self, const FbEntry *entries, guint n_entries)
{
  for (const FbEntry *entry = entries; entry < entries + n_entries; entry++)
    if (entry->probe >= FB_ENTRY_GAP)
      begin_frame (self, entry);
    else
      {
        guint number = g_array_index (self->probed, guint, entry->probe);

        if (fb_archive_append (self, number, self->frame_us, (FbReading){ entry->value, entry->quality }))
          keep_recent (self, (FbEntry){ number, entry->quality, .value = entry->value });
      }
  fb_archive_recover (self);
}

/* ---- The file ---- */

gboolean
fb_archive_recover (FbArchive *self)
{
  g_autoptr (GError) failure = NULL;

  if (self->store->error == NULL)
    return FALSE;
  fb_store_end (self->store, &failure);

  /* Damage in memory is no reason to remove a file that was left alone. */
  if (fb_archive_is_in_memory (self))
    failure->code = FB_ERROR_STORAGE;
  fb_store_free (self->store);
  g_free (self->notice);
  self->store = fb_history_file_open (self->path, failure, &self->max_bytes, &self->notice);
  self->room = 0;
  self->must_seal = TRUE;
  fb_store_begin (self->store, FALSE);
  self->has_lost_records = TRUE;
  self->branch.parent = 0;
  fb_archive_store_names (self);
  fb_archive_store_branch (self);

  /* The values in force will not come again until they change. */
  for (guint number = 1; number < self->series->len; number++)
    {
      FbArchiveSeries *series = fb_archive_get_series (self, number);
      gboolean is_in_force = series->knows_last && series->is_covered && series->last.time_us >= 0;

      if (series->n_tail > 0 && failure->code == FB_ERROR_STORAGE)
        continue;
      free_tail (self, series);
      series->knows_last = FALSE;
      if (is_in_force)
        fb_archive_append (self, number, series->last.time_us, series->last.reading);
    }
  return TRUE;
}

void
fb_archive_commit (FbArchive *self)
{
  if (self->must_seal)
    seal (self);
  if (self->unsaved->len > 0)
    {
      g_autoptr (GBytes) entries =
          g_bytes_new_static (self->unsaved->data, self->unsaved->len * sizeof (FbEntry));

      fb_archive_make_room (self, g_bytes_get_size (entries));
      fb_store_run (self->store, "INSERT INTO recent VALUES (NULL, ?)", "b", entries);
      g_array_set_size (self->unsaved, 0);
    }
  fb_store_run (self->store,
                "UPDATE clock SET end_us = ?1, project = ?2, branch = ?3 WHERE end_us != ?1 OR branch != ?3",
                "iii", self->branch.end_us, (gint64) self->project, (gint64) self->branch.id);
  if (self->store->error == NULL)
    {
      GError *error = NULL;

      fb_store_end (self->store, &error);
      self->store->error = error;
      fb_store_begin (self->store, FALSE);
    }
  fb_archive_recover (self);
}

/* Brings back the tails that a kill lost. Their entries name series, not probes. */
static void
replay_recent (FbArchive *self)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (FbEntry));
  sqlite3_stmt *row = fb_store_query (self->store, "SELECT entries FROM recent ORDER BY number", "");

  while (fb_store_next (self->store, row))
    {
      const void *data = sqlite3_column_blob (row, 0);

      g_array_append_vals (entries, data, (guint) ((gsize) sqlite3_column_bytes (row, 0) / sizeof (FbEntry)));
    }
  for (guint i = 0; i < entries->len && self->store->error == NULL; i++)
    {
      const FbEntry *entry = &g_array_index (entries, FbEntry, i);

      if (entry->probe == FB_ENTRY_FRAME && entry->time_us >= self->frame_us &&
          entry->time_us < self->branch.end_us)
        self->frame_us = entry->time_us;
      else if (entry->probe == 0 || entry->probe >= self->series->len)
        fb_store_report_damage (self->store, "recent");
      else if (get_last (self, entry->probe)->time_us < self->frame_us)
        fb_archive_append (self, entry->probe, self->frame_us, (FbReading){ entry->value, entry->quality });
    }
  self->must_seal |= entries->len > 0;
}

static void
load (FbArchive *self)
{
  sqlite3_stmt *row = fb_store_query (self->store, "SELECT end_us, branch FROM clock", "");
  gint64 end_us = fb_store_next (self->store, row) ? sqlite3_column_int64 (row, 0) : -1;
  gint64 id = end_us >= 0 ? sqlite3_column_int64 (row, 1) : 0;

  sqlite3_reset (row);
  if (id < 0 || id > FB_MAX_BRANCH ||
      (id != 0 && !fb_archive_find_branch (self, (guint) id, &self->branch)) ||
      end_us < self->branch.start_us || end_us > FB_MAX_TIME_US)
    fb_store_report_damage (self->store, "clock");
  else
    self->branch.end_us = end_us;
  fb_archive_load_names (self);
  replay_recent (self);
}

static gboolean
is_of_another_project (FbArchive *self)
{
  int owner;

  fb_store_begin (self->store, FALSE);
  owner = fb_store_read_number (self->store, "SELECT project FROM clock");
  return fb_store_end (self->store, NULL) && owner != 0 && owner != self->project;
}

FbArchive *
fb_archive_open (const char *path, int project, gint64 max_bytes, gint64 time_us)
{
  FbArchive *self = g_new0 (FbArchive, 1);
  gboolean is_missing = !g_file_test (path, G_FILE_TEST_EXISTS);
  g_autofree char *name = g_filename_display_basename (path);
  GStatBuf status;

  self->path = g_strdup (path);
  self->max_bytes = self->file_bytes = max_bytes;
  self->names = g_hash_table_new_full (fb_ref_hash, fb_ref_key_equal, g_free, NULL);
  self->series = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (FbArchiveSeries)), 1);
  self->probed = g_array_new (FALSE, FALSE, sizeof (guint));
  self->unsaved = g_array_new (FALSE, FALSE, sizeof (FbEntry));
  self->store = fb_history_file_open (path, NULL, &self->max_bytes, &self->notice);
  self->project = project;
  if (is_of_another_project (self))
    {
      fb_store_free (self->store);
      fb_history_file_remove (path);
      self->store = fb_history_file_open (path, NULL, &self->max_bytes, &self->notice);
      if (self->notice == NULL)
        self->notice = g_strdup_printf (_ ("The history in “%s” was that of a project which this one "
                                           "replaced, so trends begin anew from here."),
                                        name);
    }
  if (is_missing && time_us > 0 && self->notice == NULL)
    self->notice = g_strdup_printf (
        _ ("There is no history “%s” beside the project, so trends begin anew from here."), name);

  fb_store_begin (self->store, FALSE);
  load (self);
  self->may_return = (!fb_archive_is_in_memory (self) &&
                      !g_error_matches (self->store->error, FB_ERROR, FB_ERROR_STORAGE)) ||
                     g_stat (path, &status) != 0 || (S_ISREG (status.st_mode) && status.st_size == 0);
  if (self->store->error != NULL)
    self->branch = (FbArchiveBranch){ 0 };
  fb_archive_recover (self);
  return self;
}

void
fb_archive_free (FbArchive *self)
{
  self->must_seal |= self->n_recent > 0;
  fb_archive_commit (self);
  for (guint number = 1; number < self->series->len; number++)
    free_tail (self, fb_archive_get_series (self, number));
  fb_store_free (self->store);
  g_hash_table_unref (self->names);
  g_array_unref (self->series);
  g_array_unref (self->probed);
  g_array_unref (self->unsaved);
  g_free (self->notice);
  g_free (self->path);
  g_free (self);
}

char *
fb_archive_take_notice (FbArchive *self)
{
  return g_steal_pointer (&self->notice);
}
