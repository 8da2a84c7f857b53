#include "engine/sdk/fb-scheduler.h"

FbScheduler *
fb_scheduler_new (FbActor *actors, guint n_actors)
{
  FbScheduler *self = g_new0 (FbScheduler, 1);
  gsize n_tickets = 0, n_shared = 1;

  self->actors = actors;
  self->n_actors = n_actors;
  self->by_id = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < n_actors; i++)
    {
      FbActor *actor = &actors[i];
      const FbArenaLayout *layout = &actor->arena->layout;

      actor->scheduler = self;
      actor->summary = fb_arena_get_summary (layout, actor->memory);
      actor->events = fb_arena_get_events (layout, actor->memory);
      actor->first_ticket = (guint32) n_tickets;
      actor->processes = g_new0 (FbLiveProcess, layout->n_processes);
      actor->links = layout->n_processes > 1 ? g_new0 (FbEventLinks, layout->n_events) : NULL;
      fb_slots_init (&actor->free_events, layout->n_events);
      fb_slots_init (&actor->free_processes, layout->n_processes);
      fb_slots_init (&actor->free_sets, layout->n_sets);
      g_hash_table_insert (self->by_id, GUINT_TO_POINTER (actor->id), actor);
      n_tickets += layout->n_events;
      n_shared = MAX (n_shared, layout->n_shared);
    }
  fb_agenda_init (&self->agenda, n_tickets);
  self->scratch = g_new0 (double, n_shared);
  return self;
}

void
fb_scheduler_free (FbScheduler *self)
{
  for (guint i = 0; i < self->n_actors; i++)
    {
      FbActor *actor = &self->actors[i];

      g_clear_pointer (&actor->wires, g_array_unref);
      g_free (actor->sources);
      g_free (actor->processes);
      g_free (actor->links);
      fb_slots_clear (&actor->free_events);
      fb_slots_clear (&actor->free_processes);
      fb_slots_clear (&actor->free_sets);
    }
  g_clear_pointer (&self->directory, fb_directory_free);
  g_hash_table_unref (self->by_id);
  fb_agenda_clear (&self->agenda);
  g_free (self->actors);
  g_free (self->scratch);
  g_free (self);
}

FbActor *
fb_scheduler_find (const FbScheduler *self, guint32 id)
{
  return g_hash_table_lookup (self->by_id, GUINT_TO_POINTER (id));
}

void
fb_actor_resume (FbActor *self, gint64 floor_us)
{
  const FbArenaLayout *layout = &self->arena->layout;

  self->has_begun = TRUE;
  self->is_listening = self->batch != NULL && self->summary->is_stopped == 0;
  self->scheduler->last_serial = MAX (self->scheduler->last_serial, (gint64) self->summary->last_serial);
  for (int slot = 0; slot < (int) layout->n_processes; slot++)
    {
      self->processes[slot].first_event = -1;
      if (fb_actor_get_process (self, slot)->serial == 0)
        fb_slots_give (&self->free_processes, (guint) slot);
    }
  for (int slot = 0; slot < (int) layout->n_events; slot++)
    {
      FbSavedEvent *event = &self->events[slot];

      if (event->serial == 0)
        {
          fb_slots_give (&self->free_events, (guint) slot);
          continue;
        }
      if (self->is_listening)
        event->time_us = MAX (event->time_us, (double) floor_us);
      fb_actor_list_event (self, slot);
    }
  fb_actor_resume_sets (self);
}

void
fb_actor_begin (FbActor *self)
{
  const FbArenaLayout *layout = &self->arena->layout;

  memset (self->memory + layout->n_reserved, 0,
          (fb_arena_measure (layout) - layout->n_reserved) * sizeof (double));
  fb_arena_label (layout, self->memory);
  self->summary->home = self->id;
  fb_actor_get_process (self, 0)->serial = fb_actor_take_serial (self);
  fb_actor_resume (self, 0);
}

FbRemark *
fb_actor_remark (FbActor *self, FbRemarkKind kind)
{
  FbRemarks *remarks = self->scheduler->remarks;

  /* The last quarter is kept for the modules that are stopped. */
  if (remarks->n >= (kind >= FB_REMARK_DAMAGED ? FB_MAX_REMARKS : FB_MAX_REMARKS * 3 / 4))
    {
      remarks->n_lost++;
      return NULL;
    }
  remarks->at[remarks->n] = (FbRemark){ kind, self->id, self->scheduler->now_us };
  return &remarks->at[remarks->n++];
}

void
fb_actor_stop (FbActor *self, FbRemarkKind why)
{
  if (!self->is_listening)
    return;
  for (int slot = 0; slot < (int) self->arena->layout.n_events; slot++)
    if (self->events[slot].serial != 0)
      fb_actor_drop_event (self, slot);
  self->is_listening = FALSE;
  self->summary->is_stopped = 1;
  self->scheduler->has_new_stops = TRUE;
  fb_actor_remark (self, why);
}
