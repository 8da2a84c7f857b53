#include "engine/algorithms/fb-pacer.h"

bool
fb_pacer_is_due (const FbProcessTurn *turn, const FbPacer *self)
{
  return turn->reason == FB_TURN_EVENT && turn->event.serial == self->event.serial;
}

double
fb_pacer_get_work (FbProcessTurn *turn, const FbPacer *self)
{
  return self->done + ((double) fb_sim_time_get (turn) - self->since_us) * self->pace;
}

double
fb_pacer_get_reach (FbProcessTurn *turn, const FbPacer *self)
{
  double reach = fb_pacer_get_work (turn, self) + self->pace / 2;

  return fb_pacer_is_due (turn, self) ? fmax (reach, self->goal) : reach;
}

static void
schedule (FbProcessTurn *turn, FbPacer *self)
{
  double left = fmax (self->goal - fb_pacer_get_work (turn, self), 0);

  if (fb_ev_event_is_pending (turn, self->event))
    fb_ev_event_cancel (turn, self->event);
  if (self->has_goal != 0 && self->pace > 0)
    self->event = fb_ev_self_schedule (turn, fb_sim_time_after (turn, left / self->pace / 1e6), 0, NULL);
}

void
fb_pacer_set_pace (FbProcessTurn *turn, FbPacer *self, double pace)
{
  if (pace == self->pace)
    return;

  self->done = fb_pacer_get_work (turn, self);
  self->since_us = (double) fb_sim_time_get (turn);
  self->pace = pace;
  schedule (turn, self);
}

void
fb_pacer_set_goal (FbProcessTurn *turn, FbPacer *self, double goal)
{
  if (goal == self->goal && fb_ev_event_is_pending (turn, self->event))
    return;

  self->has_goal = isfinite (goal) ? 1 : 0;
  self->goal = isfinite (goal) ? goal : 0;
  schedule (turn, self);
}

double
fb_draw_work (FbProcessTurn *turn, const FbDistribution *seconds)
{
  return fb_clamp (fb_dist_distribution_draw (turn, seconds), 0, 1e13) * 1e6;
}
