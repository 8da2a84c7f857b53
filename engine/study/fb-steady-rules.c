#include "engine/study/fb-steady-rules.h"

#include "engine/model/fb-composite.h"
#include "engine/model/fb-offer.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-setup.h"

#include <glib/gi18n-lib.h>

static gboolean
reads_time (const FbModel *model, const FbItem *module)
{
  g_auto (FbSetup) setup = { 0 };

  fb_module_configure (model, module, module->module.step_us, &setup, NULL);
  return setup.reads_clock || module->module.shape->algorithm->reads_clock;
}

/* A part is edited through its member, and so in all instances. */
static void
append_edit (const FbModel *model, const FbItem *module, const char *key, const char *value,
             GString *commands)
{
  g_string_append_printf (commands, "edit %s %s=%s\n", fb_model_get_member (model, module)->name, key, value);
}

/* Adds the commands that take the noise out of @module. Returns whether it may have had any. */
static gboolean
silence (const FbModel *model, const FbItem *module, GString *commands)
{
  const FbShape *shape = module->module.shape;
  gsize length = commands->len;

  for (int p = 0; p < shape->n_ports; p++)
    if (shape->ports[p].is_noise && (module->bindings[p].to.id != 0 || module->bindings[p].value != 0))
      append_edit (model, module, shape->ports[p].name, "0", commands);
  return commands->len > length;
}

static gboolean
has_processes (const FbPlantCopy *copy, FbId module)
{
  return fb_place_has_processes (
      fb_state_find (fb_plan_get_state (fb_runtime_get_plan (copy->runtime)), module));
}

static gboolean
is_fresh (const FbPlantCopy *copy, FbId module)
{
  FbPlace place = fb_state_find (fb_plan_get_state (fb_runtime_get_plan (copy->runtime)), module);

  return (place.block->marks[place.lane] & FB_MARK_FRESH) != 0;
}

static void
hold_clock (FbPlantCopy *copy, const GArray *modules, gint64 time_us)
{
  const FbState *state = fb_plan_get_state (fb_runtime_get_plan (copy->runtime));

  for (guint i = 0; i < modules->len; i++)
    {
      FbBlock *block = fb_state_find (state, g_array_index (modules, FbId, i)).block;

      block->holds_clock = TRUE;
      block->held_us = time_us;
    }
}

static gboolean
find_asked (const FbModel *model, const char *const *names, GHashTable *members, GError **error)
{
  for (; *names != NULL; names++)
    {
      const FbItem *item = fb_model_require (model, *names, error);

      if (item == NULL)
        return FALSE;
      if (!fb_item_computes (item))
        return fb_refuse (
            error,
            _ ("“%s” computes nothing, so it cannot be held. Name a module, or a part of an instance."),
            item->name);
      g_hash_table_add (members, GUINT_TO_POINTER (fb_model_get_member (model, item)->id));
    }
  return TRUE;
}

gboolean
fb_steady_hold (FbPlantCopy *copy, const char *const *asked, GArray *held, GArray *stopped,
                gboolean *reads_clock, GError **error)
{
  g_autoptr (GHashTable) members = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) commands = g_string_new (NULL);
  g_autoptr (GArray) timed = g_array_new (FALSE, FALSE, sizeof (FbId));
  gint64 time_us = fb_runtime_get_time_us (copy->runtime, NULL);

  if (!find_asked (copy->model, asked, members, error))
    return FALSE;
  *reads_clock = FALSE;
  for (const FbItem *item = NULL; (item = fb_model_next (copy->model, item));)
    {
      /* Pending events are times on the clock. */
      *reads_clock |= has_processes (copy, item->id);
      if (!fb_item_computes (item) || fb_module_is_held (item))
        continue;
      if (item->module.shape->algorithm->never_rests || has_processes (copy, item->id) ||
          g_hash_table_contains (members, GUINT_TO_POINTER (fb_model_get_member (copy->model, item)->id)))
        g_array_append_val (stopped, item->id);
      else if (reads_time (copy->model, item))
        g_array_append_val (timed, item->id);
      else if (!silence (copy->model, item, commands))
        continue;
      g_array_append_val (held, item->id);
    }
  *reads_clock |= timed->len > 0;
  if (!fb_plant_copy_edit (copy, commands->str, error))
    return FALSE;
  g_string_truncate (commands, 0);
  hold_clock (copy, timed, time_us);

  /* A module has no output to hold until it has had a frame. One that fails stays fresh. */
  for (guint i = 0; i < stopped->len; i++)
    {
      const FbItem *module = fb_model_get (copy->model, g_array_index (stopped, FbId, i));

      while (is_fresh (copy, module->id) &&
             fb_runtime_get_time_us (copy->runtime, NULL) <= fb_round_up (time_us, module->module.step_us))
        fb_runtime_step (copy->runtime);
      append_edit (copy->model, module, "disabled", "true", commands);
    }
  if (!fb_plant_copy_edit (copy, commands->str, error))
    return FALSE;
  hold_clock (copy, timed, time_us);
  return TRUE;
}

double
fb_steady_measure_wait (const FbPlantCopy *copy, const FbItem *module)
{
  const FbShape *shape = module->module.shape;
  const FbPlan *plan = fb_runtime_get_plan (copy->runtime);
  double values[FB_MAX_PORTS], two_steps = 2 * (double) module->module.step_us / 1e6;

  if (shape->algorithm->measure_wait == NULL)
    return two_steps;
  for (int p = 0; p < shape->n_ports; p++)
    values[p] = *fb_plan_find (plan, copy->model, fb_module_get_port (module, p)).value;
  return fmax (shape->algorithm->measure_wait (&(FbPortValues){ shape->ports, values, shape->n_ports }),
               two_steps);
}
