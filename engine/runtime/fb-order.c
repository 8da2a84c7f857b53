#include "engine/runtime/fb-order.h"

#include "engine/model/fb-composite.h"
#include "engine/model/fb-offer.h"
#include "engine/model/fb-tree.h"

/* A module, at its ID; or a network, after all those. */
typedef struct
{
  guint index, low; /* Tarjan's; 0 until visited */
  guint component;  /* 0 while on the stack */
  guint first_component;
  int next_edge;
} Node;

/* A port through which a network may have to wait. */
typedef struct
{
  const FbItem *module;
  int port;
} Wire;

typedef struct
{
  const FbModel *model;
  FbOrdering *ordering;
  FbId n_ids;
  Node *nodes;
  GPtrArray *wires;     /* for each network, an array of Wire */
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
  return fb_model_holds (model, fb_model_get (model, info.writer.id)) ? 0 : info.writer.id;
}

static FbOrder *
get_order (const Search *self, FbId node)
{
  return node < self->n_ids ? &self->ordering->orders[node]
                            : &g_array_index (self->ordering->networks, FbPipework, node - self->n_ids).order;
}

/* A module has an edge for each port, and one for its network. */
static int
count_edges (const Search *self, FbId node)
{
  if (node >= self->n_ids)
    return (int) ((const GArray *) g_ptr_array_index (self->wires, node - self->n_ids))->len;
  return fb_model_get (self->model, node)->n_bindings + (self->ordering->orders[node].network != 0);
}

/* A port that is read only at the start, such as `initial`, is waited for too, unless that would make
 * a loop. The first search finds out where it would. */
static FbId
find_awaited (const Search *self, FbId node, int edge, gboolean *at_start)
{
  Wire wire =
      node < self->n_ids
          ? (Wire){ fb_model_get (self->model, node), edge }
          : g_array_index ((GArray *) g_ptr_array_index (self->wires, node - self->n_ids), Wire, edge);
  guint first_component = self->nodes[node].first_component;
  const FbPort *port;
  FbId writer;

  *at_start = FALSE;
  if (wire.port == wire.module->n_bindings)
    return self->n_ids + self->ordering->orders[node].network - 1;
  port = &wire.module->module.shape->ports[wire.port];
  writer = port->direct || port->at_start ? fb_order_find_writer (self->model, wire.module, wire.port) : 0;
  *at_start = port->at_start;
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
    for (int edge = count_edges (self, ids[i]); edge-- > 0;)
      {
        gboolean at_start;
        FbId writer = find_awaited (self, ids[i], edge, &at_start);
        gboolean is_inside = writer != 0 && self->nodes[writer].component == component;

        is_loop |= is_inside;
        self->has_start_wire_in_loop |= is_inside && at_start;
        if (writer != 0 && !is_inside)
          level = MAX (level, get_order (self, writer)->level + 1);
      }

  self->n_loops += is_loop ? 1 : 0;
  for (guint i = first; i < self->stack->len; i++)
    {
      get_order (self, ids[i])->level = level;
      get_order (self, ids[i])->loop = is_loop ? self->n_loops : 0;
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
      FbId id = peek (self->path);
      Node *node = &self->nodes[id];

      if (node->next_edge < count_edges (self, id))
        {
          gboolean at_start;
          FbId writer = find_awaited (self, id, node->next_edge++, &at_start);

          if (writer != 0 && self->nodes[writer].index == 0)
            enter (self, writer);
          else if (writer != 0 && self->nodes[writer].component == 0)
            node->low = MIN (node->low, self->nodes[writer].index);
          continue;
        }

      get_order (self, id)->rank = self->n_ranked++;
      g_array_set_size (self->path, self->path->len - 1);
      if (node->low == node->index)
        close_component (self, id);
      else
        self->nodes[peek (self->path)].low = MIN (self->nodes[peek (self->path)].low, node->low);
    }
}

static void
search_all (Search *self)
{
  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    if (fb_item_computes (item) && !fb_model_holds (self->model, item) && self->nodes[item->id].index == 0)
      visit (self, item->id);
}

/* A network is solved just before the first of its modules. */
static void
follow_list (Search *self)
{
  g_autoptr (GPtrArray) modules = fb_model_list_flat (self->model);

  for (guint i = modules->len; i-- > 0;)
    {
      const FbItem *module = g_ptr_array_index (modules, i);
      FbPipework *network = fb_ordering_get_network (self->ordering, module->id);

      self->ordering->orders[module->id].level = i + 1;
      if (network != NULL && !fb_model_holds (self->model, module))
        network->order.level = i;
    }
}

static GArray *
list_wires (const FbModel *model, const FbPipework *network)
{
  GArray *wires = g_array_new (FALSE, FALSE, sizeof (Wire));

  for (guint i = 0; i < network->modules->len; i++)
    {
      const FbItem *module = fb_model_get (model, g_array_index (network->modules, FbId, i));

      for (int p = 0; !fb_model_holds (model, module) && p < module->n_bindings; p++)
        if (module->bindings[p].to.id != 0)
          g_array_append_vals (wires, &(Wire){ module, p }, 1);
    }
  return wires;
}

static void
follow_flow (Search *self)
{
  const GArray *networks = self->ordering->networks;
  g_autofree Node *nodes = g_new0 (Node, self->n_ids + networks->len);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (FbId));
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (FbId));
  g_autoptr (GPtrArray) wires = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  *self = (Search){ self->model, self->ordering, self->n_ids, nodes, wires, path, stack };
  for (guint i = 0; i < networks->len; i++)
    g_ptr_array_add (wires, list_wires (self->model, &g_array_index (networks, FbPipework, i)));
  search_all (self);
  if (self->has_start_wire_in_loop)
    {
      for (FbId id = 0; id < self->n_ids + networks->len; id++)
        nodes[id] = (Node){ .first_component = nodes[id].component };
      self->n_loops = 0;
      search_all (self);
    }
}

FbOrdering *
fb_ordering_new (const FbModel *model)
{
  FbOrdering *self = g_new0 (FbOrdering, 1);
  Search search = { model, self, fb_model_get_next_id (model) };

  self->orders = g_new0 (FbOrder, search.n_ids);
  self->networks = g_array_new (FALSE, FALSE, sizeof (FbPipework));
  fb_ordering_find_networks (self, model);
  if (fb_model_get_settings (model)->listed)
    follow_list (&search);
  else
    follow_flow (&search);
  return self;
}

void
fb_ordering_free (FbOrdering *self)
{
  for (guint i = 0; i < self->networks->len; i++)
    g_array_unref (g_array_index (self->networks, FbPipework, i).modules);
  g_array_unref (self->networks);
  g_free (self->orders);
  g_free (self);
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
  g_autoptr (FbOrdering) ordering = fb_ordering_new (model);
  FbOrder *orders = ordering->orders;
  g_autoptr (GPtrArray) modules = g_ptr_array_new ();
  FbTurn *turns = g_new0 (FbTurn, fb_model_get_next_id (model));

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (fb_item_computes (item) && !fb_model_holds (model, item))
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
