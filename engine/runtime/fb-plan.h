/* What runs: the model's modules as chunks in order, wired to each other's columns. */
#pragma once

#include "engine/runtime/fb-faults.h"
#include "engine/runtime/fb-reading.h"
#include "engine/runtime/fb-state.h"

#define FB_NEVER G_MAXINT64

typedef struct FbPlan FbPlan;
typedef struct FbDirector FbDirector;

/* Where a variable's live value is. Good for as long as the plan is. */
typedef struct
{
  double *value; /* NULL if there is no such variable */
  FbBlock *block;
  int lane;
  gboolean is_output;
} FbCell;

/* [control] Plans @model, to go on from @donor, or from the start if that is NULL. With @may_share, the
 * donor is the live state, and its unchanged blocks are used in place. @restarts, of FbRestart, may be
 * NULL. The donor must live until the plan has begun. */
FbPlan *fb_plan_new (const FbModel *model, const FbState *donor, gboolean may_share, const GArray *restarts);
void fb_plan_free (FbPlan *self);

/* [control] @model is the one that was planned, or differs only in what needs no new plan. */
FbCell fb_plan_find (const FbPlan *self, const FbModel *model, FbRef variable);

/* [control] The same for a named variable or an output, whatever the model has become. */
FbCell fb_plan_find_output (const FbPlan *self, FbRef variable);

/* [control] The modules in the same algebraic loop as @module, as FbId, and whether that is too large for
 * Newton's method. Returns: (transfer full). */
GArray *fb_plan_list_loop (const FbPlan *self, FbId module, gboolean *is_too_large);

/* Control may look at its layout, but only the frame thread at its values. */
FbState *fb_plan_get_state (const FbPlan *self);

/* [control] The enabled modules, and the smallest of their steps, or FB_NEVER. */
guint fb_plan_count_modules (const FbPlan *self);
gint64 fb_plan_get_least_step_us (const FbPlan *self);

/* [control] How many threads share a frame. */
guint fb_plan_count_threads (const FbPlan *self);

/* [control] Whether processes look up names in it, so that a new name needs a new plan. */
gboolean fb_plan_uses_names (const FbPlan *self);

/* [control] A plan that has not begun needs a director, which it takes. @donor is that director's. */
void fb_plan_set_director (FbPlan *self, FbDirector *director, const FbScenario *donor);
FbDirector *fb_plan_get_director (const FbPlan *self);

/* [frame] Has @director take over, and returns the old one. The patches of both are lifted. */
FbDirector *fb_plan_swap_director (FbPlan *self, FbDirector *director);

/* [control] A state that fb_plan_save() can copy into. */
FbState *fb_plan_new_snapshot (const FbPlan *self);

/* [frame] */
void fb_plan_save (const FbPlan *self, FbState *snapshot);

/* [frame] Takes over the donor's state and clock. The patches of both are lifted. */
void fb_plan_begin (FbPlan *self);

/* [frame] Leaves the state for the next plan to take over. The patches are lifted. */
void fb_plan_end (FbPlan *self);

/* [frame] The time of the next frame, or FB_NEVER. */
gint64 fb_plan_get_next_us (const FbPlan *self);

/* [frame] Computes the outputs of that frame, and advances the states. Values are recorded next, and then the
 * frame is closed, which gives the processes their turns. */
void fb_plan_run_frame (FbPlan *self, FbFaults *faults);
void fb_plan_close_frame (FbPlan *self, FbFaults *faults);

/* [frame] Computes only the outputs. The frame is still to run. */
void fb_plan_preview (FbPlan *self, FbFaults *faults);

/* [frame] Adds the modules that are bad or clamped now; of a network that fails, only one. */
void fb_plan_list_marked (const FbPlan *self, FbFaults *marked);

/* [frame] */
static inline FbReading
fb_cell_read (const FbCell *self)
{
  FbReading reading = { 0, FB_QUALITY_UNKNOWN };

  if (self->value != NULL)
    reading = (FbReading){ *self->value, FB_QUALITY_GOOD };
  if (self->is_output && (self->block->marks[self->lane] & FB_MARKS_BAD))
    reading.quality |= FB_QUALITY_BAD;
  if (self->is_output && self->block->disabled)
    reading.quality |= FB_QUALITY_HELD;
  return reading;
}

/* [frame] */
void fb_cell_write (const FbCell *self, double value);

static inline gint64
fb_round_up (gint64 time_us, gint64 step_us)
{
  return (time_us + step_us - 1) / step_us * step_us;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbPlan, fb_plan_free)
