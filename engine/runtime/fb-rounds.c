#include "engine/runtime/fb-rounds.h"

#include "engine/model/fb-composite.h"
#include "engine/runtime/fb-attributes.h"
#include "engine/sdk/fb-scheduler.h"

/* Where an actor is in the plan. */
typedef struct
{
  FbBlock *block;
  FbChunk *chunk; /* NULL if it is disabled */
  gboolean is_beginning, was_damaged;
} Seat;

struct FbRounds
{
  FbScheduler *scheduler;
  Seat *seats;
  GPtrArray *chunks; /* that have actors */
};

static gboolean
has_actors (const FbState *state)
{
  for (guint i = 0; i < state->blocks->len; i++)
    if (((const FbBlock *) g_ptr_array_index (state->blocks, i))->arenas != NULL)
      return TRUE;
  return FALSE;
}

static void
add_wires (FbRounds *self, const FbModel *model, FbActor *reader)
{
  const FbItem *module = fb_model_get (model, reader->id);

  reader->sources = g_new0 (FbPortSource, module->module.shape->n_ports);
  for (int p = 0; p < module->n_bindings; p++)
    {
      FbVariableInfo info;
      const FbItem *source = NULL;
      FbActor *writer;
      FbEventWire wire = { .input = p, .reader = reader };

      if (module->module.shape->ports[p].role != FB_OUTPUT &&
          fb_model_describe (model, fb_model_follow (model, module->bindings[p].to), &info))
        source = fb_model_get (model, info.writer.id);
      if (source == NULL || source->kind != FB_ITEM_MODULE)
        continue;
      wire.output = fb_shape_find_key (source->module.shape, info.writer.port);
      reader->sources[p] = (FbPortSource){ source->id, wire.output };
      writer = fb_scheduler_find (self->scheduler, source->id);
      if (writer == NULL)
        continue;
      if (writer->wires == NULL)
        writer->wires = g_array_new (FALSE, FALSE, sizeof (FbEventWire));
      g_array_append_val (writer->wires, wire);
    }
}

static FbRounds *
seat_actors (const FbState *state, FbChunk *chunks, guint n_chunks)
{
  FbRounds *self = g_new0 (FbRounds, 1);
  g_autoptr (GHashTable) by_block = g_hash_table_new (NULL, NULL);
  GArray *actors = g_array_new (FALSE, FALSE, sizeof (FbActor));
  GArray *seats = g_array_new (FALSE, FALSE, sizeof (Seat));
  guint n_actors;

  self->chunks = g_ptr_array_new ();
  for (guint i = 0; i < n_chunks; i++)
    if (chunks[i].block->arenas != NULL)
      {
        g_hash_table_insert (by_block, chunks[i].block, &chunks[i]);
        g_ptr_array_add (self->chunks, &chunks[i]);
      }
  for (FbId id = 0; id < state->n_places; id++)
    {
      FbPlace place = fb_state_find (state, id);
      Seat seat = { place.block };
      FbActor actor = { id, .lane = place.lane };

      if (!fb_place_has_processes (place) || place.block->ids[place.lane] != id)
        continue;
      seat.chunk = g_hash_table_lookup (by_block, place.block);
      actor.arena = place.block->arenas[place.lane];
      actor.memory = place.block->memories[place.lane];
      actor.batch = seat.chunk != NULL ? &seat.chunk->batch : NULL;
      g_array_append_val (seats, seat);
      g_array_append_val (actors, actor);
    }
  n_actors = actors->len;
  self->seats = (Seat *) (gpointer) g_array_free (seats, FALSE);
  self->scheduler = fb_scheduler_new ((FbActor *) (gpointer) g_array_free (actors, FALSE), n_actors);
  return self;
}

FbRounds *
fb_rounds_new (const FbPlan *plan, const FbModel *model, FbChunk *chunks, guint n_chunks)
{
  gboolean uses_names = FALSE;
  FbRounds *self;

  if (!has_actors (fb_plan_get_state (plan)))
    return NULL;
  self = seat_actors (fb_plan_get_state (plan), chunks, n_chunks);
  for (guint i = 0; i < self->scheduler->n_actors; i++)
    {
      add_wires (self, model, &self->scheduler->actors[i]);
      uses_names |= !self->scheduler->actors[i].arena->spec.keeps_to_itself;
    }
  if (uses_names)
    self->scheduler->directory = fb_list_attributes (plan, model);
  return self;
}

void
fb_rounds_free (FbRounds *self)
{
  fb_scheduler_free (self->scheduler);
  g_ptr_array_unref (self->chunks);
  g_free (self->seats);
  g_free (self);
}

gboolean
fb_rounds_use_names (const FbRounds *self)
{
  return self->scheduler->directory != NULL;
}

/* The frame thread reads `stored` only in a swap, for which control waits. */
void
fb_rounds_note_stored (const FbRounds *self, FbRef holder, double value)
{
  const FbDirectory *directory = self->scheduler->directory;
  guint64 key = fb_settable_make_key (holder.id, g_quark_to_string (holder.port));
  FbSettable *settable = directory != NULL ? g_hash_table_lookup (directory->settables, &key) : NULL;

  if (settable != NULL)
    settable->stored = value;
}

/* ---- From plan to plan ---- */

static void
mark_stopped (FbRounds *self)
{
  for (guint i = 0; i < self->scheduler->n_actors; i++)
    {
      const FbActor *actor = &self->scheduler->actors[i];
      guint8 *marks = &self->seats[i].block->marks[actor->lane];

      *marks &= (guint8) ~FB_MARK_BAD_STATE;
      if (actor->has_begun && actor->summary->is_stopped != 0)
        *marks |= FB_MARK_BAD_STATE;
      self->seats[i].block->marked |= *marks != 0;
    }
  self->scheduler->has_new_stops = FALSE;
}

void
fb_rounds_begin (FbRounds *self, gint64 time_us)
{
  FbScheduler *scheduler = self->scheduler;
  gint64 last_turn_us = 0;

  for (guint i = 0; i < scheduler->n_actors; i++)
    {
      const FbActor *actor = &scheduler->actors[i];
      guint8 *marks = &self->seats[i].block->marks[actor->lane];

      if (*marks & FB_MARK_FRESH)
        continue;
      if (fb_arena_is_sound (actor->arena, actor->memory))
        {
          last_turn_us = MAX (last_turn_us, MIN ((gint64) actor->summary->last_us, time_us));
          continue;
        }
      memset (actor->memory, 0, fb_arena_measure (&actor->arena->layout) * sizeof (double));
      *marks = FB_MARK_FRESH;
      self->seats[i].was_damaged = TRUE;
    }

  /* Only a module that was disabled can have events from before its last frame, or before another's turn. */
  for (guint i = 0; i < scheduler->n_actors; i++)
    {
      const FbBlock *block = self->seats[i].block;
      gint64 last_frame_us = fb_round_up (time_us, block->step_us) - block->step_us;

      if (!(block->marks[scheduler->actors[i].lane] & FB_MARK_FRESH))
        fb_actor_resume (&scheduler->actors[i], MAX (last_frame_us, last_turn_us));
    }
  mark_stopped (self);
}

void
fb_rounds_save (const FbRounds *self)
{
  if (self->scheduler->directory != NULL)
    fb_directory_save_written (self->scheduler->directory);
}

void
fb_rounds_end (const FbRounds *self)
{
  if (self->scheduler->directory != NULL)
    fb_directory_withdraw (self->scheduler->directory);
}

/* ---- Around a frame ---- */

static void
finish_round (FbRounds *self, FbPatches patches)
{
  FbDirectory *directory = self->scheduler->directory;

  if (directory != NULL && directory->wanted != NULL)
    {
      fb_patches_lift (patches, NULL, 0);
      fb_directory_write_wanted (directory);
      fb_patches_lay (patches);
    }
  if (self->scheduler->has_new_stops)
    mark_stopped (self);
}

void
fb_rounds_run_before (FbRounds *self, gint64 time_us, FbPatches patches, FbFaults *faults)
{
  FbScheduler *scheduler = self->scheduler;

  if (scheduler->agenda.n == 0 || scheduler->agenda.at->time_us > time_us)
    return;

  /* So a process sees the same whether a port is copied or points at its source, and after a restore too. */
  for (guint i = 0; i < self->chunks->len; i++)
    {
      FbChunk *chunk = g_ptr_array_index (self->chunks, i);

      chunk->batch.step_us = chunk->block->step_us;
      fb_chunk_feed (chunk, 0, chunk->n_feeds);
    }
  scheduler->remarks = &faults->remarks;
  fb_scheduler_run_events (scheduler, time_us);
  finish_round (self, patches);
}

static gboolean
has_had_frame (const Seat *seat, gint64 time_us)
{
  return seat->chunk != NULL && seat->chunk->next_us - seat->block->step_us == time_us;
}

static void
run_root (FbActor *actor, FbTurnReason reason)
{
  if (actor->is_listening)
    fb_actor_run (actor, 0, &(FbLiveTurn){ .turn = { .reason = reason, .port = -1 } });
}

/* In order of ID, since the order of the chunks depends on the edits that led to this plan. */
void
fb_rounds_run_after (FbRounds *self, gint64 time_us, FbPatches patches, FbFaults *faults)
{
  FbScheduler *scheduler = self->scheduler;
  gboolean has_beginners = FALSE;

  scheduler->remarks = &faults->remarks;
  scheduler->now_us = time_us;

  /* All listen before any has its first turn, so that they can send to each other in that. */
  for (guint i = 0; i < scheduler->n_actors; i++)
    {
      FbActor *actor = &scheduler->actors[i];
      Seat *seat = &self->seats[i];

      seat->is_beginning = !actor->has_begun && has_had_frame (seat, time_us) &&
                           !(seat->block->marks[actor->lane] & FB_MARK_FRESH);
      if (!seat->is_beginning)
        continue;
      has_beginners = TRUE;
      fb_actor_begin (actor);
      if (seat->was_damaged)
        fb_actor_remark (actor, FB_REMARK_DAMAGED);
    }
  for (guint i = 0; has_beginners && i < scheduler->n_actors; i++)
    if (self->seats[i].is_beginning)
      run_root (&scheduler->actors[i], FB_TURN_BEGIN);
  for (guint i = 0; i < scheduler->n_actors; i++)
    if (scheduler->actors[i].arena->spec.wants_frames && has_had_frame (&self->seats[i], time_us))
      run_root (&scheduler->actors[i], FB_TURN_FRAME);
  finish_round (self, patches);
}
