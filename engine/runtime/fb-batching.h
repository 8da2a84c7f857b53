/* Cuts a model into blocks of like modules, in an order in which they can run. */
#pragma once

#include "engine/runtime/fb-order.h"
#include "engine/runtime/fb-state.h"

/* Why a module takes no state; see FbRestart. */
typedef enum
{
  FB_START_NONE,
  FB_START_AFRESH,
  FB_START_RESUMES,
} FbStart;

typedef struct
{
  const FbModel *model;
  const FbOrdering *ordering;
  const FbState *donor; /* whose state the modules will take; may be NULL */
  gboolean may_share;   /* the donor is live, so its blocks can be used as they are */
  const guint8 *starts; /* an FbStart for each ID */
} FbBatching;

/* [control] The blocks of one loop or strand are next to each other. */
FbState *fb_batching_run (const FbBatching *self);

/* Where @module's state is in the donor. Its block is NULL if the module starts afresh. */
FbPlace fb_batching_find_state (const FbBatching *self, FbId module);
