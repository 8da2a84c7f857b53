/* Keeping the journal, and moving about in it. */
#include "engine/commands/fb-read.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-engine-private.h"
#include "engine/training/fb-replay.h"

#include <glib/gi18n-lib.h>

/* Checkpoints are about this many steps of modules apart, counting each frame as a few. */
#define CHECKPOINT_STEPS 200000
#define FRAME_STEPS 100
#define LEAST_CHECKPOINT_FRAMES 100

/* Links may write much more often than frames run, and the journal can forget only up to a checkpoint. */
#define CHECKPOINT_DEEDS 100000

FbJournal *
fb_engine_reach (FbEngine *self)
{
  if (self->cues == NULL)
    fb_journal_reach (self->journal, fb_runtime_get_time_us (self->runtime, NULL));
  return self->journal;
}

const FbJournal *
fb_engine_get_journal (FbEngine *self)
{
  return fb_engine_reach (self);
}

/* Not simply the current one, which is dropped if nothing comes to happen in it. */
guint
fb_engine_find_branch (FbEngine *self)
{
  gint64 now_us = fb_runtime_get_time_us (self->runtime, NULL);
  const FbBranch *branch = fb_journal_find_moment (fb_engine_reach (self), self->journal->current, now_us);

  return (branch != NULL ? branch : self->journal->current)->id;
}

void
fb_engine_keep_checkpoints (FbEngine *self, gsize most_bytes)
{
  self->keeps_checkpoints = TRUE;
  self->journal->most_bytes = most_bytes;
}

gint64
fb_engine_get_spacing_us (FbEngine *self)
{
  const FbPlan *plan = fb_runtime_get_plan (self->runtime);
  gint64 n_frames = CHECKPOINT_STEPS / (FRAME_STEPS + fb_plan_count_modules (plan));
  gint64 step_us = fb_plan_get_least_step_us (plan);

  return MAX (n_frames, LEAST_CHECKPOINT_FRAMES) * MIN (step_us, (gint64) 3600 * G_USEC_PER_SEC);
}

gint64
fb_engine_take_checkpoint (FbEngine *self)
{
  const FbBranch *branch = self->journal->current;
  const FbCheckpoint *last;
  gboolean has_many_deeds;
  gint64 spacing_us;

  if (!self->keeps_checkpoints || self->cues != NULL)
    return FB_NEVER;
  spacing_us = fb_engine_get_spacing_us (self);
  last = fb_branch_get_checkpoint (branch, branch->checkpoints->len - 1);
  has_many_deeds = branch->deeds->len - last->n_deeds > CHECKPOINT_DEEDS + fb_model_get_next_id (self->model);
  if (fb_runtime_get_time_us (self->runtime, NULL) >= last->time_us + (has_many_deeds ? 1 : spacing_us))
    {
      fb_journal_add_checkpoint (self->journal, fb_runtime_snapshot (self->runtime), FALSE);
      fb_journal_trim (self->journal);
    }
  return fb_branch_get_checkpoint (branch, branch->checkpoints->len - 1)->time_us + spacing_us;
}

/* ---- Going somewhere ---- */

/* Stops the plant, so that no row or fault from before comes after. Returns whether it ran. */
static gboolean
leave (FbEngine *self)
{
  FbPace pace;

  fb_runtime_get_time_us (self->runtime, &pace);
  fb_runtime_set_running (self->runtime, FALSE);
  fb_engine_collect (self);
  fb_engine_reach (self);
  g_hash_table_remove_all (self->last_faults);
  return pace.running;
}

static void
end_replay (FbEngine *self)
{
  g_clear_pointer (&self->cues, g_array_unref);
  fb_runtime_set_replaying (self->runtime, FALSE);
  fb_runtime_pause_at (self->runtime, FB_NEVER);
}

/* The history may have more of the past than the journal, so it is told of a parent that is not there too. */
void
fb_engine_begin_branch (FbEngine *self, guint parent, const char *origin, gboolean is_cold)
{
  const FbBranch *tip = fb_journal_get_branch (self->journal, parent);
  const FbBranch *found =
      tip != NULL ? fb_journal_find_moment (self->journal, tip, fb_runtime_get_time_us (self->runtime, NULL))
                  : NULL;

  end_replay (self);
  g_hash_table_remove_all (self->presses);
  if (found != NULL)
    parent = found->id;
  fb_journal_branch (self->journal, found != NULL ? parent : 0, origin,
                     is_cold ? NULL : fb_runtime_snapshot (self->runtime));
  fb_journal_trim (self->journal);
  if (self->history != NULL)
    fb_history_record (self->history, self->journal->current->id, parent);
}

void
fb_engine_go_back (FbEngine *self, const FbSnapshot *snapshot)
{
  gboolean was_running = leave (self);
  g_autofree char *origin =
      snapshot != NULL ? g_strconcat ("restore ", snapshot->name, NULL) : g_strdup ("reset cold");

  fb_runtime_restore (self->runtime, snapshot != NULL ? snapshot->state : NULL);
  fb_engine_begin_branch (self, snapshot != NULL ? snapshot->branch : 0, origin, snapshot == NULL);
  if (snapshot != NULL)
    fb_engine_report_afresh (self, snapshot);
  fb_runtime_set_running (self->runtime, was_running);
}

/* No finger would lift a button that was down at the moment that the plant was taken over. */
void
fb_engine_take_over (FbEngine *self)
{
  g_autoptr (GArray) pressed = NULL;
  guint left_branch = self->journal->current->id;
  gboolean was_running;
  gint64 now_us;

  if (self->cues == NULL)
    return;
  was_running = leave (self);
  now_us = fb_runtime_get_time_us (self->runtime, NULL);

  /* The cues of this very time may have been followed. */
  if (self->next_cue > 0 && g_array_index (self->cues, FbCue, self->next_cue - 1).time_us == now_us)
    now_us++;
  pressed = fb_replay_list_pressed (self->journal, self->journal->current, now_us);
  for (guint i = 0; i < pressed->len; i++)
    fb_runtime_act (self->runtime, &(FbAction){ FB_ACTION_WRITE, g_array_index (pressed, FbRef, i) });
  fb_engine_begin_branch (self, self->journal->current->id, "takeover", FALSE);
  fb_engine_keep_lesson (self, left_branch);
  fb_runtime_set_running (self->runtime, was_running);
}

static void
show_moment (FbEngine *self, const FbBranch *branch, gint64 time_us)
{
  g_autoptr (FbState) state = fb_replay_moment (self->journal, self->model, branch, time_us);

  fb_runtime_set_replaying (self->runtime, TRUE);
  fb_runtime_restore (self->runtime, state);
}

/* The model may have been edited since, so the branch goes on from a checkpoint. */
void
fb_engine_go_on (FbEngine *self, FbBranch *tip)
{
  self->journal->current = tip;
  end_replay (self);
  g_hash_table_remove_all (self->presses);
  fb_journal_add_checkpoint (self->journal, fb_runtime_snapshot (self->runtime), TRUE);
  fb_journal_trim (self->journal);
  if (self->history != NULL)
    fb_history_record (self->history, tip->id, 0);
}

void
fb_engine_go_to_end (FbEngine *self, FbBranch *tip)
{
  g_autoptr (GArray) pressed = fb_replay_list_pressed (self->journal, tip, FB_NEVER);

  show_moment (self, tip, FB_NEVER);
  fb_engine_go_on (self, tip);
  for (guint i = 0; i < pressed->len; i++)
    fb_engine_act (self, &(FbAction){ FB_ACTION_WRITE, g_array_index (pressed, FbRef, i) });
}

static gint64
get_next_cue_us (const FbEngine *self)
{
  return self->next_cue < self->cues->len ? g_array_index (self->cues, FbCue, self->next_cue).time_us
                                          : self->journal->current->end_us;
}

static void
go_to (FbEngine *self, FbBranch *tip, gint64 time_us)
{
  show_moment (self, fb_journal_find_moment (self->journal, tip, time_us), time_us);
  g_hash_table_remove_all (self->presses);
  self->journal->current = tip;
  g_clear_pointer (&self->cues, g_array_unref);
  self->cues = fb_replay_list_cues (self->journal, tip, time_us);
  self->next_cue = 0;
  if (self->history != NULL)
    fb_history_rest (self->history, tip->id);
  fb_runtime_pause_at (self->runtime, get_next_cue_us (self));
}

void
fb_engine_copy_past (FbEngine *self, FbEngine *original)
{
  fb_journal_free (self->journal);
  self->journal = fb_journal_copy (fb_engine_reach (original));
  if (original->cues != NULL)
    go_to (self, self->journal->current, fb_runtime_get_time_us (self->runtime, NULL));
}

gboolean
fb_engine_follow_cues (FbEngine *self)
{
  gint64 now_us = fb_runtime_get_time_us (self->runtime, NULL);

  if (now_us < get_next_cue_us (self))
    return TRUE;
  if (now_us >= self->journal->current->end_us)
    {
      leave (self);
      fb_engine_go_to_end (self, self->journal->current);
      return FALSE;
    }
  fb_engine_collect (self);
  for (; get_next_cue_us (self) <= now_us; self->next_cue++)
    {
      const FbCue *cue = &g_array_index (self->cues, FbCue, self->next_cue);

      if (cue->action != NULL)
        fb_runtime_act (self->runtime, cue->action);
      else
        fb_runtime_restore (self->runtime, fb_checkpoint_get_state (cue->checkpoint));
    }
  fb_runtime_pause_at (self->runtime, get_next_cue_us (self));
  return TRUE;
}

/* ---- Commands ---- */

static FbBranch *
read_branch (FbEngine *self, const FbCommand *command, GError **error)
{
  static const char *const keys[] = { "branch", NULL };
  const char *word = fb_command_get (command, "branch");
  gint64 id = self->journal->current->id;

  if (!fb_check_keys (command, keys, error))
    return NULL;
  if (word != NULL && !fb_read_integer ("branch", word, 1, G_MAXINT, &id, error))
    return NULL;
  if (fb_journal_get_branch (self->journal, (guint) id) == NULL)
    fb_refuse (error, _ ("There is no branch %s. The present one is %u."), word, self->journal->current->id);
  return fb_journal_get_branch (self->journal, (guint) id);
}

static gboolean
read_moment (FbEngine *self, const FbBranch *tip, const FbCommand *command, gint64 *time_us, GError **error)
{
  g_autoptr (GPtrArray) lineage = fb_journal_list_lineage (self->journal, tip);
  char first[FB_NUMBER_SIZE], last[FB_NUMBER_SIZE];

  if (!fb_read_duration (fb_verb_get_name (command->verb), command->args[0], 0, time_us, error))
    return FALSE;
  return fb_journal_find_moment (self->journal, tip, *time_us) != NULL ||
         fb_refuse (error, _ ("“%s” is not a time of this run. Give one from %s to %s."), command->args[0],
                    fb_format_duration (first, ((const FbBranch *) g_ptr_array_index (lineage, 0))->start_us),
                    fb_format_duration (last, tip->end_us));
}

gboolean
fb_engine_travel (FbEngine *self, const FbCommand *command, GError **error)
{
  gboolean is_to_end = command->verb == FB_VERB_SEEK && g_ascii_strcasecmp (command->args[0], "end") == 0;
  gboolean was_running;
  gint64 time_us = 0;
  FbBranch *tip;

  fb_engine_reach (self);
  tip = read_branch (self, command, error);
  if (tip == NULL || (!is_to_end && !read_moment (self, tip, command, &time_us, error)))
    return FALSE;
  was_running = leave (self);
  if (!is_to_end)
    go_to (self, tip, time_us);
  else if (self->cues != NULL || tip != self->journal->current)
    fb_engine_go_to_end (self, tip);
  if (command->verb == FB_VERB_BACKTRACK)
    {
      fb_engine_take_over (self);
      fb_runtime_set_running (self->runtime, was_running);
    }
  return TRUE;
}

/* ---- What is done to the run ---- */

gint64
fb_engine_act (FbEngine *self, const FbAction *model)
{
  g_autoptr (FbAction) action = fb_action_new (model);
  gint64 time_us;

  fb_engine_take_over (self);
  time_us = fb_runtime_act (self->runtime, action);
  fb_journal_add_deed (self->journal, time_us, action);
  return time_us;
}

void
fb_engine_make_live (FbEngine *self, const FbEdit *edit)
{
  gboolean is_blank = fb_journal_is_blank (fb_engine_get_journal (self));
  FbPace pace;
  FbState *aftermath;

  fb_runtime_get_time_us (self->runtime, &pace);
  is_blank &= !pace.running;
  fb_runtime_want_aftermath (self->runtime, !is_blank);
  if (self->history != NULL)
    fb_history_apply (self->history, edit);
  else
    fb_runtime_apply (self->runtime, edit);
  if (is_blank)
    {
      fb_journal_skip_edit (self->journal);
      return;
    }

  aftermath = fb_runtime_take_aftermath (self->runtime);
  fb_journal_add_edit (self->journal, edit, aftermath != NULL);
  if (aftermath != NULL && self->cues != NULL)
    {
      fb_state_free (aftermath);
      fb_engine_take_over (self);
    }
  else if (aftermath != NULL)
    {
      fb_journal_add_checkpoint (self->journal, aftermath, TRUE);
      fb_journal_trim (self->journal);
    }
}
