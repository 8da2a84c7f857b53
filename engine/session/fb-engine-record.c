/* Taking up the saved run, and going on from it. */
#include "engine/session/fb-engine-private.h"
#include "engine/training/fb-journal-file.h"

#include <glib/gi18n-lib.h>

/* Opening replays no more than this many times what lies between two checkpoints. */
#define MOST_SPACINGS 1000

static gboolean
is_end_near (FbEngine *self, const FbBranch *branch)
{
  const FbCheckpoint *last = fb_branch_get_checkpoint (branch, branch->checkpoints->len - 1);

  return (branch->end_us - last->time_us) / MOST_SPACINGS <= fb_engine_get_spacing_us (self);
}

/* Whether a snapshot of the time at which @branch ends is sure to have all that was done in it. */
static gboolean
ends_quietly (const FbBranch *branch)
{
  return branch->deeds->len == 0 ||
         g_array_index (branch->deeds, FbDeed, branch->deeds->len - 1).time_us < branch->end_us;
}

/* The plant is in the snapshot that the project has, which was taken in the branch @id. After a kill the
 * journal is usually ahead of that, and is trusted if it knows of every edit. Returns FALSE if no branch can
 * go on. */
static gboolean
go_on (FbEngine *self, guint id, guint last_saved, gboolean fits)
{
  FbBranch *current = self->journal->current, *branch = fb_journal_get_branch (self->journal, id);
  gint64 now_us = fb_runtime_get_time_us (self->runtime, NULL);

  if (id > last_saved || (branch != NULL && now_us > branch->end_us))
    return FALSE;
  if (branch == current && now_us == current->end_us && ends_quietly (current))
    fb_engine_go_on (self, current);
  else if (fits && is_end_near (self, current))
    fb_engine_go_to_end (self, current);
  else
    return FALSE;
  return TRUE;
}

void
fb_engine_keep_history (FbEngine *self, const char *path, FbHistoryLimits limits)
{
  const FbSnapshot *opening = self->store != NULL ? fb_engine_get_opening (self) : NULL;
  gboolean is_cold = fb_journal_is_blank (fb_engine_reach (self));
  g_autoptr (FbJournal) unsaved = self->journal;
  guint parent = opening != NULL ? opening->branch : self->opened_in, last_saved, last_scored;
  FbJournalFinding finding;

  g_assert (self->history == NULL && self->cues == NULL);

  self->history = fb_history_open (path, self->store != NULL ? fb_store_read_identity (self->store) : 0,
                                   limits, self->model, self->runtime);
  self->journal = fb_journal_load (self->history, self->model, &finding);
  fb_engine_keep_checkpoints (self, MIN (unsaved->most_bytes, (gsize) limits.n_bytes / 2));

  /* No new branch may have an ID that a snapshot or a result of a lost one names. */
  last_saved = self->journal->last_id;
  self->journal->last_id = MAX (last_saved, self->opened_in);
  last_scored = fb_engine_find_last_scored_branch (self);
  self->journal->last_id = MAX (self->journal->last_id, last_scored);
  for (guint i = 0; self->store != NULL && i < self->snapshots->len; i++)
    self->journal->last_id =
        MAX (self->journal->last_id, ((const FbSnapshot *) g_ptr_array_index (self->snapshots, i))->branch);

  if (opening == NULL && parent == 0 && self->journal->current != NULL)
    parent = self->journal->current->id;
  if (opening != NULL || self->journal->current == NULL ||
      !go_on (self, parent, last_saved, finding == FB_JOURNAL_FITS))
    fb_engine_begin_branch (self, is_cold ? 0 : parent, unsaved->current->origin, is_cold);
  if (finding == FB_JOURNAL_DAMAGED)
    fb_history_tell (self->history,
                     _ ("The saved run was damaged, so the timeline begins anew from here. The "
                        "project is not harmed."));
}

FbHistory *
fb_engine_get_history (const FbEngine *self)
{
  return self->history;
}

void
fb_engine_close_history (FbEngine *self)
{
  if (self->history == NULL)
    return;
  fb_runtime_set_running (self->runtime, FALSE);
  fb_journal_close (fb_engine_reach (self), self->model, self->history);
  g_clear_pointer (&self->history, fb_history_free);
}
