#pragma once

#include "engine/runtime/fb-alarms.h"
#include "engine/runtime/fb-director.h"
#include "engine/runtime/fb-plan.h"
#include "engine/runtime/fb-rounds.h"
#include "engine/runtime/fb-team.h"

/* Brings one module from the donor into a new block. */
typedef struct
{
  FbPlace from, to;
  gboolean with_state;
} FbMove;

/* Brings one variable's value. */
typedef struct
{
  const double *from;
  double *to;
} FbCopy;

struct FbPlan
{
  FbState *state;
  FbChunk *chunks; /* of the enabled modules, in order */
  guint n_chunks;
  GArray *stages; /* in the order of the schedule */
  GArray *ties;   /* of FbTie, until there is a schedule */
  FbSchedule *schedule;
  FbTeam *team; /* NULL with one thread */
  GPtrArray *networks;
  FbAlarms *alarms;
  FbDirector *director;
  FbRounds *rounds;     /* NULL if no module has processes */
  gint64 alarm_step_us; /* its multiples are frames too, whatever the modules do; 0 with no alarms */
  gint64 next_us;
  guint timing_round; /* whatever has not been timed in this one is, when it next runs */

  const FbState *donor;
  const FbScenario *donor_scenario;
  GArray *moves, *copies;
};

/* [frame] An FbSliceFunc, whose data is the plan. */
void fb_plan_run_slice (FbSlice *slice, gpointer data);
