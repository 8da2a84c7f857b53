/* The frame thread's side of a plan. */
#include "engine/runtime/fb-plan-private.h"

FbState *
fb_plan_get_state (const FbPlan *self)
{
  return self->state;
}

guint
fb_plan_count_threads (const FbPlan *self)
{
  return self->schedule->n_threads;
}

static gint64
find_alarm_frame (const FbPlan *self, gint64 from_us)
{
  return self->alarm_step_us > 0 ? fb_round_up (from_us, self->alarm_step_us) : FB_NEVER;
}

void
fb_plan_begin (FbPlan *self)
{
  for (guint i = 0; i < self->moves->len; i++)
    {
      const FbMove *move = &g_array_index (self->moves, FbMove, i);

      fb_block_carry (move->from.block, move->from.lane, move->to.block, move->to.lane, move->with_state);

      /* A change of step may have come into force while this plan was being built. */
      if (move->with_state)
        move->to.block->step_us = move->from.block->step_us;
      else if (move->to.block->marks[move->to.lane] & FB_MARK_RESUMES)
        fb_block_hand_over (move->from.block, move->from.lane, move->to.block, move->to.lane);
    }
  for (guint i = 0; i < self->copies->len; i++)
    *g_array_index (self->copies, FbCopy, i).to = *g_array_index (self->copies, FbCopy, i).from;

  self->state->time_us = self->donor != NULL ? self->donor->time_us : 0;
  self->donor = NULL;
  if (self->rounds != NULL)
    fb_rounds_begin (self->rounds, self->state->time_us);
  fb_director_begin (self->director, g_steal_pointer (&self->donor_scenario), self->state->time_us);
  self->next_us = find_alarm_frame (self, self->state->time_us);
  for (guint i = 0; i < self->n_chunks; i++)
    {
      self->chunks[i].next_us = fb_round_up (self->state->time_us, self->chunks[i].block->step_us);
      self->next_us = MIN (self->next_us, self->chunks[i].next_us);
    }
}

void
fb_plan_end (FbPlan *self)
{
  if (self->rounds != NULL)
    fb_rounds_end (self->rounds);
}

FbDirector *
fb_plan_get_director (const FbPlan *self)
{
  return self->director;
}

FbDirector *
fb_plan_swap_director (FbPlan *self, FbDirector *director)
{
  FbDirector *old = self->director;

  fb_director_begin (director, &old->scenario, self->state->time_us);
  self->director = director;
  return old;
}

void
fb_plan_save (const FbPlan *self, FbState *snapshot)
{
  fb_patches_lift (self->director->patches, NULL, 0);
  if (self->rounds != NULL)
    fb_rounds_save (self->rounds);
  fb_state_save (self->state, snapshot);
  fb_patches_lay (self->director->patches);
  fb_scenario_carry (&snapshot->scenario, &self->director->scenario, 0);
}

gint64
fb_plan_get_next_us (const FbPlan *self)
{
  return self->next_us;
}

static void
run_network (FbNetwork *network, gint64 time_us, FbFaults *faults)
{
  if (!fb_network_is_due (network, time_us))
    return;
  fb_network_solve (network);
  fb_network_mark (network, time_us, faults);
}

/* Those of @stage, from the front of @rest, which may have some of earlier stages. */
static FbPatches
take_patches (FbPatches *rest, int stage)
{
  FbPatches taken;

  while (rest->n > 0 && rest->at->stage < stage)
    *rest = (FbPatches){ rest->at + 1, rest->n - 1 };
  taken = (FbPatches){ rest->at };
  while (taken.n < rest->n && rest->at[taken.n].stage == stage)
    taken.n++;
  return taken;
}

/* A malfunction keeps its own time, whether or not the writer is due. */
static void
run_single (const FbStage *stage, gint64 time_us, FbPatches patches, gboolean may_update, FbFaults *faults)
{
  if (patches.n > 0)
    fb_patches_lift (patches, NULL, 0);
  if (stage->network != NULL)
    run_network (stage->network, time_us, faults);
  else if (stage->chunks->next_us == time_us && may_update && stage->runs_both &&
           !stage->chunks->block->marked)
    fb_chunk_run_both (stage->chunks, faults);
  else if (stage->chunks->next_us == time_us)
    fb_chunk_output (stage->chunks, faults);
  if (patches.n > 0)
    fb_patches_run (patches, NULL, 0, time_us);
}

static void
run_stage (const FbStage *stage, gint64 time_us, FbPatches patches, gboolean may_update, FbFaults *faults)
{
  if (stage->loop != NULL)
    fb_loop_solve (stage->loop, time_us, patches, faults);
  else if (stage->strand != NULL)
    fb_strand_run (stage->strand, time_us, patches, faults);
  else
    run_single (stage, time_us, patches, may_update, faults);
}

static gint64
read_clock_ns (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return now.tv_sec * (gint64) 1000000000 + now.tv_nsec;
}

/* Returns 0 if it is not to be timed now. */
static gint64
start_timing (const FbPlan *self, const FbTiming *timing)
{
  return timing->round != self->timing_round ? read_clock_ns () : 0;
}

static void
end_timing (const FbPlan *self, FbTiming *timing, gint64 began_ns)
{
  if (began_ns != 0)
    *timing = (FbTiming){ self->timing_round, (float) (read_clock_ns () - began_ns), timing->ns };
}

static gboolean
is_due (const FbStage *stage, gint64 time_us)
{
  return stage->network != NULL ? fb_network_is_due (stage->network, time_us)
                                : stage->chunks->next_us == time_us;
}

/* Returns the earliest next frame of the @n @chunks. */
static gint64
run_updates (const FbPlan *self, FbChunk *const *chunks, guint n, FbSlice *slice, FbFaults *faults)
{
  gint64 next_us = FB_NEVER;

  for (guint i = 0; i < n; i++)
    {
      chunks[i]->batch.faults = slice->lane_faults;
      if (chunks[i]->next_us == self->next_us)
        {
          gint64 began_ns = start_timing (self, &chunks[i]->timing);

          fb_chunk_update (chunks[i], faults);
          end_timing (self, &chunks[i]->timing, began_ns);
        }
      next_us = MIN (next_us, chunks[i]->next_us);
    }
  return next_us;
}

static void
run_slice (const FbPlan *self, FbSlice *slice, FbFaults *faults)
{
  FbPatches rest = self->director->patches;
  FbChunk *const *updates = slice->updates;

  slice->next_us = FB_NEVER;
  for (guint i = slice->first_stage; i < slice->end_stage; i++)
    {
      FbStage *stage = &g_array_index (self->stages, FbStage, i);
      gint64 began_ns = is_due (stage, self->next_us) ? start_timing (self, &stage->timing) : 0, next_us;

      for (guint c = 0; c < stage->n_chunks; c++)
        stage->chunks[c].batch.faults = slice->lane_faults;
      run_stage (stage, self->next_us, take_patches (&rest, (int) i), TRUE, faults);
      end_timing (self, &stage->timing, began_ns);
      next_us = run_updates (self, updates, stage->n_updates, slice, faults);
      slice->next_us = MIN (slice->next_us, next_us);
      updates += stage->n_updates;
    }
}

void
fb_plan_run_slice (FbSlice *slice, gpointer data)
{
  run_slice (data, slice, slice->faults);
}

/* What comes before any stage. */
static void
open_frame (FbPlan *self, FbFaults *faults)
{
  FbPatches rest = self->director->patches, patches = take_patches (&rest, -1);

  if (self->rounds != NULL)
    fb_rounds_run_before (self->rounds, self->next_us, self->director->patches, faults);
  fb_patches_lift (patches, NULL, 0);
  fb_patches_run (patches, NULL, 0, self->next_us);
}

void
fb_plan_preview (FbPlan *self, FbFaults *faults)
{
  FbPatches rest = self->director->patches;

  open_frame (self, faults);
  for (guint i = 0; i < self->stages->len; i++)
    run_stage (&g_array_index (self->stages, FbStage, i), self->next_us, take_patches (&rest, (int) i), FALSE,
               faults);
}

/* In the order of the slices, so that the log is the same with any number of threads. */
static void
gather_faults (const FbSchedule *schedule, FbFaults *faults)
{
  for (guint i = 0; i < schedule->n_slices; i++)
    {
      FbFaults *found = schedule->slices[i].faults;

      for (guint f = 0; f < found->n_faults; f++)
        fb_faults_add (faults, found->faults[f]);
      faults->n_lost += found->n_lost;
      found->n_lost = found->n_faults = 0;
    }
}

void
fb_plan_run_frame (FbPlan *self, FbFaults *faults)
{
  const FbSchedule *schedule = self->schedule;
  gint64 next_us;

  open_frame (self, faults);
  if (self->team == NULL)
    run_slice (self, schedule->slices, faults);
  else
    {
      fb_team_run (self->team);
      gather_faults (schedule, faults);
    }

  for (guint i = 0; i < self->networks->len; i++)
    fb_network_update (g_ptr_array_index (self->networks, i));
  next_us = run_updates (self, schedule->updates + schedule->first_last,
                         schedule->n_updates - schedule->first_last, schedule->slices, faults);
  schedule->slices->next_us = MIN (schedule->slices->next_us, next_us);
}

void
fb_plan_close_frame (FbPlan *self, FbFaults *faults)
{
  if (self->rounds != NULL)
    fb_rounds_run_after (self->rounds, self->next_us, self->director->patches, faults);
  self->next_us = find_alarm_frame (self, self->next_us + 1);
  for (guint i = 0; i < self->schedule->n_slices; i++)
    self->next_us = MIN (self->next_us, self->schedule->slices[i].next_us);
}

void
fb_plan_list_marked (const FbPlan *self, FbFaults *marked)
{
  for (guint i = 0; i < self->n_chunks; i++)
    {
      const FbBlock *block = self->chunks[i].block;

      for (int lane = 0; block->marked && lane < block->n_lanes; lane++)
        {
          FbMark marks = block->marks[lane] & (FB_MARKS_BAD | FB_MARK_CLAMPED) & ~FB_MARK_UNBALANCED;

          if (marks != 0)
            fb_faults_add (marked, (FbFault){ marks, block->ids[lane] });
        }
    }
  for (guint i = 0; i < self->networks->len; i++)
    {
      FbId trouble = fb_network_get_trouble (g_ptr_array_index (self->networks, i));

      if (trouble != 0)
        fb_faults_add (marked, (FbFault){ FB_MARK_UNBALANCED, trouble });
    }
}

void
fb_cell_write (const FbCell *self, double value)
{
  *self->value = value;
  self->block->tuned = FALSE;
}
