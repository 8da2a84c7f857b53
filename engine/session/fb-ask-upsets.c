#include "engine/session/fb-ask-upsets.h"

#include "engine/model/fb-composite.h"
#include "engine/runtime/fb-action-text.h"
#include "engine/session/fb-engine-private.h"

/* Under an override, that of the malfunction beneath. */
static double
get_truth (const FbEngine *self, const FbScenario *scenario, const FbUpset *upset)
{
  const FbPlan *plan = fb_runtime_get_plan (self->runtime);
  const double *cell = fb_plan_find (plan, self->model, upset->action->variable).value;

  for (guint i = 0; upset->action->kind == FB_ACTION_OVERRIDE && i < scenario->n_upsets; i++)
    if (scenario->upsets[i].action->kind == FB_ACTION_FAIL &&
        fb_plan_find (plan, self->model, scenario->upsets[i].action->variable).value == cell)
      return scenario->upsets[i].truth;
  return upset->truth;
}

GVariant *
fb_engine_answer_upsets (FbEngine *self, GVariant *request, GError **error)
{
  GVariantBuilder answer = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a" FB_UPSET_TYPE));
  FbScenario scenario = { 0 };

  fb_runtime_copy_scenario (self->runtime, &scenario);
  for (guint i = 0; i < scenario.n_upsets; i++)
    {
      const FbUpset *upset = &scenario.upsets[i];
      const FbAction *action = upset->action;
      gboolean is_trigger = action->kind == FB_ACTION_ARM, is_on = upset->is_on && !is_trigger;
      gint64 end_us = fb_upset_get_end_us (upset);
      g_autofree char *tag = fb_model_dup_tag (self->model, action->variable);
      g_autofree char *command = fb_action_print (action, self->model);

      if (fb_action_is_watcher (action))
        continue;
      g_variant_builder_add (&answer, FB_UPSET_TYPE, upset->number, (guint) action->kind,
                             tag != NULL ? tag : "", command, action->label != NULL ? action->label : "",
                             !is_trigger                 ? fb_upset_get_start_us (upset)
                             : action->condition == NULL ? action->at_us
                                                         : (gint64) -1,
                             end_us != G_MAXINT64 ? end_us : (gint64) -1, is_on,
                             is_on ? get_truth (self, &scenario, upset) : 0.0, is_on ? upset->shown : 0.0);
    }
  fb_scenario_clear (&scenario);
  return g_variant_builder_end (&answer);
}
