#include "engine/runtime/fb-scenario.h"

FbUpset *
fb_scenario_add (FbScenario *self, FbAction *action, guint number)
{
  self->upsets = g_renew (FbUpset, self->upsets, self->n_upsets + 1);
  self->upsets[self->n_upsets] = (FbUpset){ fb_action_ref (action), number, .stuck_us = -1 };
  self->last_number = MAX (self->last_number, number);
  return &self->upsets[self->n_upsets++];
}

void
fb_scenario_imitate (FbScenario *self, const FbScenario *other)
{
  for (guint i = 0; i < other->n_upsets; i++)
    fb_scenario_add (self, other->upsets[i].action, other->upsets[i].number);
  self->last_number = other->last_number;
}

void
fb_scenario_clear (FbScenario *self)
{
  for (guint i = 0; i < self->n_upsets; i++)
    fb_action_unref (self->upsets[i].action);
  g_free (self->upsets);
  *self = (FbScenario){ 0 };
}

void
fb_scenario_drop_expired (FbScenario *self, gint64 time_us)
{
  guint n_kept = 0;

  for (guint i = 0; i < self->n_upsets; i++)
    if (self->upsets[i].is_on || fb_upset_get_end_us (&self->upsets[i]) > time_us)
      self->upsets[n_kept++] = self->upsets[i];
    else
      fb_action_unref (self->upsets[i].action);
  self->n_upsets = n_kept;
}

void
fb_scenario_carry (FbScenario *self, const FbScenario *other, gint64 time_us)
{
  guint at = 0;

  for (guint i = 0; i < self->n_upsets; i++)
    {
      FbUpset *upset = &self->upsets[i];

      while (at < other->n_upsets && other->upsets[at].number < upset->number)
        at++;
      upset->given_us = time_us;
      if (at == other->n_upsets || other->upsets[at].number != upset->number)
        continue;
      upset->given_us = other->upsets[at].given_us;
      upset->is_on = other->upsets[at].is_on;
      upset->truth = other->upsets[at].truth;
      upset->shown = other->upsets[at].shown;
      upset->stuck_us = other->upsets[at].stuck_us;
    }
}

gint64
fb_upset_get_start_us (const FbUpset *self)
{
  return self->given_us + self->action->delay_us;
}

gint64
fb_upset_get_end_us (const FbUpset *self)
{
  return self->action->for_us > 0 ? fb_upset_get_start_us (self) + self->action->for_us : G_MAXINT64;
}
