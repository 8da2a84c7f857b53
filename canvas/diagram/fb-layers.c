#include "canvas/diagram/fb-layers.h"

#define ROW_GAP 30
#define COLUMN_GAP 20
#define MOST_TRACKS 10
#define SWEEPS 4
#define RISER 40

typedef struct Node Node;

/* One end of a wire. */
typedef struct
{
  Node *other;
  double rise; /* the wire is straight when this block is so much lower than the other */
  gboolean is_pipe;
  gboolean feedback;
} Link;

typedef enum
{
  UPSTREAM,
  DOWNSTREAM,
} Side;

struct Node
{
  FbDiagramBlock *block;
  GArray *links[2]; /* by Side */
  int layer;
  int rank; /* from 1, when the search has reached it */
  gboolean open;
  guint next_link;
  double y, wish;
};

/* Neighbours in a column that press on each other, and so move as one. */
typedef struct
{
  int first, n;
  double sum;
} Pool;

#define FOR_LINKS(link, node, side)                                                                          \
  for (Link *link = (Link *) (node)->links[side]->data;                                                      \
       link != (Link *) (node)->links[side]->data + (node)->links[side]->len; link++)

/* The height at which a wire or a pipe runs level, once it has turned from a port that faces up or down. */
static double
get_level (const FbPin *pin)
{
  return fb_pin_get_front (pin, RISER).y;
}

static void
add_link (Node *from, Node *to, double rise, gboolean is_pipe)
{
  g_array_append_vals (to->links[UPSTREAM], &(Link){ from, rise, is_pipe }, 1);
  g_array_append_vals (from->links[DOWNSTREAM], &(Link){ to, -rise, is_pipe }, 1);
}

static void
link_nodes (Node *nodes, guint n)
{
  g_autoptr (GHashTable) by_id = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < n; i++)
    g_hash_table_insert (by_id, GUINT_TO_POINTER (nodes[i].block->id), &nodes[i]);

  for (Node *to = nodes; to < nodes + n; to++)
    for (const FbPin *pin = to->block->pins; pin < to->block->pins + to->block->n_pins; pin++)
      {
        Node *from = g_hash_table_lookup (by_id, GUINT_TO_POINTER (pin->source.id));
        double rise;

        if (!from || from == to)
          continue;
        rise = get_level (fb_diagram_block_find_pin (from->block, pin->source.port)) - get_level (pin);
        if (pin->end == FB_END_OUTLET)
          add_link (to, from, -rise, TRUE);
        else
          add_link (from, to, rise, fb_pin_is_fluid (pin));
      }
}

static int
count_pipes (const Node *node, Side side)
{
  int n = 0;

  FOR_LINKS (link, node, side)
  n += link->is_pipe;
  return n;
}

/* Such as a Boundary that only takes. */
static void
turn_to_pipes (Node *node)
{
  gboolean faces_away = count_pipes (node, UPSTREAM) > 0 && count_pipes (node, DOWNSTREAM) == 0;

  for (const FbPin *pin = node->block->pins; pin < node->block->pins + node->block->n_pins; pin++)
    faces_away &= !fb_pin_is_fluid (pin) || (pin->end == FB_END_NOZZLE && pin->facing > 0);
  if (faces_away)
    fb_diagram_block_flip (node->block);
}

/* Depth first, without recursion, as a chain may be 100,000 long. */
static void
search_from (Node *root, int *n_ranked, GPtrArray *finished)
{
  g_autoptr (GPtrArray) path = g_ptr_array_new ();

  for (g_ptr_array_add (path, root); path->len > 0;)
    {
      Node *node = path->pdata[path->len - 1];
      Link *link;

      if (!node->rank)
        {
          node->rank = ++*n_ranked;
          node->open = TRUE;
        }
      if (node->next_link == node->links[DOWNSTREAM]->len)
        {
          node->open = FALSE;
          g_ptr_array_add (finished, g_ptr_array_steal_index (path, path->len - 1));
          continue;
        }

      link = &g_array_index (node->links[DOWNSTREAM], Link, node->next_link++);
      if (!link->other->rank)
        g_ptr_array_add (path, link->other);
      else if (link->other->open)
        {
          link->feedback = TRUE;
          FOR_LINKS (back, link->other, UPSTREAM)
          back->feedback |= back->other == node;
        }
    }
}

/* Marks the wires that close loops. Returns the nodes, with each before all that feed it. */
static GPtrArray *
break_loops (Node *nodes, guint n)
{
  GPtrArray *finished = g_ptr_array_sized_new (n);
  int n_ranked = 0;

  /* A loop entered from its set point is cut at its measurement, as an engineer would draw it. */
  for (guint i = 0; i < n; i++)
    if (nodes[i].links[UPSTREAM]->len == 0)
      search_from (&nodes[i], &n_ranked, finished);
  for (guint i = 0; i < n; i++)
    if (!nodes[i].rank)
      search_from (&nodes[i], &n_ranked, finished);
  return finished;
}

static int
count_forward (const Node *node, Side side)
{
  int n = 0;

  FOR_LINKS (link, node, side)
  n += !link->feedback;
  return n;
}

/* Returns the number of layers. */
static int
assign_layers (GPtrArray *finished)
{
  int n_layers = 1;

  for (guint i = finished->len; i-- > 0;)
    {
      Node *node = finished->pdata[i];

      FOR_LINKS (link, node, UPSTREAM)
      if (!link->feedback)
        node->layer = MAX (node->layer, link->other->layer + 1);
      n_layers = MAX (n_layers, node->layer + 1);
    }

  /* Draw side branches up to the blocks that they feed, where that makes no more wire. */
  for (guint i = 0; i < finished->len; i++)
    {
      Node *node = finished->pdata[i];
      int nearest = G_MAXINT;

      FOR_LINKS (link, node, DOWNSTREAM)
      if (!link->feedback)
        nearest = MIN (nearest, link->other->layer);
      if (nearest < G_MAXINT && count_forward (node, DOWNSTREAM) >= count_forward (node, UPSTREAM))
        node->layer = nearest - 1;
    }
  return n_layers;
}

/* The mean of the heights that would make its wires on @side straight. To @align, it is instead the
 * height that does straighten the shortest of them. */
static double
find_wish (const Node *node, Side side, gboolean align)
{
  double sum = 0, best = node->y, least = INFINITY;
  int n = count_forward (node, side);

  if (n == 0)
    return node->y;

  FOR_LINKS (link, node, side)
  sum += link->feedback ? 0 : link->other->y + link->rise;
  if (!align)
    return sum / n;

  FOR_LINKS (link, node, side)
  {
    double y = link->other->y + link->rise;
    double miss =
        fabs (y - sum / n) + 1e6 * ABS (link->other->layer - node->layer) + (link->is_pipe ? 0 : 1e12);

    if (!link->feedback && miss < least)
      {
        least = miss;
        best = y;
      }
  }
  return best;
}

static int
compare_wishes (gconstpointer a, gconstpointer b)
{
  const Node *one = *(Node *const *) a, *other = *(Node *const *) b;
  double lower = one->wish + one->block->body.height / 2 - other->wish - other->block->body.height / 2;

  return lower != 0 ? (lower > 0) - (lower < 0) : one->rank - other->rank;
}

static double
clearance (const Node *above, const Node *below)
{
  FbRect top = above->block->bounds;
  double bottom = top.y + top.height + FB_GRID_STEP;

  /* Room for a full caption, used or not, gives neighbouring columns the same rows. */
  if (fb_diagram_block_is_plant (above->block))
    bottom += ROW_GAP;
  else if (fb_diagram_block_is_module (above->block))
    bottom = above->block->body.height + 2 * FB_CAPTION_LINE + ROW_GAP;
  return fb_snap_up (bottom - below->block->bounds.y);
}

/* Puts a column as near to its wishes as it can be with no overlap: isotonic regression, by pooling. */
static void
settle (GPtrArray *column)
{
  Node **nodes = (Node **) column->pdata;
  g_autofree double *stacked = g_new (double, column->len);
  g_autofree Pool *pools = g_new (Pool, column->len);
  double ceiling = -INFINITY;
  int n = 0;

  for (int i = 0; i < (int) column->len; i++)
    {
      stacked[i] = i == 0 ? 0 : stacked[i - 1] + clearance (nodes[i - 1], nodes[i]);
      pools[n++] = (Pool){ i, 1, nodes[i]->wish - stacked[i] };
      for (; n > 1 && pools[n - 2].sum / pools[n - 2].n > pools[n - 1].sum / pools[n - 1].n; n--)
        {
          pools[n - 2].sum += pools[n - 1].sum;
          pools[n - 2].n += pools[n - 1].n;
        }
    }

  for (const Pool *pool = pools; pool < pools + n; pool++)
    {
      double mean = pool->sum / pool->n, top = INFINITY;

      /* One member gets its wish exactly: a straight wire reads better than two that nearly are. */
      for (int i = pool->first; i < pool->first + pool->n; i++)
        if (fabs (nodes[i]->wish - stacked[i] - mean) < fabs (top - mean))
          top = nodes[i]->wish - stacked[i];

      ceiling = MAX (ceiling, fb_snap (top));
      for (int i = pool->first; i < pool->first + pool->n; i++)
        nodes[i]->y = ceiling + stacked[i];
    }
}

/* Ordering each column by the mean height of its neighbours is what takes crossings out. */
static void
sweep (GPtrArray *columns, Side side, gboolean align)
{
  for (guint c = 0; c < columns->len; c++)
    {
      GPtrArray *column = columns->pdata[side == UPSTREAM ? c : columns->len - 1 - c];

      for (guint i = 0; i < column->len; i++)
        {
          Node *node = column->pdata[i];

          /* The last sweep moves only the sources, so as not to bend what is straight. */
          if (align && side == DOWNSTREAM && count_forward (node, UPSTREAM) > 0)
            node->wish = node->y;
          else
            node->wish = find_wish (node, side, align);
        }
      if (!align)
        g_ptr_array_sort (column, compare_wishes);
      settle (column);
    }
}

/* Moves the blocks of a column to the right of @left. Returns their bounds. */
static FbRect
place_column (GPtrArray *column, double left)
{
  FbRect bounds = { 0 };
  double overhang = 0;
  int tracks = 0;

  for (guint i = 0; i < column->len; i++)
    {
      Node *node = column->pdata[i];

      overhang = MAX (overhang, -node->block->bounds.x);
      FOR_LINKS (link, node, UPSTREAM)
      tracks += link->other->y + link->rise != node->y || link->other->layer != node->layer - 1;
    }

  left = fb_snap_up (left + overhang + COLUMN_GAP + MIN (tracks, MOST_TRACKS) * FB_GRID_STEP);
  for (guint i = 0; i < column->len; i++)
    {
      Node *node = column->pdata[i];

      fb_diagram_block_move (node->block, (FbPoint){ left, node->y });
      bounds = fb_rect_union (bounds, node->block->bounds);
    }
  return bounds;
}

FbRect
fb_arrange_in_layers (GPtrArray *blocks)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) links = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) finished = NULL;
  g_autofree Node *nodes = g_new0 (Node, blocks->len);
  FbRect bounds = { 0 };

  for (guint i = 0; i < blocks->len; i++)
    {
      nodes[i].block = blocks->pdata[i];
      for (Side side = UPSTREAM; side <= DOWNSTREAM; side++)
        g_ptr_array_add (links, nodes[i].links[side] = g_array_sized_new (FALSE, FALSE, sizeof (Link), 1));
    }
  link_nodes (nodes, blocks->len);
  for (guint i = 0; i < blocks->len; i++)
    turn_to_pipes (&nodes[i]);
  finished = break_loops (nodes, blocks->len);

  for (int n = assign_layers (finished); n > 0; n--)
    g_ptr_array_add (columns, g_ptr_array_new ());
  for (guint i = 0; i < blocks->len; i++)
    g_ptr_array_add (columns->pdata[nodes[i].layer], &nodes[i]);

  for (int i = 0; i < SWEEPS; i++)
    {
      sweep (columns, UPSTREAM, FALSE);
      sweep (columns, DOWNSTREAM, FALSE);
    }
  sweep (columns, UPSTREAM, FALSE);
  sweep (columns, UPSTREAM, TRUE);
  sweep (columns, DOWNSTREAM, TRUE);

  for (guint c = 0; c < columns->len; c++)
    bounds = fb_rect_union (bounds, place_column (columns->pdata[c], bounds.x + bounds.width));
  return bounds;
}
