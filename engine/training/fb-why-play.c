/* Replaying a tape, frame by frame. */
#include "engine/training/fb-why-tape-private.h"

#define FRAMES_PER_LOOK 256
#define LEAST_MARK_FRAMES 32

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
  const FbModel *model = fb_tape_get_revision (self->tape, mark->revision);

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
      tape->n_bytes > 2 * FB_TAPE_BYTES)
    return;
  mark.state = fb_runtime_snapshot (self->runtime);
  tape->n_bytes += fb_state_measure (mark.state);
  g_array_insert_val (tape->marks, fb_find_mark (tape->marks, time_us - 1) + 1, mark);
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
          self->next_deed < tape->deeds->len ? fb_get_deed (tape->deeds, self->next_deed) : NULL;
      const FbCheckpoint *joint =
          self->next_joint < tape->joints->len ? fb_get_mark (tape->joints, self->next_joint) : NULL;
      gboolean is_joint_next = joint != NULL && joint->n_deeds <= self->next_deed;
      gint64 cue_us = is_joint_next ? joint->time_us : deed != NULL ? deed->time_us : FB_NEVER;
      gint64 frame_us = MIN (fb_plan_get_next_us (plan), tape->now_us), next_us = MIN (cue_us, frame_us);

      if (trace->state == NULL && next_us >= trace->from_us)
        {
          run_until (self, trace->from_us);
          trace->state = fb_runtime_snapshot (self->runtime);
          sample (self, trace->from_us - 1);
        }
      if (trace->state != NULL && trace->first_us < trace->from_us && (next_us > to_us || cue_us != next_us))
        trace->first_us = frame_us;
      if (next_us > to_us)
        return TRUE;
      if (n % FRAMES_PER_LOOK == 0 && tape->progress != NULL)
        tape->progress (trace->from_us, tape->user_data);

      run_until (self, cue_us == next_us ? cue_us : MIN (frame_us + 1, tape->now_us));
      if (cue_us == next_us && is_joint_next)
        load (self, fb_get_mark (tape->joints, self->next_joint++));
      else if (cue_us == next_us)
        fb_runtime_act (self->runtime, fb_get_deed (tape->deeds, self->next_deed++)->action);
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
  trace->first_us = -1;
  trace->changes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < n_variables; i++)
    g_ptr_array_add (trace->changes, g_array_new (FALSE, FALSE, sizeof (FbTapeValue)));
  first = fb_find_mark (self->marks, trace->from_us - 1);
  for (guint i = 0; i <= first; i++)
    player.next_joint += fb_get_mark (self->marks, i)->is_needed ? 1 : 0;
  load (&player, fb_get_mark (self->marks, first));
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
