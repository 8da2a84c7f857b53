#include "engine/model/fb-pipes.h"

#include "engine/model/fb-composite.h"

gboolean
fb_item_is_node (const FbItem *self)
{
  return self->kind == FB_ITEM_MODULE && !fb_item_is_instance (self) &&
         g_str_equal (self->module.shape->algorithm->name, FB_NODE);
}

gboolean
fb_item_is_automatic_node (const FbItem *self)
{
  return fb_item_is_node (self) && isnan (self->x) &&
         g_ascii_strcasecmp (fb_module_get_option (self, fb_algorithm_find_option (
                                                             self->module.shape->algorithm, FB_NODE_AUTO)),
                             "yes") == 0;
}

FbRef
fb_node_get_joint (const FbItem *node)
{
  return fb_module_get_variable (node, fb_shape_find_nozzle (node->module.shape));
}

gboolean
fb_node_is_plain (const FbModel *model, const FbItem *node)
{
  g_autoptr (GArray) ends = fb_model_list_ends (model, fb_node_get_joint (node));

  for (int p = 0; p < node->n_bindings; p++)
    if (node->bindings[p].to.id != 0)
      return FALSE;
  return node->bindings[fb_shape_find (node->module.shape, "draw")].value == 0 && ends->len == node->n_users;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return (int) *(const FbId *) a - (int) *(const FbId *) b;
}

GArray *
fb_model_list_ends (const FbModel *self, FbRef nozzle)
{
  const FbItem *item = fb_model_get (self, nozzle.id);
  GArray *ends = g_array_new (FALSE, FALSE, sizeof (FbRef));
  g_autoptr (GArray) users = g_array_new (FALSE, FALSE, sizeof (FbId));

  if (item != NULL)
    g_array_append_vals (users, item->users, item->n_users);
  g_array_sort (users, compare_ids);
  for (guint i = 0; i < users->len; i++)
    {
      const FbItem *user = fb_model_get (self, g_array_index (users, FbId, i));

      if (user->kind != FB_ITEM_MODULE || (i > 0 && user->id == g_array_index (users, FbId, i - 1)))
        continue;
      for (int p = 0; p < user->n_bindings; p++)
        if (fb_port_is_end (&user->module.shape->ports[p]) && fb_ref_equal (user->bindings[p].to, nozzle))
          {
            FbRef end = fb_module_get_port (user, p);

            g_array_append_val (ends, end);
          }
    }
  return ends;
}

const FbItem *
fb_end_get_automatic_node (const FbModel *model, const FbItem *module, int port)
{
  const FbItem *item = module->kind == FB_ITEM_MODULE && fb_port_is_end (&module->module.shape->ports[port])
                           ? fb_model_get (model, module->bindings[port].to.id)
                           : NULL;

  return item != NULL && fb_item_is_automatic_node (item) ? item : NULL;
}

GArray *
fb_model_list_inner_nodes (const FbModel *self, const FbId *ids, guint n_ids, gboolean wholly)
{
  g_autoptr (GHashTable) chosen = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (FbId));

  for (guint i = 0; i < n_ids; i++)
    {
      const FbItem *item = fb_model_get (self, ids[i]);

      if (item == NULL || !g_hash_table_add (chosen, (gpointer) item))
        continue;
      for (int p = 0; p < item->n_bindings; p++)
        {
          const FbItem *node = fb_end_get_automatic_node (self, item, p);
          guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, node)) + 1;

          if (node == NULL)
            continue;
          g_hash_table_insert (counts, (gpointer) node, GUINT_TO_POINTER (count));
          if (count == (wholly ? MAX (node->n_users, 2) : 2))
            g_array_append_val (nodes, node->id);
        }
    }
  for (guint i = nodes->len; i-- > 0;)
    if (g_hash_table_contains (chosen, fb_model_get (self, g_array_index (nodes, FbId, i))))
      g_array_remove_index (nodes, i);
  return nodes;
}

int
fb_shape_number_end (const FbShape *shape, int port)
{
  int number = 0;

  for (int p = 0; p < port; p++)
    number += fb_port_is_end (&shape->ports[p]);
  return number;
}

int
fb_shape_find_end (const FbShape *shape, int number)
{
  for (int p = 0; p < shape->n_ports; p++)
    if (fb_port_is_end (&shape->ports[p]) && number-- == 0)
      return p;
  return -1;
}

static void
add_flows (const FbModel *model, const FbItem *module, int port, GArray *terms)
{
  const FbShape *shape = module->module.shape;
  int number = fb_shape_number_end (shape, port);

  if (fb_item_is_instance (module))
    {
      const FbItem *inner = fb_model_find_inside (model, module, shape->ports[port].name);
      g_autoptr (GArray) ends = fb_model_list_ends (model, (FbRef){ inner != NULL ? inner->id : 0 });

      for (guint i = 0; i < ends->len; i++)
        {
          FbRef end = g_array_index (ends, FbRef, i);
          const FbItem *part = fb_model_get (model, end.id);

          add_flows (model, part, fb_shape_find_key (part->module.shape, end.port), terms);
        }
      return;
    }
  for (int p = 0, path = 0; p < shape->n_ports; p++)
    if (shape->ports[p].role == FB_OUTPUT && path++ == number / 2)
      g_array_append_vals (terms,
                           &(FbFlowTerm){ fb_module_get_variable (module, p), number % 2 == 0 ? 1 : -1 }, 1);
}

GArray *
fb_end_list_flows (const FbModel *model, const FbItem *module, int port)
{
  GArray *terms = g_array_new (FALSE, FALSE, sizeof (FbFlowTerm));

  add_flows (model, module, port, terms);
  return terms;
}
