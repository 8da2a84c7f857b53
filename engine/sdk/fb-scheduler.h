/* The engine's side of the kernel services. Algorithms do not include this.
 *
 * A scheduler belongs to one plan. An *actor* is a module that has processes, and a *round* is the turns that
 * come just before a frame, or just after it. Nothing here is saved: it is all derived from the arenas. */
#pragma once

#include "engine/sdk/fb-agenda.h"
#include "engine/sdk/fb-arena.h"
#include "engine/sdk/fb-directory.h"
#include "engine/sdk/fb-remarks.h"

#define FB_MAX_DEPTH_OF_TURNS 64
#define FB_PLACE_SLOTS                                                                                       \
  ((gint64) 2 * FB_MAX_ROOM) /* a handle's place is its home times this, plus its slot                       \
                              */

typedef struct FbScheduler FbScheduler;

typedef struct
{
  int first_event; /* or -1; the root's are not listed */
  guint8 n_turns;  /* on the call stack */
  guint8 is_ending;
} FbLiveProcess;

typedef struct
{
  int previous, next; /* of the same process, or -1 */
} FbEventLinks;

/* From an output of one actor to a port of another. */
typedef struct
{
  int output, input;
  FbActor *reader;
} FbEventWire;

/* What writes a port. */
typedef struct
{
  guint32 id; /* or 0 */
  int output;
} FbPortSource;

struct FbActor
{
  /* The runtime fills these in. */
  guint32 id;
  const FbArena *arena;
  double *memory;
  FbBatch *batch; /* NULL if it is disabled */
  int lane;
  GArray *wires;         /* of FbEventWire, in order of the reader's ID; or NULL */
  FbPortSource *sources; /* one for each port */

  FbScheduler *scheduler;
  FbArenaSummary *summary;
  FbSavedEvent *events;
  gboolean has_begun;
  gboolean is_listening; /* so its events are on the agenda */
  guint32 first_ticket;
  FbSlots free_events, free_processes, free_sets;
  FbLiveProcess *processes;
  FbEventLinks *links;

  guint64 round;                       /* of its last event */
  guint64 n_in_round, n_at_an_instant; /* of its events */
  guint64 n_errors[FB_N_KERNEL_ERRORS];
  gint64 log_second;
  guint n_lines;
};

struct FbScheduler
{
  FbActor *actors; /* in order of ID */
  guint n_actors;
  GHashTable *by_id;
  FbDirectory *directory; /* NULL if all keep to themselves */
  FbRemarks *remarks;     /* where the runtime wants them */
  gboolean has_new_stops;

  FbAgenda agenda;
  gint64 now_us, last_serial;
  guint64 round;
  int depth;
  FbEventHandle running;
  double *scratch; /* stands in for the shared memory of a process that is gone */
  double results[FB_MAX_PORTS];
};

/* What an FbProcessTurn really is. */
typedef struct
{
  FbProcessTurn turn;
  FbActor *actor;
  int slot;
  FbProcessHandle self, parent;
} FbLiveTurn;

/* Each procedure starts with this. */
static inline FbActor *
fb_turn_enter (FbProcessTurn *turn)
{
  turn->error = FB_OK;
  return ((FbLiveTurn *) turn)->actor;
}

/* [control] Takes @actors. */
FbScheduler *fb_scheduler_new (FbActor *actors, guint n_actors);
void fb_scheduler_free (FbScheduler *self);

/* Returns NULL if the module has no processes. */
FbActor *fb_scheduler_find (const FbScheduler *self, guint32 id);

/* The rest are for the frame thread. */

/* Runs the events that are due by @time_us. */
void fb_scheduler_run_events (FbScheduler *self, gint64 time_us);

/* Readies an actor of a new plan, whose arena is sound. Events from before @floor_us are put off until then.
 */
void fb_actor_resume (FbActor *self, gint64 floor_us);

/* The same for one that has just had its first frame. It makes the root. */
void fb_actor_begin (FbActor *self);

/* Calls the process in @slot. @turn has its reason, and what goes with that. */
void fb_actor_run (FbActor *self, int slot, FbLiveTurn *turn);

/* Drops its events. It gets no more turns. */
void fb_actor_stop (FbActor *self, FbRemarkKind why);

/* Returns the remark to fill in, or NULL if there is no room. */
FbRemark *fb_actor_remark (FbActor *self, FbRemarkKind kind);

/* The number of a new event or process. */
static inline double
fb_actor_take_serial (FbActor *self)
{
  return self->summary->last_serial = (double) ++self->scheduler->last_serial;
}

static inline double
fb_actor_get_place (const FbActor *self, int slot)
{
  return self->summary->home * (double) FB_PLACE_SLOTS + slot;
}

static inline FbSavedProcess *
fb_actor_get_process (const FbActor *self, int slot)
{
  return fb_arena_get_process (&self->arena->layout, self->memory, (size_t) slot);
}

/* The slot of @process, or -1 with the error reported. */
int fb_turn_require_process (FbProcessTurn *turn, FbProcessHandle process, const char *procedure);

/* Puts a saved event on the agenda, and on its process's list. */
void fb_actor_list_event (FbActor *self, int slot);
void fb_actor_drop_event (FbActor *self, int slot);

/* Makes it the writer of what it had set, and sets that again. */
void fb_actor_resume_sets (FbActor *self);
