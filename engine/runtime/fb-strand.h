/* Many thin levels in a row, as in a long chain. A block for each would be nearly empty, so their modules
 * share full blocks, and compute their outputs a few lanes at a time, in order of level. */
#pragma once

#include "engine/runtime/fb-chunk.h"
#include "engine/runtime/fb-order.h"
#include "engine/runtime/fb-patches.h"

typedef struct FbStrand FbStrand;

/* [control] The strand of all the modules in @chunks, which are wired. */
FbStrand *fb_strand_new (const FbOrdering *ordering, FbChunk *chunks, guint n_chunks);
void fb_strand_free (FbStrand *self);

/* [control] The turn in which the lane of @cell computes. */
guint fb_strand_find_turn (const FbStrand *self, const FbCell *cell);

/* [frame] Computes the outputs of the modules that are due at @time_us. */
void fb_strand_run (FbStrand *self, gint64 time_us, FbPatches patches, FbFaults *faults);
