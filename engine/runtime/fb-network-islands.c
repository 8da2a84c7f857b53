/* The parts of a network that closed paths cut off from every source. */
#include "engine/runtime/fb-network-private.h"
#include "engine/runtime/fb-sets.h"

static FbIsland *
get_island (const FbNetwork *self, int node)
{
  return &self->islands[self->sets[node]];
}

static void
survey (FbNetwork *self)
{
  fb_sets_reset (self->sets, (guint) self->n_nodes);
  for (int i = 0; i < self->n_links; i++)
    if (self->links[i].state == FB_LINK_FREE)
      fb_sets_join (self->sets, (guint) self->links[i].node[0], (guint) self->links[i].node[1]);

  for (int i = 0; i < self->n_nodes; i++)
    {
      self->sets[i] = self->sets[self->sets[i]];
      self->islands[i] = (FbIsland){ 0 };
      get_island (self, i)->is_anchored |= self->vessels[i].capacity > 0;
      get_island (self, i)->draw += self->vessels[i].draw;
    }
  for (int i = 0; i < self->n_links; i++)
    {
      const FbLink *link = &self->links[i];
      FbIsland *from = get_island (self, link->node[0]), *to = get_island (self, link->node[1]);

      if (from != to)
        {
          from->inflow -= link->q;
          to->inflow += link->q;
        }
    }
}

/* 1 if it takes in more than it can be rid of, −1 if less, and else 0. */
static int
get_excess (const FbIsland *island)
{
  return island->is_anchored ? 0 : (island->inflow > island->draw) - (island->inflow < island->draw);
}

/* The pressure of an island that is out of balance moves until some check valve opens. */
static gboolean
relieve (FbNetwork *self)
{
  gboolean has_freed = FALSE;

  for (int i = 0; i < self->n_links; i++)
    {
      FbLink *link = &self->links[i];
      const FbIsland *from = get_island (self, link->node[0]), *to = get_island (self, link->node[1]);
      int way = link->state == FB_LINK_LEAST ? 1 : -1;

      if (from != to && link->least < link->most && (get_excess (from) == way || get_excess (to) == -way))
        {
          link->state = FB_LINK_FREE;
          has_freed = TRUE;
        }
    }
  return has_freed;
}

void
fb_network_find_islands (FbNetwork *self)
{
  do
    survey (self);
  while (relieve (self));

  self->has_floating = FALSE;
  for (int i = 0; i < self->n_nodes; i++)
    {
      FbIsland *island = get_island (self, i);
      FbNode *node = &self->nodes[i];
      double share = island->draw != 0 ? island->inflow / island->draw : 0;

      island->is_starved = get_excess (island) != 0;
      node->taken = self->vessels[i].draw * (island->is_anchored ? 1 : share);
      node->is_pinned = node->is_fixed || (!island->is_anchored && self->sets[i] == (guint) i);
      self->has_floating |= !island->is_anchored;
    }
}

gboolean
fb_network_is_stuck (const FbNetwork *self, const FbLink *link)
{
  const FbIsland *from = get_island (self, link->node[0]), *to = get_island (self, link->node[1]);

  return link->least == link->most || (from != to && (from->is_starved || to->is_starved));
}

/* `steps` leaves the first node of each island where it is. `gives` is how all move when that one does. */
void
fb_network_hold_islands (FbNetwork *self)
{
  for (int i = 0; i < self->n_nodes; i++)
    {
      self->gives[i] = self->nodes[i].is_pinned && !self->nodes[i].is_fixed;
      self->islands[i].drift = self->islands[i].give = 0;
    }
  fb_sparse_solve (self->matrix, self->gives);

  for (int i = 0; i < self->n_nodes; i++)
    {
      get_island (self, i)->drift += self->nodes[i].p - self->nodes[i].last_p + self->steps[i];
      get_island (self, i)->give += self->gives[i];
    }
  for (int i = 0; i < self->n_nodes; i++)
    if (!get_island (self, i)->is_anchored)
      self->steps[i] -= self->gives[i] * get_island (self, i)->drift / get_island (self, i)->give;
}
