/* A network: equipment that is joined by pipes, and whose flows are solved together. Its modules then
 * compute their outputs from the answer, in their own chunks. */
#pragma once

#include "engine/runtime/fb-chunk.h"
#include "engine/runtime/fb-order.h"
#include "engine/runtime/fb-state.h"

typedef struct FbNetwork FbNetwork;

/* [control] @chunks leads from each enabled block to its chunk, which is wired. */
FbNetwork *fb_network_new (const FbModel *model, const FbPipework *pipework, const FbState *state,
                           GHashTable *chunks);
void fb_network_free (FbNetwork *self);

/* [frame] Whether any of its modules is. */
gboolean fb_network_is_due (const FbNetwork *self, gint64 time_us);

/* [frame] Solves it from the saved state and the present inputs, and changes neither. If there is no
 * solution, it holds the last and returns FALSE. */
gboolean fb_network_solve (FbNetwork *self);

/* [frame] Marks its modules by the last solve, and reports a failure that is new. */
void fb_network_mark (FbNetwork *self, gint64 time_us, FbFaults *faults);

/* [frame] Saves the last solution, if it has not been. */
void fb_network_update (FbNetwork *self);

/* [frame] The module at which it fails, or 0. */
FbId fb_network_get_trouble (const FbNetwork *self);
