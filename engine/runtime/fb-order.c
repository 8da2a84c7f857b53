#include "engine/runtime/fb-order.h"

#include "engine/model/fb-composite.h"
#include "engine/model/fb-tree.h"

typedef struct
{
  guint index, low; /* Tarjan's; 0 until visited */
  guint component;  /* 0 while on the stack */
  guint first_component;
  int next_port;
} Node;

typedef struct
{
  const FbModel *model;
  Node *nodes;
  FbOrder *orders;
  GArray *path, *stack; /* of FbId */
  guint n_visited, n_ranked, n_components, n_loops;
  gboolean has_start_wire_in_loop;
} Search;

FbId
fb_order_find_writer (const FbModel *model, const FbItem *module, int port)
{
  FbRef variable = module->bindings[port].to;
  FbVariableInfo info;

  if (variable.id == 0 || module->module.shape->ports[port].role == FB_OUTPUT ||
      !fb_model_describe (model, fb_model_follow (model, variable), &info) || info.writer.id == 0)
    return 0;
  return fb_model_get (model, info.writer.id)->module.disabled ? 0 : info.writer.id;
}

/* A port that is read only at the start, such as `initial`, is waited for too, unless that would make
 * a loop. The first search finds out where it would. */
static FbId
find_awaited (const Search *self, const FbItem *module, int p)
{
  const FbPort *port = &module->module.shape->ports[p];
  FbId writer = port->direct || port->at_start ? fb_order_find_writer (self->model, module, p) : 0;
  guint first_component = self->nodes[module->id].first_component;

  if (port->at_start && first_component != 0 && self->nodes[writer].first_component == first_component)
    return 0;
  return writer;
}

static FbId
peek (const GArray *ids)
{
  return g_array_index (ids, FbId, ids->len - 1);
}

static void
close_component (Search *self, FbId root)
{
  const FbId *ids = (const FbId *) (gpointer) self->stack->data;
  guint first = self->stack->len, component = ++self->n_components, level = 0;
  gboolean is_loop = FALSE;

  do
    self->nodes[ids[--first]].component = component;
  while (ids[first] != root);

  for (guint i = first; i < self->stack->len; i++)
    {
      const FbItem *module = fb_model_get (self->model, ids[i]);

      for (int p = 0; p < module->n_bindings; p++)
        {
          FbId writer = find_awaited (self, module, p);
          gboolean is_inside = writer != 0 && self->nodes[writer].component == component;

          is_loop |= is_inside;
          self->has_start_wire_in_loop |= is_inside && module->module.shape->ports[p].at_start;
          if (writer != 0 && !is_inside)
            level = MAX (level, self->orders[writer].level + 1);
        }
    }

  self->n_loops += is_loop ? 1 : 0;
  for (guint i = first; i < self->stack->len; i++)
    {
      self->orders[ids[i]].level = level;
      self->orders[ids[i]].loop = is_loop ? self->n_loops : 0;
    }
  g_array_set_size (self->stack, first);
}

static void
enter (Search *self, FbId id)
{
  self->nodes[id].index = self->nodes[id].low = ++self->n_visited;
  g_array_append_val (self->path, id);
  g_array_append_val (self->stack, id);
}

/* Tarjan's search, with its own stack, since a chain may be a million modules long. */
static void
visit (Search *self, FbId root)
{
  enter (self, root);
  while (self->path->len > 0)
    {
      const FbItem *module = fb_model_get (self->model, peek (self->path));
      Node *node = &self->nodes[module->id];

      if (node->next_port < module->n_bindings)
        {
          FbId writer = find_awaited (self, module, node->next_port++);

          if (writer != 0 && self->nodes[writer].index == 0)
            enter (self, writer);
          else if (writer != 0 && self->nodes[writer].component == 0)
            node->low = MIN (node->low, self->nodes[writer].index);
          continue;
        }

      self->orders[module->id].rank = self->n_ranked++;
      g_array_set_size (self->path, self->path->len - 1);
      if (node->low == node->index)
        close_component (self, module->id);
      else
        self->nodes[peek (self->path)].low = MIN (self->nodes[peek (self->path)].low, node->low);
    }
}

static void
search_all (Search *self)
{
  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    if (fb_item_computes (item) && !item->module.disabled && self->nodes[item->id].index == 0)
      visit (self, item->id);
}

static void
follow_list (Search *self)
{
  g_autoptr (GPtrArray) modules = fb_model_list_flat (self->model);

  for (guint i = 0; i < modules->len; i++)
    self->orders[((const FbItem *) g_ptr_array_index (modules, i))->id].level = i;
}

FbOrder *
fb_order_modules (const FbModel *model)
{
  FbId n_ids = fb_model_get_next_id (model);
  g_autofree Node *nodes = g_new0 (Node, n_ids);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (FbId));
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (FbId));
  Search self = { model, nodes, g_new0 (FbOrder, n_ids), path, stack };

  if (fb_model_get_settings (model)->listed)
    follow_list (&self);
  else
    search_all (&self);

  if (self.has_start_wire_in_loop)
    {
      for (FbId id = 0; id < n_ids; id++)
        nodes[id] = (Node){ .first_component = nodes[id].component };
      self.n_loops = 0;
      search_all (&self);
    }
  return self.orders;
}

static int
compare_turns (gconstpointer data_a, gconstpointer data_b, gpointer data)
{
  const FbItem *a = *(const FbItem *const *) data_a, *b = *(const FbItem *const *) data_b;
  const FbOrder *order_a = (const FbOrder *) data + a->id, *order_b = (const FbOrder *) data + b->id;

  if (order_a->level != order_b->level)
    return (int) order_a->level - (int) order_b->level;
  return order_a->loop != order_b->loop ? (int) order_a->loop - (int) order_b->loop
                                        : (int) a->id - (int) b->id;
}

FbTurn *
fb_order_number_modules (const FbModel *model)
{
  g_autofree FbOrder *orders = fb_order_modules (model);
  g_autoptr (GPtrArray) modules = g_ptr_array_new ();
  FbTurn *turns = g_new0 (FbTurn, fb_model_get_next_id (model));

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (fb_item_computes (item) && !item->module.disabled)
      g_ptr_array_add (modules, (gpointer) item);
  g_ptr_array_sort_with_data (modules, compare_turns, orders);

  for (guint i = 0; i < modules->len; i++)
    {
      const FbItem *module = g_ptr_array_index (modules, i);
      guint loop = orders[module->id].loop;

      for (; module != NULL && module->kind == FB_ITEM_MODULE; module = fb_model_get (model, module->parent))
        {
          FbTurn *turn = &turns[module->id];

          *turn = (FbTurn){ turn->number != 0 ? turn->number : i + 1, turn->loop != 0 ? turn->loop : loop };
        }
    }
  return turns;
}
