#include "engine/study/fb-steady-rules.h"

#include "engine/model/fb-composite.h"

#include <glib/gi18n-lib.h>

#define IS_ONE_OF(word, ...) g_strv_contains ((const char *const[]){ __VA_ARGS__, NULL }, word)

static const char *
get_algorithm (const FbItem *module)
{
  return module->module.shape->algorithm->name;
}

static double
read_port (const FbPlantCopy *copy, const FbItem *module, const char *name)
{
  FbRef port = fb_module_get_port (module, fb_shape_find (module->module.shape, name));

  return *fb_plan_find (fb_runtime_get_plan (copy->runtime), copy->model, port).value;
}

static gboolean
reads_time (const FbItem *module)
{
  const FbOption *options = module->module.shape->algorithm->options;

  for (int i = 0; i < FB_MAX_OPTIONS && IS_ONE_OF (get_algorithm (module), "Expression", "Equations"); i++)
    if (g_strcmp0 (options[i].name, "text") == 0)
      return g_regex_match_simple ("\\bt\\b", fb_module_get_option (module, i), G_REGEX_CASELESS, 0);
  return IS_ONE_OF (get_algorithm (module), "Step", "Ramp", "Sine", "Pulse", "Square", "Clock", "TimeTable");
}

static gboolean
is_noisy (const FbItem *module)
{
  const FbBinding *sigma = IS_ONE_OF (get_algorithm (module), "Noise", "Transmitter")
                               ? &module->bindings[fb_shape_find (module->module.shape, "sigma")]
                               : NULL;

  return sigma != NULL && (sigma->to.id != 0 || sigma->value != 0);
}

static gboolean
is_fresh (const FbPlantCopy *copy, FbId module)
{
  FbPlace place = fb_state_find (fb_plan_get_state (fb_runtime_get_plan (copy->runtime)), module);

  return (place.block->marks[place.lane] & FB_MARK_FRESH) != 0;
}

/* A part is edited through its member, and so in all instances. */
static gboolean
edit_members (FbPlantCopy *copy, const GArray *modules, const char *change, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < modules->len; i++)
    g_string_append_printf (
        text, "edit %s %s\n",
        fb_model_get_member (copy->model, fb_model_get (copy->model, g_array_index (modules, FbId, i)))->name,
        change);
  return fb_plant_copy_edit (copy, text->str, error);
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
  g_autoptr (GArray) noisy = g_array_new (FALSE, FALSE, sizeof (FbId));
  g_autoptr (GArray) timed = g_array_new (FALSE, FALSE, sizeof (FbId));
  gint64 time_us = fb_runtime_get_time_us (copy->runtime, NULL);

  if (!find_asked (copy->model, asked, members, error))
    return FALSE;
  for (const FbItem *item = NULL; (item = fb_model_next (copy->model, item));)
    {
      GArray *list = NULL;

      if (!fb_item_computes (item) || item->module.disabled)
        continue;
      if (IS_ONE_OF (get_algorithm (item), "Totaliser", "PRBS") ||
          g_hash_table_contains (members, GUINT_TO_POINTER (fb_model_get_member (copy->model, item)->id)))
        list = stopped;
      else if (reads_time (item))
        list = timed;
      else if (is_noisy (item))
        list = noisy;
      else
        continue;
      g_array_append_val (list, item->id);
      g_array_append_val (held, item->id);
    }
  *reads_clock = timed->len > 0;
  if (!edit_members (copy, noisy, "sigma=0", error))
    return FALSE;
  hold_clock (copy, timed, time_us);

  /* A module has no output to hold until it has had a frame. One that fails stays fresh. */
  for (guint i = 0; i < stopped->len; i++)
    {
      const FbItem *module = fb_model_get (copy->model, g_array_index (stopped, FbId, i));

      while (is_fresh (copy, module->id) &&
             fb_runtime_get_time_us (copy->runtime, NULL) <= fb_round_up (time_us, module->module.step_us))
        fb_runtime_step (copy->runtime);
    }
  if (!edit_members (copy, stopped, "disabled=true", error))
    return FALSE;
  hold_clock (copy, timed, time_us);
  return TRUE;
}

static double
find_longest_time (const FbPlantCopy *copy, const FbItem *module)
{
  const FbShape *shape = module->module.shape;
  double longest = 0;

  for (int p = 0; p < shape->n_ports; p++)
    if (shape->ports[p].role == FB_COEFFICIENT && g_strcmp0 (shape->ports[p].unit, "s") == 0)
      longest = fmax (longest, read_port (copy, module, shape->ports[p].name));
  return longest;
}

double
fb_steady_measure_wait (const FbPlantCopy *copy, const FbItem *module)
{
  const char *name = get_algorithm (module);
  gboolean waits = IS_ONE_OF (name, "Delay", "SampleHold", "Motor", "MotorValve");

  if (g_str_equal (name, "Transport"))
    return read_port (copy, module, "volume") / fabs (read_port (copy, module, "flow"));
  if (IS_ONE_OF (name, "OnDelay", "OffDelay"))
    waits = read_port (copy, module, "in") != read_port (copy, module, "out");
  else if (g_str_equal (name, "OneShot"))
    waits = read_port (copy, module, "out") != 0;
  else if (g_str_equal (name, "Sequencer"))
    waits = read_port (copy, module, "current") != 0;
  return fmax (waits ? find_longest_time (copy, module) : 0, 2 * (double) module->module.step_us / 1e6);
}

gboolean
fb_steady_is_stopwatch (const FbAlgorithm *algorithm, const FbPort *port)
{
  return g_str_equal (algorithm->name, "Sequencer") && g_str_equal (port->name, "elapsed");
}

gboolean
fb_steady_has_ring (const FbAlgorithm *algorithm)
{
  return IS_ONE_OF (algorithm->name, "Delay", "MovingAverage", "Transport");
}
