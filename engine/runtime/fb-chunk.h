/* A block as one plan runs it: with its wires and its next frame. */
#pragma once

#include "engine/runtime/fb-faults.h"

/* Copies a wired value into the port's own column. */
typedef struct
{
  double *to;
  const double *from;
  guint16 lane;
  guint16 port;
  gboolean is_tuned; /* it has a range, or `tune` may read it */
} FbFeed;

/* See fb-costs.h. */
typedef struct
{
  guint round;         /* in which it was last timed */
  float ns, before_ns; /* then, and the time before; or 0 */
} FbTiming;

typedef struct
{
  FbBlock *block;
  FbBatch batch;  /* a port whose sources lie side by side points straight at them, and has no feeds */
  FbFlows *flows; /* for each lane, if it is equipment */
  gint64 next_us;
  gint64 wanted_step_us;

  /* Those before `n_early` come before the outputs, in order of lane; the rest, before the update. */
  FbFeed *feeds;
  guint n_early, n_feeds;
  gboolean has_ranges;
  gboolean has_begun;
  FbTiming timing; /* of its update */
} FbChunk;

/* [control] The early feeds of one lane. */
void fb_chunk_find_feeds (const FbChunk *self, int lane, guint *first_feed, guint *end_feed);

/* The rest are for the frame thread. */

/* Readies a chunk that is due for its frame. */
void fb_chunk_begin (FbChunk *self);

void fb_chunk_feed (FbChunk *self, guint first_feed, guint end_feed);

/* Starts those of some lanes that are fresh. They have been fed. */
void fb_chunk_start (FbChunk *self, int first, int end);

/* The same, and computes their outputs. Returns whether any had a fault. */
gboolean fb_chunk_compute (FbChunk *self, int first, int end);

/* The same, marking those that had one. */
void fb_chunk_output_lanes (FbChunk *self, int first, int end, FbFaults *faults);

/* All of the above, for every lane. */
void fb_chunk_output (FbChunk *self, FbFaults *faults);

/* Advances the state, and the time of the next frame. */
void fb_chunk_update (FbChunk *self, FbFaults *faults);

/* The same as the last two, in one pass, for a chunk with no marks. [control] says whether it can be. */
gboolean fb_chunk_can_run_both (const FbChunk *self);
void fb_chunk_run_both (FbChunk *self, FbFaults *faults);
