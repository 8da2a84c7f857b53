/* Threads that help the frame thread through the slices of a large plan. */
#pragma once

#include "engine/runtime/fb-schedule.h"

typedef struct FbTeam FbTeam;

typedef void (*FbSliceFunc) (FbSlice *slice, gpointer data);

/* [control] How many threads a plan may use: FLYBALL_THREADS, or else one for each core. */
guint fb_team_get_most_threads (void);

/* [control] @schedule must outlive it. */
FbTeam *fb_team_new (FbSchedule *schedule, FbSliceFunc func, gpointer data);
void fb_team_free (FbTeam *self);

/* [frame] Runs each slice once, after those that it needs. The caller takes slices too, so it never waits for
 * a thread that has not woken, only for one that is in a slice. */
void fb_team_run (FbTeam *self);
