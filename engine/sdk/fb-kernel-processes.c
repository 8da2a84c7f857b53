#include "engine/sdk/fb-scheduler.h"

/* A destroyed process keeps its memory until it is off the call stack. */
static void
free_if_done (FbActor *self, int slot)
{
  FbSavedProcess *process = fb_actor_get_process (self, slot);

  if (process->serial != 0 || self->processes[slot].n_turns > 0)
    return;
  memset (process, 0, fb_arena_count_process_words (&self->arena->layout) * sizeof (double));
  self->processes[slot] = (FbLiveProcess){ .first_event = -1 };
  fb_slots_give (&self->free_processes, (guint) slot);
}

void
fb_actor_run (FbActor *self, int slot, FbLiveTurn *live)
{
  FbScheduler *scheduler = self->scheduler;
  FbSavedProcess *process = fb_actor_get_process (self, slot);
  const FbProcessModel *model = &self->arena->spec.models[(int) process->model];
  FbProcessTurn *turn = &live->turn;
  void (*run) (FbProcessTurn *) = turn->reason == FB_TURN_END ? model->end : model->run;
  double fault = 0;
  bool is_marked = false;

  if (run == NULL)
    return;
  self->batch->time_us = scheduler->now_us;
  self->summary->last_us = (double) scheduler->now_us;
  turn->call =
      (FbCall){ self->batch, self->batch->ports, scheduler->results, &fault, &is_marked, self->lane };
  turn->state = process->memory;
  turn->shared = process->memory + self->arena->layout.n_state;
  turn->error = FB_OK;
  live->actor = self;
  live->slot = slot;
  live->self = (FbProcessHandle){ fb_actor_get_place (self, slot), process->serial };
  live->parent = process->parent;

  scheduler->depth++;
  self->processes[slot].n_turns++;
  run (turn);
  self->processes[slot].n_turns--;
  scheduler->depth--;
  if (slot != 0)
    free_if_done (self, slot);
  if (fault != 0 || is_marked)
    fb_actor_stop (self, FB_REMARK_GAVE_UP);
}

/* ---- Handles ---- */

static FbKernelError
find_process (const FbActor *self, FbProcessHandle process, int *slot)
{
  double offset = process.place - fb_actor_get_place (self, 0);

  if (process.serial == 0)
    return FB_STALE_HANDLE;
  if (!fb_is_whole_within (offset, 0, (double) FB_PLACE_SLOTS - 1))
    return FB_PROCESS_IS_FOREIGN;
  *slot = (int) offset;
  return (size_t) *slot < self->arena->layout.n_processes &&
                 fb_actor_get_process (self, *slot)->serial == process.serial
             ? FB_OK
             : FB_STALE_HANDLE;
}

int
fb_turn_require_process (FbProcessTurn *turn, FbProcessHandle process, const char *procedure)
{
  int slot = -1;
  FbKernelError error = find_process (fb_turn_enter (turn), process, &slot);

  if (error == FB_OK)
    return slot;
  fb_sim_error_report (turn, error, procedure, NULL);
  return -1;
}

bool
fb_pro_process_exists (FbProcessTurn *turn, FbProcessHandle process)
{
  int slot;
  FbKernelError error = find_process (fb_turn_enter (turn), process, &slot);

  return error == FB_PROCESS_IS_FOREIGN ? fb_sim_error_report (turn, error, __func__, NULL) : error == FB_OK;
}

FbProcessHandle
fb_pro_self_get (FbProcessTurn *turn)
{
  fb_turn_enter (turn);
  return ((FbLiveTurn *) turn)->self;
}

FbProcessHandle
fb_pro_parent_get (FbProcessTurn *turn)
{
  fb_turn_enter (turn);
  return ((FbLiveTurn *) turn)->parent;
}

FbProcessHandle
fb_pro_root_get (FbProcessTurn *turn)
{
  const FbActor *actor = fb_turn_enter (turn);

  return (FbProcessHandle){ fb_actor_get_place (actor, 0), fb_actor_get_process (actor, 0)->serial };
}

void *
fb_pro_shared_get (FbProcessTurn *turn, FbProcessHandle child)
{
  const FbActor *actor = fb_turn_enter (turn);
  int slot = fb_turn_require_process (turn, child, __func__);

  if (slot < 0)
    return memset (actor->scheduler->scratch, 0, actor->arena->layout.n_shared * sizeof (double));
  return fb_actor_get_process (actor, slot)->memory + actor->arena->layout.n_state;
}

/* ---- Their lives ---- */

FbProcessHandle
fb_pro_child_create (FbProcessTurn *turn, int model, const void *shared)
{
  FbActor *actor = fb_turn_enter (turn);
  const FbArena *arena = actor->arena;
  FbSavedProcess *child;
  int slot;

  if (model < 0 || model >= arena->spec.n_models)
    {
      fb_sim_error_report (turn, FB_BAD_ARGUMENT, __func__, "model");
      return (FbProcessHandle){ 0 };
    }
  slot = fb_slots_take (&actor->free_processes);
  if (slot < 0)
    {
      fb_actor_stop (actor, FB_REMARK_NO_ROOM_FOR_CHILD);
      turn->error = FB_ARENA_FULL;
      return (FbProcessHandle){ 0 };
    }
  child = fb_actor_get_process (actor, slot);
  memset (child, 0, fb_arena_count_process_words (&arena->layout) * sizeof (double));
  child->serial = fb_actor_take_serial (actor);
  child->model = model;
  child->parent = ((FbLiveTurn *) turn)->self;
  if (shared != NULL)
    memcpy (child->memory + arena->layout.n_state, shared, arena->spec.models[model].shared_size);
  return (FbProcessHandle){ fb_actor_get_place (actor, slot), child->serial };
}

static bool
may_call (FbProcessTurn *turn, const FbActor *actor, const char *procedure)
{
  if (!actor->is_listening)
    {
      turn->error = FB_NOT_LISTENING;
      return false;
    }
  return actor->scheduler->depth < FB_MAX_DEPTH_OF_TURNS ||
         fb_sim_error_report (turn, FB_CALLS_TOO_DEEP, procedure, NULL);
}

bool
fb_pro_process_invoke (FbProcessTurn *turn, FbProcessHandle process, void *arguments)
{
  FbActor *actor = fb_turn_enter (turn);
  int slot = fb_turn_require_process (turn, process, __func__);

  if (slot < 0 || !may_call (turn, actor, __func__))
    return false;
  if (actor->processes[slot].n_turns > 0)
    return fb_sim_error_report (turn, FB_PROCESS_IS_ACTIVE, __func__, NULL);
  fb_actor_run (actor, slot,
                &(FbLiveTurn){ .turn = { .reason = FB_TURN_INVOKE, .arguments = arguments, .port = -1 } });
  return true;
}

bool
fb_pro_process_destroy (FbProcessTurn *turn, FbProcessHandle process, FbPendingEvents events)
{
  FbActor *actor = fb_turn_enter (turn);
  int slot = fb_turn_require_process (turn, process, __func__);
  FbLiveProcess *live;

  if (slot < 0 || !may_call (turn, actor, __func__))
    return false;
  live = &actor->processes[slot];
  if (slot == 0 || live->is_ending)
    return fb_sim_error_report (turn, slot == 0 ? FB_PROCESS_IS_ROOT : FB_STALE_HANDLE, __func__, NULL);

  live->is_ending = TRUE;
  fb_actor_run (actor, slot, &(FbLiveTurn){ .turn = { .reason = FB_TURN_END, .port = -1 } });
  for (int event = live->first_event, next; event >= 0; event = next)
    {
      next = actor->links[event].next;
      if (events == FB_KEEP_EVENTS)
        actor->events[event].process = 0;
      else
        fb_actor_drop_event (actor, event);
    }
  live->first_event = -1;
  fb_actor_get_process (actor, slot)->serial = 0;
  free_if_done (actor, slot);
  return true;
}
