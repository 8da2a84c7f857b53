/* Cuts a model into blocks of like modules, in an order in which they can run. */
#pragma once

#include "engine/runtime/fb-order.h"
#include "engine/runtime/fb-state.h"

typedef struct
{
  const FbModel *model;
  const FbOrdering *ordering;
  const FbState *donor; /* whose state the modules will take; may be NULL */
  gboolean may_share;   /* the donor is live, so its blocks can be used as they are */
  GHashTable *restarts; /* the IDs of modules that take no state, to their FbRestart */
} FbBatching;

/* [control] The blocks of one loop are next to each other. */
FbState *fb_batching_run (const FbBatching *self);

/* Where @module's state is in the donor. Its block is NULL if the module starts afresh. */
FbPlace fb_batching_find_state (const FbBatching *self, const FbItem *module);
