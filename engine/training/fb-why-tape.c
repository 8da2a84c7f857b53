#include "engine/training/fb-replay.h"
#include "engine/training/fb-why-tape-private.h"

#define MOST_JOINTS 64
#define PATIENCE_US (60 * G_USEC_PER_SEC)

/* ---- Copying ---- */

/* The first mark stays, since it is from before the commands of its time. */
static void
cut_at (GArray *marks, GArray *deeds, gint64 time_us)
{
  while (deeds->len > 0 && fb_get_deed (deeds, deeds->len - 1)->time_us >= time_us)
    g_array_set_size (deeds, deeds->len - 1);
  while (marks->len > 1 && fb_get_mark (marks, marks->len - 1)->time_us >= time_us)
    g_array_set_size (marks, marks->len - 1);
}

static void
join_lineage (const FbJournal *journal, GArray *marks, GArray *deeds)
{
  g_autoptr (GPtrArray) lineage = fb_journal_list_lineage (journal, journal->current);

  for (guint b = 0; b < lineage->len; b++)
    {
      const FbBranch *branch = g_ptr_array_index (lineage, b);

      cut_at (marks, deeds, branch->start_us);
      if (marks->len > 0 && fb_get_mark (marks, 0)->time_us >= branch->start_us)
        g_array_set_size (marks, 0);
      for (guint i = 0; i < branch->checkpoints->len; i++)
        {
          FbCheckpoint mark = *fb_branch_get_checkpoint (branch, i);

          mark.n_deeds += deeds->len;
          g_array_append_val (marks, mark);
        }
      g_array_append_vals (deeds, branch->deeds->data, branch->deeds->len);
    }
}

/* Their ages rise by a quarter or more, so a search costs little more than the age of what it finds. */
static void
copy_marks (FbTape *self, const GArray *marks)
{
  gint64 last_age_us = 0;

  for (guint i = marks->len, n_joints = 0;
       i-- > 0 && self->n_bytes < FB_TAPE_BYTES && n_joints < MOST_JOINTS;)
    {
      FbCheckpoint mark = *fb_get_mark (marks, i);

      if (i > 0 && !mark.is_needed && self->now_us - mark.time_us < last_age_us + last_age_us / 4)
        continue;
      last_age_us = self->now_us - mark.time_us;
      n_joints += mark.is_needed ? 1 : 0;
      mark.state = fb_checkpoint_dup_state (&mark);
      mark.encoded = NULL;
      self->n_bytes += mark.n_bytes;
      g_array_prepend_val (self->marks, mark);
    }
  fb_get_mark (self->marks, 0)->is_needed = TRUE;
}

static void
add_deed (FbTape *self, gint64 time_us, FbAction *action)
{
  g_array_append_vals (self->deeds, &(FbDeed){ time_us, fb_action_ref (action) }, 1);
}

static void
copy_deeds (FbTape *self, const GArray *deeds)
{
  const FbState *start = fb_get_mark (self->marks, 0)->state;
  guint n_skipped = fb_get_mark (self->marks, 0)->n_deeds;

  for (guint i = 0; start != NULL && i < start->scenario.n_upsets; i++)
    add_deed (self, start->scenario.upsets[i].given_us, start->scenario.upsets[i].action);
  for (guint i = 0; i < self->marks->len; i++)
    {
      FbCheckpoint *mark = fb_get_mark (self->marks, i);

      mark->n_deeds = mark->n_deeds - n_skipped + self->deeds->len;
      if (mark->is_needed)
        g_array_append_vals (self->joints, mark, 1);
    }
  for (guint i = n_skipped; i < deeds->len; i++)
    add_deed (self, fb_get_deed (deeds, i)->time_us, fb_get_deed (deeds, i)->action);
}

static void
copy_edits (FbTape *self, const FbJournal *journal)
{
  g_autoptr (GPtrArray) events = fb_journal_list_events (journal, journal->current);

  self->past.first_revision = fb_get_mark (self->marks, 0)->revision;
  for (guint i = 1; i < self->marks->len; i++)
    self->past.first_revision = MIN (self->past.first_revision, fb_get_mark (self->marks, i)->revision);
  self->past.revisions = g_array_new (FALSE, FALSE, sizeof (FbRevision));
  for (guint i = self->past.first_revision - journal->first_revision; i < journal->revisions->len; i++)
    {
      FbRevision revision = g_array_index (journal->revisions, FbRevision, i);

      revision.text = g_strdup (revision.text);
      g_array_append_val (self->past.revisions, revision);
    }
  for (guint i = 0; i < events->len; i++)
    if (((const FbEvent *) g_ptr_array_index (events, i))->kind == FB_EVENT_EDIT)
      g_ptr_array_add (self->logs, fb_event_copy (g_ptr_array_index (events, i)));
}

static void
free_model (gpointer model)
{
  if (model != NULL)
    fb_model_free (model);
}

FbTape *
fb_tape_new (const FbJournal *journal, gint64 now_us, gboolean is_replaying)
{
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (FbCheckpoint));
  g_autoptr (GArray) deeds = g_array_new (FALSE, FALSE, sizeof (FbDeed));
  FbTape *self = g_new0 (FbTape, 1);

  self->now_us = now_us;
  self->deeds = g_array_new (FALSE, FALSE, sizeof (FbDeed));
  self->marks = g_array_new (FALSE, FALSE, sizeof (FbCheckpoint));
  self->joints = g_array_new (FALSE, FALSE, sizeof (FbCheckpoint));
  self->logs = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_event_free);
  self->models = g_hash_table_new_full (NULL, NULL, NULL, free_model);
  join_lineage (journal, marks, deeds);
  cut_at (marks, deeds, is_replaying ? now_us : now_us + 1);
  copy_marks (self, marks);
  copy_deeds (self, deeds);
  copy_edits (self, journal);
  return self;
}

void
fb_tape_free (FbTape *self)
{
  for (guint i = 0; i < self->deeds->len; i++)
    fb_action_unref (fb_get_deed (self->deeds, i)->action);
  for (guint i = 0; i < self->marks->len; i++)
    g_clear_pointer (&fb_get_mark (self->marks, i)->state, fb_state_free);
  for (guint i = 0; i < self->past.revisions->len; i++)
    g_free (g_array_index (self->past.revisions, FbRevision, i).text);
  g_array_unref (self->deeds);
  g_array_unref (self->marks);
  g_array_unref (self->joints);
  g_array_unref (self->past.revisions);
  g_ptr_array_unref (self->logs);
  g_hash_table_unref (self->models);
  g_clear_pointer (&self->edits, g_array_unref);
  g_free (self);
}

/* ---- Looking ---- */

void
fb_tape_open (FbTape *self, const FbModel *model, GCancellable *cancellable, FbTapeFunc progress,
              gpointer user_data)
{
  self->model = model;
  self->cancellable = cancellable;
  self->progress = progress;
  self->user_data = user_data;
  self->deadline_us = g_get_monotonic_time () + PATIENCE_US;
}

gboolean
fb_tape_is_spent (const FbTape *self, GError **error)
{
  return g_cancellable_set_error_if_cancelled (self->cancellable, error) ||
         g_get_monotonic_time () > self->deadline_us;
}

gint64
fb_tape_get_start_us (const FbTape *self)
{
  return fb_get_mark (self->joints, 0)->time_us;
}

gint64
fb_tape_get_now_us (const FbTape *self)
{
  return self->now_us;
}

const GArray *
fb_tape_get_deeds (const FbTape *self)
{
  return self->deeds;
}

const FbModel *
fb_tape_get_revision (FbTape *self, guint revision)
{
  gpointer model;

  if (!g_hash_table_lookup_extended (self->models, GUINT_TO_POINTER (revision), NULL, &model))
    {
      model = fb_replay_model (&self->past, self->model, revision);
      g_hash_table_insert (self->models, GUINT_TO_POINTER (revision), model);
    }
  return model != NULL ? model : self->model;
}

const FbModel *
fb_tape_get_model (FbTape *self, gint64 time_us)
{
  return fb_tape_get_revision (self,
                               fb_get_mark (self->joints, fb_find_mark (self->joints, time_us))->revision);
}

const FbModel *
fb_tape_get_names (FbTape *self, FbRef variable, gint64 time_us)
{
  FbVariableInfo info;

  return fb_model_describe (self->model, variable, &info) ? self->model : fb_tape_get_model (self, time_us);
}

static gboolean
is_edited (const FbItem *before, const FbItem *after)
{
  gboolean differs = before == NULL || !fb_item_runs_alike (before, after) ||
                     (after->kind == FB_ITEM_VARIABLE && before->variable.value != after->variable.value);

  for (int p = 0; !differs && after->kind == FB_ITEM_MODULE && p < after->n_bindings; p++)
    differs = before->bindings[p].value != after->bindings[p].value;
  return differs;
}

/* An edit is logged just before it is made live. */
static const char *
find_log (const FbTape *self, gint64 time_us, FbId item)
{
  const FbEvent *found = NULL;

  for (guint i = 0; i < self->logs->len; i++)
    {
      const FbEvent *event = g_ptr_array_index (self->logs, i);

      if (event->time_us <= time_us &&
          (found == NULL || found->item != item || event->item == item || event->time_us > found->time_us))
        found = event;
    }
  return found != NULL ? found->text : "";
}

const GArray *
fb_tape_get_edits (FbTape *self)
{
  if (self->edits != NULL)
    return self->edits;
  self->edits = g_array_new (FALSE, FALSE, sizeof (FbTapeEdit));
  for (guint i = 1; i < self->joints->len && !fb_tape_is_spent (self, NULL); i++)
    {
      const FbCheckpoint *joint = fb_get_mark (self->joints, i);
      const FbModel *before = fb_tape_get_revision (self, joint[-1].revision);
      const FbModel *after = fb_tape_get_revision (self, joint->revision);

      for (const FbItem *item = NULL; before != after && (item = fb_model_next (after, item));)
        if ((item->kind <= FB_ITEM_MODULE || item->kind == FB_ITEM_ALARM) &&
            is_edited (fb_model_get (before, item->id), item))
          g_array_append_vals (
              self->edits,
              &(FbTapeEdit){ joint->time_us, item->id, find_log (self, joint->time_us, item->id) }, 1);
    }
  return self->edits;
}
