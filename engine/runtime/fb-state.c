#include "engine/runtime/fb-state.h"

FbState *
fb_state_new (FbId n_places)
{
  FbState *self = g_atomic_rc_box_new0 (FbState);

  self->blocks = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_block_unref);
  self->n_places = n_places;
  self->places = g_new0 (FbPlace, n_places);
  return self;
}

FbState *
fb_state_ref (FbState *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_state (gpointer data)
{
  FbState *self = data;

  g_ptr_array_unref (self->blocks);
  fb_scenario_clear (&self->scenario);
  g_free (self->places);
}

void
fb_state_free (FbState *self)
{
  g_atomic_rc_box_release_full (self, clear_state);
}

void
fb_state_add (FbState *self, FbBlock *block)
{
  g_ptr_array_add (self->blocks, block);
  for (int lane = 0; lane < block->n_lanes; lane++)
    self->places[block->ids[lane]] = (FbPlace){ block, (guint16) lane };
}

FbPlace
fb_state_find (const FbState *self, FbId id)
{
  return self != NULL && id < self->n_places ? self->places[id] : (FbPlace){ 0 };
}

void
fb_state_forget (FbState *self, FbId id)
{
  if (id < self->n_places)
    self->places[id] = (FbPlace){ 0 };
}

gsize
fb_state_measure (const FbState *self)
{
  gsize n_bytes = self->n_places * sizeof (FbPlace) + self->scenario.n_upsets * sizeof (FbUpset);

  for (guint i = 0; i < self->blocks->len; i++)
    {
      const FbBlock *block = g_ptr_array_index (self->blocks, i);

      n_bytes += 2 * sizeof (FbBlock) +
                 (fb_block_count_saved (block) + 2 * (gsize) block->n_lanes) * sizeof (double);
      for (int lane = 0; block->memories != NULL && lane < block->n_lanes; lane++)
        n_bytes += (block->memory_sizes[lane] + 12) * sizeof (double);
    }
  return n_bytes;
}

FbState *
fb_state_new_like (const FbState *self)
{
  FbState *copy = fb_state_new (self->n_places);

  for (guint i = 0; i < self->blocks->len; i++)
    fb_state_add (copy, fb_block_new_like (g_ptr_array_index (self->blocks, i)));
  for (FbId id = 0; id < self->n_places; id++)
    {
      FbPlace place = self->places[id];

      if (place.block != NULL)
        copy->places[id] =
            (FbPlace){ copy->places[place.block->ids[place.lane]].block, place.lane, place.output };
    }
  return copy;
}

void
fb_state_save (const FbState *self, FbState *copy)
{
  copy->time_us = self->time_us;
  for (guint i = 0; i < self->blocks->len; i++)
    fb_block_save (g_ptr_array_index (self->blocks, i), g_ptr_array_index (copy->blocks, i));
}
