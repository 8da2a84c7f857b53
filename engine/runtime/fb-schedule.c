#include "engine/runtime/fb-schedule.h"

#include "engine/runtime/fb-network-private.h"

/* Estimates of work, in nanoseconds. */
#define CHUNK_NS 20
#define SCALAR_LANE_NS 50
#define EQUIPMENT_NS 400
#define SLICE_NS 40000
#define THREAD_NS 200000

/* Which stages must come before which. */
typedef struct
{
  guint n;
  guint *firsts; /* those before stage i are befores[firsts[i]] to befores[firsts[i + 1] - 1] */
  guint *befores;
} Graph;

typedef struct
{
  guint before, after;
} Edge;

static gboolean
runs (const FbBlock *block)
{
  return block->algorithm != NULL && !block->disabled;
}

static void
number_blocks (GArray *stages)
{
  for (guint i = 0; i < stages->len; i++)
    {
      const FbStage *stage = &g_array_index (stages, FbStage, i);

      for (guint c = 0; c < stage->n_chunks; c++)
        stage->chunks[c].block->stage = stage->chunks[c].block->ready_stage = i;
    }
}

static gboolean
solves_network (const FbStage *stage)
{
  for (guint c = 0; stage->loop != NULL && c < stage->n_chunks; c++)
    if (stage->chunks[c].flows != NULL)
      return TRUE;
  return stage->network != NULL;
}

/* A network reaches into many chunks, so nothing moves past it or runs beside it. */
static void
add_barriers (const GArray *stages, GArray *edges)
{
  guint barrier = G_MAXUINT;

  for (guint i = 0; i < stages->len; i++)
    {
      if (barrier != G_MAXUINT)
        g_array_append_val (edges, ((Edge){ barrier, i }));
      if (!solves_network (&g_array_index (stages, FbStage, i)))
        continue;
      for (guint before = barrier + 1; before < i; before++)
        g_array_append_val (edges, ((Edge){ before, i }));
      barrier = i;
    }
}

static Graph
make_graph (const GArray *stages, const GArray *ties)
{
  g_autoptr (GArray) edges = g_array_sized_new (FALSE, FALSE, sizeof (Edge), ties->len);
  Graph graph = { stages->len, g_new0 (guint, stages->len + 1) };

  for (guint i = 0; i < ties->len; i++)
    {
      const FbTie *tie = &g_array_index (ties, FbTie, i);
      guint from = tie->source->stage, to = tie->reader->stage;

      if (runs (tie->source) && from != to)
        g_array_append_val (edges, ((Edge){ MIN (from, to), MAX (from, to) }));
    }
  add_barriers (stages, edges);

  graph.befores = g_new0 (guint, edges->len + 1);
  for (guint i = 0; i < edges->len; i++)
    graph.firsts[g_array_index (edges, Edge, i).after]++;
  for (guint i = 0; i < graph.n; i++)
    graph.firsts[i + 1] += graph.firsts[i];
  for (guint i = edges->len; i-- > 0;)
    graph.befores[--graph.firsts[g_array_index (edges, Edge, i).after]] =
        g_array_index (edges, Edge, i).before;
  return graph;
}

static void
clear_graph (Graph *self)
{
  g_free (self->firsts);
  g_free (self->befores);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Graph, clear_graph)

/* Depth first, from each stage that none waits for. */
static void
reorder (GArray *stages, const GArray *ties)
{
  g_auto (Graph) graph = make_graph (stages, ties);
  g_autofree FbStage *by_level = g_memdup2 (stages->data, stages->len * sizeof (FbStage));
  g_autofree guint *nexts = g_memdup2 (graph.firsts, graph.n * sizeof (guint));
  g_autofree guint *path = g_new (guint, graph.n);
  g_autofree guint8 *is_awaited = g_new0 (guint8, graph.n), *is_seen = g_new0 (guint8, graph.n);
  guint n_placed = 0;

  for (guint i = 0; i < graph.firsts[graph.n]; i++)
    is_awaited[graph.befores[i]] = TRUE;
  for (guint root = 0; root < graph.n; root++)
    {
      path[0] = root;
      for (guint depth = is_awaited[root] ? 0 : 1; depth > 0;)
        {
          guint at = path[depth - 1];

          if (nexts[at] == graph.firsts[at + 1])
            g_array_index (stages, FbStage, n_placed++) = by_level[path[--depth]];
          else if (is_seen[graph.befores[nexts[at]]])
            nexts[at]++;
          else
            is_seen[path[depth++] = graph.befores[nexts[at]]] = TRUE;
        }
    }
}

/* A chunk is updated after its own stage and those of all that it reads. */
static void
place_updates (FbSchedule *self, GArray *stages, const GArray *ties)
{
  g_autofree guint *nexts = g_new0 (guint, stages->len + 1);

  for (guint i = 0; i < stages->len; i++)
    {
      FbStage *stage = &g_array_index (stages, FbStage, i);

      stage->runs_both = stage->n_chunks == 1 && fb_chunk_can_run_both (stage->chunks);
    }
  for (guint i = 0; i < ties->len; i++)
    {
      const FbTie *tie = &g_array_index (ties, FbTie, i);

      if (!runs (tie->source) || tie->source->stage < tie->reader->stage)
        continue;
      tie->reader->ready_stage = MAX (tie->reader->ready_stage, tie->source->stage);
      g_array_index (stages, FbStage, tie->reader->stage).runs_both = FALSE;
    }
  for (guint i = 0; i < stages->len; i++)
    {
      const FbStage *stage = &g_array_index (stages, FbStage, i);

      for (FbChunk *chunk = stage->chunks; chunk != NULL && chunk < stage->chunks + stage->n_chunks; chunk++)
        if (chunk->flows != NULL)
          chunk->block->ready_stage = stages->len;
        else
          g_array_index (stages, FbStage, chunk->block->ready_stage).n_updates++;
      self->n_updates += stage->n_chunks;
    }
  for (guint i = 0; i < stages->len; i++)
    nexts[i + 1] = nexts[i] + g_array_index (stages, FbStage, i).n_updates;
  self->first_last = nexts[stages->len];

  self->updates = g_new (FbChunk *, self->n_updates + 1);
  for (guint i = 0; i < stages->len; i++)
    {
      const FbStage *stage = &g_array_index (stages, FbStage, i);

      for (guint c = 0; c < stage->n_chunks; c++)
        self->updates[nexts[stage->chunks[c].block->ready_stage]++] = &stage->chunks[c];
    }
}

/* ---- Slices ---- */

static guint64
weigh (const FbStage *stage)
{
  guint64 ns = stage->network != NULL ? (guint64) stage->network->n_pieces * EQUIPMENT_NS : 0;

  for (guint c = 0; c < stage->n_chunks; c++)
    {
      const FbBlock *block = stage->chunks[c].block;
      gboolean is_scalar = block->configs != NULL || stage->loop != NULL || stage->strand != NULL;
      guint lane_ns = is_scalar ? SCALAR_LANE_NS : 1;

      ns += CHUNK_NS + stage->chunks[c].n_feeds + (guint64) block->n_lanes * lane_ns;
    }
  return ns;
}

/* A slice does not end between two stages that are joined, unless they are a slice apart anyway.
 * Returns: (transfer full): the slice of each stage. */
static guint *
cut (FbSchedule *self, const GArray *stages, const GArray *edges)
{
  g_autofree int *crossings = g_new0 (int, stages->len + 1);
  g_autofree guint64 *begins_ns = g_new0 (guint64, stages->len + 1);
  guint *slices = g_new (guint, stages->len), first = 0;

  for (guint i = 0; i < stages->len; i++)
    begins_ns[i + 1] = begins_ns[i] + weigh (&g_array_index (stages, FbStage, i));
  for (guint i = 0; i < edges->len; i++)
    {
      const Edge *edge = &g_array_index (edges, Edge, i);

      if (begins_ns[edge->after] < begins_ns[edge->before + 1] + SLICE_NS)
        {
          crossings[edge->before + 1]++;
          crossings[edge->after + 1]--;
        }
    }
  self->n_slices = 1;
  for (guint i = 0; i < stages->len; i++)
    {
      if (crossings[i] == 0 && begins_ns[i] >= begins_ns[first] + SLICE_NS)
        {
          self->n_slices++;
          first = i;
        }
      crossings[i + 1] += crossings[i];
      slices[i] = self->n_slices - 1;
    }
  return slices;
}

/* What must precede what, now that the updates have their places. */
static GArray *
list_edges (const GArray *stages, const GArray *ties)
{
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (Edge));

  for (guint i = 0; i < ties->len; i++)
    {
      const FbBlock *source = g_array_index (ties, FbTie, i).source,
                    *reader = g_array_index (ties, FbTie, i).reader;

      if (!runs (source))
        continue;
      g_array_append_val (edges,
                          ((Edge){ MIN (source->stage, reader->stage), MAX (source->stage, reader->stage) }));
      if (reader->ready_stage != reader->stage && reader->ready_stage < stages->len)
        {
          g_array_append_val (edges, ((Edge){ source->stage, reader->ready_stage }));
          g_array_append_val (edges, ((Edge){ reader->stage, reader->ready_stage }));
        }
    }
  add_barriers (stages, edges);
  return edges;
}

static void
clear_slices (FbSchedule *self)
{
  for (guint i = 0; i < self->n_slices; i++)
    {
      g_clear_pointer (&self->slices[i].needs, g_array_unref);
      g_free (self->slices[i].faults);
    }
  g_clear_pointer (&self->slices, g_free);
}

/* Returns the work on the longest chain of slices that wait for each other. */
static guint64
make_slices (FbSchedule *self, const GArray *stages, const GArray *ties)
{
  g_autoptr (GArray) edges = list_edges (stages, ties);
  g_autofree guint *slices = cut (self, stages, edges);
  g_autofree guint8 *is_needed = g_new0 (guint8, (gsize) self->n_slices * self->n_slices);
  g_autofree guint64 *done_ns = g_new0 (guint64, self->n_slices);
  FbChunk **updates = self->updates;
  guint64 longest_ns = 0;

  for (guint i = 0; i < edges->len; i++)
    is_needed[(gsize) slices[g_array_index (edges, Edge, i).after] * self->n_slices +
              slices[g_array_index (edges, Edge, i).before]] = TRUE;
  self->slices = g_new (FbSlice, self->n_slices);
  for (guint i = 0, at = 0; i < self->n_slices; i++)
    {
      FbSlice *slice = &self->slices[i];

      *slice = (FbSlice){ at, at, updates, g_array_new (FALSE, FALSE, sizeof (guint)), g_new0 (FbFaults, 1) };
      for (guint before = 0; before < i; before++)
        if (is_needed[(gsize) i * self->n_slices + before])
          {
            g_array_append_val (slice->needs, before);
            done_ns[i] = MAX (done_ns[i], done_ns[before]);
          }
      for (; at < stages->len && slices[at] == i; slice->end_stage = ++at)
        {
          updates += g_array_index (stages, FbStage, at).n_updates;
          done_ns[i] += weigh (&g_array_index (stages, FbStage, at));
        }
      longest_ns = MAX (longest_ns, done_ns[i]);
    }
  return longest_ns;
}

/* Each thread must have enough to do, and not spend it waiting for another. */
static guint
share_out (FbSchedule *self, const GArray *stages, const GArray *ties, guint most_threads)
{
  guint64 all_ns = 0, n_threads, longest_ns;

  for (guint i = 0; i < stages->len; i++)
    all_ns += weigh (&g_array_index (stages, FbStage, i));
  n_threads = MIN (most_threads, all_ns / THREAD_NS);
  if (n_threads < 2)
    return 1;
  longest_ns = make_slices (self, stages, ties);
  return (guint) MIN (n_threads, (all_ns + longest_ns / 2) / MAX (longest_ns, 1));
}

FbSchedule *
fb_schedule_new (GArray *stages, const GArray *ties, guint most_threads)
{
  FbSchedule *self = g_new0 (FbSchedule, 1);

  number_blocks (stages);
  reorder (stages, ties);
  number_blocks (stages);
  place_updates (self, stages, ties);
  self->n_threads = share_out (self, stages, ties, most_threads);
  if (self->n_threads == 1)
    {
      clear_slices (self);
      self->n_slices = 1;
      self->slices = g_new (FbSlice, 1);
      self->slices[0] = (FbSlice){ 0, stages->len, self->updates };
    }
  return self;
}

void
fb_schedule_free (FbSchedule *self)
{
  clear_slices (self);
  g_free (self->updates);
  g_free (self);
}
