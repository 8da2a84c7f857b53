/* Which equipment is solved together. */
#include "engine/model/fb-composite.h"
#include "engine/model/fb-offer.h"
#include "engine/runtime/fb-order.h"
#include "engine/runtime/fb-sets.h"

static gboolean
is_equipment (const FbItem *item)
{
  return fb_item_computes (item) && item->module.shape->algorithm->law != NULL;
}

FbRef
fb_order_find_nozzle (const FbModel *model, const FbItem *module, int port)
{
  const FbPort *inlet = &module->module.shape->ports[port];
  FbRef variable = module->bindings[port].to;
  const FbItem *vessel;
  FbVariableInfo info;

  if (inlet->type != FB_FLUID || inlet->role == FB_OUTPUT || variable.id == 0 ||
      !fb_model_describe (model, fb_model_follow (model, variable), &info) || info.writer.id == 0)
    return (FbRef){ 0 };
  vessel = fb_model_get (model, info.writer.id);
  if (!is_equipment (vessel) ||
      vessel->module.shape->ports[fb_shape_find_key (vessel->module.shape, info.writer.port)].type !=
          FB_FLUID)
    return (FbRef){ 0 };
  return info.writer;
}

static void
add_module (FbOrdering *self, const FbItem *module, FbId first)
{
  FbPipework *network;

  if (first == module->id)
    {
      g_array_append_vals (self->networks,
                           &(FbPipework){ g_array_new (FALSE, FALSE, sizeof (FbId)), FB_MAX_TIME_US }, 1);
      self->orders[first].network = self->networks->len;
    }
  self->orders[module->id].network = self->orders[first].network;
  network = fb_ordering_get_network (self, module->id);
  g_array_append_val (network->modules, module->id);
  if (!fb_module_is_held (module))
    network->step_us = MIN (network->step_us, module->module.step_us);
}

void
fb_ordering_find_networks (FbOrdering *self, const FbModel *model)
{
  g_autoptr (GPtrArray) modules = g_ptr_array_new ();
  g_autofree guint *sets = NULL;

  for (FbId id = 1; id < self->netlist->n_ids; id++)
    if (self->netlist->items[id].shape != NULL && self->netlist->items[id].shape->algorithm->law != NULL)
      g_ptr_array_add (modules, (gpointer) fb_model_get (model, id));
  if (modules->len == 0)
    return;

  sets = g_new (guint, fb_model_get_next_id (model));
  fb_sets_reset (sets, fb_model_get_next_id (model));
  for (guint i = 0; i < modules->len; i++)
    {
      const FbItem *module = g_ptr_array_index (modules, i);

      for (int p = 0; p < module->n_bindings; p++)
        {
          FbId vessel = fb_order_find_nozzle (model, module, p).id;

          if (vessel != 0)
            fb_sets_join (sets, module->id, vessel);
        }
    }
  for (guint i = 0; i < modules->len; i++)
    {
      const FbItem *module = g_ptr_array_index (modules, i);

      add_module (self, module, fb_sets_find (sets, module->id));
    }
}
