/* A* over (grid point, heading), from each sink back to the part of the net that is already laid. */
#include "canvas/diagram/fb-router.h"

#include "canvas/diagram/fb-maze.h"

enum
{
  COST_STEP = 10,
  COST_BEND = 45,
  COST_MARGIN = 8,
  COST_CROSSING = 50,
  COST_APPROACH = 60, /* taking the place that another net will need */
  COST_TEXT = 800,
  COST_TOUCHING = 400, /* a corner on another net, which would read as a junction */
  COST_OVERLAP = 1200,
  COST_RETURN_ABOVE = 1, /* feedback is drawn below the forward path, by custom */
};

enum
{
  EAST,
  SOUTH,
  WEST,
  NORTH,
  NO_HEADING,
};

static const int STEP_COLUMN[] = { 1, 0, -1, 0 };
static const int STEP_ROW[] = { 0, 1, 0, -1 };

/* The first gives the best wire. If it takes too long, the others head more greedily for the goal. */
static const struct
{
  int greed, patience;
} ATTEMPTS[] = { { 1, 25000 }, { 2, 25000 }, { 8, 60000 } };

typedef struct
{
  int column, row;
} Spot;

typedef struct
{
  int rank, cost;
  Spot spot;
  int heading;
} Node;

typedef struct
{
  Spot low, high;
} Run;

typedef struct
{
  FbMaze *maze;
  GArray *heap;          /* of Node */
  GArray *tree;          /* of Run */
  Spot root;             /* in front of the source */
  Spot start;            /* in front of the sink */
  int leaving, arriving; /* the headings out of the sink, and into the source */
  guint16 search;
  int greed;
} Router;

static gboolean
comes_first (const Node *a, const Node *b)
{
  return a->rank != b->rank ? a->rank < b->rank : a->cost > b->cost;
}

static void
heap_push (GArray *heap, Node node)
{
  guint i = heap->len;
  Node *nodes = (Node *) g_array_set_size (heap, i + 1)->data;

  for (; i > 0 && comes_first (&node, &nodes[(i - 1) / 2]); i = (i - 1) / 2)
    nodes[i] = nodes[(i - 1) / 2];
  nodes[i] = node;
}

static Node
heap_pop (GArray *heap)
{
  Node *nodes = (Node *) heap->data;
  guint n = heap->len - 1, i = 0;
  Node top = nodes[0], last = nodes[n];

  for (guint child; (child = 2 * i + 1) < n; i = child)
    {
      if (child + 1 < n && comes_first (&nodes[child + 1], &nodes[child]))
        child++;
      if (!comes_first (&nodes[child], &last))
        break;
      nodes[i] = nodes[child];
    }
  nodes[i] = last;
  g_array_set_size (heap, n);
  return top;
}

static Spot
spot_of (FbPoint point)
{
  return (Spot){ (int) lround (point.x / FB_GRID_STEP), (int) lround (point.y / FB_GRID_STEP) };
}

static FbPoint
point_of (Spot spot)
{
  return (FbPoint){ (double) spot.column * FB_GRID_STEP, (double) spot.row * FB_GRID_STEP };
}

static FbCell *
cell_at (Router *self, Spot spot)
{
  return fb_maze_get (self->maze, spot.column, spot.row);
}

static int
estimate (const Router *self, Spot spot)
{
  int least = G_MAXINT;

  for (guint i = 0; i < self->tree->len; i++)
    {
      const Run *run = &g_array_index (self->tree, Run, i);
      int across = ABS (spot.column - CLAMP (spot.column, run->low.column, run->high.column));
      int down = ABS (spot.row - CLAMP (spot.row, run->low.row, run->high.row));

      least = MIN (least, (across + down) * COST_STEP + (across && down ? COST_BEND : 0));
    }
  return least;
}

static void
offer (Router *self, FbCell *cell, Spot spot, int heading, int previous, int cost)
{
  if (cell->search != self->search)
    {
      cell->search = self->search;
      for (int i = 0; i < 4; i++)
        cell->cost[i] = G_MAXINT;
    }
  if (cost >= cell->cost[heading])
    return;

  cell->cost[heading] = cost;
  cell->previous[heading] = previous;
  heap_push (self->heap, (Node){ cost + self->greed * estimate (self, spot), cost, spot, heading });
}

static int
cost_of_corner (const FbCell *cell)
{
  return (cell->flags & FB_CELL_WIRE ? COST_TOUCHING : 0) +
         (cell->flags & FB_CELL_APPROACH ? COST_APPROACH : 0) +
         (cell->flags & FB_CELL_MARGIN ? 3 * COST_MARGIN : 0) +
         (cell->flags & FB_CELL_VALUE ? COST_MARGIN : 0);
}

static int
cost_of_step (const FbCell *from, const FbCell *to, int heading)
{
  gboolean level = heading == EAST || heading == WEST;
  const FbCell *first = heading == EAST || heading == SOUTH ? from : to;
  int cost = COST_STEP;

  if (first->flags & (level ? FB_CELL_WIRE_EAST : FB_CELL_WIRE_SOUTH))
    cost += COST_OVERLAP;
  if (to->flags & FB_CELL_WIRE)
    cost += COST_CROSSING;
  if (to->flags & FB_CELL_MARGIN)
    cost += COST_MARGIN;
  if (to->flags & FB_CELL_TEXT)
    cost += COST_TEXT;
  if (to->flags & FB_CELL_APPROACH)
    cost += level ? COST_APPROACH : COST_MARGIN;
  return cost;
}

static void
expand (Router *self, const FbCell *cell, Node node)
{
  for (int heading = 0; heading < 4; heading++)
    {
      Spot spot = { node.spot.column + STEP_COLUMN[heading], node.spot.row + STEP_ROW[heading] };
      FbCell *next;
      int cost;

      if (heading == (node.heading + 2) % 4 || ((next = cell_at (self, spot))->flags & FB_CELL_BODY))
        continue;

      cost = node.cost + cost_of_step (cell, next, heading);
      if (heading != node.heading)
        cost += COST_BEND + cost_of_corner (cell);
      if (heading == EAST && spot.row < self->start.row)
        cost += COST_RETURN_ABOVE;
      if ((next->flags & FB_CELL_TREE) && (self->tree->len > 1 || heading != self->arriving))
        cost += COST_BEND + cost_of_corner (next);
      offer (self, next, spot, heading, node.heading, cost);
    }
}

static gboolean
search (Router *self, int greed, int patience, Node *goal)
{
  self->search++;
  self->greed = greed;
  g_array_set_size (self->heap, 0);
  offer (self, cell_at (self, self->start), self->start, self->leaving, NO_HEADING, 0);

  while (self->heap->len > 0 && patience > 0)
    {
      Node node = heap_pop (self->heap);
      const FbCell *cell = cell_at (self, node.spot);

      if (node.cost > cell->cost[node.heading])
        continue;
      if (cell->flags & FB_CELL_TREE)
        {
          *goal = node;
          return TRUE;
        }
      expand (self, cell, node);
      patience--;
    }
  return FALSE;
}

/* Adds a point before the others, and drops any that this leaves in the middle of a straight run. */
static void
prepend (GArray *points, FbPoint point)
{
  FbPoint *first = (FbPoint *) points->data;

  if (points->len >= 1 && fb_point_equal (first[0], point))
    return;
  if (points->len >= 2 &&
      ((first[0].x == point.x && first[1].x == point.x) || (first[0].y == point.y && first[1].y == point.y)))
    first[0] = point;
  else
    g_array_prepend_val (points, point);
}

static gboolean
find_way (Router *self, FbPoint source, GArray *points)
{
  gboolean found = FALSE;
  Node node;

  if ((cell_at (self, self->start)->flags | cell_at (self, self->root)->flags) & FB_CELL_BODY)
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (ATTEMPTS) && !found; i++)
    found = search (self, ATTEMPTS[i].greed, ATTEMPTS[i].patience, &node);
  if (!found)
    return FALSE;

  if (self->tree->len == 1)
    prepend (points, source);
  while (node.heading != NO_HEADING)
    {
      int previous = cell_at (self, node.spot)->previous[node.heading];

      prepend (points, point_of (node.spot));
      node.spot =
          (Spot){ node.spot.column - STEP_COLUMN[node.heading], node.spot.row - STEP_ROW[node.heading] };
      node.heading = previous;
    }
  return TRUE;
}

static void
force_way (Router *self, FbPoint source, GArray *points)
{
  FbPoint root = point_of (self->root), start = point_of (self->start);
  double middle = fb_snap ((root.y + start.y) / 2);

  prepend (points, source);
  prepend (points, root);
  prepend (points, (FbPoint){ root.x, middle });
  prepend (points, (FbPoint){ start.x, middle });
  prepend (points, start);
}

static void
add_to_tree (Router *self, Spot a, Spot b)
{
  Run run = { { MIN (a.column, b.column), MIN (a.row, b.row) },
              { MAX (a.column, b.column), MAX (a.row, b.row) } };

  g_array_append_val (self->tree, run);
  for (int row = run.low.row; row <= run.high.row; row++)
    for (int column = run.low.column; column <= run.high.column; column++)
      fb_maze_get (self->maze, column, row)->flags |= FB_CELL_TREE;
}

/* Follows a way that was laid by hand until it meets the net. */
static void
follow_way (Router *self, const GArray *way, GArray *points)
{
  const FbPoint *corners = (FbPoint *) way->data;

  for (guint i = 1; i < way->len; i++)
    {
      Spot spot = spot_of (corners[i - 1]), end = spot_of (corners[i]);

      while (self->tree->len > 1 && (spot.column != end.column || spot.row != end.row))
        {
          spot.column += CLAMP (end.column - spot.column, -1, 1);
          spot.row += CLAMP (end.row - spot.row, -1, 1);
          if (cell_at (self, spot)->flags & FB_CELL_TREE)
            {
              g_array_append_vals (points, (FbPoint[]){ point_of (spot) }, 1);
              return;
            }
        }
      g_array_append_val (points, corners[i]);
    }
}

/* After those laid by hand, the straightest forward wire makes the best trunk. Feedback goes last. */
static int
compare_sinks (gconstpointer a, gconstpointer b, gpointer data)
{
  const FbSink *sinks[] = { a, b };
  const FbPin *source = data;
  FbPoint from = source->at;
  double ranks[2];

  for (int i = 0; i < 2; i++)
    {
      FbPoint to = sinks[i]->pin->at;

      ranks[i] = fb_point_distance (from, to) + 2 * fabs (from.y - to.y) + (sinks[i]->way ? 0 : 1e7) +
                 ((to.x - from.x) * source->facing <= 0 ? 1e6 : 0) + (to.y < from.y ? 0.5 : 0) +
                 (to.x < from.x ? 0.25 : 0);
    }
  return (ranks[0] > ranks[1]) - (ranks[0] < ranks[1]);
}

static Spot
spot_before (const FbPin *pin)
{
  return spot_of (fb_pin_get_front (pin, FB_GRID_STEP));
}

static int
heading_of (int across, int down)
{
  if (across)
    return across > 0 ? EAST : WEST;
  return down > 0 ? SOUTH : NORTH;
}

FbNet *
fb_route_net (const FbIndex *blocks, const FbIndex *nets, const FbPin *source, GArray *sinks)
{
  g_autoptr (FbMaze) maze =
      fb_maze_new (blocks, nets, source->port,
                   sinks->len == 1 ? g_array_index (sinks, FbSink, 0).pin->port : (FbRef){ 0 });
  g_autoptr (GArray) heap = g_array_new (FALSE, FALSE, sizeof (Node));
  g_autoptr (GArray) tree = g_array_new (FALSE, FALSE, sizeof (Run));
  Router router = { maze, heap, tree, spot_before (source),
                    .arriving = heading_of (-source->facing, -source->facing_down) };
  FbNet *net = fb_net_new (source->port, source->at);

  net->is_pipe = fb_pin_is_fluid (source);
  add_to_tree (&router, router.root, router.root);
  g_array_sort_with_data (sinks, compare_sinks, (gpointer) source);

  for (guint i = 0; i < sinks->len; i++)
    {
      const FbPin *sink = g_array_index (sinks, FbSink, i).pin;
      const GArray *way = g_array_index (sinks, FbSink, i).way;
      GArray *points = g_array_new (FALSE, FALSE, sizeof (FbPoint));

      router.start = spot_before (sink);
      router.leaving = heading_of (sink->facing, sink->facing_down);
      if (way)
        follow_way (&router, way, points);
      else if (!find_way (&router, source->at, points))
        force_way (&router, source->at, points);
      prepend (points, sink->at);

      for (guint p = 1; p < points->len; p++)
        add_to_tree (&router, spot_of (g_array_index (points, FbPoint, p - 1)),
                     spot_of (g_array_index (points, FbPoint, p)));
      fb_net_add_branch (net, sink->port, points);
    }
  return net;
}
