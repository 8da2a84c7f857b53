/* A scenario, bound to one plan: its patches, and the triggers that it watches. */
#pragma once

#include "engine/runtime/fb-patches.h"

typedef struct FbTrigger FbTrigger;

struct FbDirector
{
  FbScenario scenario;
  FbPatches patches;
  FbTrigger *triggers;
  guint n_triggers;
  gint64 due_us; /* of the first trigger: 0 if a condition has held; FB_NEVER if there is none */
};

/* [control] Has the upsets of @donor whose variables @plan has, after @action. Either may be NULL. @live is
 * the director that this will replace, or NULL. */
FbDirector *fb_director_new (const FbPlan *plan, const FbModel *model, const FbScenario *donor,
                             const FbDirector *live, FbAction *action);
void fb_director_free (FbDirector *self);

/* [frame] Takes over from the same @donor. Its patches are not laid yet. */
void fb_director_begin (FbDirector *self, const FbScenario *donor, gint64 time_us);

/* [frame] Looks at the conditions, after a frame's outputs. */
void fb_director_watch (FbDirector *self);

/* [frame] The first trigger that must fire before a frame at @time_us, or NULL. */
const FbUpset *fb_director_find_due (const FbDirector *self, gint64 time_us);

/* [control] Fills in where @patch, which has its cell, comes in the plan. */
void fb_plan_place_patch (const FbPlan *self, FbPatch *patch);
