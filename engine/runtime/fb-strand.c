#include "engine/runtime/fb-strand.h"

/* Neighbouring lanes of one level, with their early feeds. */
typedef struct
{
  guint chunk;
  guint first_feed, end_feed;
  guint16 first, end;
} Turn;

struct FbStrand
{
  FbChunk *chunks;
  guint n_chunks;
  Turn *turns;
  guint n_turns;
};

/* Within a block, lanes are in order of level. So each chunk's turns take its lanes and feeds in order. */
static void
add_turns (const FbStrand *self, const FbOrder *orders, guint index, guint *next_turns, guint first_level)
{
  const FbChunk *chunk = &self->chunks[index];
  const FbBlock *block = chunk->block;
  guint feed = 0;

  for (int lane = 0; lane < block->n_lanes;)
    {
      guint level = orders[block->ids[lane]].level;
      Turn turn = { index, feed, .first = (guint16) lane };

      while (lane < block->n_lanes && orders[block->ids[lane]].level == level)
        lane++;
      while (feed < chunk->n_early && chunk->feeds[feed].lane < lane)
        feed++;
      turn.end = (guint16) lane;
      turn.end_feed = feed;
      if (self->turns != NULL)
        self->turns[next_turns[level - first_level]] = turn;
      next_turns[level - first_level]++;
    }
}

FbStrand *
fb_strand_new (const FbOrdering *ordering, FbChunk *chunks, guint n_chunks)
{
  FbStrand *self = g_new (FbStrand, 1);
  guint first_level = fb_ordering_get_strand (ordering, chunks->block->ids[0]), n_levels = 0;
  g_autofree guint *next_turns = NULL;

  *self = (FbStrand){ chunks, n_chunks };
  while (first_level + n_levels < ordering->n_levels &&
         ordering->strands[first_level + n_levels] == first_level)
    n_levels++;

  /* The first pass counts each level's turns, and the second puts them in place. */
  next_turns = g_new0 (guint, n_levels + 1);
  for (guint i = 0; i < n_chunks; i++)
    add_turns (self, ordering->orders, i, next_turns + 1, first_level);
  for (guint i = 0; i < n_levels; i++)
    next_turns[i + 1] += next_turns[i];
  self->n_turns = next_turns[n_levels];
  self->turns = g_new (Turn, self->n_turns);
  for (guint i = 0; i < n_chunks; i++)
    add_turns (self, ordering->orders, i, next_turns, first_level);
  return self;
}

void
fb_strand_free (FbStrand *self)
{
  g_free (self->turns);
  g_free (self);
}

guint
fb_strand_find_turn (const FbStrand *self, const FbCell *cell)
{
  const Turn *turn = self->turns;

  while (self->chunks[turn->chunk].block != cell->block || turn->end <= cell->lane)
    turn++;
  return (guint) (turn - self->turns);
}

static void
run_turns (FbStrand *self, guint first, guint end, gint64 time_us, FbFaults *faults)
{
  for (const Turn *turn = self->turns + first; turn < self->turns + end; turn++)
    {
      FbChunk *chunk = &self->chunks[turn->chunk];

      if (chunk->next_us != time_us)
        continue;
      fb_chunk_feed (chunk, turn->first_feed, turn->end_feed);
      fb_chunk_output_lanes (chunk, turn->first, turn->end, faults);
    }
}

void
fb_strand_run (FbStrand *self, gint64 time_us, FbPatches patches, FbFaults *faults)
{
  gboolean is_any_due = FALSE;
  guint next = 0;

  for (guint i = 0; i < self->n_chunks; i++)
    if (self->chunks[i].next_us == time_us)
      {
        fb_chunk_begin (&self->chunks[i]);
        is_any_due = TRUE;
      }

  /* A malfunction keeps its own time, whether or not the writer is due. */
  while (patches.n > 0)
    {
      FbPatches own = { patches.at };
      guint turn = patches.at->turn;

      while (own.n < patches.n && patches.at[own.n].turn == turn)
        own.n++;
      patches = (FbPatches){ patches.at + own.n, patches.n - own.n };
      run_turns (self, next, turn, time_us, faults);
      fb_patches_lift (own, NULL, 0);
      run_turns (self, turn, turn + 1, time_us, faults);
      fb_patches_run (own, NULL, 0, time_us);
      next = turn + 1;
    }
  if (is_any_due)
    run_turns (self, next, self->n_turns, time_us, faults);
}
