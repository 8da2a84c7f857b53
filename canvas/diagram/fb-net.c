#include "canvas/diagram/fb-net.h"

#define MARGIN 9 /* for arrowheads and dots */

static void
clear_branch (gpointer branch)
{
  g_array_unref (((FbNetBranch *) branch)->points);
}

FbNet *
fb_net_new (FbRef source, FbPoint start)
{
  FbNet *self = g_new (FbNet, 1);

  *self = (FbNet){ fb_rect_around (start, start, MARGIN), source, start,
                   g_array_new (FALSE, FALSE, sizeof (FbNetBranch)) };
  g_array_set_clear_func (self->branches, clear_branch);
  return self;
}

void
fb_net_free (FbNet *self)
{
  g_array_unref (self->branches);
  g_free (self);
}

void
fb_net_add_branch (FbNet *self, FbRef sink, GArray *points)
{
  FbNetBranch branch = { sink, points };

  g_array_append_val (self->branches, branch);
  for (guint i = 0; i < points->len; i++)
    {
      FbPoint point = fb_branch_get_point (&branch, i);

      self->bounds = fb_rect_union (self->bounds, fb_rect_around (point, point, MARGIN));
    }
}

/* The index of the point that ends the first segment through @area, or 0. */
static guint
find_segment (const FbNetBranch *branch, FbRect area)
{
  for (guint i = 1; i < branch->points->len; i++)
    if (fb_rect_meets (
            fb_rect_around (fb_branch_get_point (branch, i - 1), fb_branch_get_point (branch, i), 0.5), area))
      return i;
  return 0;
}

const FbNetBranch *
fb_net_find_branch (const FbNet *self, FbRect area)
{
  for (guint i = 0; i < self->branches->len; i++)
    if (find_segment (fb_net_get_branch (self, i), area))
      return fb_net_get_branch (self, i);
  return NULL;
}

GArray *
fb_net_trace (const FbNet *self, FbRef sink)
{
  GArray *way = g_array_new (FALSE, FALSE, sizeof (FbPoint));

  for (guint i = self->branches->len; i-- > 0;)
    {
      const FbNetBranch *branch = fb_net_get_branch (self, i);
      guint first = 0;

      if (way->len > 0)
        {
          FbPoint end = g_array_index (way, FbPoint, way->len - 1);

          if (!(first = find_segment (branch, fb_rect_around (end, end, 0.5))))
            continue;
        }
      else if (!fb_ref_equal (branch->sink, sink))
        continue;

      g_array_append_vals (way, &g_array_index (branch->points, FbPoint, first), branch->points->len - first);
    }
  return way;
}
