#include "engine/training/fb-why-tape.h"

#include "engine/training/fb-replay.h"

#define MOST_BYTES ((gsize) 32 << 20) /* of the states that are copied; as many again are made */
#define MOST_JOINTS 64
#define PATIENCE_US (30 * G_USEC_PER_SEC)
#define FRAMES_PER_LOOK 256
#define LEAST_MARK_FRAMES 32

struct FbTape
{
  gint64 now_us;
  GArray *deeds;
  GArray *marks;  /* of FbCheckpoint, by time; `n_deeds` counts in `deeds` */
  GArray *joints; /* the needed ones among them, not owned */
  gsize n_bytes;
  FbJournal past;  /* only its revisions */
  GPtrArray *logs; /* of FbEvent: the edits */

  const FbModel *model;
  GHashTable *models; /* by revision; NULL for today's */
  GArray *edits;
  GCancellable *cancellable;
  FbTapeFunc progress;
  gpointer user_data;
  gint64 deadline_us;
};

static FbCheckpoint *
get_mark (const GArray *marks, guint index)
{
  return &g_array_index (marks, FbCheckpoint, index);
}

static FbDeed *
get_deed (const GArray *deeds, guint index)
{
  return &g_array_index (deeds, FbDeed, index);
}

/* ---- Copying ---- */

/* The first mark stays, since it is from before the commands of its time. */
static void
cut_at (GArray *marks, GArray *deeds, gint64 time_us)
{
  while (deeds->len > 0 && get_deed (deeds, deeds->len - 1)->time_us >= time_us)
    g_array_set_size (deeds, deeds->len - 1);
  while (marks->len > 1 && get_mark (marks, marks->len - 1)->time_us >= time_us)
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
      if (marks->len > 0 && get_mark (marks, 0)->time_us >= branch->start_us)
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

  for (guint i = marks->len, n_joints = 0; i-- > 0 && self->n_bytes < MOST_BYTES && n_joints < MOST_JOINTS;)
    {
      FbCheckpoint mark = *get_mark (marks, i);

      if (i > 0 && !mark.is_needed && self->now_us - mark.time_us < last_age_us + last_age_us / 4)
        continue;
      last_age_us = self->now_us - mark.time_us;
      n_joints += mark.is_needed ? 1 : 0;
      mark.state = fb_checkpoint_dup_state (&mark);
      mark.encoded = NULL;
      self->n_bytes += mark.n_bytes;
      g_array_prepend_val (self->marks, mark);
    }
  get_mark (self->marks, 0)->is_needed = TRUE;
}

static void
add_deed (FbTape *self, gint64 time_us, FbAction *action)
{
  g_array_append_vals (self->deeds, &(FbDeed){ time_us, fb_action_ref (action) }, 1);
}

static void
copy_deeds (FbTape *self, const GArray *deeds)
{
  const FbState *start = get_mark (self->marks, 0)->state;
  guint n_skipped = get_mark (self->marks, 0)->n_deeds;

  for (guint i = 0; start != NULL && i < start->scenario.n_upsets; i++)
    add_deed (self, start->scenario.upsets[i].given_us, start->scenario.upsets[i].action);
  for (guint i = 0; i < self->marks->len; i++)
    {
      FbCheckpoint *mark = get_mark (self->marks, i);

      mark->n_deeds = mark->n_deeds - n_skipped + self->deeds->len;
      if (mark->is_needed)
        g_array_append_vals (self->joints, mark, 1);
    }
  for (guint i = n_skipped; i < deeds->len; i++)
    add_deed (self, get_deed (deeds, i)->time_us, get_deed (deeds, i)->action);
}

static void
copy_edits (FbTape *self, const FbJournal *journal)
{
  g_autoptr (GPtrArray) events = fb_journal_list_events (journal, journal->current);

  self->past.first_revision = get_mark (self->marks, 0)->revision;
  for (guint i = 1; i < self->marks->len; i++)
    self->past.first_revision = MIN (self->past.first_revision, get_mark (self->marks, i)->revision);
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
    fb_action_unref (get_deed (self->deeds, i)->action);
  for (guint i = 0; i < self->marks->len; i++)
    g_clear_pointer (&get_mark (self->marks, i)->state, fb_state_free);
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
  return get_mark (self->joints, 0)->time_us;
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

static const FbModel *
get_revision (FbTape *self, guint revision)
{
  gpointer model;

  if (!g_hash_table_lookup_extended (self->models, GUINT_TO_POINTER (revision), NULL, &model))
    {
      model = fb_replay_model (&self->past, self->model, revision);
      g_hash_table_insert (self->models, GUINT_TO_POINTER (revision), model);
    }
  return model != NULL ? model : self->model;
}

/* The last one at or before @time_us, or else the first. */
static guint
find_mark (const GArray *marks, gint64 time_us)
{
  guint index = marks->len - 1;

  while (index > 0 && get_mark (marks, index)->time_us > time_us)
    index--;
  return index;
}

const FbModel *
fb_tape_get_model (FbTape *self, gint64 time_us)
{
  return get_revision (self, get_mark (self->joints, find_mark (self->joints, time_us))->revision);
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
      const FbCheckpoint *joint = get_mark (self->joints, i);
      const FbModel *before = get_revision (self, joint[-1].revision);
      const FbModel *after = get_revision (self, joint->revision);

      for (const FbItem *item = NULL; before != after && (item = fb_model_next (after, item));)
        if ((item->kind <= FB_ITEM_MODULE || item->kind == FB_ITEM_ALARM) &&
            is_edited (fb_model_get (before, item->id), item))
          g_array_append_vals (
              self->edits,
              &(FbTapeEdit){ joint->time_us, item->id, find_log (self, joint->time_us, item->id) }, 1);
    }
  return self->edits;
}

/* ---- Replaying ---- */

typedef struct
{
  FbTape *tape;
  const FbRef *variables;
  FbTapeTrace *trace;
  FbRuntime *runtime;
  FbCell *cells;
  guint revision, next_deed, next_joint;
  gint64 marked_us;
} Player;

static void
load (Player *self, const FbCheckpoint *mark)
{
  const FbModel *model = get_revision (self->tape, mark->revision);

  g_clear_pointer (&self->runtime, fb_runtime_free);
  self->runtime = fb_runtime_new_at (model, mark->state);
  fb_runtime_set_replaying (self->runtime, TRUE);
  for (guint i = 0; i < self->trace->changes->len; i++)
    self->cells[i] = fb_plan_find (fb_runtime_get_plan (self->runtime), model, self->variables[i]);
  self->revision = mark->revision;
  self->next_deed = mark->n_deeds;
  self->marked_us = mark->time_us;
}

static void
run_until (Player *self, gint64 time_us)
{
  FbFaults faults;

  while (!fb_runtime_advance (self->runtime, time_us))
    fb_runtime_collect (self->runtime, &faults);
}

static void
sample (Player *self, gint64 time_us)
{
  for (guint i = 0; i < self->trace->changes->len; i++)
    {
      GArray *changes = g_ptr_array_index (self->trace->changes, i);
      FbTapeValue now = { time_us, self->cells[i].value != NULL ? *self->cells[i].value : NAN };
      double last = changes->len > 0 ? g_array_index (changes, FbTapeValue, changes->len - 1).value : NAN;

      if (changes->len == 0 || (last != now.value && !(isnan (last) && isnan (now.value))))
        g_array_append_val (changes, now);
    }
}

/* The next trace is likely to begin a little before this one, so marks are left at each half of the way. */
static void
leave_mark (Player *self, gint64 time_us, gint64 frame_us)
{
  FbTape *tape = self->tape;
  FbCheckpoint mark = { .time_us = time_us, .n_deeds = self->next_deed, .revision = self->revision };
  gint64 gone_us = time_us - self->marked_us;

  if (gone_us < self->trace->from_us - time_us || gone_us / LEAST_MARK_FRAMES < frame_us ||
      tape->n_bytes > 2 * MOST_BYTES)
    return;
  mark.state = fb_runtime_snapshot (self->runtime);
  tape->n_bytes += fb_state_measure (mark.state);
  g_array_insert_val (tape->marks, find_mark (tape->marks, time_us - 1) + 1, mark);
  self->marked_us = time_us;
}

static gboolean
play (Player *self, gint64 to_us)
{
  FbTape *tape = self->tape;
  FbTapeTrace *trace = self->trace;

  for (guint n = 0; n % FRAMES_PER_LOOK != 0 || !fb_tape_is_spent (tape, NULL); n++)
    {
      const FbPlan *plan = fb_runtime_get_plan (self->runtime);
      const FbDeed *deed =
          self->next_deed < tape->deeds->len ? get_deed (tape->deeds, self->next_deed) : NULL;
      const FbCheckpoint *joint =
          self->next_joint < tape->joints->len ? get_mark (tape->joints, self->next_joint) : NULL;
      gboolean is_joint_next = joint != NULL && joint->n_deeds <= self->next_deed;
      gint64 cue_us = is_joint_next ? joint->time_us : deed != NULL ? deed->time_us : FB_NEVER;
      gint64 frame_us = MIN (fb_plan_get_next_us (plan), tape->now_us), next_us = MIN (cue_us, frame_us);

      if (trace->state == NULL && next_us >= trace->from_us)
        {
          run_until (self, trace->from_us);
          trace->state = fb_runtime_snapshot (self->runtime);
          sample (self, trace->from_us - 1);
        }
      if (next_us > to_us)
        return TRUE;
      if (n % FRAMES_PER_LOOK == 0 && tape->progress != NULL)
        tape->progress (trace->from_us, tape->user_data);

      run_until (self, cue_us == next_us ? cue_us : MIN (frame_us + 1, tape->now_us));
      if (cue_us == next_us && is_joint_next)
        load (self, get_mark (tape->joints, self->next_joint++));
      else if (cue_us == next_us)
        fb_runtime_act (self->runtime, get_deed (tape->deeds, self->next_deed++)->action);
      else if (trace->state == NULL)
        leave_mark (self, frame_us + 1, fb_plan_get_next_us (plan) - frame_us);
      else
        sample (self, frame_us);
      if (cue_us != next_us && frame_us == tape->now_us)
        return TRUE;
    }
  return FALSE;
}

FbTapeTrace *
fb_tape_trace (FbTape *self, const FbRef *variables, guint n_variables, gint64 from_us, gint64 to_us)
{
  g_autoptr (FbTapeTrace) trace = g_new0 (FbTapeTrace, 1);
  g_autofree FbCell *cells = g_new (FbCell, n_variables + 1);
  Player player = { self, variables, trace, .cells = cells };
  guint first;
  gboolean is_whole;

  trace->from_us = CLAMP (from_us, fb_tape_get_start_us (self), self->now_us);
  trace->changes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < n_variables; i++)
    g_ptr_array_add (trace->changes, g_array_new (FALSE, FALSE, sizeof (FbTapeValue)));
  first = find_mark (self->marks, trace->from_us - 1);
  for (guint i = 0; i <= first; i++)
    player.next_joint += get_mark (self->marks, i)->is_needed ? 1 : 0;
  load (&player, get_mark (self->marks, first));
  is_whole = play (&player, to_us);
  fb_runtime_free (player.runtime);
  return is_whole ? g_steal_pointer (&trace) : NULL;
}

void
fb_tape_trace_free (FbTapeTrace *self)
{
  g_clear_pointer (&self->state, fb_state_free);
  g_ptr_array_unref (self->changes);
  g_free (self);
}

const FbTapeValue *
fb_tape_trace_find (const FbTapeTrace *self, guint variable, gint64 time_us)
{
  const GArray *changes = g_ptr_array_index (self->changes, variable);
  guint low = 0, high = changes->len;

  while (high - low > 1)
    {
      guint middle = (low + high) / 2;

      if (g_array_index (changes, FbTapeValue, middle).time_us <= time_us)
        low = middle;
      else
        high = middle;
    }
  return &g_array_index (changes, FbTapeValue, low);
}
