/* Newton's method on a network's pressures and flows. Each link's flow is eliminated, which leaves one
 * equation for each node, informed by Todini and Pilati's gradient method.
 *
 * A flow may have bounds, as through a check valve or from an empty tank. Links are put on their bounds, and
 * taken off, only between whole solves, so that no passing guess traps a pressure behind one. */
#include "engine/runtime/fb-network-private.h"

#define PRESSURE_TOLERANCE 2e-14
#define FLOW_TOLERANCE 1e-12
#define LEAST_PRESSURE 1e-9
#define LEAST_FLOW 1e-18
#define MAX_ITERATIONS 80
#define MAX_ROUNDS 100

/* Changing many links at once is quick, but may cycle. Changing only the first cannot. */
#define BOLD_ROUNDS 8

/* While the error falls by this much each time, the factors are used again. */
#define FAST_ENOUGH 0.01

/* Keeps each pivot positive where resistances differ by more than a double can tell. */
#define DIAGONAL_EXCESS 1e-15

/* A wide pipe at rest can hide a valve that is all but shut. After this many iterations with no gain, links
 * at rest are made to look ever narrower. That changes the way to the answer, not the answer. */
#define PATIENCE 8

typedef struct
{
  double size; /* 1 or less is within tolerance */
  const FbPiece *piece;
} Error;

static void
set_bounds (FbNetwork *self)
{
  for (int i = 0; i < self->n_links; i++)
    {
      FbLink *link = &self->links[i];
      gboolean is_closed =
          self->paths[i].is_closed || link->piece->chunk == NULL || link->node[0] == 0 || link->node[1] == 0;

      link->most = is_closed ? 0 : fb_network_get_share (self, link, 0);
      link->least = is_closed || self->paths[i].is_one_way ? 0 : 0 - fb_network_get_share (self, link, 1);
      link->q = fb_clamp (link->q, link->least, link->most);
      link->state = link->q == link->least  ? FB_LINK_LEAST
                    : link->q == link->most ? FB_LINK_MOST
                                            : FB_LINK_FREE;
      link->travel = INFINITY;
    }
}

static void
measure_pressures (FbNetwork *self)
{
  double scale = 0;

  for (int i = 1; i < self->n_nodes; i++)
    scale = MAX (scale, fabs (self->nodes[i].p));
  for (int i = 0; i < self->n_links; i++)
    if (!self->paths[i].is_closed)
      scale = MAX (scale, fabs (self->paths[i].rise));
  self->pressure_scale = scale > LEAST_PRESSURE ? scale : 1;
}

/* A flow that is as good as none. */
static double
get_trickle (const FbNetwork *self)
{
  return 0.01 * FLOW_TOLERANCE * self->largest_flow + LEAST_FLOW;
}

static void
note_error (Error *worst, double size, const FbPiece *piece)
{
  if (!(size <= worst->size) && !isnan (worst->size))
    *worst = (Error){ size, piece };
}

static Error
measure_error (FbNetwork *self)
{
  Error worst = { 0 };

  self->largest_flow = 0;
  for (int i = 0; i < self->n_nodes; i++)
    {
      FbNode *node = &self->nodes[i];

      node->imbalance =
          -node->taken - (node->storage > 0 ? node->storage * (node->p - self->vessels[i].p) : 0);
      node->traffic = fabs (node->taken) + 0.001 * node->storage * fabs (node->p);
      self->largest_flow = MAX (self->largest_flow, fabs (node->taken));
    }
  for (int i = 0; i < self->n_links; i++)
    {
      FbLink *link = &self->links[i];
      FbNode *from = &self->nodes[link->node[0]], *to = &self->nodes[link->node[1]];

      from->imbalance -= link->q;
      to->imbalance += link->q;
      from->traffic += fabs (link->q);
      to->traffic += fabs (link->q);
      self->largest_flow = MAX (self->largest_flow, fabs (link->q));
      if (link->state == FB_LINK_FREE)
        {
          fb_network_evaluate (self, i);
          note_error (&worst, fabs (link->residual) / (PRESSURE_TOLERANCE * link->size), link->piece);
        }
    }
  for (int i = 0; i < self->n_nodes; i++)
    {
      const FbNode *node = &self->nodes[i];

      if (!node->is_pinned)
        note_error (&worst,
                    fabs (node->imbalance) / (FLOW_TOLERANCE * node->traffic + 8 * get_trickle (self)),
                    node->piece);
    }
  return worst;
}

static gboolean
factor (FbNetwork *self, int n_stalls)
{
  double widening = n_stalls > PATIENCE ? pow (100, n_stalls - PATIENCE) : 1;

  fb_sparse_clear (self->matrix);
  for (int i = 0; i < self->n_nodes; i++)
    *self->nodes[i].diagonal = self->nodes[i].is_pinned ? 1 : self->nodes[i].storage;
  for (int i = 0; i < self->n_links; i++)
    {
      FbLink *link = &self->links[i];

      if (link->state != FB_LINK_FREE)
        continue;
      fb_network_linearise (self, i, widening);
      for (int end = 0; end < 2; end++)
        if (!self->nodes[link->node[end]].is_pinned && link->node[0] != link->node[1])
          {
            *self->nodes[link->node[end]].diagonal += link->ease * link->pull[end] * (1 + DIAGONAL_EXCESS);
            *link->entry[end] -= link->ease * link->pull[1 - end];
          }
    }
  return fb_sparse_factor (self->matrix);
}

static void
take_step (FbNetwork *self, double share)
{
  double *steps = self->steps;

  for (int i = 0; i < self->n_nodes; i++)
    steps[i] = self->nodes[i].imbalance;
  for (int i = 0; i < self->n_links; i++)
    {
      const FbLink *link = &self->links[i];
      double push = link->state == FB_LINK_FREE ? link->ease * link->residual : 0;

      steps[link->node[0]] -= push;
      steps[link->node[1]] += push;
    }
  for (int i = 0; i < self->n_nodes; i++)
    steps[i] = self->nodes[i].is_pinned ? 0 : steps[i];
  fb_sparse_solve (self->matrix, steps);
  if (self->has_floating)
    fb_network_hold_islands (self);

  for (int i = 0; i < self->n_nodes; i++)
    self->nodes[i].p += share * steps[i];
  for (int i = 0; i < self->n_links; i++)
    {
      FbLink *link = &self->links[i];
      double from = steps[link->node[0]], to = steps[link->node[1]];

      if (link->state == FB_LINK_FREE)
        link->q += share * link->ease * (link->residual + (link->pull[0] * from - link->pull[1] * to));
      link->travel = fabs (from) + fabs (to);
    }
}

/* With @must_move, a node may have been cut off away from the pressure that it is to hold. */
static const FbPiece *
converge (FbNetwork *self, gboolean must_move)
{
  double last_size = 0;
  int n_stalls = 0;

  fb_network_find_islands (self);
  for (int i = 0;; i++)
    {
      Error error = measure_error (self);

      if (error.size <= 1 && !(i == 0 && must_move && self->has_floating))
        return NULL;
      if (i == MAX_ITERATIONS || !isfinite (error.size) ||
          (!(error.size < FAST_ENOUGH * last_size) && !factor (self, n_stalls)))
        return error.piece != NULL ? error.piece : self->pieces;
      n_stalls = (n_stalls + (error.size > 0.9 * last_size)) % (3 * PATIENCE);

      /* Half a step now and then breaks a cycle across a bend in a law. */
      take_step (self, i > 2 * PATIENCE && error.size > last_size ? 0.5 : 1);
      last_size = error.size;
    }
}

static FbLinkState
choose_state (FbNetwork *self, int index)
{
  FbLink *link = &self->links[index];
  double slack = 1000 * get_trickle (self);

  if (link->state == FB_LINK_FREE)
    return link->q < link->least - slack  ? FB_LINK_LEAST
           : link->q > link->most + slack ? FB_LINK_MOST
                                          : FB_LINK_FREE;
  if (fb_network_is_stuck (self, link))
    return link->state;
  fb_network_evaluate (self, index);
  return (link->state == FB_LINK_LEAST ? link->residual : -link->residual) >
                 100 * PRESSURE_TOLERANCE * link->size
             ? FB_LINK_FREE
             : link->state;
}

/* Returns the first link that changed, or NULL. */
static const FbLink *
change_states (FbNetwork *self, gboolean only_first)
{
  const FbLink *first = NULL;

  for (int i = 0; i < self->n_links && !(only_first && first != NULL); i++)
    {
      FbLink *link = &self->links[i];
      FbLinkState state = choose_state (self, i);

      if (state == link->state)
        continue;
      link->state = state;
      link->q = fb_clamp (link->q, link->least, link->most);
      first = first != NULL ? first : link;
    }
  return first;
}

const FbPiece *
fb_network_solve_flows (FbNetwork *self)
{
  set_bounds (self);
  measure_pressures (self);
  for (int round = 0;; round++)
    {
      const FbPiece *trouble = converge (self, round > 0);
      const FbLink *changed;

      if (trouble != NULL)
        return trouble;
      changed = change_states (self, round >= BOLD_ROUNDS);
      if (changed == NULL)
        break;
      if (round == MAX_ROUNDS)
        return changed->piece;
    }

  for (int i = 0; i < self->n_links; i++)
    {
      FbLink *link = &self->links[i];

      link->q = fabs (link->q) > get_trickle (self) ? fb_clamp (link->q, link->least, link->most) : 0;
    }
  return NULL;
}
