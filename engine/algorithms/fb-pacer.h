/* A clock of work done, which runs at a pace that may change, and wakes its process at a goal. */
#pragma once

#include "engine/sdk/fb-distributions.h"

#define FB_PACER_EVENTS 16 /* room for its own, and for any that come along a wire */
#define FB_PACE_RANGE FB_BETWEEN (0, 1000)

/* Work is in microseconds at a pace of 1. Zeroed, it stands still. */
typedef struct
{
  double pace, since_us, done; /* `done` is the work at `since_us` */
  double goal, has_goal;
  FbEventHandle event;
} FbPacer;

/* Whether this turn is the one for its goal. Ask before changing it. */
bool fb_pacer_is_due (const FbProcessTurn *turn, const FbPacer *self);

double fb_pacer_get_work (FbProcessTurn *turn, const FbPacer *self);

/* The most work that counts as done in this microsecond. */
double fb_pacer_get_reach (FbProcessTurn *turn, const FbPacer *self);

void fb_pacer_set_pace (FbProcessTurn *turn, FbPacer *self, double pace);

/* The process gets a turn when the work comes to @goal. With INFINITY, it never does. */
void fb_pacer_set_goal (FbProcessTurn *turn, FbPacer *self, double goal);

/* Work from a distribution of seconds. A draw below 0 is none. */
double fb_draw_work (FbProcessTurn *turn, const FbDistribution *seconds);
