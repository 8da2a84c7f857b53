#include "engine/model/fb-cut-wires.h"

GPtrArray *
fb_change_list_cut_ports (const FbChange *change)
{
  const FbItem *before = change->before, *after = change->after;
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  if (before == NULL || after == NULL || before->kind != FB_ITEM_MODULE || after->kind != FB_ITEM_MODULE ||
      after->scope == FB_SCOPE_PART)
    return names;
  for (int p = 0; p < before->n_bindings; p++)
    {
      const FbShape *shape = before->module.shape;
      int heir = fb_shape_find_key (after->module.shape, shape->keys[p]);

      if (before->bindings[p].to.id != 0 && (heir < 0 || after->bindings[heir].to.id == 0))
        g_ptr_array_add (names, (gpointer) shape->ports[p].name);
    }
  return names;
}
