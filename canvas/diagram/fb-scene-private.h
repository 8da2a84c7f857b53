/* Shared by the files of FbScene. */
#pragma once

#include "canvas/diagram/fb-index.h"
#include "canvas/diagram/fb-scene.h"

struct FbScene
{
  const FbModel *model;
  FbId sheet;
  gboolean with_notes;

  GHashTable *blocks;   /* by ID; those that are placed */
  GHashTable *waiting;  /* by ID; those that are not */
  GHashTable *unstored; /* a set of IDs: placed here, but not in the model */
  GHashTable *held;     /* a set of IDs */
  FbIndex *block_index;
  FbRect extent;
  gboolean extent_is_stale;
  GArray *damage; /* of FbRect */

  GHashTable *nets; /* by source */
  FbIndex *net_index;
  FbRect routed;      /* an area that lacks no wire */
  gboolean disturbed; /* some wires were routed round others that came later */
  FbRef lifted;
  FbId bent; /* the block that has `bent_route` in place of its own */
  char *bent_route;

  GHashTable *turns; /* of FbTurn, by ID; only those that are marked */
};

void fb_scene_add_damage (FbScene *self, FbRect area);

/* Drops the block's own wires, and those that it is in the way of or has pushed aside. */
void fb_scene_drop_nets_near (FbScene *self, const FbDiagramBlock *block);
void fb_scene_unbend (FbScene *self);
