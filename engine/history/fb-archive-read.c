/* Answering questions: one walk over a series, branch by branch, which takes summaries where they will do. */
#include "engine/history/fb-archive-private.h"

typedef struct
{
  FbPastQuery query;
  gint64 width_us; /* of a column; no longer summary will do */
  FbTrace *trace;
  const GArray *lineage;
  gint64 from_us, to_us; /* what is wanted of the branch under way */

  FbSummary sum;    /* of the column under way, or of the whole range */
  gint64 column_us; /* where the next column may start; 0 before the first */
} Walk;

static void
end_column (Walk *self)
{
  const FbSummary *sum = &self->sum;
  FbPastColumn column = {
    sum->first_us,
    sum->last_us,
    sum->first,
    sum->last,
    sum->min,
    sum->max,
    sum->bad_us > 0 || isnan (sum->last),
  };

  if (self->column_us > 0)
    g_array_append_val (self->trace->columns, column);
}

static inline void
take_summary (Walk *self, const FbSummary *summary)
{
  if (summary->first_us < self->column_us)
    fb_summary_join (&self->sum, summary);
  else
    {
      end_column (self);
      self->sum = *summary;
      self->column_us = (summary->first_us / self->width_us + 1) * self->width_us;
    }
}

static void
take_samples (Walk *self, const FbSample *samples, guint n_samples)
{
  for (const FbSample *sample = samples; n_samples-- > 0 && sample->time_us < self->to_us; sample++)
    {
      FbSummary summary = fb_summary_of (sample);

      if (sample->time_us < self->from_us)
        continue;
      if (self->query.kind != FB_PAST_SAMPLES)
        take_summary (self, &summary);
      else if (self->trace->samples->len < self->query.limit)
        g_array_append_vals (self->trace->samples, sample, 1);
      else
        self->to_us = self->query.to_us = sample->time_us;
    }
}

static void
take_chunk (Walk *self, FbArchive *archive, sqlite3_stmt *row)
{
  FbSummary summaries[FB_CHUNK_SAMPLES / FB_SUMMARY_SAMPLES];
  FbSample samples[FB_CHUNK_SAMPLES];
  const guint8 *data = sqlite3_column_blob (row, 2);
  guint n_summaries = fb_unpack_summaries (data, (gsize) sqlite3_column_bytes (row, 2), summaries);
  guint n_samples = 0;

  if (n_summaries == 0)
    fb_store_report_damage (archive->store, "chunks");
  for (guint i = 0; i < n_summaries && summaries[i].first_us < self->to_us; i++)
    {
      const FbSummary *summary = &summaries[i];
      guint first = i * FB_SUMMARY_SAMPLES;

      if (summary->first_us >= self->from_us && summary->last_us < self->to_us &&
          summary->last_us - summary->first_us < self->width_us)
        take_summary (self, summary);
      else if (summary->last_us >= self->from_us)
        {
          if (n_samples == 0)
            n_samples = fb_archive_read_chunk (archive, sqlite3_column_int64 (row, 1), samples);
          if (first < n_samples)
            take_samples (self, &samples[first], MIN (n_samples - first, FB_SUMMARY_SAMPLES));
        }
    }
}

static const FbArchiveBranch *
get_branch (const Walk *self, guint index)
{
  return &g_array_index (self->lineage, FbArchiveBranch, index);
}

static guint
count_tail (const FbArchive *archive, guint branch, guint number)
{
  return branch == archive->branch.id ? fb_archive_get_series (archive, number)->n_tail : 0;
}

static FbSample
find_first (FbArchive *archive, guint branch, guint number)
{
  FbSample first = fb_archive_find_first_stored (archive, branch, number);

  return first.time_us < 0 && count_tail (archive, branch, number) > 0
             ? fb_archive_get_series (archive, number)->tail[0]
             : first;
}

/* The last of the branch's own at or before @time_us. */
static FbSample
find_own (FbArchive *archive, const FbArchiveBranch *branch, guint number, gint64 time_us)
{
  const FbSample *tail = fb_archive_get_series (archive, number)->tail;

  time_us = MIN (time_us, branch->end_us - 1);
  if (time_us < branch->start_us)
    return FB_NO_SAMPLE;
  for (guint i = count_tail (archive, branch->id, number); i-- > 0;)
    if (tail[i].time_us <= time_us)
      return tail[i];
  return fb_archive_find_stored (archive, branch->id, number, time_us);
}

/* A branch's first sample is no change if its parent had that value, and then the search goes on. */
static FbSample
find_in_force (const Walk *self, FbArchive *archive, guint number, gint64 time_us)
{
  FbSample found = FB_NO_SAMPLE;

  for (guint i = self->lineage->len; i-- > 0;)
    {
      FbSample own = find_own (archive, get_branch (self, i), number, time_us);

      if (own.time_us < 0)
        continue;
      if (found.time_us >= 0 && !fb_reading_is_same (own.reading, found.reading))
        break;
      found = own;
      if (i == 0 || find_first (archive, get_branch (self, i)->id, number).time_us < own.time_us)
        break;
    }
  return found;
}

static gboolean
is_change (const Walk *self, FbArchive *archive, guint index, guint number, FbReading first)
{
  FbSample before = FB_NO_SAMPLE;

  while (before.time_us < 0 && index-- > 0)
    before = find_own (archive, get_branch (self, index), number, G_MAXINT64);
  return !fb_reading_is_same (before.reading, first);
}

static void
walk_branch (Walk *self, FbArchive *archive, guint index, guint number)
{
  guint branch = get_branch (self, index)->id;
  FbSample first = index > 0 ? find_first (archive, branch, number) : FB_NO_SAMPLE;
  sqlite3_stmt *row;

  if (first.time_us >= MAX (self->from_us, 0) && !is_change (self, archive, index, number, first.reading))
    self->from_us = first.time_us + 1;
  row = fb_store_query (archive->store,
                        "SELECT first_us, samples, summaries FROM chunks"
                        " WHERE branch = ? AND series = ? AND last_us >= ? ORDER BY last_us",
                        "iii", (gint64) branch, (gint64) number, self->from_us);
  while (fb_store_next (archive->store, row) && sqlite3_column_int64 (row, 0) < self->to_us)
    take_chunk (self, archive, row);
  sqlite3_reset (row);
  take_samples (self, fb_archive_get_series (archive, number)->tail, count_tail (archive, branch, number));
}

static void
walk_series (Walk *self, FbArchive *archive, guint number)
{
  for (guint i = 0; i < self->lineage->len; i++)
    {
      self->from_us = MAX (self->query.from_us, get_branch (self, i)->start_us);
      self->to_us = MIN (self->query.to_us, get_branch (self, i)->end_us);
      if (self->from_us < self->to_us)
        walk_branch (self, archive, i, number);
    }
}

/* The range is one column, from the value in force at its start to a sample of nothing at its end. */
static void
measure (Walk *self, FbArchive *archive, guint number, gint64 end_us)
{
  FbSummary end = fb_summary_of (&(FbSample){ MIN (self->query.to_us, end_us), { 0, FB_QUALITY_UNKNOWN } });
  gint64 good_us;

  self->query.to_us = end.first_us;
  self->sum = fb_summary_of (&(FbSample){ self->query.from_us, self->trace->start.reading });
  self->column_us = self->width_us = G_MAXINT64;
  walk_series (self, archive, number);
  fb_summary_join (&self->sum, &end);
  good_us = self->query.to_us - self->query.from_us - self->sum.bad_us;
  if (self->query.to_us > self->query.from_us && good_us > 0)
    self->trace->statistics =
        (FbStatistics){ self->sum.min, self->sum.max, self->sum.area / (double) good_us, good_us };
}

/* A range need not start at a multiple of the width, and then touches one piece more. */
static gint64
choose_width (const FbPastQuery *query)
{
  if (query->kind != FB_PAST_COLUMNS)
    return 0;
  if (query->limit == 1)
    return G_MAXINT64;
  return MAX ((query->to_us - query->from_us + query->limit - 2) / (query->limit - 1), 1);
}

static void
read_traces (FbArchive *self, const FbRef *variables, FbPastQuery query, FbPast *past)
{
  g_autoptr (GArray) lineage = fb_archive_list_lineage (self, query.branch);
  FbArchiveBranch branch;

  past->end_us = fb_archive_find_branch (self, query.branch, &branch) ? branch.end_us : 0;
  for (guint i = 0; i < past->n_traces; i++)
    {
      guint number = fb_archive_find (self, variables[i]);
      Walk walk = { query, choose_width (&query), &past->traces[i], lineage };

      g_array_set_size (walk.trace->samples, 0);
      g_array_set_size (walk.trace->columns, 0);
      walk.trace->statistics = (FbStatistics){ NAN, NAN, NAN };
      walk.trace->is_recorded = fb_archive_get_series (self, number)->is_covered;
      walk.trace->start = find_in_force (&walk, self, number, query.from_us);
      if (query.kind == FB_PAST_STATISTICS)
        measure (&walk, self, number, past->end_us);
      else
        {
          walk_series (&walk, self, number);
          end_column (&walk);
          if (walk.query.to_us < query.to_us)
            past->until_us = query.to_us = walk.query.to_us;
        }
    }
}

void
fb_archive_read (FbArchive *self, const FbRef *variables, const FbPastQuery *query, FbPast *past)
{
  guint most = FB_MAX_PAST_ROWS / MAX (past->n_traces, 1);
  FbPastQuery bounded = {
    query->kind,
    CLAMP (query->from_us, -FB_MAX_TIME_US, FB_MAX_TIME_US),
    CLAMP (query->to_us, -FB_MAX_TIME_US, FB_MAX_TIME_US),
    query->limit > 0 ? MIN (query->limit, most) : most,
    query->branch,
  };

  past->until_us = query->to_us;
  read_traces (self, variables, bounded, past);
  if (fb_archive_recover (self))
    {
      past->until_us = query->to_us;
      read_traces (self, variables, bounded, past);
    }

  for (guint i = 0; i < past->n_traces; i++)
    {
      GArray *samples = past->traces[i].samples;
      guint n = samples->len;

      while (n > 0 && g_array_index (samples, FbSample, n - 1).time_us >= past->until_us)
        n--;
      g_array_set_size (samples, n);
    }
}
