#include "canvas/diagram/fb-net.h"

#define MARGIN 9 /* for arrowheads and dots */

static void
clear_branch (gpointer branch)
{
  g_array_unref (((FbBranch *) branch)->points);
}

FbNet *
fb_net_new (FbRef source, FbPoint start)
{
  FbNet *self = g_new (FbNet, 1);

  *self = (FbNet){ fb_rect_around (start, start, MARGIN), source, start,
                   g_array_new (FALSE, FALSE, sizeof (FbBranch)) };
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
  FbBranch branch = { sink, points };

  g_array_append_val (self->branches, branch);
  for (guint i = 0; i < points->len; i++)
    {
      FbPoint point = fb_branch_get_point (&branch, i);

      self->bounds = fb_rect_union (self->bounds, fb_rect_around (point, point, MARGIN));
    }
}

/* The index of the point that ends the first segment through @area, or 0. */
static guint
find_segment (const FbBranch *branch, FbRect area)
{
  for (guint i = 1; i < branch->points->len; i++)
    if (fb_rect_meets (
            fb_rect_around (fb_branch_get_point (branch, i - 1), fb_branch_get_point (branch, i), 0.5), area))
      return i;
  return 0;
}

const FbBranch *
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
      const FbBranch *branch = fb_net_get_branch (self, i);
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

GArray *
fb_net_list_crossings (const FbNet *self, const FbNet *other)
{
  GArray *crossings = g_array_new (FALSE, FALSE, sizeof (FbPoint));
  g_autoptr (GArray) ours = fb_net_divide (self, NULL);
  g_autoptr (GArray) theirs = fb_net_divide (other, NULL);

  for (guint i = 0; i < ours->len; i++)
    for (guint j = 0; j < theirs->len; j++)
      {
        const FbStretch *a = &g_array_index (ours, FbStretch, i), *b = &g_array_index (theirs, FbStretch, j);
        FbPoint point =
            a->from.y == a->to.y ? (FbPoint){ b->from.x, a->from.y } : (FbPoint){ a->from.x, b->from.y };

        if ((a->from.y == a->to.y) != (b->from.y == b->to.y) && fb_stretch_has (a, point) &&
            fb_stretch_has (b, point))
          g_array_append_val (crossings, point);
      }
  return crossings;
}

/* ---- Pipes ---- */

typedef struct
{
  FbPoint at;
  double flow; /* into the branch that begins there */
} Tee;

/* Takes from @tees the one on the segment from @near to @far that is nearest to @near. */
static gboolean
take_tee (GArray *tees, FbPoint near, FbPoint far, Tee *tee)
{
  guint nearest = tees->len;

  for (guint i = 0; i < tees->len; i++)
    if (fb_stretch_has (&(FbStretch){ near, far }, g_array_index (tees, Tee, i).at))
      {
        far = g_array_index (tees, Tee, i).at;
        nearest = i;
      }
  if (nearest == tees->len)
    return FALSE;
  *tee = g_array_index (tees, Tee, nearest);
  g_array_remove_index_fast (tees, nearest);
  return TRUE;
}

/* A branch ends on an earlier one, so going backwards finds all that hang on each before it is divided. */
GArray *
fb_net_divide (const FbNet *self, const double *outflows)
{
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (FbStretch));
  g_autoptr (GArray) tees = g_array_new (FALSE, FALSE, sizeof (Tee));

  for (guint b = self->branches->len; b-- > 0;)
    {
      const FbBranch *branch = fb_net_get_branch (self, b);
      FbPoint at = fb_branch_get_point (branch, 0);
      double flow = outflows ? outflows[b] : 0;

      for (guint i = 1; i < branch->points->len;)
        {
          Tee next = { fb_branch_get_point (branch, i) };

          if (!take_tee (tees, at, next.at, &next))
            i++;
          if (!fb_point_equal (at, next.at))
            g_array_append_vals (stretches, &(FbStretch){ next.at, at, flow, b }, 1);
          at = next.at;
          flow += next.flow;
        }
      g_array_append_vals (tees, &(Tee){ at, flow }, 1);
    }
  return stretches;
}

/* With a flow of 1 from each sink, a leg is where the flow stays as it is at that end. */
GArray *
fb_net_trace_leg (const FbNet *self, FbRef end)
{
  GArray *way = g_array_new (FALSE, FALSE, sizeof (FbPoint));
  g_autofree double *ones = g_new (double, self->branches->len);
  g_autoptr (GArray) stretches = NULL;
  gboolean is_source = fb_ref_equal (end, self->source);

  for (guint b = 0; b < self->branches->len; b++)
    ones[b] = 1;
  stretches = fb_net_divide (self, ones);

  for (const FbStretch *stretch = (FbStretch *) stretches->data;
       stretch < (FbStretch *) stretches->data + stretches->len; stretch++)
    if (is_source ? stretch->flow == self->branches->len
                  : stretch->flow == 1 && fb_ref_equal (fb_net_get_branch (self, stretch->branch)->sink, end))
      {
        if (way->len == 0)
          g_array_append_val (way, stretch->to);
        g_array_append_val (way, stretch->from);
      }
  return way;
}
