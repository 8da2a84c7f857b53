/* Edits, writes and restores: each is prepared as a change, and made whole between two frames. */
#include "engine/model/fb-composite.h"
#include "engine/runtime/fb-director.h"
#include "engine/runtime/fb-outlet.h"
#include "engine/runtime/fb-plan-private.h"
#include "engine/runtime/fb-runtime-private.h"

typedef struct
{
  FbCell cell;
  double value;
} Poke;

typedef struct
{
  FbPlan *plan; /* or NULL; afterwards, the one that it replaced */
  FbCell *tap_cells[FB_N_TAPS];
  GArray *recorded; /* or NULL for the same variables */
  FbProbes probes;
  GArray *pokes;
  FbState *aftermath; /* or NULL */
  gboolean is_reset;
  gint64 step_us; /* the model's */
} Change;

static void
make_change (FbCore *core, FbPace *pace, gpointer data)
{
  Change *change = data;
  FbPlan *old_plan = core->plan;

  if (old_plan != NULL)
    fb_patches_lift (fb_plan_get_director (old_plan)->patches, NULL, 0);
  if (change->plan != NULL)
    {
      if (old_plan != NULL)
        fb_plan_end (old_plan);
      fb_plan_begin (change->plan);
      core->plan = change->plan;
      change->plan = old_plan;
      for (FbOutlet *outlet = core->outlets; outlet != NULL; outlet = outlet->next)
        {
          FbCell *old_cells = outlet->cells;

          outlet->cells = outlet->next_cells;
          outlet->next_cells = old_cells;
        }
      for (int i = 0; i < FB_N_TAPS; i++)
        if (core->taps[i] != NULL)
          {
            FbCell *old_cells = core->taps[i]->cells;

            core->taps[i]->cells = change->tap_cells[i];
            core->taps[i]->next_us = fb_round_up (fb_core_get_time_us (core), core->taps[i]->every_us);
            change->tap_cells[i] = old_cells;
          }
    }
  if (change->recorded != NULL)
    fb_scribe_swap_probes (core->scribe, &change->probes, fb_core_get_time_us (core));
  for (guint i = 0; change->pokes != NULL && i < change->pokes->len; i++)
    fb_cell_write (&g_array_index (change->pokes, Poke, i).cell,
                   g_array_index (change->pokes, Poke, i).value);
  fb_patches_lay (fb_plan_get_director (core->plan)->patches);
  if (change->aftermath != NULL)
    fb_plan_save (core->plan, change->aftermath);
  fb_core_note_change (core, change->step_us);
  if (change->is_reset)
    pace->overruns = 0;
}

static void
submit (FbRuntime *self, Change *change)
{
  for (int i = 0; change->plan != NULL && i < FB_N_TAPS; i++)
    if (self->core.taps[i] != NULL)
      change->tap_cells[i] = fb_find_cells (change->plan, self->model, self->core.taps[i]->variables);
  for (FbOutlet *outlet = self->core.outlets; change->plan != NULL && outlet != NULL; outlet = outlet->next)
    outlet->next_cells = fb_find_cells (change->plan, self->model, outlet->variables);
  if (change->recorded == NULL && change->plan != NULL && self->core.scribe != NULL)
    change->recorded = self->core.scribe->probes.variables;
  if (change->recorded != NULL)
    change->probes =
        fb_probes_new (change->recorded, change->plan != NULL ? change->plan : self->core.plan, self->model);
  change->step_us = fb_model_get_settings (self->model)->step_us;
  fb_runtime_call (self, make_change, change);

  for (FbOutlet *outlet = self->core.outlets; outlet != NULL; outlet = outlet->next)
    g_clear_pointer (&outlet->next_cells, g_free);
  fb_probes_clear (&change->probes);
  g_clear_pointer (&change->plan, fb_plan_free);
  for (int i = 0; i < FB_N_TAPS; i++)
    g_free (change->tap_cells[i]);
}

static gboolean
configures_with (const FbModel *model, const FbItem *module, FbRef variable)
{
  for (int p = 0; module->kind == FB_ITEM_MODULE && p < module->n_bindings; p++)
    {
      const FbPort *port = &module->module.shape->ports[p];
      const FbItem *inner;

      if (port->role == FB_OUTPUT || !fb_ref_equal (fb_module_get_variable (module, p), variable))
        continue;
      inner = fb_item_is_instance (module) ? fb_model_find_inside (model, module, port->name) : NULL;
      if (port->structural || (inner != NULL && fb_variable_configures (model, (FbRef){ inner->id })))
        return TRUE;
    }
  return FALSE;
}

gboolean
fb_variable_configures (const FbModel *model, FbRef variable)
{
  const FbItem *item = fb_model_get (model, variable.id);

  for (guint i = 0; i < item->n_users; i++)
    if (configures_with (model, fb_model_get (model, item->users[i]), variable))
      return TRUE;

  /* An output of a composite that nothing inside writes is a constant outside it too. */
  return configures_with (model, item, variable) ||
         (item->scope == FB_SCOPE_PART && item->kind == FB_ITEM_VARIABLE && item->variable.role == FB_OUTPUT);
}

/* Adds to @variables those whose stored value @change changed. Returns whether it needs a new plan. */
static gboolean
examine (const FbModel *model, const FbChange *change, GArray *variables)
{
  const FbItem *before = change->before, *after = change->after;
  FbItemKind kind = after != NULL ? after->kind : before->kind;
  guint n_before = variables->len;

  if (kind == FB_ITEM_ALARM)
    return before == NULL || after == NULL || !fb_item_runs_alike (before, after);
  if ((kind != FB_ITEM_MODULE && kind != FB_ITEM_VARIABLE) ||
      (after != NULL ? after : before)->scope == FB_SCOPE_MEMBER)
    return FALSE;
  if (before == NULL || after == NULL)
    return TRUE;

  if (kind == FB_ITEM_VARIABLE &&
      (before->variable.value != after->variable.value || before->variable.type != after->variable.type))
    g_array_append_vals (variables, &(FbRef){ after->id }, 1);
  if (!fb_item_runs_alike (before, after))
    return TRUE;
  for (int p = 0; p < after->n_bindings; p++)
    if (before->bindings[p].value != after->bindings[p].value)
      {
        FbRef own = fb_module_get_port (after, p);

        g_array_append_val (variables, own);
      }
  for (guint i = n_before; i < variables->len; i++)
    if (fb_variable_configures (model, g_array_index (variables, FbRef, i)))
      return TRUE;
  return FALSE;
}

void
fb_runtime_apply (FbRuntime *self, const FbEdit *edit)
{
  fb_runtime_apply_recording (self, edit, NULL);
}

void
fb_runtime_apply_recording (FbRuntime *self, const FbEdit *edit, GArray *recorded)
{
  const FbChanges *changes = fb_edit_get_changes (edit);
  const GArray *restarts = fb_edit_get_restarts (edit);
  g_autoptr (GArray) variables = g_array_copy ((GArray *) fb_edit_get_sets (edit));
  g_autoptr (GArray) pokes = g_array_new (FALSE, FALSE, sizeof (Poke));
  gboolean needs_plan = changes->settings_changed || restarts->len > 0;
  gboolean has_alarms = fb_alarms_count (fb_plan_get_alarms (self->core.plan)) > 0;
  gboolean uses_names = fb_plan_uses_names (self->core.plan);
  Change change = { .recorded = recorded, .pokes = pokes };

  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *item = &g_array_index (changes->items, FbChange, i);

      /* A new name may be the one that an alarm has been missing, or an undo may take that away again. */
      needs_plan |= examine (self->model, item, variables) ||
                    ((has_alarms || uses_names) && item->before != NULL && item->after != NULL &&
                     !g_str_equal (item->before->name, item->after->name));
    }
  if (needs_plan)
    {
      const FbDirector *live = fb_plan_get_director (self->core.plan);

      change.plan = fb_plan_new (self->model, fb_plan_get_state (self->core.plan), TRUE, restarts);
      fb_plan_set_director (change.plan,
                            fb_director_new (change.plan, self->model, &live->scenario, live, NULL),
                            &live->scenario);
    }

  for (guint i = 0; i < variables->len; i++)
    {
      FbRef variable = g_array_index (variables, FbRef, i);
      FbVariableInfo info;

      if (fb_model_describe (self->model, fb_model_follow (self->model, variable), &info) &&
          info.writer.id == 0 &&
          (info.flags == 0 || fb_ref_equal (variable, fb_model_follow (self->model, variable))))
        {
          Poke poke = { fb_plan_find (needs_plan ? change.plan : self->core.plan, self->model, variable),
                        info.value };

          if (poke.cell.value != NULL)
            g_array_append_val (pokes, poke);
          if (uses_names && !needs_plan)
            fb_rounds_note_stored (self->core.plan->rounds, fb_model_follow (self->model, variable),
                                   info.value);
        }
    }
  if (self->wants_aftermath && (needs_plan || pokes->len > 0))
    self->aftermath = change.aftermath = fb_plan_new_snapshot (needs_plan ? change.plan : self->core.plan);
  self->wants_aftermath = FALSE;
  submit (self, &change);
}

void
fb_runtime_want_aftermath (FbRuntime *self, gboolean wants)
{
  self->wants_aftermath = wants;
}

FbState *
fb_runtime_take_aftermath (FbRuntime *self)
{
  return g_steal_pointer (&self->aftermath);
}

static void
save_state (FbCore *core, FbPace *pace, gpointer data)
{
  fb_plan_save (core->plan, data);
}

FbState *
fb_runtime_snapshot (FbRuntime *self)
{
  FbState *snapshot = fb_plan_new_snapshot (self->core.plan);

  fb_runtime_call (self, save_state, snapshot);
  return snapshot;
}

void
fb_runtime_restore (FbRuntime *self, const FbState *snapshot)
{
  FbPlan *plan = fb_plan_new (self->model, snapshot, FALSE, NULL);
  const FbScenario *donor = snapshot != NULL ? &snapshot->scenario : NULL;

  fb_plan_set_director (plan, fb_director_new (plan, self->model, donor, NULL, NULL), donor);
  submit (self, &(Change){ .plan = plan, .is_reset = snapshot == NULL });
}

static void
set_scribe (FbCore *core, FbPace *pace, gpointer scribe)
{
  core->scribe = scribe;
}

void
fb_runtime_set_scribe (FbRuntime *self, FbScribe *scribe, GArray *recorded)
{
  fb_runtime_call (self, set_scribe, scribe);
  submit (self, &(Change){ .recorded = recorded });
}
