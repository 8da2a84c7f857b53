#include "engine/training/fb-replay.h"

#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-print.h"
#include "engine/runtime/fb-runtime.h"

static const FbRevision *
get_revision (const FbJournal *journal, guint number)
{
  return &g_array_index (journal->revisions, FbRevision, number - journal->first_revision);
}

static void
apply (FbModel *model, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbEdit) edit = fb_apply_past (model, text, &error);

  if (edit != NULL)
    fb_edit_keep (edit);
  else
    g_message ("The journal has an edit that does not fit its model: %s", error->message);
}

FbModel *
fb_replay_model (const FbJournal *journal, const FbModel *model, guint revision)
{
  guint latest = fb_journal_get_revision (journal), at = revision;
  g_autofree char *today = NULL;
  gboolean differs = FALSE;
  FbModel *past;

  for (guint i = revision; i < latest; i++)
    differs |= get_revision (journal, i)->changes_run;
  if (!differs)
    return NULL;

  while (at < latest && !get_revision (journal, at)->is_whole)
    at++;
  today = at == latest ? fb_print_model (model) : NULL;
  past = fb_model_new ();
  apply (past, today != NULL ? today : get_revision (journal, at)->text);
  while (at-- > revision)
    apply (past, get_revision (journal, at)->text);
  return past;
}

static void
run_until (FbRuntime *runtime, gint64 time_us)
{
  FbFaults faults;

  while (!fb_runtime_advance (runtime, time_us))
    fb_runtime_collect (runtime, &faults);
}

FbState *
fb_replay_moment (const FbJournal *journal, const FbModel *model, const FbBranch *branch, gint64 time_us)
{
  const FbCheckpoint *checkpoint = fb_branch_get_checkpoint (branch, branch->checkpoints->len - 1);
  g_autoptr (FbModel) past = NULL;
  g_autoptr (FbRuntime) runtime = NULL;

  while (checkpoint->time_us >= time_us && checkpoint > fb_branch_get_checkpoint (branch, 0))
    checkpoint--;
  past = fb_replay_model (journal, model, checkpoint->revision);
  runtime = fb_runtime_new_at (past != NULL ? past : model, fb_checkpoint_get_state (checkpoint));
  fb_runtime_set_replaying (runtime, TRUE);
  for (guint i = checkpoint->n_deeds; i < branch->deeds->len; i++)
    {
      const FbDeed *deed = &g_array_index (branch->deeds, FbDeed, i);

      if (deed->time_us >= time_us)
        break;
      run_until (runtime, deed->time_us);
      fb_runtime_act (runtime, deed->action);
    }
  run_until (runtime, MIN (time_us, branch->end_us));
  return fb_runtime_snapshot (runtime);
}

static void
add_cue (GArray *cues, gint64 from_us, FbCue cue)
{
  if (cue.time_us >= from_us)
    g_array_append_val (cues, cue);
}

GArray *
fb_replay_list_cues (const FbJournal *journal, const FbBranch *tip, gint64 from_us)
{
  g_autoptr (GPtrArray) lineage = fb_journal_list_lineage (journal, tip);
  GArray *cues = g_array_new (FALSE, FALSE, sizeof (FbCue));

  for (guint b = 0; b < lineage->len; b++)
    {
      const FbBranch *branch = g_ptr_array_index (lineage, b);
      guint next = b == 0 ? 1 : 0;

      while (cues->len > 0 && g_array_index (cues, FbCue, cues->len - 1).time_us >= branch->start_us)
        g_array_set_size (cues, cues->len - 1);
      for (guint i = 0; i <= branch->deeds->len; i++)
        {
          const FbDeed *deed = i < branch->deeds->len ? &g_array_index (branch->deeds, FbDeed, i) : NULL;

          for (; next < branch->checkpoints->len && fb_branch_get_checkpoint (branch, next)->n_deeds <= i;
               next++)
            {
              const FbCheckpoint *checkpoint = fb_branch_get_checkpoint (branch, next);

              if (checkpoint->is_needed)
                add_cue (cues, from_us, (FbCue){ checkpoint->time_us, NULL, checkpoint });
            }
          if (deed != NULL)
            add_cue (cues, from_us, (FbCue){ deed->time_us, deed->action });
        }
    }
  return cues;
}

GArray *
fb_replay_list_pressed (const FbJournal *journal, const FbBranch *tip, gint64 time_us)
{
  g_autoptr (GArray) cues = fb_replay_list_cues (journal, tip, 0);
  g_autoptr (GHashTable) seen = g_hash_table_new (fb_ref_hash, fb_ref_key_equal);
  GArray *pressed = g_array_new (FALSE, FALSE, sizeof (FbRef));

  for (guint i = cues->len; i-- > 0;)
    {
      FbAction *action = g_array_index (cues, FbCue, i).action;

      if (action != NULL && g_array_index (cues, FbCue, i).time_us < time_us &&
          action->kind <= FB_ACTION_PRESS && g_hash_table_add (seen, &action->variable) &&
          action->kind == FB_ACTION_PRESS)
        g_array_append_val (pressed, action->variable);
    }
  return pressed;
}
