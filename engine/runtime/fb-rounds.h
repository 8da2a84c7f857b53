/* The events and processes of a plan: its scheduler, joined to its blocks and frames. */
#pragma once

#include "engine/runtime/fb-chunk.h"
#include "engine/runtime/fb-patches.h"

typedef struct FbRounds FbRounds;

/* [control] Returns NULL if no module of @plan has processes. */
FbRounds *fb_rounds_new (const FbPlan *plan, const FbModel *model, FbChunk *chunks, guint n_chunks);
void fb_rounds_free (FbRounds *self);

/* [control] Whether a process looks up names, so that the plan depends on them. */
gboolean fb_rounds_use_names (const FbRounds *self);

/* [control] An edit has stored @value in @holder, which goes back to that if a process lets go of it. */
void fb_rounds_note_stored (const FbRounds *self, FbRef holder, double value);

/* The rest are for the frame thread. The patches are lifted for the first three. */

/* Takes up what is in the arenas, once those have been carried over. */
void fb_rounds_begin (FbRounds *self, gint64 time_us);

/* Brings the arenas up to date, for a snapshot. */
void fb_rounds_save (const FbRounds *self);

/* The same for the next plan, to which it leaves the blocks as if no process had set anything. */
void fb_rounds_end (const FbRounds *self);

/* The events that are due by the frame at @time_us. */
void fb_rounds_run_before (FbRounds *self, gint64 time_us, FbPatches patches, FbFaults *faults);

/* The turns of the roots whose modules have had that frame. */
void fb_rounds_run_after (FbRounds *self, gint64 time_us, FbPatches patches, FbFaults *faults);
