/* All the state of a run: a clock and blocks, with an index by ID. A plan runs on one, and a snapshot
 * is a copy of one. */
#pragma once

#include "engine/runtime/fb-block.h"
#include "engine/runtime/fb-scenario.h"

/* Where an item is. A variable that has a writer is one of that module's outputs. */
typedef struct
{
  FbBlock *block; /* NULL if it is not there */
  guint16 lane;
  guint16 output;
} FbPlace;

/* Only a plan's state knows this. */
static inline gboolean
fb_place_has_processes (FbPlace self)
{
  return self.block != NULL && self.block->arenas != NULL && self.block->arenas[self.lane] != NULL;
}

/* An FbPlace by the number of its block, from 1. So a snapshot can share the index of its original. */
typedef struct
{
  guint32 block;
  guint16 lane, output;
} FbSpot;

typedef struct
{
  gint64 time_us; /* the frames before this have run */
  GPtrArray *blocks;
  FbId n_places;
  FbSpot *spots; /* they no longer change once the state has been copied */
  gboolean has_borrowed_spots;
  FbScenario scenario; /* of a snapshot, whose blocks have the true values; a plan's director has its own */
} FbState;

FbState *fb_state_new (FbId n_places);

/* Threads may share a snapshot that is no longer changed. Each frees its own reference. */
FbState *fb_state_ref (FbState *self);
void fb_state_free (FbState *self);

/* Takes @block, and indexes its lanes. */
void fb_state_add (FbState *self, FbBlock *block);

/* Its block is NULL if there is none. @self may be NULL. */
FbPlace fb_state_find (const FbState *self, FbId id);

/* Makes @tag another name of an @output of @holder, which is there. */
void fb_state_alias (FbState *self, FbId tag, FbId holder, int output);

/* Takes an item out of a snapshot, so that it starts afresh after a restore. */
void fb_state_forget (FbState *self, FbId id);

/* About how much memory it takes. */
gsize fb_state_measure (const FbState *self);

/* [control] A state that fb_state_save() can copy @self into. */
FbState *fb_state_new_like (const FbState *self);

/* [frame] */
void fb_state_save (const FbState *self, FbState *copy);

/* A snapshot's stored form. It names each algorithm and its state's version, so a module whose
 * algorithm is gone or has changed starts afresh. */
GBytes *fb_state_encode (const FbState *self);
FbState *fb_state_decode (GBytes *bytes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbState, fb_state_free)
