/* Sorting by level, and finding the strands. */
#include "engine/runtime/fb-order.h"

/* A strand is at least this many levels in a row, each with fewer modules than that. */
#define LEAST_STRAND_LEVELS 64
#define THIN_LEVEL 16

static void
find_strands (FbOrdering *self, const guint *counts)
{
  g_autofree bool *is_solved = g_new0 (bool, self->n_levels);

  for (FbId id = 1; self->n_loops > 0 && id < self->netlist->n_ids; id++)
    if (self->orders[id].loop != 0)
      is_solved[self->orders[id].level] = true;
  for (guint i = 0; i < self->networks->len; i++)
    is_solved[g_array_index (self->networks, FbPipework, i).order.level] = true;

  self->strands = g_new0 (guint, self->n_levels);
  for (guint first = 1, end; first < self->n_levels; first = end + 1)
    {
      for (end = first; end < self->n_levels && counts[end] < THIN_LEVEL && !is_solved[end];)
        end++;
      for (guint level = first; end - first >= LEAST_STRAND_LEVELS && level < end; level++)
        self->strands[level] = first;
    }
}

void
fb_ordering_sort (FbOrdering *self)
{
  const FbNetlist *netlist = self->netlist;
  g_autofree guint *next = NULL;

  for (FbId id = 0; id < netlist->n_ids; id++)
    self->n_levels = MAX (self->n_levels, self->orders[id].level + 1);
  for (guint i = 0; i < self->networks->len; i++)
    self->n_levels = MAX (self->n_levels, g_array_index (self->networks, FbPipework, i).order.level + 1);

  next = g_new0 (guint, self->n_levels + 1);
  for (FbId id = 1; id < netlist->n_ids; id++)
    next[self->orders[id].level + 1] += fb_netlist_has_lane (netlist, id) ? 1 : 0;
  find_strands (self, next + 1);
  for (guint level = 0; level < self->n_levels; level++)
    next[level + 1] += next[level];

  self->n_sorted = next[self->n_levels];
  self->sorted = g_new (FbId, self->n_sorted + 1);
  for (FbId id = 1; id < netlist->n_ids; id++)
    if (fb_netlist_has_lane (netlist, id))
      self->sorted[next[self->orders[id].level]++] = id;
}
