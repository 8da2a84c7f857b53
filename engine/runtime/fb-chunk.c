#include "engine/runtime/fb-chunk.h"

#include "engine/model/fb-rules.h"

#define LEAST_SHARING_LANES 32

static const double common_columns[][FB_BLOCK_LANES] __attribute__ ((aligned (64))) = {
  { 0 },
  { [0 ... FB_BLOCK_LANES - 1] = 1 },
  { [0 ... FB_BLOCK_LANES - 1] = INFINITY },
  { [0 ... FB_BLOCK_LANES - 1] = -INFINITY },
};

void
fb_chunk_find_feeds (const FbChunk *self, int lane, guint *first_feed, guint *end_feed)
{
  guint at = 0;

  while (at < self->n_early && self->feeds[at].lane < lane)
    at++;
  *first_feed = at;
  while (at < self->n_early && self->feeds[at].lane == lane)
    at++;
  *end_feed = at;
}

static void
tune (FbChunk *self, int first, int end)
{
  if (self->block->algorithm->tune != NULL)
    self->block->algorithm->tune (&self->batch, first, end);
}

static double *
find_common_column (const double *column, int n_lanes)
{
  for (gsize i = 0; i < G_N_ELEMENTS (common_columns); i++)
    if (memcmp (column, common_columns[i], (size_t) n_lanes * sizeof (double)) == 0)
      return (double *) common_columns[i];
  return NULL;
}

/* Most ports keep their presets. If all chunks read one column for those, it stays in the cache. */
static void
share_columns (FbChunk *self)
{
  const FbBlock *block = self->block;
  double **ports = (double **) self->batch.ports;
  bool is_fed[FB_MAX_PORTS] = { false };

  for (guint i = 0; i < self->n_feeds; i++)
    is_fed[self->feeds[i].port] = true;
  for (int p = 0; p < self->batch.n_ports; p++)
    {
      gboolean is_shared = (guintptr) ports[p] - (guintptr) common_columns < sizeof common_columns;
      double *common;

      if (is_fed[p] || block->shape->ports[p].role == FB_OUTPUT ||
          (ports[p] != block->ports[p] && !is_shared))
        continue;
      common = find_common_column (block->ports[p], block->n_lanes);
      ports[p] = common != NULL ? common : block->ports[p];
    }
}

void
fb_chunk_begin (FbChunk *self)
{
  FbBlock *block = self->block;

  if (block->step_us != self->wanted_step_us && self->next_us % self->wanted_step_us == 0)
    {
      /* The control thread looks at this while it builds the next plan. */
      __atomic_store_n (&block->step_us, self->wanted_step_us, __ATOMIC_RELAXED);
      block->tuned = FALSE;
    }
  self->batch.time_us = block->holds_clock ? block->held_us : self->next_us;
  self->batch.step_us = block->step_us;
  if (block->tuned && self->has_begun)
    return;

  /* Processes and networks use the columns outside the chunk's own turn. */
  if (block->n_lanes >= LEAST_SHARING_LANES && block->arenas == NULL && self->flows == NULL)
    share_columns (self);
  if (!block->tuned)
    tune (self, 0, block->n_lanes);
  block->tuned = self->has_begun = TRUE;
}

static double
confine (const FbChunk *self, const FbFeed *feed)
{
  const FbPort *port = &self->batch.port_list[feed->port];

  return port->bounded ? fb_clamp (*feed->from, port->least, port->most) : *feed->from;
}

void
fb_chunk_feed (FbChunk *self, guint first_feed, guint end_feed)
{
  for (guint i = first_feed; i < end_feed; i++)
    {
      const FbFeed *feed = &self->feeds[i];
      double last;

      if (!feed->is_tuned)
        {
          *feed->to = *feed->from;
          continue;
        }
      last = *feed->to;
      *feed->to = confine (self, feed);
      if (*feed->to != last)
        tune (self, feed->lane, feed->lane + 1);
    }
}

/* A module that is handed over starts from its own column of `initial`, since another thread may be reading
 * the one that it is wired to. */
static void
start_lane (FbChunk *self, int lane)
{
  const FbBlock *block = self->block;
  int port = block->marks[lane] & FB_MARK_HANDED_OVER ? block->initial_port : -1;
  FbBatch batch = self->batch;
  double *ports[FB_MAX_PORTS], stored = 0;

  if (port >= 0)
    {
      batch.ports = memcpy (ports, batch.ports, (size_t) batch.n_ports * sizeof (double *));
      ports[port] = block->ports[port];
      stored = ports[port][lane];
      ports[port][lane] = fb_port_confine (&block->shape->ports[port], block->saved[lane]);
    }
  batch.resumes = (block->marks[lane] & FB_MARK_RESUMES) != 0;
  block->algorithm->start (&batch, lane, lane + 1);
  if (port >= 0)
    ports[port][lane] = stored;
}

void
fb_chunk_start (FbChunk *self, int first, int end)
{
  const FbBlock *block = self->block;
  gboolean is_fed = FALSE;

  for (int lane = first; block->marked && block->algorithm->start != NULL && lane < end; lane++)
    if (block->marks[lane] & FB_MARK_FRESH)
      {
        if (!is_fed)
          fb_chunk_feed (self, self->n_early, self->n_feeds);
        is_fed = TRUE;
        start_lane (self, lane);
      }
}

gboolean
fb_chunk_compute (FbChunk *self, int first, int end)
{
  fb_chunk_start (self, first, end);
  return self->block->algorithm->output (&self->batch, first, end);
}

/* Gives @mark to the lanes for which the last kernel said @fault, and takes it from the others. */
static void
mark_faults (FbChunk *self, int first, int end, double fault, FbMark mark, FbFaults *faults)
{
  FbBlock *block = self->block;

  for (int lane = first; lane < end; lane++)
    {
      gboolean is_bad = self->batch.faults[lane] == fault;

      if (is_bad && !(block->marks[lane] & (FB_MARK_BAD_OUTPUT | FB_MARK_BAD_STATE)))
        fb_faults_add (faults, (FbFault){ mark, block->ids[lane], 0, self->next_us });
      block->marks[lane] = (guint8) (is_bad ? block->marks[lane] | mark : block->marks[lane] & ~mark);
    }
  block->marked = TRUE;
}

void
fb_chunk_output_lanes (FbChunk *self, int first, int end, FbFaults *faults)
{
  FbBlock *block = self->block;

  if (!fb_chunk_compute (self, first, end) && !block->marked)
    return;

  mark_faults (self, first, end, 1, FB_MARK_BAD_OUTPUT, faults);
  for (int lane = first; lane < end; lane++)
    block->marks[lane] &= (guint8) ~FB_MARK_UNSOLVED; /* it is in no loop now */
}

void
fb_chunk_output (FbChunk *self, FbFaults *faults)
{
  fb_chunk_begin (self);
  fb_chunk_feed (self, 0, self->n_early);
  fb_chunk_output_lanes (self, 0, self->block->n_lanes, faults);
}

/* Only here, at the end of the frame, is a value that is out of range known not to be a passing one. */
static void
mark_clamps (FbChunk *self, FbFaults *faults)
{
  FbBlock *block = self->block;
  guint8 is_clamped[FB_BLOCK_LANES];

  memset (is_clamped, 0, (size_t) block->n_lanes);
  for (guint i = 0; self->has_ranges && i < self->n_feeds; i++)
    {
      const FbFeed *feed = &self->feeds[i];

      if (!feed->is_tuned || confine (self, feed) == *feed->from)
        continue;
      if (!(block->marks[feed->lane] & FB_MARK_CLAMPED))
        fb_faults_add (faults, (FbFault){ FB_MARK_CLAMPED, block->ids[feed->lane],
                                          block->shape->keys[feed->port], self->next_us });
      block->marks[feed->lane] |= FB_MARK_CLAMPED;
      block->marked = is_clamped[feed->lane] = TRUE;
    }
  for (int lane = 0; block->marked && lane < block->n_lanes; lane++)
    if (!is_clamped[lane])
      block->marks[lane] &= (guint8) ~FB_MARK_CLAMPED;
}

/* A module whose output failed keeps its state, so the update runs on the stretches between those. */
static void
update_marked (FbChunk *self, FbFaults *faults)
{
  FbBlock *block = self->block;
  guint8 all_marks = 0;

  for (int first = 0, end; first < block->n_lanes; first = end + 1)
    {
      for (end = first; end < block->n_lanes && !(block->marks[end] & FB_MARK_BAD_OUTPUT); end++)
        block->marks[end] &= (guint8) ~(FB_MARK_FRESH | FB_MARK_RESUMES | FB_MARK_HANDED_OVER);
      if (block->algorithm->update != NULL && end > first)
        {
          block->algorithm->update (&self->batch, first, end);
          mark_faults (self, first, end, 1, FB_MARK_BAD_STATE, faults);
        }
    }
  for (int lane = 0; lane < block->n_lanes; lane++)
    all_marks |= block->marks[lane];
  block->marked = all_marks != 0;
}

void
fb_chunk_update (FbChunk *self, FbFaults *faults)
{
  FbBlock *block = self->block;

  fb_chunk_feed (self, self->n_early, self->n_feeds);
  if (self->has_ranges || block->marked)
    mark_clamps (self, faults);
  if (block->marked)
    update_marked (self, faults);
  else if (block->algorithm->update != NULL && block->algorithm->update (&self->batch, 0, block->n_lanes))
    mark_faults (self, 0, block->n_lanes, 1, FB_MARK_BAD_STATE, faults);
  self->next_us += block->step_us;
}

gboolean
fb_chunk_can_run_both (const FbChunk *self)
{
  /* The update is worked out even after a bad output, so it must write nothing but the state. */
  return self->block->algorithm->both != NULL && self->block->configs == NULL && self->flows == NULL &&
         self->n_feeds == self->n_early && !self->has_ranges;
}

void
fb_chunk_run_both (FbChunk *self, FbFaults *faults)
{
  FbBlock *block = self->block;

  fb_chunk_begin (self);
  fb_chunk_feed (self, 0, self->n_feeds);
  if (block->algorithm->both (&self->batch, 0, block->n_lanes))
    {
      mark_faults (self, 0, block->n_lanes, FB_FAULT_OF_BOTH, FB_MARK_BAD_OUTPUT, faults);
      mark_faults (self, 0, block->n_lanes, 1, FB_MARK_BAD_STATE, faults);
    }
  self->next_us += block->step_us;
}
