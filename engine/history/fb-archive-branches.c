/* The tree of branches. Each has all its variables' values from its own first frame, so that it needs nothing
 * of a parent that is dropped. */
#include "engine/history/fb-archive-private.h"

static gboolean
is_sound (const FbArchiveBranch *branch)
{
  return branch->parent < branch->id && branch->start_us >= 0 && branch->start_us <= branch->end_us &&
         branch->end_us <= FB_MAX_TIME_US;
}

gboolean
fb_archive_find_branch (FbArchive *self, guint id, FbArchiveBranch *branch)
{
  FbArchiveBranch found = self->branch;
  gboolean is_found = id != 0;

  if (id != self->branch.id)
    {
      sqlite3_stmt *row = fb_store_query (
          self->store, "SELECT parent, start_us, end_us FROM branches WHERE id = ?", "i", (gint64) id);

      is_found = fb_store_next (self->store, row);
      if (is_found)
        found = (FbArchiveBranch){ id, (guint) sqlite3_column_int64 (row, 0), sqlite3_column_int64 (row, 1),
                                   sqlite3_column_int64 (row, 2) };
      sqlite3_reset (row);
    }
  if (is_found && !is_sound (&found))
    {
      fb_store_report_damage (self->store, "branches");
      return FALSE;
    }
  if (is_found)
    *branch = found;
  return is_found;
}

void
fb_archive_store_branch (FbArchive *self)
{
  if (self->branch.id == 0)
    return;
  fb_archive_make_room (self, 0);
  fb_store_run (self->store,
                "REPLACE INTO branches SELECT ?, ?, ?, ?, ifnull (max (turn), 0) + 1 FROM branches", "iiii",
                (gint64) self->branch.id, (gint64) self->branch.parent, self->branch.start_us,
                self->branch.end_us);
}

GArray *
fb_archive_list_lineage (FbArchive *self, guint id)
{
  GArray *lineage = g_array_new (FALSE, FALSE, sizeof (FbArchiveBranch));
  gint64 until_us = G_MAXINT64;

  for (FbArchiveBranch branch; fb_archive_find_branch (self, id, &branch); id = branch.parent)
    if (branch.start_us < until_us)
      {
        branch.end_us = until_us;
        until_us = branch.start_us;
        g_array_prepend_val (lineage, branch);
      }
  if (lineage->len > 0)
    g_array_index (lineage, FbArchiveBranch, 0).start_us = G_MININT64;
  return lineage;
}

static FbSample
find_last (FbArchive *self, const FbArchiveBranch *branch, guint series)
{
  return fb_archive_find_stored (self, branch->id, series, branch->end_us - 1);
}

GArray *
fb_archive_list_sources (FbArchive *self)
{
  g_autoptr (GArray) lineage = fb_archive_list_lineage (self, self->branch.id);
  GArray *sources = g_array_new (FALSE, FALSE, sizeof (FbArchiveBranch));

  for (guint i = MAX (lineage->len, 1) - 1; i-- > 0;)
    {
      const FbArchiveBranch *branch = &g_array_index (lineage, FbArchiveBranch, i);

      g_array_append_val (sources, *branch);
      if (self->probed->len > 0 &&
          !(find_last (self, branch, g_array_index (self->probed, guint, 0)).reading.quality &
            FB_QUALITY_UNKNOWN))
        break;
    }
  return sources;
}

gboolean
fb_archive_inherits (FbArchive *self, const GArray *sources, guint series)
{
  FbSample last = FB_NO_SAMPLE;

  for (guint i = 0; i < sources->len && last.time_us < 0; i++)
    last = find_last (self, &g_array_index (sources, FbArchiveBranch, i), series);
  return !(last.reading.quality & FB_QUALITY_UNKNOWN);
}

guint
fb_archive_get_last_branch (FbArchive *self)
{
  int id = fb_store_read_number (
      self->store, "SELECT max (id) FROM branches WHERE id BETWEEN 1 AND " G_STRINGIFY (FB_MAX_BRANCH));

  return MAX ((guint) id, self->branch.id);
}
