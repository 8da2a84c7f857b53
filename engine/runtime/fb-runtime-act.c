/* Actions, and the triggers that hold the clock. */
#include "engine/runtime/fb-director.h"
#include "engine/runtime/fb-outlet.h"
#include "engine/runtime/fb-runtime-private.h"

typedef struct
{
  const FbAction *action;
  FbCell cell;
  FbDirector *director; /* or NULL; afterwards, the one that it replaced */
  gint64 step_us;
  gint64 time_us;
} Act;

static void
act (FbCore *core, FbPace *pace, gpointer data)
{
  const FbAlarms *alarms = fb_plan_get_alarms (core->plan);
  Act *self = data;
  const FbAction *action = self->action;

  self->time_us = fb_core_get_time_us (core);
  fb_patches_lift (fb_plan_get_director (core->plan)->patches, NULL, 0);
  if (self->director != NULL)
    self->director = fb_plan_swap_director (core->plan, self->director);
  else if (action->kind == FB_ACTION_ACK)
    fb_alarms_acknowledge (alarms, action->variable.id);
  else if (action->kind == FB_ACTION_SHELVE)
    fb_alarms_shelve (alarms, action->variable.id,
                      action->for_us > 0 ? MIN (self->time_us + action->for_us, FB_MAX_TIME_US) : 0);
  else if (self->cell.value != NULL && self->cell.block->algorithm == NULL)
    fb_cell_write (&self->cell, action->value);
  fb_patches_lay (fb_plan_get_director (core->plan)->patches);
  fb_core_note_change (core, self->step_us);
}

gint64
fb_runtime_act (FbRuntime *self, FbAction *action)
{
  const FbPlan *plan = self->core.plan;
  const FbDirector *live = fb_plan_get_director (plan);
  Act call = { action, .step_us = fb_model_get_settings (self->model)->step_us };
  FbScenario scenario = { 0 };

  if (action->kind >= FB_ACTION_OVERRIDE)
    {
      fb_runtime_copy_scenario (self, &scenario);
      call.director = fb_director_new (plan, self->model, &scenario, live, action);
      fb_scenario_clear (&scenario);
    }
  else if (action->kind <= FB_ACTION_PRESS)
    call.cell = fb_plan_find (plan, self->model, action->variable);
  fb_runtime_call (self, act, &call);
  g_clear_pointer (&call.director, fb_director_free);
  return call.time_us;
}

typedef struct
{
  FbScenario *scenario;
  gint64 time_us;
} Copy;

static void
copy_scenario (FbCore *core, FbPace *pace, gpointer data)
{
  Copy *copy = data;

  copy->time_us = fb_core_get_time_us (core);
  fb_scenario_carry (copy->scenario, &fb_plan_get_director (core->plan)->scenario, 0);
}

void
fb_runtime_copy_scenario (FbRuntime *self, FbScenario *scenario)
{
  Copy copy = { scenario };

  fb_scenario_imitate (scenario, &fb_plan_get_director (self->core.plan)->scenario);
  if (scenario->n_upsets > 0)
    fb_runtime_call (self, copy_scenario, &copy);
  fb_scenario_drop_expired (scenario, copy.time_us);
}

guint
fb_runtime_count_triggers (const FbRuntime *self)
{
  return fb_plan_get_director (self->core.plan)->n_triggers;
}

guint
fb_runtime_count_upsets (FbRuntime *self)
{
  FbScenario scenario = { 0 };
  guint n_upsets;

  fb_runtime_copy_scenario (self, &scenario);
  n_upsets = scenario.n_upsets;
  fb_scenario_clear (&scenario);
  return n_upsets;
}

/* ---- Holding the clock ---- */

static void
find_due (FbCore *core, FbPace *pace, gpointer data)
{
  gint64 now_us = fb_core_get_time_us (core);
  const FbUpset **due = data;

  if (fb_core_get_trigger_us (core) > now_us)
    return;
  *due = fb_director_find_due (fb_plan_get_director (core->plan), now_us);
  core->pause_us = now_us;
}

FbAction *
fb_runtime_take_due (FbRuntime *self, guint *number)
{
  const FbUpset *due = NULL;

  if (fb_plan_get_director (self->core.plan)->n_triggers > 0)
    fb_runtime_call (self, find_due, (gpointer) &due);
  if (due == NULL)
    return NULL;
  *number = due->number;
  return fb_action_ref (due->action);
}

static void
set_pause (FbCore *core, FbPace *pace, gpointer data)
{
  core->pause_us = *(gint64 *) data;
}

void
fb_runtime_pause_at (FbRuntime *self, gint64 time_us)
{
  fb_runtime_call (self, set_pause, &time_us);
}

static void
set_replaying (FbCore *core, FbPace *pace, gpointer data)
{
  core->is_replaying = *(gboolean *) data;
  if (!core->is_replaying)
    fb_outlets_show (core->outlets, fb_core_get_time_us (core), FALSE);
}

void
fb_runtime_set_replaying (FbRuntime *self, gboolean is_replaying)
{
  fb_runtime_call (self, set_replaying, &is_replaying);
}

void
fb_runtime_set_bell (FbRuntime *self, sem_t *bell)
{
  g_return_if_fail (self->pacer == NULL);

  self->core.bell = bell;
}
