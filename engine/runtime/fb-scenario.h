/* The overrides, malfunctions and triggers of a run. They are part of its state. */
#pragma once

#include "engine/runtime/fb-action.h"

#define FB_MAX_UPSETS 1000

typedef struct
{
  FbAction *action;
  guint number; /* from 1, in the order given */

  /* The frame thread's. */
  gint64 given_us;
  gboolean is_on;      /* it shows `shown`; or, of a trigger, its condition has held */
  double truth, shown; /* under an override, the truth is what a malfunction shows */
  gint64 stuck_us;     /* the frame whose value a `stuck` has, or -1 */
} FbUpset;

typedef struct
{
  guint last_number;
  guint n_upsets;
  FbUpset *upsets; /* by number */
} FbScenario;

/* [control] Appends an upset that has yet to begin. */
FbUpset *fb_scenario_add (FbScenario *self, FbAction *action, guint number);

/* [control] Gives the empty @self the upsets of @other, for fb_scenario_carry() to fill in. */
void fb_scenario_imitate (FbScenario *self, const FbScenario *other);
void fb_scenario_clear (FbScenario *self);

/* [control] Drops the malfunctions that have had their last frame by @time_us. Not for a live one. */
void fb_scenario_drop_expired (FbScenario *self, gint64 time_us);

/* [frame] Takes how each upset stands in @other. Those that it lacks are given at @time_us. */
void fb_scenario_carry (FbScenario *self, const FbScenario *other, gint64 time_us);

/* Of a malfunction: its frames are from the first to just before the second. */
gint64 fb_upset_get_start_us (const FbUpset *self);
gint64 fb_upset_get_end_us (const FbUpset *self);
