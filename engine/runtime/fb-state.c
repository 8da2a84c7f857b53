#include "engine/runtime/fb-state.h"

/* Takes @spots. */
static FbState *
allocate (FbId n_places, FbSpot *spots)
{
  FbState *self = g_atomic_rc_box_new0 (FbState);

  self->blocks = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_block_unref);
  self->n_places = n_places;
  self->spots = spots;
  return self;
}

FbState *
fb_state_new (FbId n_places)
{
  return allocate (n_places, g_atomic_rc_box_alloc0 (MAX (n_places, 1) * sizeof (FbSpot)));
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
  g_atomic_rc_box_release (self->spots);
}

void
fb_state_free (FbState *self)
{
  g_atomic_rc_box_release_full (self, clear_state);
}

static FbSpot *
get_own_spots (FbState *self)
{
  FbSpot *shared = self->spots;

  if (self->has_borrowed_spots)
    {
      self->spots = g_atomic_rc_box_dup (g_atomic_rc_box_get_size (shared), shared);
      self->has_borrowed_spots = FALSE;
      g_atomic_rc_box_release (shared);
    }
  return self->spots;
}

void
fb_state_add (FbState *self, FbBlock *block)
{
  FbSpot *spots = get_own_spots (self);

  g_ptr_array_add (self->blocks, block);
  for (int lane = 0; lane < block->n_lanes; lane++)
    spots[block->ids[lane]] = (FbSpot){ self->blocks->len, (guint16) lane };
}

FbPlace
fb_state_find (const FbState *self, FbId id)
{
  FbSpot spot = self != NULL && id < self->n_places ? self->spots[id] : (FbSpot){ 0 };

  return (FbPlace){ spot.block != 0 ? self->blocks->pdata[spot.block - 1] : NULL, spot.lane, spot.output };
}

void
fb_state_alias (FbState *self, FbId tag, FbId holder, int output)
{
  FbSpot *spots = get_own_spots (self);

  spots[tag] = (FbSpot){ spots[holder].block, spots[holder].lane, (guint16) output };
}

void
fb_state_forget (FbState *self, FbId id)
{
  if (id < self->n_places)
    get_own_spots (self)[id] = (FbSpot){ 0 };
}

gsize
fb_state_measure (const FbState *self)
{
  gsize n_bytes = self->n_places * sizeof (FbSpot) + self->scenario.n_upsets * sizeof (FbUpset);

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
  FbState *copy = allocate (self->n_places, g_atomic_rc_box_acquire (self->spots));

  copy->has_borrowed_spots = TRUE;
  for (guint i = 0; i < self->blocks->len; i++)
    g_ptr_array_add (copy->blocks, fb_block_new_like (g_ptr_array_index (self->blocks, i)));
  return copy;
}

void
fb_state_save (const FbState *self, FbState *copy)
{
  copy->time_us = self->time_us;
  for (guint i = 0; i < self->blocks->len; i++)
    fb_block_save (g_ptr_array_index (self->blocks, i), g_ptr_array_index (copy->blocks, i));
}
