#pragma once

#include "engine/runtime/fb-network.h"
#include "engine/runtime/fb-sparse.h"

/* The columns that follow an algorithm's own state. */
enum
{
  FB_SAVED_P,
  FB_SAVED_H,
  FB_SAVED_Q,
};

/* A module of the network. */
typedef struct
{
  FbId id;
  FbBlock *block;
  FbChunk *chunk; /* NULL if it is disabled */
  int lane;
  guint first_feed, end_feed;
  int first_link, n_links;
  int node; /* or 0 */
} FbPiece;

/* The fluid at a nozzle. */
typedef struct
{
  FbStream stream; /* a function of its own p and h, so kept for as long as they hold */
  double rho;      /* as the paths see it */
  int n_links;
} FbOutlet;

/* A vessel, as the solver sees it. The first stands for every loose end. */
typedef struct
{
  const FbPiece *piece;
  FbOutlet *outlets;
  int n_nozzles;
  int first_end, n_ends; /* among the network's `ends` */
  double *diagonal;

  gboolean is_new; /* it has no last solution, and was given its neighbour's */
  gboolean is_seeded;
  double last_p, last_h; /* where this frame starts */
  double p, h;
  double storage; /* kg/s for each MPa that it rises in this step */
  double taken;   /* of its draw */
  double imbalance, traffic;
  gboolean is_fixed, is_pinned;
  int n_waiting; /* inflows whose enthalpy is not yet known */
} FbNode;

typedef enum
{
  FB_LINK_FREE,
  FB_LINK_LEAST, /* its flow rests on that bound */
  FB_LINK_MOST,
} FbLinkState;

/* A path, as the solver sees it. Each array is for its `from` and its `to`. */
typedef struct
{
  const FbPiece *piece;
  int node[2], nozzle[2];
  double *entry[2]; /* in the row of that end, and the column of the other */

  double head[2];   /* of its nozzles */
  gboolean is_bare; /* its algorithm knows nothing of the fluid */
  double q, least, most;
  FbLinkState state;
  double loss;
  double residual, size; /* what its law lacks, and the pressures that this is measured against */
  double ease;           /* dq = ease·(residual + pull[0]·dp(from) − pull[1]·dp(to)) */
  double pull[2];
  double travel; /* of its pressures, in the last iteration */
} FbLink;

/* Nodes that free links join. */
typedef struct
{
  gboolean is_anchored; /* one of them can give or store fluid */
  gboolean is_starved;  /* its draws cannot be met */
  double inflow, draw;
  double drift, give; /* for holding its mean pressure */
} FbIsland;

struct FbNetwork
{
  int n_pieces, n_nodes, n_links;
  FbPiece *pieces;
  FbNode *nodes;
  FbVessel *vessels; /* one for each node */
  FbLink *links;
  FbPath *paths; /* one for each link */
  FbOutlet *outlets;
  int *ends; /* by node: 2·link + 0 or 1 */
  GPtrArray *chunks;
  FbSparse *matrix;

  /* Scratch, with an entry for each node. */
  double *steps, *gives;
  guint *sets;
  int *queue;
  FbIsland *islands;

  double pressure_scale, largest_flow;
  gboolean has_floating, has_new, is_unsaved, is_marked;
  const FbPiece *trouble; /* NULL if the last solve succeeded */
};

static inline double *
fb_piece_get_saved (const FbPiece *self, int word)
{
  const FbBlock *block = self->block;

  return fb_block_get_column (block, block->n_outputs + block->algorithm->n_state - FB_FLOW_WORDS + word) +
         self->lane;
}

static inline double
fb_piece_get_step_s (const FbPiece *self)
{
  return (double) self->block->step_us / 1e6;
}

static inline FbNozzle *
fb_network_get_nozzle (const FbNetwork *self, const FbLink *link, int end)
{
  return &self->vessels[link->node[end]].nozzles[link->nozzle[end]];
}

static inline double
fb_network_get_pressure (const FbNetwork *self, const FbLink *link, int end)
{
  return self->nodes[link->node[end]].p + link->head[end];
}

/* The most that @link may take from the nozzle at @end. */
static inline double
fb_network_get_share (const FbNetwork *self, const FbLink *link, int end)
{
  return MAX (fb_network_get_nozzle (self, link, end)->supply, 0) /
         self->nodes[link->node[end]].outlets[link->nozzle[end]].n_links;
}

/* ---- fb-network-flows.c ---- */

/* Finds each node's p and each link's q, from those that they have. Returns the piece at which it
 * failed, or NULL. */
const FbPiece *fb_network_solve_flows (FbNetwork *self);

/* ---- fb-network-law.c ---- */

gboolean fb_path_is_sound (const FbPath *self);

/* Sets the `residual` and `size` of the link at @index, and its `ease` and `pull`. If it is at rest, its
 * slope is taken at a loss that is @widening times the least that counts. */
void fb_network_evaluate (FbNetwork *self, int index);
void fb_network_linearise (FbNetwork *self, int index, double widening);

/* ---- fb-network-islands.c ---- */

/* Finds the nodes that no free link joins to a source, frees links to those that need one, and settles what
 * each draws. */
void fb_network_find_islands (FbNetwork *self);

/* Adds to `steps` what keeps the mean pressure of each island that is cut off. */
void fb_network_hold_islands (FbNetwork *self);

/* Whether a link must stay on its bound, whatever the pressures that are held say. */
gboolean fb_network_is_stuck (const FbNetwork *self, const FbLink *link);

/* ---- fb-network-fluid.c ---- */

/* Gives each new junction the state of its nearest neighbour. */
void fb_network_seed (FbNetwork *self);

/* Tells vessels and paths of the fluid at the present p and h. Returns the largest relative change of a
 * density. */
double fb_network_show_streams (FbNetwork *self);

/* Finds each node's h from the flows. Returns the piece at which it failed, or NULL. */
const FbPiece *fb_network_mix (FbNetwork *self);

/* Sums what passes each nozzle. */
void fb_network_tally (FbNetwork *self);
