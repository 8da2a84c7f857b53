#include "engine/runtime/fb-director.h"

#include "engine/model/fb-composite.h"
#include "engine/runtime/fb-tap.h"

#include <stdlib.h>

/* Costly to make, so successive directors share it. */
typedef struct
{
  FbExpression *expression;
  double *values;
} Condition;

struct FbTrigger
{
  FbUpset *upset;
  Condition *condition; /* NULL for `at` */
  FbCell *cells;
};

static void
clear_condition (gpointer data)
{
  Condition *self = data;

  g_clear_pointer (&self->expression, fb_expression_free);
  g_free (self->values);
}

static Condition *
get_condition (const FbAction *action, const FbDirector *live)
{
  g_autofree char *problem = NULL;
  Condition *self;

  for (guint i = 0; live != NULL && i < live->n_triggers; i++)
    if (live->triggers[i].upset->action == action)
      return g_rc_box_acquire (live->triggers[i].condition);

  self = g_rc_box_new0 (Condition);
  self->expression = fb_expression_new (action->condition, &problem);
  self->values = g_new0 (double, action->operands->len);
  if (self->expression != NULL && (guint) fb_expression_n_names (self->expression) != action->operands->len)
    g_clear_pointer (&self->expression, fb_expression_free);
  for (int i = 0; self->expression != NULL && i < fb_expression_n_names (self->expression); i++)
    fb_expression_bind (self->expression, i, i);
  return self;
}

/* A port that has been wired since is no longer the variable that was meant. */
static FbCell
find_target (const FbPlan *plan, const FbModel *model, FbRef variable, FbPort *port)
{
  const FbItem *module = variable.port != 0 ? fb_model_get (model, variable.id) : NULL;
  int index = module != NULL && module->kind == FB_ITEM_MODULE
                  ? fb_shape_find_key (module->module.shape, variable.port)
                  : -1;
  FbVariableInfo info;

  if (index >= 0 && module->module.shape->ports[index].role != FB_OUTPUT &&
      module->bindings[index].to.id != 0)
    return (FbCell){ 0 };
  if (index >= 0)
    *port = module->module.shape->ports[index];
  else if (fb_model_describe (model, variable, &info))
    *port = (FbPort){ .type = info.type };
  else
    return (FbCell){ 0 };
  return fb_plan_find (plan, model, variable);
}

static gboolean
is_possible (const FbPlan *plan, const FbModel *model, const FbAction *action)
{
  FbPort port;

  if (action->kind != FB_ACTION_ARM)
    return find_target (plan, model, action->variable, &port).value != NULL;
  for (guint i = 0; action->operands != NULL && i < action->operands->len; i++)
    if (fb_plan_find (plan, model, g_array_index (action->operands, FbRef, i)).value == NULL)
      return FALSE;
  return TRUE;
}

static gboolean
is_ended (const FbPlan *plan, const FbModel *model, const FbUpset *upset, const FbAction *by)
{
  const FbAction *action = upset->action;
  gboolean is_end = (int) by->kind - FB_ACTION_RELEASE == (int) action->kind - FB_ACTION_OVERRIDE;

  if (!is_end && (by->kind != action->kind || by->kind == FB_ACTION_ARM))
    return FALSE;
  if (is_end && by->label != NULL)
    return g_strcmp0 (by->label, action->label) == 0;
  if (by->kind == FB_ACTION_DISARM)
    return by->number == 0 ? !fb_action_is_watcher (action) : by->number == upset->number;
  return by->variable.id == 0 ||
         fb_plan_find (plan, model, by->variable).value == fb_plan_find (plan, model, action->variable).value;
}

/* An edit may make one variable of two. Then the later of two alike replaces the earlier. */
static gboolean
is_replaced (const FbPlan *plan, const FbModel *model, const FbScenario *scenario, guint index)
{
  for (guint i = index + 1; i < scenario->n_upsets; i++)
    if (is_ended (plan, model, &scenario->upsets[index], scenario->upsets[i].action) &&
        is_possible (plan, model, scenario->upsets[i].action))
      return TRUE;
  return FALSE;
}

static int
compare_patches (const void *data_a, const void *data_b)
{
  const FbPatch *a = data_a, *b = data_b;

  if (a->stage != b->stage)
    return a->stage - b->stage;
  if (a->turn != b->turn)
    return a->turn < b->turn ? -1 : 1;
  if (a->upset->action->kind != b->upset->action->kind)
    return a->upset->action->kind == FB_ACTION_FAIL ? -1 : 1;
  return a->upset->number < b->upset->number ? -1 : 1;
}

static void
bind (FbDirector *self, const FbPlan *plan, const FbModel *model, const FbDirector *live)
{
  self->patches.at = g_new (FbPatch, self->scenario.n_upsets + 1);
  self->triggers = g_new (FbTrigger, self->scenario.n_upsets + 1);
  for (guint i = 0; i < self->scenario.n_upsets; i++)
    {
      FbUpset *upset = &self->scenario.upsets[i];
      const FbAction *action = upset->action;
      FbPatch patch = { upset };

      if (action->kind != FB_ACTION_ARM)
        {
          patch.cell = find_target (plan, model, action->variable, &patch.port);
          fb_plan_place_patch (plan, &patch);
          self->patches.at[self->patches.n++] = patch;
        }
      else if (action->condition != NULL)
        self->triggers[self->n_triggers++] =
            (FbTrigger){ upset, get_condition (action, live), fb_find_cells (plan, model, action->operands) };
      else
        self->triggers[self->n_triggers++] = (FbTrigger){ upset };
    }
  qsort (self->patches.at, self->patches.n, sizeof (FbPatch), compare_patches);
}

FbDirector *
fb_director_new (const FbPlan *plan, const FbModel *model, const FbScenario *donor, const FbDirector *live,
                 FbAction *action)
{
  FbDirector *self = g_new0 (FbDirector, 1);
  FbScenario *scenario = &self->scenario;

  for (guint i = 0; donor != NULL && i < donor->n_upsets; i++)
    if (is_possible (plan, model, donor->upsets[i].action) &&
        !(action != NULL ? is_ended (plan, model, &donor->upsets[i], action)
                         : is_replaced (plan, model, donor, i)))
      fb_scenario_add (scenario, donor->upsets[i].action, donor->upsets[i].number);
  scenario->last_number = donor != NULL ? donor->last_number : 0;

  if (action != NULL && action->kind < FB_ACTION_RELEASE)
    scenario->last_number++;
  if (action != NULL && action->kind < FB_ACTION_RELEASE && is_possible (plan, model, action))
    fb_scenario_add (scenario, action, scenario->last_number);
  bind (self, plan, model, live);
  return self;
}

void
fb_director_free (FbDirector *self)
{
  for (guint i = 0; i < self->n_triggers; i++)
    {
      if (self->triggers[i].condition != NULL)
        g_rc_box_release_full (self->triggers[i].condition, clear_condition);
      g_free (self->triggers[i].cells);
    }
  fb_scenario_clear (&self->scenario);
  g_free (self->patches.at);
  g_free (self->triggers);
  g_free (self);
}

/* ---- The frame thread ---- */

static gint64
get_due_us (const FbUpset *upset)
{
  return upset->action->condition == NULL ? upset->action->at_us : upset->is_on ? 0 : FB_NEVER;
}

void
fb_director_begin (FbDirector *self, const FbScenario *donor, gint64 time_us)
{
  if (donor != NULL)
    fb_scenario_carry (&self->scenario, donor, time_us);
  self->due_us = FB_NEVER;
  for (guint i = 0; i < self->n_triggers; i++)
    self->due_us = MIN (self->due_us, get_due_us (self->triggers[i].upset));
}

void
fb_director_watch (FbDirector *self)
{
  for (guint i = 0; i < self->n_triggers; i++)
    {
      const FbTrigger *trigger = &self->triggers[i];
      const Condition *condition = trigger->condition;

      if (condition == NULL || condition->expression == NULL || trigger->upset->is_on)
        continue;
      for (guint j = 0; j < trigger->upset->action->operands->len; j++)
        condition->values[j] = *trigger->cells[j].value;
      trigger->upset->is_on = fabs (fb_expression_evaluate (condition->expression, condition->values)) > 0;
      self->due_us = MIN (self->due_us, get_due_us (trigger->upset));
    }
}

const FbUpset *
fb_director_find_due (const FbDirector *self, gint64 time_us)
{
  const FbUpset *first = NULL;
  gint64 first_us = FB_NEVER;

  for (guint i = 0; i < self->n_triggers; i++)
    {
      const FbUpset *upset = self->triggers[i].upset;
      gint64 due_us = upset->is_on ? time_us : get_due_us (upset);

      if (due_us <= time_us && due_us < first_us)
        {
          first = upset;
          first_us = due_us;
        }
    }
  return first;
}
