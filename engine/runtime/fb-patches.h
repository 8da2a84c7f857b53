/* Overrides and malfunctions, as one plan runs them. Each is laid over its variable after the stage that
 * writes it, and lifted before, so that the writer goes on from the truth and every reader sees the patch. */
#pragma once

#include "engine/runtime/fb-plan.h"

typedef struct
{
  FbUpset *upset;
  FbCell cell;
  FbPort port; /* the values that the variable can take */
  int stage;   /* that writes it, or -1 */
  guint turn;  /* within that, if it is a strand */
} FbPatch;

/* In order of stage and turn, and a variable's malfunction before its override. */
typedef struct
{
  FbPatch *at;
  guint n;
} FbPatches;

/* All are for the frame thread. With a @block, they touch only the outputs of its @lane. */

/* Puts the true values back. */
void fb_patches_lift (FbPatches self, const FbBlock *block, int lane);

/* Lays them again, as they were. */
void fb_patches_lay (FbPatches self);

/* Lays them for the frame at @time_us. */
void fb_patches_run (FbPatches self, const FbBlock *block, int lane, gint64 time_us);
