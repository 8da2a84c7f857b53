#include "canvas/diagram/fb-stretches.h"

#define ARROW_PITCH 130
#define ARROW_ROOM 15 /* on each side of its middle */

FbPoint
fb_stretch_get_foot (const FbStretch *self, FbPoint point)
{
  FbRect run = fb_rect_around (self->from, self->to, 0);

  return (FbPoint){ CLAMP (point.x, run.x, run.x + run.width), CLAMP (point.y, run.y, run.y + run.height) };
}

static gboolean
passes (const FbStretch *self, FbPoint point)
{
  return fb_point_equal (fb_stretch_get_foot (self, point), point);
}

static gboolean
has_room_for_arrow (const FbStretch *self, double distance, const GArray *crossings)
{
  for (guint i = 0; crossings && i < crossings->len; i++)
    {
      FbPoint crossing = g_array_index (crossings, FbPoint, i);

      if (passes (self, crossing) && fabs (fb_point_distance (self->from, crossing) - distance) <= ARROW_ROOM)
        return FALSE;
    }
  return distance >= ARROW_ROOM && distance <= fb_point_distance (self->from, self->to) - ARROW_ROOM;
}

GArray *
fb_stretch_place_arrows (const FbStretch *self, const GArray *crossings)
{
  static const int SHIFTS[] = { 0, -1, 1, -2, 2 };
  GArray *arrows = g_array_new (FALSE, FALSE, sizeof (double));
  double length = fb_point_distance (self->from, self->to);
  int n_arrows = (int) MAX (length / ARROW_PITCH + 0.5, 1);

  for (int i = 0; i < n_arrows; i++)
    for (guint s = 0; s < G_N_ELEMENTS (SHIFTS); s++)
      {
        double distance = length * (i + 0.5) / n_arrows + SHIFTS[s] * ARROW_ROOM;

        if (has_room_for_arrow (self, distance, crossings))
          {
            g_array_append_val (arrows, distance);
            break;
          }
      }
  return arrows;
}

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
    if (passes (&(FbStretch){ near, far }, g_array_index (tees, Tee, i).at))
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
      const FbNetBranch *branch = fb_net_get_branch (self, b);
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

/* With a flow of 1 at each sink, that of a stretch counts the sinks beyond it. */
static GArray *
divide_counting (const FbNet *self)
{
  g_autofree double *ones = g_new (double, self->branches->len);

  for (guint b = 0; b < self->branches->len; b++)
    ones[b] = 1;
  return fb_net_divide (self, ones);
}

static gboolean
is_of_leg (const FbNet *self, const FbStretch *counted, FbLeg leg)
{
  return counted->flow == leg.n_beyond &&
         fb_ref_equal (fb_net_get_branch (self, counted->branch)->sink, leg.sink);
}

FbLeg
fb_net_find_leg (const FbNet *self, FbPoint point, FbStretch *stretch)
{
  g_autoptr (GArray) stretches = divide_counting (self);
  FbStretch nearest = { self->start, self->start, 1 };
  double least = INFINITY;

  for (guint i = 0; i < stretches->len; i++)
    {
      const FbStretch *next = &g_array_index (stretches, FbStretch, i);
      double distance = fb_point_distance (fb_stretch_get_foot (next, point), point);

      if (distance < least)
        {
          least = distance;
          nearest = *next;
        }
    }
  if (stretch)
    *stretch = nearest;
  return (FbLeg){ fb_net_get_branch (self, nearest.branch)->sink, (guint) nearest.flow };
}

GArray *
fb_net_trace_leg (const FbNet *self, FbLeg leg)
{
  GArray *way = g_array_new (FALSE, FALSE, sizeof (FbPoint));
  g_autoptr (GArray) stretches = divide_counting (self);

  for (guint i = 0; i < stretches->len; i++)
    {
      const FbStretch *stretch = &g_array_index (stretches, FbStretch, i);

      if (!is_of_leg (self, stretch, leg))
        continue;
      if (way->len == 0)
        g_array_append_val (way, stretch->to);
      g_array_append_val (way, stretch->from);
    }
  return way;
}

GArray *
fb_net_list_beyond (const FbNet *self, FbLeg leg)
{
  GArray *sinks = g_array_new (FALSE, FALSE, sizeof (FbRef));
  g_autoptr (GArray) counted = divide_counting (self);
  guint place = 0;

  while (place < counted->len && !is_of_leg (self, &g_array_index (counted, FbStretch, place), leg))
    place++;
  for (guint b = 0; place < counted->len && b < self->branches->len; b++)
    {
      g_autofree double *outflows = g_new0 (double, self->branches->len);
      g_autoptr (GArray) stretches = NULL;

      outflows[b] = 1;
      stretches = fb_net_divide (self, outflows);
      if (g_array_index (stretches, FbStretch, place).flow != 0)
        g_array_append_val (sinks, fb_net_get_branch (self, b)->sink);
    }
  return sinks;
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

        if ((a->from.y == a->to.y) != (b->from.y == b->to.y) && passes (a, point) && passes (b, point))
          g_array_append_val (crossings, point);
      }
  return crossings;
}
