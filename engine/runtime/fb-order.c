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
  guint next_edge;
} Node;

/* To a node that must be waited for. */
typedef struct
{
  guint to : 31;
  guint at_start : 1;
} Edge;

typedef struct
{
  FbId *at;
  guint n;
} Stack;

typedef struct
{
  FbOrdering *ordering;
  FbId n_ids;
  guint n_nodes;
  Node *nodes;
  Edge *edges;
  guint *first_edges; /* for each node, and one more */
  Stack path, stack, finished;
  guint n_visited, n_components;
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

static guint
add_edges (const FbNetlist *netlist, FbId module, Edge *edges)
{
  const FbNetWire *wires = fb_netlist_get_wires (netlist, module);
  guint n = 0;

  for (guint i = 0; fb_netlist_runs (netlist, module) && i < fb_netlist_count_wires (netlist, module); i++)
    {
      const FbPort *port = &netlist->items[module].shape->ports[wires[i].port];

      if (wires[i].writer != 0 && (port->direct || port->at_start))
        edges[n++] = (Edge){ wires[i].writer, port->at_start };
    }
  return n;
}

/* A module waits for its network too, and that for what any of its modules waits for. */
static void
list_edges (Search *self)
{
  const FbNetlist *netlist = self->ordering->netlist;
  const GArray *networks = self->ordering->networks;
  guint n = 0;

  self->edges = g_new (Edge, 2 * (gsize) netlist->items[self->n_ids].first_wire + self->n_ids);
  self->first_edges = g_new (guint, self->n_nodes + 1);
  for (FbId id = 0; id < self->n_ids; id++)
    {
      self->first_edges[id] = n;
      n += add_edges (netlist, id, self->edges + n);
      if (networks->len > 0 && self->ordering->orders[id].network != 0)
        self->edges[n++] = (Edge){ self->n_ids + self->ordering->orders[id].network - 1 };
    }
  for (guint i = 0; i < networks->len; i++)
    {
      const GArray *modules = g_array_index (networks, FbPipework, i).modules;

      self->first_edges[self->n_ids + i] = n;
      for (guint m = 0; m < modules->len; m++)
        n += add_edges (netlist, g_array_index (modules, FbId, m), self->edges + n);
    }
  self->first_edges[self->n_nodes] = n;
}

/* A port that is read only at the start, such as `initial`, is waited for too, unless that would make
 * a loop. The first search finds out where it would. */
static gboolean
is_awaited (const Search *self, FbId node, Edge edge)
{
  guint first_component = self->nodes[node].first_component;

  return !edge.at_start || first_component == 0 || self->nodes[edge.to].first_component != first_component;
}

static void
close_component (Search *self, FbId root)
{
  const FbId *ids = self->stack.at;
  guint first = self->stack.n, component = ++self->n_components, level = 0;
  gboolean is_loop = FALSE;

  do
    self->nodes[ids[--first]].component = component;
  while (ids[first] != root);

  for (guint i = first; i < self->stack.n; i++)
    for (guint e = self->first_edges[ids[i]]; e < self->first_edges[ids[i] + 1]; e++)
      {
        Edge edge = self->edges[e];

        if (!is_awaited (self, ids[i], edge))
          continue;
        if (self->nodes[edge.to].component != component)
          level = MAX (level, get_order (self, edge.to)->level + 1);
        else
          {
            is_loop = TRUE;
            self->has_start_wire_in_loop |= edge.at_start;
          }
      }

  self->ordering->n_loops += is_loop ? 1 : 0;
  for (guint i = first; i < self->stack.n; i++)
    {
      get_order (self, ids[i])->level = level;
      get_order (self, ids[i])->loop = is_loop ? self->ordering->n_loops : 0;
    }
  self->stack.n = first;
}

static void
enter (Search *self, FbId id)
{
  self->nodes[id].index = self->nodes[id].low = ++self->n_visited;
  self->nodes[id].next_edge = self->first_edges[id];
  self->path.at[self->path.n++] = self->stack.at[self->stack.n++] = id;
}

/* Tarjan's search, with its own stack, since a chain may be a million modules long. */
static void
visit (Search *self, FbId root)
{
  enter (self, root);
  while (self->path.n > 0)
    {
      FbId id = self->path.at[self->path.n - 1];
      Node *node = &self->nodes[id];

      if (node->next_edge < self->first_edges[id + 1])
        {
          Edge edge = self->edges[node->next_edge++];

          if (!is_awaited (self, id, edge))
            continue;
          if (self->nodes[edge.to].index == 0)
            enter (self, edge.to);
          else if (self->nodes[edge.to].component == 0)
            node->low = MIN (node->low, self->nodes[edge.to].index);
          continue;
        }

      self->finished.at[self->finished.n++] = id;
      self->path.n--;
      if (node->low == node->index)
        close_component (self, id);
      else
        {
          Node *parent = &self->nodes[self->path.at[self->path.n - 1]];

          parent->low = MIN (parent->low, node->low);
        }
    }
}

static void
search_all (Search *self)
{
  self->ordering->n_loops = self->finished.n = 0;
  for (FbId id = 1; id < self->n_ids; id++)
    if (self->nodes[id].index == 0 && fb_netlist_runs (self->ordering->netlist, id))
      visit (self, id);
}

/* A loop's modules rank in the order in which the search finished with them. */
static void
number_members (const Search *self)
{
  FbOrder *orders = self->ordering->orders;
  g_autofree guint *n_ranked = g_new0 (guint, self->ordering->n_loops + 1);
  g_autofree guint *n_members = g_new0 (guint, self->ordering->n_loops + 1);

  for (const FbId *id = self->finished.at; id < self->finished.at + self->finished.n; id++)
    if (*id < self->n_ids && orders[*id].loop != 0)
      orders[*id].rank = n_ranked[orders[*id].loop]++;
  for (FbId id = 1; id < self->n_ids; id++)
    if (orders[id].loop != 0)
      orders[id].member = n_members[orders[id].loop]++;
}

/* A network is solved just before the first of its modules. */
static void
follow_list (FbOrdering *self, const FbModel *model)
{
  g_autoptr (GPtrArray) modules = fb_model_list_flat (model);

  for (guint i = modules->len; i-- > 0;)
    {
      const FbItem *module = g_ptr_array_index (modules, i);
      FbPipework *network = fb_ordering_get_network (self, module->id);

      self->orders[module->id].level = i + 1;
      if (network != NULL && !fb_model_holds (model, module))
        network->order.level = i;
    }
}

static void
follow_flow (FbOrdering *ordering)
{
  guint n_nodes = ordering->netlist->n_ids + ordering->networks->len;
  g_autofree Node *nodes = g_new0 (Node, n_nodes);
  g_autofree FbId *path = g_new (FbId, n_nodes);
  g_autofree FbId *stack = g_new (FbId, n_nodes);
  g_autofree FbId *finished = g_new (FbId, n_nodes);
  Search search = { ordering,           ordering->netlist->n_ids, n_nodes, nodes, .path = { path },
                    .stack = { stack }, .finished = { finished } };

  list_edges (&search);
  search_all (&search);
  if (search.has_start_wire_in_loop)
    {
      for (FbId id = 0; id < n_nodes; id++)
        nodes[id] = (Node){ .first_component = nodes[id].component };
      search_all (&search);
    }
  if (ordering->n_loops > 0)
    number_members (&search);
  g_free (search.edges);
  g_free (search.first_edges);
}

FbOrdering *
fb_ordering_new (const FbModel *model)
{
  FbOrdering *self = g_new0 (FbOrdering, 1);

  self->netlist = fb_netlist_new (model);
  self->orders = g_new0 (FbOrder, self->netlist->n_ids);
  self->networks = g_array_new (FALSE, FALSE, sizeof (FbPipework));
  fb_ordering_find_networks (self, model);
  if (fb_model_get_settings (model)->listed)
    follow_list (self, model);
  else
    follow_flow (self);
  fb_ordering_sort (self);
  return self;
}

void
fb_ordering_free (FbOrdering *self)
{
  for (guint i = 0; i < self->networks->len; i++)
    g_array_unref (g_array_index (self->networks, FbPipework, i).modules);
  g_array_unref (self->networks);
  fb_netlist_free (self->netlist);
  g_free (self->orders);
  g_free (self->sorted);
  g_free (self->strands);
  g_free (self);
}

static int
compare_turns (gconstpointer id_a, gconstpointer id_b, gpointer orders)
{
  const FbOrder *a = (const FbOrder *) orders + *(const FbId *) id_a;
  const FbOrder *b = (const FbOrder *) orders + *(const FbId *) id_b;

  return a->level != b->level ? (int) a->level - (int) b->level : (int) a->loop - (int) b->loop;
}

static void
number_instances (const FbModel *model, const FbItem *part, FbTurn *turns)
{
  const FbTurn own = turns[part->id];

  for (const FbItem *item = part;
       (item = fb_model_get (model, item->parent)) && item->kind == FB_ITEM_MODULE;)
    {
      FbTurn *turn = &turns[item->id];

      *turn =
          (FbTurn){ turn->number != 0 ? turn->number : own.number, turn->loop != 0 ? turn->loop : own.loop };
    }
}

FbTurn *
fb_order_number_modules (const FbModel *model)
{
  g_autoptr (FbOrdering) ordering = fb_ordering_new (model);
  FbTurn *turns = g_new0 (FbTurn, ordering->netlist->n_ids);
  guint number = 0;

  /* The sort is stable. */
  if (ordering->n_loops > 0)
    g_qsort_with_data (ordering->sorted, (int) ordering->n_sorted, sizeof (FbId), compare_turns,
                       ordering->orders);

  for (const FbId *id = ordering->sorted; id < ordering->sorted + ordering->n_sorted; id++)
    if (fb_netlist_runs (ordering->netlist, *id))
      turns[*id] = (FbTurn){ ++number, ordering->orders[*id].loop };

  for (const FbId *id = ordering->sorted; id < ordering->sorted + ordering->n_sorted; id++)
    if (turns[*id].number != 0 && ordering->netlist->items[*id].is_part)
      number_instances (model, fb_model_get (model, *id), turns);
  return turns;
}
