/* Answering questions: one walk over a series, which takes summaries where they will do. */
#include "engine/history/fb-archive-private.h"

typedef struct
{
  FbPastQuery query;
  gint64 width_us; /* of a column; no longer summary will do */
  FbTrace *trace;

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
  for (const FbSample *sample = samples; n_samples-- > 0 && sample->time_us < self->query.to_us; sample++)
    {
      FbSummary summary = fb_summary_of (sample);

      if (sample->time_us < self->query.from_us)
        continue;
      if (self->query.kind != FB_PAST_SAMPLES)
        take_summary (self, &summary);
      else if (self->trace->samples->len < self->query.limit)
        g_array_append_vals (self->trace->samples, sample, 1);
      else
        self->query.to_us = sample->time_us;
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
  for (guint i = 0; i < n_summaries && summaries[i].first_us < self->query.to_us; i++)
    {
      const FbSummary *summary = &summaries[i];
      guint first = i * FB_SUMMARY_SAMPLES;

      if (summary->first_us >= self->query.from_us && summary->last_us < self->query.to_us &&
          summary->last_us - summary->first_us < self->width_us)
        take_summary (self, summary);
      else if (summary->last_us >= self->query.from_us)
        {
          if (n_samples == 0)
            n_samples = fb_archive_read_chunk (archive, sqlite3_column_int64 (row, 1), samples);
          if (first < n_samples)
            take_samples (self, &samples[first], MIN (n_samples - first, FB_SUMMARY_SAMPLES));
        }
    }
}

static void
walk_series (Walk *self, FbArchive *archive, guint number)
{
  const FbArchiveSeries *series = fb_archive_get_series (archive, number);
  sqlite3_stmt *row = fb_store_query (
      archive->store,
      "SELECT first_us, samples, summaries FROM chunks WHERE series = ? AND last_us >= ? ORDER BY last_us",
      "ii", (gint64) number, self->query.from_us);

  while (fb_store_next (archive->store, row) && sqlite3_column_int64 (row, 0) < self->query.to_us)
    take_chunk (self, archive, row);
  sqlite3_reset (row);
  take_samples (self, series->tail, series->n_tail);
}

static FbSample
find_in_force (FbArchive *archive, guint number, gint64 time_us)
{
  const FbArchiveSeries *series = fb_archive_get_series (archive, number);

  for (guint i = series->n_tail; i-- > 0;)
    if (series->tail[i].time_us <= time_us)
      return series->tail[i];
  return fb_archive_find_stored (archive, number, time_us);
}

/* The range is one column, from the value in force at its start to a sample of nothing at its end. */
static void
measure (Walk *self, FbArchive *archive, guint number)
{
  FbSummary end =
      fb_summary_of (&(FbSample){ MIN (self->query.to_us, archive->end_us), { 0, FB_QUALITY_UNKNOWN } });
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
  for (guint i = 0; i < past->n_traces; i++)
    {
      guint number = fb_archive_find (self, variables[i]);
      Walk walk = { query, choose_width (&query), &past->traces[i] };

      g_array_set_size (walk.trace->samples, 0);
      g_array_set_size (walk.trace->columns, 0);
      walk.trace->statistics = (FbStatistics){ NAN, NAN, NAN };
      walk.trace->is_recorded = fb_archive_get_series (self, number)->is_covered;
      walk.trace->start = find_in_force (self, number, query.from_us);
      if (query.kind == FB_PAST_STATISTICS)
        measure (&walk, self, number);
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
  };

  past->end_us = self->end_us;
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
