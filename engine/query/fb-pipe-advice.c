#include "engine/query/fb-pipe-advice.h"

#include "engine/model/fb-composite.h"
#include "engine/model/fb-pipes.h"
#include "engine/model/fb-rules.h"

#include <glib/gi18n-lib.h>

/* By the ID of each vessel. All but `root` are for the network of which it is the root. */
typedef struct
{
  FbId root;  /* a vessel on the same pipes, or 0 for itself */
  FbId path;  /* the first module that carries a flow in it */
  FbId fluid; /* the first that is given a fluid */
  FbId real;  /* the first that needs the properties of that fluid */
  gboolean is_held, has_two_fluids;
} Vessel;

static gboolean
is_boundary (const FbItem *module)
{
  return g_str_equal (module->module.shape->algorithm->name, "Boundary");
}

/* NULL unless the module's own line gives one. */
static const char *
get_fluid (const FbItem *module)
{
  int option = fb_algorithm_find_option (module->module.shape->algorithm, "fluid");

  return option >= 0 && module->module.options != NULL ? module->module.options[option] : NULL;
}

static gboolean
is_loose (const FbModel *model, const FbItem *module, int p)
{
  const FbItem *target = fb_model_get (model, module->bindings[p].to.id);

  return fb_port_is_end (&module->module.shape->ports[p]) &&
         (target == NULL || (target->kind == FB_ITEM_VARIABLE && target->variable.writer.id == 0 &&
                             target->variable.role != FB_INPUT));
}

/* The vessel to which the end @number leads, or 0. An odd last end has the module's own at its other side. */
static FbId
find_vessel (const FbModel *model, const FbItem *module, int number)
{
  int port = fb_shape_find_end (module->module.shape, number);
  FbVariableInfo info;

  if (port < 0)
    return module->id;
  return fb_model_describe (model, fb_model_follow (model, module->bindings[port].to), &info) ? info.writer.id
                                                                                              : 0;
}

static FbId
find_root (Vessel *vessels, FbId id)
{
  while (vessels[id].root != 0)
    {
      FbId above = vessels[id].root;

      if (vessels[above].root != 0)
        vessels[id].root = vessels[above].root;
      id = above;
    }
  return id;
}

static void
join_paths (const FbModel *model, const FbItem *module, Vessel *vessels)
{
  for (int end = 0; fb_shape_find_end (module->module.shape, end) >= 0; end += 2)
    {
      FbId a = find_root (vessels, find_vessel (model, module, end)),
           b = find_root (vessels, find_vessel (model, module, end + 1));

      if (a != 0 && b != 0 && a != b)
        vessels[MAX (a, b)].root = MIN (a, b);
    }
}

static void
note_member (const FbModel *model, Vessel *network, const FbItem *module, GArray *advice)
{
  const char *fluid = get_fluid (module);

  if (network->real == 0 && !fb_item_is_node (module) && !is_boundary (module) &&
      !module->module.shape->algorithm->has_any_units)
    network->real = module->id;
  if (fluid != NULL && network->fluid == 0)
    network->fluid = module->id;
  else if (fluid != NULL && !network->has_two_fluids &&
           g_ascii_strcasecmp (fluid, get_fluid (fb_model_get (model, network->fluid))) != 0)
    {
      network->has_two_fluids = TRUE;
      g_array_append_vals (
          advice, &(FbAdvice){ FB_ADVICE_PIPES, module->id, 0, FB_SLIP_TWO_FLUIDS, network->fluid }, 1);
    }
}

static void
survey (const FbModel *model, const FbItem *module, Vessel *vessels, GArray *advice)
{
  gboolean has_vessel = fb_shape_find_nozzle (module->module.shape) >= 0;

  for (int end = 0; fb_shape_find_end (module->module.shape, end) >= 0; end += 2)
    {
      FbId a = find_vessel (model, module, end), b = find_vessel (model, module, end + 1);
      Vessel *network = &vessels[find_root (vessels, a)];

      has_vessel |= b == module->id;
      if (a == 0 || b == 0)
        continue;
      network->path = network->path != 0 ? network->path : module->id;
      note_member (model, network, module, advice);
    }
  if (has_vessel)
    {
      Vessel *network = &vessels[find_root (vessels, module->id)];

      network->is_held |= !fb_item_is_node (module);
      note_member (model, network, module, advice);
    }
}

static void
judge (const FbModel *model, const FbItem *module, Vessel *vessels, GArray *advice)
{
  FbId real = vessels[find_root (vessels, module->id)].real;
  const Vessel *own = &vessels[module->id];

  if (own->path != 0 && !own->is_held)
    g_array_append_vals (advice, &(FbAdvice){ FB_ADVICE_PIPES, own->path, 0, FB_SLIP_NO_PRESSURE }, 1);
  if (real != 0 && is_boundary (module) &&
      fb_module_get_constant (model, module, fb_shape_find (module->module.shape, "p")) <= 0)
    g_array_append_vals (advice, &(FbAdvice){ FB_ADVICE_PIPES, module->id, 0, FB_SLIP_VACUUM, real }, 1);
}

void
fb_model_add_pipe_advice (const FbModel *model, GArray *advice)
{
  g_autoptr (GPtrArray) equipment = g_ptr_array_new ();
  g_autofree Vessel *vessels = NULL;

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      gboolean has_fluid = FALSE;

      for (int p = 0; item->kind == FB_ITEM_MODULE && p < item->n_bindings; p++)
        {
          has_fluid |= item->module.shape->ports[p].type == FB_FLUID;
          if (item->scope != FB_SCOPE_PART && !item->module.disabled && is_loose (model, item, p))
            g_array_append_vals (advice, &(FbAdvice){ FB_ADVICE_PIPES, item->id, p, FB_SLIP_LOOSE_END }, 1);
        }
      if (has_fluid && fb_item_computes (item))
        g_ptr_array_add (equipment, (gpointer) item);
    }
  if (equipment->len == 0)
    return;

  vessels = g_new0 (Vessel, fb_model_get_next_id (model));
  for (guint i = 0; i < equipment->len; i++)
    join_paths (model, g_ptr_array_index (equipment, i), vessels);
  for (guint i = 0; i < equipment->len; i++)
    survey (model, g_ptr_array_index (equipment, i), vessels, advice);
  for (guint i = 0; i < equipment->len; i++)
    judge (model, g_ptr_array_index (equipment, i), vessels, advice);
}

char *
fb_pipe_advice_dup_text (const FbAdvice *self, const FbModel *model)
{
  const FbItem *item = fb_model_get (model, self->item), *other = fb_model_get (model, self->other);

  switch (self->slip)
    {
    case FB_SLIP_LOOSE_END:
      return g_strdup_printf (
          _ ("%s.%s is a loose end, so nothing flows there. Pipe it to a vessel or to other equipment."),
          item->name, item->module.shape->ports[self->port].name);
    case FB_SLIP_NO_PRESSURE:
      return g_strdup_printf (
          _ ("Nothing sets the pressure in the pipes of %s. Pipe them to a Boundary or a vessel."),
          item->name);
    case FB_SLIP_TWO_FLUIDS:
      return g_strdup_printf (_ ("%s has %s and %s has %s, on the same pipes. Give both one fluid."),
                              other->name, get_fluid (other), item->name, get_fluid (item));
    default:
      return g_strdup_printf (_ ("%s has no pressure, but %s needs a real fluid. Pressures are absolute: "
                                 "give the open air p=0.101325."),
                              item->name, other->name);
    }
}
