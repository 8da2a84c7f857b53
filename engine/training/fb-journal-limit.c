/* Keeping a journal within its memory. */
#include "engine/training/fb-journal-private.h"

/* A branch that has been left is as old as its checkpoints, and this much more. */
#define LEFT_BEHIND_US (3600 * (gint64) G_USEC_PER_SEC)

/* Drops the checkpoint that leaves the least gap for its age. Returns FALSE if all are needed. */
static gboolean
thin (FbJournal *self)
{
  FbBranch *best_branch = NULL;
  double least = INFINITY;
  guint best = 0;

  for (guint b = 0; b < self->branches->len; b++)
    {
      FbBranch *branch = g_ptr_array_index (self->branches, b);
      gint64 now_us = branch->end_us + (branch == self->current ? 1 : LEFT_BEHIND_US);

      for (guint i = 1; i < branch->checkpoints->len; i++)
        {
          const FbCheckpoint *checkpoint = fb_branch_get_checkpoint (branch, i);
          gint64 next_us = i + 1 < branch->checkpoints->len ? checkpoint[1].time_us : branch->end_us;
          double gap = (double) (next_us - checkpoint[-1].time_us) / (double) (now_us - checkpoint->time_us);

          if (!checkpoint->is_needed && gap < least)
            {
              least = gap;
              best_branch = branch;
              best = i;
            }
        }
    }
  if (best_branch == NULL)
    return FALSE;
  fb_journal_remove_checkpoint (self, best_branch, best);
  return TRUE;
}

/* Has @branch start at its second checkpoint. */
static void
shorten (FbJournal *self, FbBranch *branch)
{
  guint n_deeds = fb_branch_get_checkpoint (branch, 1)->n_deeds, n_events = 0;

  g_hash_table_remove_all (self->inputs);
  self->n_bytes -= fb_branch_measure (branch);
  g_array_remove_index (branch->checkpoints, 0);
  branch->start_us = fb_branch_get_checkpoint (branch, 0)->time_us;
  fb_branch_get_checkpoint (branch, 0)->is_needed = TRUE;
  for (guint i = 0; i < branch->checkpoints->len; i++)
    fb_branch_get_checkpoint (branch, i)->n_deeds -= n_deeds;
  g_array_remove_range (branch->deeds, 0, n_deeds);
  while (n_events < branch->events->len &&
         ((const FbEvent *) g_ptr_array_index (branch->events, n_events))->time_us < branch->start_us)
    n_events++;
  g_ptr_array_remove_range (branch->events, 0, n_events);
  self->n_bytes += fb_branch_measure (branch);
  fb_journal_drop_rows (self, branch->id, 1, fb_branch_get_checkpoint (branch, 0)->row - 1);

  /* No lineage leads through what is forgotten. */
  for (guint b = 0; b < self->branches->len; b++)
    {
      FbBranch *other = g_ptr_array_index (self->branches, b);

      if (other->parent != 0 &&
          (other == branch || (other->parent == branch->id && other->start_us <= branch->start_us)))
        {
          other->parent = 0;
          fb_journal_save_heading (self, other);
        }
    }
}

static void
drop_revisions (FbJournal *self)
{
  guint oldest = fb_journal_get_revision (self);

  for (guint b = 0; b < self->branches->len; b++)
    oldest = MIN (oldest, fb_branch_get_checkpoint (g_ptr_array_index (self->branches, b), 0)->revision);
  if (oldest == self->first_revision)
    return;
  fb_journal_drop_revisions (self, self->first_revision, oldest - 1);
  for (guint i = 0; i < oldest - self->first_revision; i++)
    self->n_bytes -= g_array_index (self->revisions, FbRevision, i).n_bytes;
  g_array_remove_range (self->revisions, 0, oldest - self->first_revision);
  self->first_revision = oldest;
}

/* Returns FALSE if there is nothing left to forget. */
static gboolean
forget_oldest (FbJournal *self)
{
  FbBranch *oldest = g_ptr_array_index (self->branches, 0);

  if (oldest == self->current && self->branches->len > 1)
    oldest = g_ptr_array_index (self->branches, 1);
  if (oldest == self->current && oldest->checkpoints->len == 1)
    return FALSE;
  if (oldest->checkpoints->len > 1)
    shorten (self, oldest);
  else
    fb_journal_remove_branch (self, oldest);
  drop_revisions (self);
  return TRUE;
}

static gsize
measure_spare (const FbJournal *self)
{
  gsize n_bytes = 0;

  for (guint b = 0; b < self->branches->len; b++)
    {
      const FbBranch *branch = g_ptr_array_index (self->branches, b);

      for (guint i = 0; i < branch->checkpoints->len; i++)
        n_bytes += fb_branch_get_checkpoint (branch, i)->is_needed
                       ? 0
                       : fb_branch_get_checkpoint (branch, i)->n_bytes;
    }
  return n_bytes;
}

void
fb_journal_trim (FbJournal *self)
{
  /* Spare checkpoints have half the room. With less, going back would become ever slower. */
  while (measure_spare (self) > self->most_bytes / 2)
    if (!thin (self))
      break;
  while (self->n_bytes > self->most_bytes)
    if (!forget_oldest (self))
      return;
}
