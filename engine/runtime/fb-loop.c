#include "engine/runtime/fb-loop-private.h"

#define SETTLED 1e-12

/* Returns the room that is left in @lasts. */
static double *
add_members (FbLoop *self, const FbOrdering *ordering, const GPtrArray *networks, FbChunk *chunk,
             double *lasts)
{
  guint feed = 0;

  for (int lane = 0; lane < chunk->block->n_lanes; lane++, lasts += chunk->block->n_outputs)
    {
      FbId id = chunk->block->ids[lane];
      const FbOrder *order = &ordering->orders[id];
      FbMember *member = &self->members[order->member];

      *member = (FbMember){
        .id = id, .chunk = chunk, .lane = lane, .rank = order->rank, .first_feed = feed, .last = lasts
      };
      while (feed < chunk->n_early && chunk->feeds[feed].lane == lane)
        feed++;
      member->end_feed = feed;
      if (order->network != 0 && fb_ordering_get_network (ordering, id)->order.loop == order->loop)
        member->network = g_ptr_array_index (networks, order->network - 1);
      self->ranked[order->rank] = member;
    }
  return lasts;
}

/* Has @reader wait for those that the module @id reads. Until the loop has a list, it only counts. */
static void
find_writers (FbLoop *self, const FbOrdering *ordering, FbMember *reader, FbId id)
{
  const FbNetlist *netlist = ordering->netlist;
  const FbNetWire *wires = fb_netlist_get_wires (netlist, id);

  for (guint i = 0; fb_netlist_runs (netlist, id) && i < fb_netlist_count_wires (netlist, id); i++)
    {
      const FbOrder *order = &ordering->orders[wires[i].writer];
      FbMember *writer;

      if (!netlist->items[id].shape->ports[wires[i].port].direct ||
          order->loop != ordering->orders[reader->id].loop)
        continue;
      writer = &self->members[order->member];
      if (self->readers != NULL)
        self->readers[writer->first_reader + writer->n_readers] = reader;
      writer->n_readers++;
      writer->is_cut |= reader->rank <= writer->rank;
    }
}

static void
wire_members (FbLoop *self, const FbOrdering *ordering)
{
  for (FbMember *member = self->members; member < self->members + self->n_members; member++)
    {
      const GArray *modules =
          member->network != NULL ? fb_ordering_get_network (ordering, member->id)->modules : NULL;

      if (modules == NULL)
        find_writers (self, ordering, member, member->id);
      for (guint i = 0; modules != NULL && i < modules->len; i++)
        find_writers (self, ordering, member, g_array_index (modules, FbId, i));
    }
}

static void
list_readers (FbLoop *self, const FbOrdering *ordering)
{
  guint n_readers = 0;

  wire_members (self, ordering);
  for (guint i = 0; i < self->n_members; i++)
    {
      self->members[i].first_reader = n_readers;
      n_readers += self->members[i].n_readers;
      self->members[i].n_readers = 0;
    }
  self->readers = g_new (FbMember *, n_readers + 1);
  wire_members (self, ordering);
}

FbLoop *
fb_loop_new (const FbModel *model, const FbOrdering *ordering, const GPtrArray *networks, FbChunk *chunks,
             guint n_chunks)
{
  FbLoop *self = g_new0 (FbLoop, 1);
  gsize n_outputs = 0;
  double *lasts;

  self->rounds = fb_model_get_settings (model)->rounds;
  self->chunks = chunks;
  self->n_chunks = n_chunks;
  for (guint i = 0; i < n_chunks; i++)
    {
      self->n_members += (guint) chunks[i].block->n_lanes;
      n_outputs += (gsize) chunks[i].block->n_lanes * (gsize) chunks[i].block->n_outputs;
    }
  self->members = g_new0 (FbMember, self->n_members);
  self->ranked = g_new (FbMember *, self->n_members);
  self->turns = g_new (guint64, self->n_members);
  lasts = self->lasts = g_new0 (double, n_outputs + 1);
  for (guint i = 0; i < n_chunks; i++)
    lasts = add_members (self, ordering, networks, &chunks[i], lasts);
  list_readers (self, ordering);
  fb_loop_prepare_newton (self);
  return self;
}

void
fb_loop_free (FbLoop *self)
{
  g_free (self->members);
  g_free (self->ranked);
  g_free (self->readers);
  g_free (self->lasts);
  g_free (self->turns);
  g_free (self->unknowns);
  g_free (self->workspace);
  g_free (self);
}

gboolean
fb_loop_is_too_large (const FbLoop *self)
{
  return self->is_too_large;
}

gboolean
fb_member_run (FbMember *self, gboolean *changed)
{
  int n_outputs = self->chunk->block->n_outputs;
  double before[FB_MAX_PORTS];
  gboolean had_fault;

  for (int i = 0; i < n_outputs; i++)
    before[i] = *fb_member_get_output (self, i);
  fb_chunk_feed (self->chunk, self->first_feed, self->end_feed);
  if (self->network != NULL)
    fb_network_solve (self->network);
  fb_patches_lift (self->patches, self->chunk->block, self->lane);
  had_fault = fb_chunk_compute (self->chunk, self->lane, self->lane + 1);
  fb_patches_run (self->patches, self->chunk->block, self->lane, self->chunk->next_us);

  *changed = FALSE;
  for (int i = 0; i < n_outputs; i++)
    {
      double after = *fb_member_get_output (self, i);

      *changed |= fabs (after - before[i]) > SETTLED * fmax (fabs (after), fabs (before[i]));
    }
  return !had_fault;
}

/* Members run in sweeps, in order of ID: one that is woken by a later one waits for the next sweep. */
static void
wake (FbLoop *self, FbMember *member, guint64 first_turn)
{
  guint64 turn = (first_turn & ~(guint64) G_MAXUINT32) | (guint64) (member - self->members);
  guint at = self->n_awake;

  if (member->is_awake || !member->is_due)
    return;
  member->is_awake = TRUE;
  self->n_awake++;
  if (turn < first_turn)
    turn += (guint64) 1 << 32;
  for (; at > 0 && self->turns[(at - 1) / 2] > turn; at = (at - 1) / 2)
    self->turns[at] = self->turns[(at - 1) / 2];
  self->turns[at] = turn;
}

static guint64
take_turn (FbLoop *self)
{
  guint64 first = self->turns[0], last = self->turns[--self->n_awake];
  guint at = 0;

  for (guint child; (child = 2 * at + 1) < self->n_awake; at = child)
    {
      child += child + 1 < self->n_awake && self->turns[child + 1] < self->turns[child];
      if (last < self->turns[child])
        break;
      self->turns[at] = self->turns[child];
    }
  self->turns[at] = last;
  return first;
}

/* Returns whether all came to rest. */
static gboolean
iterate (FbLoop *self)
{
  while (self->n_awake > 0)
    {
      guint64 turn = take_turn (self);
      FbMember *member = &self->members[(guint32) turn];
      gboolean changed;

      if (member->n_runs++ == self->rounds)
        return FALSE;
      member->is_awake = FALSE;
      if (!fb_member_run (member, &changed))
        wake (self, member, turn + 1);
      for (guint r = 0; changed && r < member->n_readers; r++)
        wake (self, self->readers[member->first_reader + r], turn + 1);
    }
  return TRUE;
}

void
fb_loop_rewind (FbLoop *self)
{
  for (guint i = 0; i < self->n_members; i++)
    for (int output = 0; output < self->members[i].chunk->block->n_outputs; output++)
      *fb_member_get_output (&self->members[i], output) = self->members[i].last[output];
  fb_patches_run (self->patches, NULL, 0, self->time_us);
}

static void
mark_members (FbLoop *self, gboolean is_solved, gint64 time_us, FbFaults *faults)
{
  guint8 marks_before = 0;

  for (guint i = 0; i < self->n_members; i++)
    {
      FbMember *member = &self->members[i];
      guint8 *marks = &member->chunk->block->marks[member->lane];

      marks_before |= *marks;
      *marks &= (guint8) ~(FB_MARK_BAD_OUTPUT | FB_MARK_UNSOLVED);
      if (!is_solved)
        {
          *marks |= FB_MARK_UNSOLVED;
          member->chunk->block->marked = TRUE;

          /* The update must see the values that are held, not the last ones tried. */
          if (member->is_due)
            fb_chunk_feed (member->chunk, member->first_feed, member->end_feed);
        }
    }
  if (!is_solved && !(marks_before & FB_MARK_UNSOLVED))
    fb_faults_add (faults, (FbFault){ FB_MARK_UNSOLVED, self->members[0].id, 0, time_us });
}

void
fb_loop_solve (FbLoop *self, gint64 time_us, FbPatches patches, FbFaults *faults)
{
  gboolean is_any_due = FALSE, is_solved;

  for (guint i = 0; i < self->n_chunks; i++)
    if (self->chunks[i].next_us == time_us)
      {
        fb_chunk_begin (&self->chunks[i]);
        is_any_due = TRUE;
      }

  /* The last values are the true ones, so that a loop that holds them holds the truth. */
  fb_patches_lift (patches, NULL, 0);
  self->patches = patches;
  self->time_us = time_us;
  self->n_awake = 0;
  for (guint i = 0; is_any_due && i < self->n_members; i++)
    {
      FbMember *member = &self->members[i];

      member->is_due = member->chunk->next_us == time_us;
      member->is_awake = FALSE;
      member->n_runs = 0;
      member->patches = patches;
      wake (self, member, 0);
      for (int output = 0; output < member->chunk->block->n_outputs; output++)
        member->last[output] = *fb_member_get_output (member, output);
    }
  fb_patches_run (patches, NULL, 0, time_us);
  if (!is_any_due)
    return;

  is_solved = iterate (self) || fb_loop_run_newton (self);
  if (!is_solved)
    fb_loop_rewind (self);

  /* Newton's method leaves its own estimate. A snapshot lays the patches anew, and that must change no bit.
   */
  fb_patches_lift (patches, NULL, 0);
  fb_patches_lay (patches);
  mark_members (self, is_solved, time_us, faults);
}
