/* What a network's flows carry: the enthalpy that mixes at its nodes, and the fluid's properties. */
#include "engine/runtime/fb-network-private.h"

/* Water that flashes behind a valve would choke the next one, stop flashing, and so hammer from step to
 * step. So it keeps the liquid's density, and from here to there gives way to that of wet steam. */
#define FLASHED_H 1900
#define WET_STEAM_H 2400

#define AMBIENT_T 20

/* A ring with no mass at all would have no temperature. */
#define LEAST_HOLDUP 1e-9

/* If such a ring is closed and gains heat, it has no solution, and leaps by more than any fluid's range. */
#define MOST_LEAP_H 2e4

static void
spread_seed (FbNetwork *self, const FbNode *from, int *n_queued)
{
  for (int i = from->first_end; i < from->first_end + from->n_ends; i++)
    {
      const FbLink *link = &self->links[self->ends[i] / 2];
      int end = self->ends[i] % 2, index = link->node[1 - end];
      double h = fb_network_get_nozzle (self, link, end)->h;
      FbNode *to = &self->nodes[index];

      if (to->is_seeded)
        continue;
      to->is_seeded = TRUE;
      self->queue[(*n_queued)++] = index;
      self->vessels[index].h = to->last_h = to->h = isnan (h) ? from->h : h;
      if (!link->is_bare)
        self->vessels[index].p = to->last_p = to->p = from->p + fb_network_get_nozzle (self, link, end)->head;
    }
}

void
fb_network_seed (FbNetwork *self)
{
  int n_queued = 0;

  for (int i = 0; i < self->n_nodes; i++)
    {
      FbNode *node = &self->nodes[i];
      FbStream ambient;

      node->is_seeded = !node->is_new;
      if (node->is_new)
        {
          fb_fluid_at_pt (self->vessels[i].fluid, FB_ATMOSPHERE, AMBIENT_T, &ambient);
          self->vessels[i].h = node->last_h = node->h = ambient.h;
        }
      else if (i > 0)
        self->queue[n_queued++] = i;
    }
  for (int i = 0; i < n_queued; i++)
    spread_seed (self, &self->nodes[self->queue[i]], &n_queued);
}

/* ---- Properties ---- */

static double
get_outlet_h (const FbNetwork *self, int node, int nozzle)
{
  const FbVessel *vessel = &self->vessels[node];

  return isinf (vessel->mass) && !isnan (vessel->nozzles[nozzle].h) ? vessel->nozzles[nozzle].h
                                                                    : self->nodes[node].h;
}

static void
renew_outlet (FbOutlet *outlet, FbFluid fluid, double p, double h)
{
  FbStream *stream = &outlet->stream, liquid;

  if ((stream->p == p && stream->h == h) || !isfinite (p + h))
    return;
  fb_fluid_at_ph (fluid, p, h, stream);
  outlet->rho = stream->rho;
  if (stream->x > 0 && stream->x < 1 && h < WET_STEAM_H)
    {
      double wet = MAX (h - FLASHED_H, 0) / (WET_STEAM_H - FLASHED_H);

      fb_fluid_at_pt (fluid, fb_fluid_vapour_pressure (fluid, stream->t) * (1 + 1e-6), stream->t, &liquid);
      outlet->rho = 1 / ((1 - wet) / liquid.rho + wet / stream->rho);
    }
}

double
fb_network_show_streams (FbNetwork *self)
{
  double change = 0;

  for (int i = 0; i < self->n_nodes; i++)
    for (int nozzle = 0; nozzle < self->nodes[i].n_nozzles; nozzle++)
      renew_outlet (&self->nodes[i].outlets[nozzle], self->vessels[i].fluid,
                    self->nodes[i].p + self->vessels[i].nozzles[nozzle].head, get_outlet_h (self, i, nozzle));

  for (int i = 0; i < self->n_links; i++)
    for (int end = 0; end < 2 && !self->links[i].is_bare; end++)
      {
        const FbLink *link = &self->links[i];
        const FbOutlet *outlet = &self->nodes[link->node[end]].outlets[link->nozzle[end]];
        FbStream *shown = end == 0 ? &self->paths[i].from : &self->paths[i].to;

        change = MAX (change, fabs (shown->rho / outlet->rho - 1));
        *shown = outlet->stream;
        shown->rho = outlet->rho;
      }
  return change;
}

/* ---- Mixing ---- */

/* The end by which a link's flow enters it. */
static int
get_inlet (const FbLink *link)
{
  return link->q < 0;
}

static gboolean
is_mixed (const FbNetwork *self, int node)
{
  return !isinf (self->vessels[node].mass);
}

static double
get_h_out (const FbNetwork *self, int index)
{
  const FbLink *link = &self->links[index];
  int inlet = get_inlet (link);

  return self->paths[index].keep * get_outlet_h (self, link->node[inlet], link->nozzle[inlet]) +
         self->paths[index].gain;
}

/* What enters a node, and the heat that this brings above the node's present enthalpy. */
static void
sum_inflows (const FbNetwork *self, const FbNode *node, double *flow, double *heat)
{
  *flow = *heat = 0;
  for (int i = node->first_end; i < node->first_end + node->n_ends; i++)
    {
      const FbLink *link = &self->links[self->ends[i] / 2];

      if (link->q != 0 && get_inlet (link) != self->ends[i] % 2)
        {
          *flow += fabs (link->q);
          *heat += fabs (link->q) * (get_h_out (self, self->ends[i] / 2) - node->h);
        }
    }
}

static double
get_holdup (const FbNetwork *self, int node)
{
  return self->vessels[node].mass / fb_piece_get_step_s (self->nodes[node].piece);
}

/* Mixes each node once all that feed it are known. Returns whether that was all of them. */
static gboolean
mix_downstream (FbNetwork *self)
{
  int n_queued = 0;

  for (int i = 0; i < self->n_nodes; i++)
    if (self->nodes[i].n_waiting == 0)
      self->queue[n_queued++] = i;
  for (int at = 0; at < n_queued; at++)
    {
      int index = self->queue[at];
      FbNode *node = &self->nodes[index];
      double flow = 0, heat = 0;

      if (is_mixed (self, index))
        sum_inflows (self, node, &flow, &heat);
      if (flow > 0)
        node->h += heat / (flow + (node->is_new ? 0 : get_holdup (self, index)));
      for (int i = node->first_end; i < node->first_end + node->n_ends; i++)
        {
          const FbLink *link = &self->links[self->ends[i] / 2];
          int end = self->ends[i] % 2, next = link->node[1 - end];

          if (link->q != 0 && get_inlet (link) == end && is_mixed (self, next) &&
              --self->nodes[next].n_waiting == 0)
            self->queue[n_queued++] = next;
        }
    }
  return n_queued == self->n_nodes;
}

/* The nodes that still wait are in a ring, or after one. Returns the piece at which it failed, or NULL. */
static const FbPiece *
mix_rings (FbNetwork *self)
{
  fb_sparse_clear (self->matrix);
  for (int i = 0; i < self->n_nodes; i++)
    {
      FbNode *node = &self->nodes[i];
      double flow;

      *node->diagonal = 1;
      self->steps[i] = 0;
      if (node->n_waiting == 0)
        continue;
      sum_inflows (self, node, &flow, &self->steps[i]);
      *node->diagonal = flow + MAX (get_holdup (self, i), LEAST_HOLDUP * flow);
    }
  for (int i = 0; i < self->n_links; i++)
    {
      const FbLink *link = &self->links[i];
      int outlet = 1 - get_inlet (link);

      if (self->nodes[link->node[outlet]].n_waiting > 0)
        *link->entry[outlet] -= fabs (link->q) * self->paths[i].keep;
    }
  if (!fb_sparse_factor (self->matrix))
    return self->pieces;
  fb_sparse_solve (self->matrix, self->steps);
  for (int i = 1; i < self->n_nodes; i++)
    {
      if (fabs (self->steps[i]) > MOST_LEAP_H)
        return self->nodes[i].piece;
      self->nodes[i].h += self->steps[i];
    }
  return NULL;
}

const FbPiece *
fb_network_mix (FbNetwork *self)
{
  const FbPiece *trouble;

  for (int i = 0; i < self->n_nodes; i++)
    {
      self->nodes[i].h = self->vessels[i].h;
      self->nodes[i].n_waiting = 0;
    }
  for (int i = 0; i < self->n_links; i++)
    {
      const FbLink *link = &self->links[i];
      int next = link->node[1 - get_inlet (link)];

      if (!isfinite (self->paths[i].keep + self->paths[i].gain))
        return link->piece;
      self->nodes[next].n_waiting += link->q != 0 && is_mixed (self, next);
    }
  if (!mix_downstream (self) && (trouble = mix_rings (self)) != NULL)
    return trouble;
  for (int i = 1; i < self->n_nodes; i++)
    if (!isfinite (self->nodes[i].h))
      return self->nodes[i].piece;
  return NULL;
}

void
fb_network_tally (FbNetwork *self)
{
  for (int i = 0; i < self->n_nodes; i++)
    {
      FbVessel *vessel = &self->vessels[i];

      vessel->p = self->nodes[i].p;
      vessel->h = self->nodes[i].h;
      vessel->draw = self->nodes[i].taken;
      vessel->stream = self->nodes[i].outlets[0].stream;
    }
  for (int i = 0; i < self->n_links; i++)
    {
      const FbLink *link = &self->links[i];
      int inlet = get_inlet (link);
      FbNozzle *source = fb_network_get_nozzle (self, link, inlet);
      FbNozzle *sink = fb_network_get_nozzle (self, link, 1 - inlet);
      FbPath *path = &self->paths[i];

      path->q = link->q;
      path->is_starved = link->q >= fb_network_get_share (self, link, 0);
      path->h_in = get_outlet_h (self, link->node[inlet], link->nozzle[inlet]);
      path->h_out = get_h_out (self, i);
      source->inflow -= fabs (link->q);
      source->power -= fabs (link->q) * path->h_in;
      sink->inflow += fabs (link->q);
      sink->power += fabs (link->q) * path->h_out;
    }
}
