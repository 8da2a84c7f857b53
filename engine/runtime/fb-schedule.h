/* The order of a frame's work. A stage follows closely on those that it is wired to, and a chunk is updated
 * as soon as its inputs are ready, so that its columns are still in the cache. Two stages that a wire joins
 * keep their order, so no schedule changes a bit of the result. */
#pragma once

#include "engine/runtime/fb-loop.h"
#include "engine/runtime/fb-strand.h"

/* One chunk, some that are solved together, a strand, or a network. */
typedef struct
{
  guint level;
  FbChunk *chunks;
  guint n_chunks;
  guint n_updates;    /* that follow it */
  gboolean runs_both; /* all that its chunk reads comes before it, so it may be updated in the same pass */
  FbLoop *loop;
  FbNetwork *network;
  FbStrand *strand;
  FbTiming timing;
} FbStage;

/* A wire, or many. */
typedef struct
{
  FbBlock *source, *reader;
} FbTie;

/* A stretch of the stages, which one thread runs. */
typedef struct
{
  guint first_stage, end_stage;
  FbChunk **updates;
  GArray *needs; /* of guint: the slices that must be done first, all earlier */

  FbFaults *faults; /* of this frame; NULL in a schedule of one slice */
  gint64 next_us;   /* the earliest next frame of what it has updated */
  double lane_faults[FB_BLOCK_LANES];
} FbSlice;

typedef struct
{
  FbSlice *slices; /* more than one only if threads are worth their while */
  guint n_slices;
  guint n_threads;

  /* Each chunk once. Those from `first_last` are equipment, which waits until its network has been saved. */
  FbChunk **updates;
  guint first_last, n_updates;
} FbSchedule;

/* [control] Reorders @stages, of FbStage, which come by level. @ties, of FbTie, may repeat. */
FbSchedule *fb_schedule_new (GArray *stages, const GArray *ties, guint most_threads);
void fb_schedule_free (FbSchedule *self);
