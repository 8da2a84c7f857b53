#include "engine/commands/fb-group.h"

#include "engine/commands/fb-apply-private.h"
#include "engine/model/fb-pipes.h"

static void
clear_port (gpointer port)
{
  g_free (((FbGroupPort *) port)->name);
}

static gboolean
is_read_outside (const FbModel *model, GHashTable *chosen, FbRef variable)
{
  const FbItem *item = fb_model_get (model, variable.id);

  for (guint i = 0; i < item->n_users; i++)
    {
      const FbItem *user = fb_model_get (model, item->users[i]);

      for (int p = 0; user->kind == FB_ITEM_MODULE && p < user->n_bindings; p++)
        if (fb_ref_equal (user->bindings[p].to, variable) &&
            !g_hash_table_contains (chosen, GUINT_TO_POINTER (user->id)))
          return TRUE;
    }
  return FALSE;
}

static gboolean
is_piped_inside (const FbModel *model, GHashTable *chosen, FbRef nozzle)
{
  g_autoptr (GArray) ends = fb_model_list_ends (model, nozzle);

  for (guint i = 0; i < ends->len; i++)
    if (g_hash_table_contains (chosen, GUINT_TO_POINTER (g_array_index (ends, FbRef, i).id)))
      return TRUE;
  return FALSE;
}

/* Returns FALSE if the port's variable is another's to list, or cannot be a port. */
static gboolean
examine (const FbModel *model, GHashTable *chosen, const FbItem *module, int p, FbGroupPort *port)
{
  const FbBinding *binding = &module->bindings[p];
  const FbPort *described = &module->module.shape->ports[p];
  FbVariableInfo info;

  *port = (FbGroupPort){ described->role, fb_module_get_variable (module, p), fb_module_get_port (module, p),
                         .type = described->type };
  port->is_needed =
      binding->to.id != 0 || fb_port_is_end (described) || is_read_outside (model, chosen, port->variable);
  if (binding->to.id == 0)
    return isfinite (binding->value);
  fb_model_describe (model, binding->to, &info);

  /* What only reads the pressure of a nozzle shares the port of a pipe from it, or has a real one. */
  if (port->role != FB_OUTPUT && info.type != FB_FLUID)
    port->type = info.type;
  else if (port->type != FB_FLUID && is_piped_inside (model, chosen, binding->to))
    return FALSE;
  return port->role == FB_OUTPUT || !(g_hash_table_contains (chosen, GUINT_TO_POINTER (binding->to.id)) ||
                                      g_hash_table_contains (chosen, GUINT_TO_POINTER (info.writer.id)));
}

static void
propose_name (const FbModel *model, FbGroupPort *port, GHashTable *taken)
{
  const FbShape *shape = fb_model_get (model, port->port.id)->module.shape;

  /* A tag says more of a signal than the name of the first port that reads it. */
  port->name =
      g_strdup (port->variable.port == 0 ? fb_name_get_local (fb_model_get (model, port->variable.id)->name)
                                         : shape->ports[fb_shape_find_key (shape, port->port.port)].name);
  while (g_hash_table_contains (taken, port->name) || fb_is_module_key (port->name))
    {
      g_autofree char *last = port->name;

      port->name = fb_name_count_up (last);
    }
  g_hash_table_add (taken, port->name);
}

GArray *
fb_group_list_ports (const FbModel *model, const FbId *ids, guint n_ids)
{
  g_autoptr (GHashTable) chosen = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) taken = fb_name_table_new (NULL, NULL);
  g_autoptr (GHashTable) listed = g_hash_table_new_full (fb_ref_hash, fb_ref_key_equal, g_free, NULL);
  g_autoptr (GPtrArray) modules = g_ptr_array_new ();
  g_autoptr (GArray) all = fb_model_list_inner_nodes (model, ids, n_ids, TRUE);
  GArray *ports = g_array_new (FALSE, FALSE, sizeof (FbGroupPort));

  g_array_set_clear_func (ports, clear_port);
  g_array_prepend_vals (all, ids, n_ids);
  for (guint i = 0; i < all->len; i++)
    {
      const FbItem *item = fb_model_get (model, g_array_index (all, FbId, i));

      if (item == NULL || item->kind == FB_ITEM_VARIABLE ||
          !g_hash_table_add (chosen, GUINT_TO_POINTER (item->id)))
        continue;
      g_hash_table_add (taken, (gpointer) fb_name_get_local (item->name));
      if (item->kind == FB_ITEM_MODULE)
        g_ptr_array_add (modules, (gpointer) item);
    }
  fb_sort_by_rank (modules);

  for (guint i = 0; i < modules->len; i++)
    {
      const FbItem *module = g_ptr_array_index (modules, i);
      FbGroupPort port;

      for (int p = 0; p < module->n_bindings; p++)
        if (examine (model, chosen, module, p, &port) &&
            g_hash_table_add (listed, g_memdup2 (&port.variable, sizeof (FbRef))))
          g_array_append_val (ports, port);
    }

  /* The needed ones have first choice. */
  for (int is_needed = TRUE; is_needed >= FALSE; is_needed--)
    for (guint i = 0; i < ports->len; i++)
      if (g_array_index (ports, FbGroupPort, i).is_needed == is_needed)
        propose_name (model, &g_array_index (ports, FbGroupPort, i), taken);
  return ports;
}
