#include "engine/runtime/fb-patches.h"

#include "engine/algorithms/fb-pieces.h"
#include "engine/model/fb-rules.h"

static gboolean
is_meant (const FbPatch *patch, const FbBlock *block, int lane)
{
  return block == NULL || (patch->cell.block == block && patch->cell.lane == lane);
}

static void
put (const FbPatch *patch, double value)
{
  if (patch->cell.is_output)
    *patch->cell.value = value;
  else
    fb_cell_write (&patch->cell, value);
}

void
fb_patches_lift (FbPatches self, const FbBlock *block, int lane)
{
  for (guint i = self.n; i-- > 0;)
    if (self.at[i].upset->is_on && is_meant (&self.at[i], block, lane))
      put (&self.at[i], self.at[i].upset->truth);
}

static double
confine (const FbPatch *patch, double value)
{
  double whole = patch->port.type == FB_REAL ? value : round (value);

  return isfinite (value) ? fb_port_confine (&patch->port, whole) : patch->upset->truth;
}

static void
lay (const FbPatch *patch)
{
  FbUpset *upset = patch->upset;

  upset->truth = *patch->cell.value;
  if (upset->action->kind == FB_ACTION_OVERRIDE)
    {
      upset->is_on = TRUE;
      upset->shown = confine (patch, upset->action->value);
    }
  if (upset->is_on)
    put (patch, upset->shown);
}

void
fb_patches_lay (FbPatches self)
{
  for (guint i = 0; i < self.n; i++)
    lay (&self.at[i]);
}

static double
falsify (FbUpset *upset, double truth, gint64 time_us)
{
  const FbAction *action = upset->action;
  gint64 elapsed_us = time_us - fb_upset_get_start_us (upset);
  double progress = elapsed_us < action->ramp_us ? (double) elapsed_us / (double) action->ramp_us : 1;

  switch (action->fail)
    {
    case FB_FAIL_STUCK:
      /* A loop may come here many times in that first frame. */
      upset->stuck_us = upset->stuck_us < 0 ? time_us : upset->stuck_us;
      return upset->stuck_us == time_us ? truth : upset->shown;
    case FB_FAIL_TO:
      return progress < 1 ? truth + progress * (action->value - truth) : action->value;
    case FB_FAIL_BIAS:
      return truth + progress * action->value;
    case FB_FAIL_GAIN:
      return truth * (1 + progress * (action->value - 1));
    case FB_FAIL_DRIFT:
      return truth + (double) elapsed_us / 1e6 * action->value;
    default:
      return truth + progress * action->value * fb_normal_at (action->stream, time_us);
    }
}

void
fb_patches_run (FbPatches self, const FbBlock *block, int lane, gint64 time_us)
{
  for (guint i = 0; i < self.n; i++)
    {
      const FbPatch *patch = &self.at[i];
      FbUpset *upset = patch->upset;

      if (!is_meant (patch, block, lane))
        continue;
      if (upset->action->kind == FB_ACTION_FAIL)
        {
          upset->truth = *patch->cell.value;
          upset->is_on = time_us >= fb_upset_get_start_us (upset) && time_us < fb_upset_get_end_us (upset);
          if (upset->is_on)
            upset->shown = confine (patch, falsify (upset, upset->truth, time_us));
        }
      lay (patch);
    }
}
