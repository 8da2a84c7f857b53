/* Disjoint sets of numbers. Each entry of @parents starts as its own index, and a set goes by its least. */
#pragma once

#include <glib.h>

static inline void
fb_sets_reset (guint *parents, guint n)
{
  for (guint i = 0; i < n; i++)
    parents[i] = i;
}

static inline guint
fb_sets_find (guint *parents, guint at)
{
  while (parents[at] != at)
    {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
  return at;
}

static inline void
fb_sets_join (guint *parents, guint a, guint b)
{
  guint set_a = fb_sets_find (parents, a), set_b = fb_sets_find (parents, b);

  parents[MAX (set_a, set_b)] = MIN (set_a, set_b);
}
