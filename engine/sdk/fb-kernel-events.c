#include "engine/sdk/fb-scheduler.h"

/* Beyond these, and the events that its arena can hold, a module's events are a storm. */
#define MAX_AT_AN_INSTANT 100000
#define MAX_IN_A_ROUND 10000000

static void
link_event (FbActor *self, int slot, FbLiveProcess *process)
{
  self->links[slot] = (FbEventLinks){ -1, process->first_event };
  if (process->first_event >= 0)
    self->links[process->first_event].previous = slot;
  process->first_event = slot;
}

static void
unlink_event (FbActor *self, int slot, FbLiveProcess *process)
{
  FbEventLinks links = self->links[slot];

  *(links.previous >= 0 ? &self->links[links.previous].next : &process->first_event) = links.next;
  if (links.next >= 0)
    self->links[links.next].previous = links.previous;
}

void
fb_actor_list_event (FbActor *self, int slot)
{
  FbScheduler *scheduler = self->scheduler;
  const FbSavedEvent *event = &self->events[slot];

  if (event->process != 0)
    link_event (self, slot, &self->processes[(int) event->process]);
  if (self->is_listening)
    fb_agenda_add (&scheduler->agenda, (FbAppointment){ (gint64) event->time_us, (gint64) event->serial,
                                                        self->first_ticket + (guint) slot,
                                                        (guint32) (self - scheduler->actors) });
}

void
fb_actor_drop_event (FbActor *self, int slot)
{
  FbSavedEvent *event = &self->events[slot];

  if (event->process != 0)
    unlink_event (self, slot, &self->processes[(int) event->process]);
  if (self->is_listening)
    fb_agenda_remove (&self->scheduler->agenda, self->first_ticket + (guint) slot);
  *event = (FbSavedEvent){ 0 };
  fb_slots_give (&self->free_events, (guint) slot);
}

/* ---- Running them ---- */

static gboolean
is_storm (FbActor *self)
{
  const FbScheduler *scheduler = self->scheduler;

  if (self->round != scheduler->round)
    self->n_in_round = self->n_at_an_instant = 0;
  else if (self->summary->last_us != (double) scheduler->now_us)
    self->n_at_an_instant = 0;
  self->round = scheduler->round;
  return ++self->n_at_an_instant > MAX_AT_AN_INSTANT + self->arena->layout.n_events ||
         ++self->n_in_round > MAX_IN_A_ROUND;
}

static void
run_event (FbActor *self, int slot)
{
  const FbSavedEvent *event = &self->events[slot];
  int process = (int) event->process;
  FbLiveTurn live;

  live.turn.reason = FB_TURN_EVENT;
  live.turn.arguments = NULL;
  live.turn.code = (int) event->code;
  live.turn.payload = event->payload;
  live.turn.sender.id = event->sender;
  live.turn.port = (int) event->port < self->batch->n_ports ? (int) event->port : -1;
  live.turn.event = self->scheduler->running =
      (FbEventHandle){ fb_actor_get_place (self, slot), event->serial };
  fb_actor_drop_event (self, slot);
  fb_actor_run (self, process, &live);
}

/* One of the first's children comes next, and may have been waiting since it left the cache. */
static void
prefetch_next (const FbScheduler *self)
{
  for (guint i = 1; i < MIN (self->agenda.n, 5); i++)
    {
      const FbActor *actor = &self->actors[self->agenda.at[i].actor];
      const FbSavedEvent *event = &actor->events[self->agenda.at[i].ticket - actor->first_ticket];

      __builtin_prefetch (event);
      __builtin_prefetch (&event->payload.at[FB_PAYLOAD_WORDS - 1]);
      __builtin_prefetch (&actor->summary->last_us);
    }
}

void
fb_scheduler_run_events (FbScheduler *self, gint64 time_us)
{
  const FbAppointment *first = self->agenda.at;

  self->round++;
  while (self->agenda.n > 0 && first->time_us <= time_us)
    {
      FbActor *actor = &self->actors[first->actor];

      self->now_us = first->time_us;
      prefetch_next (self);
      if (is_storm (actor))
        fb_actor_stop (actor, FB_REMARK_STORM);
      else
        run_event (actor, (int) (first->ticket - actor->first_ticket));
    }
  self->running = (FbEventHandle){ 0 };
}

/* ---- Scheduling them ---- */

typedef struct
{
  const char *procedure;
  gint64 time_us;
  int code;
  const FbPayload *payload;
} Request;

static inline bool
check (FbProcessTurn *turn, const FbActor *sender, const Request *request)
{
  double fault = 0;

  /* A module that has been stopped has said so once. */
  if (!sender->is_listening)
    {
      turn->error = FB_NOT_LISTENING;
      return false;
    }
  if (request->time_us < sender->scheduler->now_us)
    return fb_sim_error_report (turn, FB_TIME_IS_PAST, request->procedure, NULL);
  for (int i = 0; request->payload != NULL && i < FB_PAYLOAD_WORDS; i++)
    fault = fb_fault_of (request->payload->at[i], fault);
  return fault == 0 || fb_sim_error_report (turn, FB_BAD_ARGUMENT, request->procedure, "payload");
}

static inline FbEventHandle
add (FbProcessTurn *turn, FbActor *receiver, int process, int port, const Request *request)
{
  FbActor *sender = ((FbLiveTurn *) turn)->actor;
  int slot = fb_slots_take (&receiver->free_events);
  double serial;

  if (slot < 0)
    {
      fb_actor_stop (receiver, FB_REMARK_NO_ROOM_FOR_EVENT);
      turn->error = FB_ARENA_FULL;
      return (FbEventHandle){ 0 };
    }

  /* Both remember it, so that it is not given out again while either can have the handle. */
  serial = sender->summary->last_serial = fb_actor_take_serial (receiver);
  receiver->events[slot] = (FbSavedEvent){
    .serial = serial,
    .time_us = (double) MIN (request->time_us, FB_LAST_TIME_US),
    .process = process,
    .code = request->code,
    .sender = sender->id,
    .port = port,
    .payload = request->payload != NULL ? *request->payload : (FbPayload){ { 0 } },
  };
  fb_actor_list_event (receiver, slot);
  return (FbEventHandle){ fb_actor_get_place (receiver, slot), serial };
}

FbEventHandle
fb_ev_self_schedule (FbProcessTurn *turn, int64_t time_us, int code, const FbPayload *payload)
{
  FbActor *actor = fb_turn_enter (turn);
  int slot = ((FbLiveTurn *) turn)->slot;
  Request request = { __func__, time_us, code, payload };

  if (slot != 0 && fb_actor_get_process (actor, slot)->serial == 0)
    fb_sim_error_report (turn, FB_STALE_HANDLE, __func__, NULL);
  else if (check (turn, actor, &request))
    return add (turn, actor, slot, -1, &request);
  return (FbEventHandle){ 0 };
}

FbEventHandle
fb_ev_process_schedule (FbProcessTurn *turn, FbProcessHandle process, int64_t time_us, int code,
                        const FbPayload *payload)
{
  FbActor *actor = fb_turn_enter (turn);
  int slot = fb_turn_require_process (turn, process, __func__);
  Request request = { __func__, time_us, code, payload };

  return slot >= 0 && check (turn, actor, &request) ? add (turn, actor, slot, -1, &request)
                                                    : (FbEventHandle){ 0 };
}

FbEventHandle
fb_ev_remote_schedule (FbProcessTurn *turn, FbObjectHandle module, int64_t time_us, int code,
                       const FbPayload *payload)
{
  FbActor *actor = fb_turn_enter (turn);
  const FbDirectory *directory = actor->scheduler->directory;
  guint32 id = fb_object_handle_get_id (module);
  FbActor *receiver = fb_scheduler_find (actor->scheduler, id);
  Request request = { __func__, time_us, code, payload };

  if (!check (turn, actor, &request))
    return (FbEventHandle){ 0 };
  if (receiver != NULL && receiver->is_listening)
    return add (turn, receiver, 0, -1, &request);
  fb_sim_error_report (turn,
                       receiver != NULL || (directory != NULL && fb_directory_get (directory, id) != NULL)
                           ? FB_NOT_LISTENING
                           : FB_STALE_HANDLE,
                       __func__, NULL);
  return (FbEventHandle){ 0 };
}

int
fb_ev_output_schedule (FbProcessTurn *turn, int port, int64_t time_us, int code, const FbPayload *payload)
{
  FbActor *actor = fb_turn_enter (turn);
  Request request = { __func__, time_us, code, payload };
  int n = 0;

  if (port < 0 || port >= actor->batch->n_ports || actor->batch->port_list[port].role != FB_OUTPUT)
    return fb_sim_error_report (turn, FB_BAD_ARGUMENT, __func__, "port");
  if (!check (turn, actor, &request) || actor->wires == NULL)
    return 0;
  for (guint i = 0; i < actor->wires->len; i++)
    {
      const FbEventWire *wire = &g_array_index (actor->wires, FbEventWire, i);

      if (wire->output == port && wire->reader->is_listening)
        n += add (turn, wire->reader, 0, wire->input, &request).serial != 0;
    }
  return n;
}

/* ---- Handles ---- */

/* The actor for which @event is pending, or NULL. */
static FbActor *
find_event (FbActor *asker, FbEventHandle event, int *slot)
{
  gint64 place = event.place >= 0 && event.place < 0x1p52 ? (gint64) event.place : 0;
  guint32 home = (guint32) (place / FB_PLACE_SLOTS);
  FbActor *actor = home == asker->summary->home ? asker : fb_scheduler_find (asker->scheduler, home);

  *slot = (int) (place % FB_PLACE_SLOTS);
  return actor != NULL && actor->has_begun && (size_t) *slot < actor->arena->layout.n_events &&
                 event.serial != 0 && actor->events[*slot].serial == event.serial
             ? actor
             : NULL;
}

bool
fb_ev_event_is_pending (FbProcessTurn *turn, FbEventHandle event)
{
  int slot;

  return find_event (fb_turn_enter (turn), event, &slot) != NULL;
}

int64_t
fb_ev_time_get (FbProcessTurn *turn, FbEventHandle event)
{
  int slot;
  const FbActor *owner = find_event (fb_turn_enter (turn), event, &slot);

  if (owner != NULL)
    return (int64_t) owner->events[slot].time_us;
  fb_sim_error_report (turn, FB_STALE_HANDLE, __func__, NULL);
  return -1;
}

bool
fb_ev_event_cancel (FbProcessTurn *turn, FbEventHandle event)
{
  FbActor *actor = fb_turn_enter (turn);
  gboolean is_running = event.serial != 0 && event.serial == actor->scheduler->running.serial;
  int slot;
  FbActor *owner = find_event (actor, event, &slot);

  if (owner == NULL)
    return fb_sim_error_report (turn, is_running ? FB_EVENT_IS_RUNNING : FB_STALE_HANDLE, __func__, NULL);
  fb_actor_drop_event (owner, slot);
  return true;
}
