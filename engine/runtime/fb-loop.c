#include "engine/model/fb-offer.h"
#include "engine/runtime/fb-loop-private.h"

#include <stdlib.h>

#define SETTLED 1e-12

static int
compare_ids (const void *a, const void *b)
{
  return (int) ((const FbMember *) a)->id - (int) ((const FbMember *) b)->id;
}

static int
compare_ranks (const void *a, const void *b)
{
  return (int) (*(FbMember *const *) a)->rank - (int) (*(FbMember *const *) b)->rank;
}

static void
add_members (FbLoop *self, const FbOrdering *ordering, const GPtrArray *networks, FbChunk *chunk)
{
  for (int lane = 0; lane < chunk->block->n_lanes; lane++)
    {
      FbId id = chunk->block->ids[lane];
      const FbOrder *order = &ordering->orders[id];
      FbMember *member = &self->members[self->n_members++];

      *member = (FbMember){ .id = id, .chunk = chunk, .lane = lane, .rank = order->rank };
      fb_chunk_find_feeds (chunk, lane, &member->first_feed, &member->end_feed);
      if (order->network != 0 && fb_ordering_get_network (ordering, id)->order.loop == order->loop)
        member->network = g_ptr_array_index (networks, order->network - 1);
      member->readers = g_ptr_array_new ();
      member->last = g_new0 (double, chunk->block->n_outputs);
    }
}

/* Has @reader wait for those that the module @id reads. */
static void
find_writers (FbLoop *self, const FbModel *model, FbMember *reader, FbId id)
{
  const FbItem *module = fb_model_get (model, id);

  for (int p = 0; !fb_module_is_held (module) && p < module->n_bindings; p++)
    {
      FbMember wanted = { .id = module->module.shape->ports[p].direct
                                    ? fb_order_find_writer (model, module, p)
                                    : 0 };
      FbMember *writer = bsearch (&wanted, self->members, self->n_members, sizeof wanted, compare_ids);

      if (writer != NULL)
        {
          g_ptr_array_add (writer->readers, reader);
          writer->is_cut |= reader->rank <= writer->rank;
        }
    }
}

static void
wire_member (FbLoop *self, const FbModel *model, const FbOrdering *ordering, FbMember *member)
{
  const GArray *modules =
      member->network != NULL ? fb_ordering_get_network (ordering, member->id)->modules : NULL;

  if (modules == NULL)
    find_writers (self, model, member, member->id);
  for (guint i = 0; modules != NULL && i < modules->len; i++)
    find_writers (self, model, member, g_array_index (modules, FbId, i));
}

FbLoop *
fb_loop_new (const FbModel *model, const FbOrdering *ordering, const GPtrArray *networks, FbChunk *chunks,
             guint n_chunks)
{
  FbLoop *self = g_new0 (FbLoop, 1);
  guint n_members = 0;

  self->rounds = fb_model_get_settings (model)->rounds;
  self->chunks = chunks;
  self->n_chunks = n_chunks;
  for (guint i = 0; i < n_chunks; i++)
    n_members += (guint) chunks[i].block->n_lanes;
  self->members = g_new0 (FbMember, n_members);
  for (guint i = 0; i < n_chunks; i++)
    add_members (self, ordering, networks, &chunks[i]);
  qsort (self->members, n_members, sizeof (FbMember), compare_ids);

  self->turns = g_new (guint64, n_members);
  self->ranked = g_new (FbMember *, n_members);
  for (guint i = 0; i < n_members; i++)
    {
      self->ranked[i] = &self->members[i];
      wire_member (self, model, ordering, &self->members[i]);
    }
  qsort (self->ranked, n_members, sizeof (gpointer), compare_ranks);
  fb_loop_prepare_newton (self);
  return self;
}

void
fb_loop_free (FbLoop *self)
{
  for (guint i = 0; i < self->n_members; i++)
    {
      g_ptr_array_unref (self->members[i].readers);
      g_free (self->members[i].last);
    }
  g_free (self->members);
  g_free (self->ranked);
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
      for (guint r = 0; changed && r < member->readers->len; r++)
        wake (self, g_ptr_array_index (member->readers, r), turn + 1);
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
