/* An algebraic loop: modules whose outputs are solved together within a frame. */
#pragma once

#include "engine/runtime/fb-network.h"
#include "engine/runtime/fb-patches.h"

/* Newton's method works on a dense matrix, so a loop that must be cut in more places is only iterated. */
#define FB_MAX_UNKNOWNS 200

typedef struct FbLoop FbLoop;

/* [control] The loop of all the modules in @chunks, which are wired. @networks has an FbNetwork for each of
 * the ordering's. */
FbLoop *fb_loop_new (const FbModel *model, const FbOrdering *ordering, const GPtrArray *networks,
                     FbChunk *chunks, guint n_chunks);
void fb_loop_free (FbLoop *self);

/* [control] Whether it has more than FB_MAX_UNKNOWNS. */
gboolean fb_loop_is_too_large (const FbLoop *self);

/* [frame] Computes the outputs of the members that are due at @time_us. */
void fb_loop_solve (FbLoop *self, gint64 time_us, FbPatches patches, FbFaults *faults);
