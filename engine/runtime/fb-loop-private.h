#pragma once

#include "engine/runtime/fb-loop.h"

typedef struct FbMember FbMember;

struct FbMember
{
  FbId id;
  FbChunk *chunk;
  int lane;
  FbNetwork *network; /* if that is in the loop too, and must be solved each time that it runs */
  FbPatches patches;  /* the loop's, in this frame */
  guint rank;
  guint first_feed, end_feed;
  guint first_reader, n_readers; /* in the loop's list */
  double *last;                  /* its outputs before this frame */
  gboolean is_cut;               /* a reader comes before it in the order of rank */
  gboolean is_due, is_awake;
  int n_runs; /* in this frame */
};

struct FbLoop
{
  FbPatches patches; /* of the frame that is being solved, at this time */
  gint64 time_us;
  int rounds;
  FbChunk *chunks;
  guint n_chunks;
  FbMember *members; /* by ID */
  FbMember **ranked;
  guint n_members;
  FbMember **readers;
  double *lasts;

  /* The members that are awake, as a binary heap of their sweep << 32 | index. */
  guint64 *turns;
  guint n_awake;
  gboolean is_too_large; /* for Newton's method */

  /* For Newton's method; NULL if it cannot be used. */
  double **unknowns;
  double *workspace;
};

static inline double *
fb_member_get_output (const FbMember *self, int output)
{
  return fb_block_get_column (self->chunk->block, output) + self->lane;
}

/* Runs one member. Returns FALSE if it met a fault. */
gboolean fb_member_run (FbMember *self, gboolean *changed);

/* Puts back the outputs from before this frame. */
void fb_loop_rewind (FbLoop *self);

/* [control] */
void fb_loop_prepare_newton (FbLoop *self);

/* [frame] Returns whether it found a solution, and left it in the outputs. */
gboolean fb_loop_run_newton (FbLoop *self);
