/* The order in which modules compute their outputs. Takes time in proportion to the wires. */
#pragma once

#include "engine/runtime/fb-netlist.h"

typedef struct
{
  guint level;   /* above that of every module that it must wait for */
  guint loop;    /* the same for all members of an algebraic loop, from 1; else 0 */
  guint rank;    /* in a loop, from 0; few wires lead from a higher rank to a lower */
  guint member;  /* in a loop, from 0, in order of ID */
  guint network; /* of equipment, from 1; else 0 */
} FbOrder;

/* Equipment that pipes join. It is solved after the modules of its level, and before its own. */
typedef struct
{
  GArray *modules; /* of FbId, in order; some may be disabled */
  gint64 step_us;  /* the smallest of theirs */
  FbOrder order;
} FbPipework;

typedef struct
{
  FbNetlist *netlist;
  FbOrder *orders;  /* for each ID */
  GArray *networks; /* of FbPipework */
  guint n_loops;

  /* All that has a lane, in order of level and then of ID. */
  FbId *sorted;
  guint n_sorted, n_levels;
  guint *strands; /* for each level, the first level of its strand, or 0; see fb-strand.h */
} FbOrdering;

FbOrdering *fb_ordering_new (const FbModel *model);
void fb_ordering_free (FbOrdering *self);

/* NULL if @module is not equipment. */
static inline FbPipework *
fb_ordering_get_network (const FbOrdering *self, FbId module)
{
  guint network = self->orders[module].network;

  return network != 0 ? &g_array_index (self->networks, FbPipework, network - 1) : NULL;
}

/* The step at which @module runs. */
static inline gint64
fb_ordering_get_step_us (const FbOrdering *self, FbId module)
{
  const FbPipework *network = fb_ordering_get_network (self, module);
  const FbNetItem *item = &self->netlist->items[module];

  return network != NULL && !item->is_held ? network->step_us : item->step_us;
}

/* The first level of the strand that @module is in, or 0. */
static inline guint
fb_ordering_get_strand (const FbOrdering *self, FbId module)
{
  return self->strands[self->orders[module].level];
}

/* Fills `sorted` and `strands`, once the levels are known. */
void fb_ordering_sort (FbOrdering *self);

/* Sets each module's `network`, and fills `networks`. */
void fb_ordering_find_networks (FbOrdering *self, const FbModel *model);

/* The nozzle that a fluid input leads to, or no variable. */
FbRef fb_order_find_nozzle (const FbModel *model, const FbItem *module, int port);

/* The enabled module that writes what a module's @port reads, or 0. */
FbId fb_order_find_writer (const FbModel *model, const FbItem *module, int port);

/* The same as it is shown to the user. An instance has the first number, and the first loop, of its parts. */
typedef struct
{
  guint number; /* from 1; 0 for what does not run */
  guint loop;
} FbTurn;

/* Returns: (transfer full): an entry for each ID. */
FbTurn *fb_order_number_modules (const FbModel *model);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbOrdering, fb_ordering_free)
