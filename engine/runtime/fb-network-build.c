/* The control thread's side of a network. */
#include "engine/runtime/fb-network-private.h"
#include "engine/runtime/fb-sets.h"

#include <stdlib.h>

/* Counts the fluid ports before @end that are, or are not, outputs. */
static int
count_fluid_ports (const FbShape *shape, gboolean outputs, int end)
{
  int n = 0;

  for (int p = 0; p < end; p++)
    n += shape->ports[p].type == FB_FLUID && (shape->ports[p].role == FB_OUTPUT) == outputs;
  return n;
}

static int
count_nozzles (const FbShape *shape)
{
  return MAX (count_fluid_ports (shape, TRUE, shape->n_ports),
              count_fluid_ports (shape, FALSE, shape->n_ports) % 2);
}

static void
add_pieces (FbNetwork *self, const GArray *ids, const FbState *state, GHashTable *chunks)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  self->n_pieces = (int) ids->len;
  self->pieces = g_new0 (FbPiece, ids->len);
  self->chunks = g_ptr_array_new ();
  self->n_nodes = 1;
  for (guint i = 0; i < ids->len; i++)
    {
      FbPlace place = fb_state_find (state, g_array_index (ids, FbId, i));
      const FbShape *shape = place.block->shape;
      FbPiece *piece = &self->pieces[i];

      *piece = (FbPiece){ g_array_index (ids, FbId, i), place.block,
                          g_hash_table_lookup (chunks, place.block), place.lane };
      piece->first_link = self->n_links;
      piece->n_links = (count_fluid_ports (shape, FALSE, shape->n_ports) + 1) / 2;
      self->n_links += piece->n_links;
      piece->node = count_nozzles (shape) > 0 ? self->n_nodes++ : 0;
      if (piece->chunk != NULL)
        fb_chunk_find_feeds (piece->chunk, piece->lane, &piece->first_feed, &piece->end_feed);
      if (piece->chunk != NULL && g_hash_table_add (seen, piece->chunk))
        g_ptr_array_add (self->chunks, piece->chunk);
    }
}

static void
add_nodes (FbNetwork *self)
{
  int n_outlets = 0;

  self->nodes = g_new0 (FbNode, self->n_nodes);
  self->vessels = g_new0 (FbVessel, self->n_nodes);
  for (int i = 0; i < self->n_pieces; i++)
    if (self->pieces[i].node != 0)
      self->nodes[self->pieces[i].node].piece = &self->pieces[i];
  for (int i = 0; i < self->n_nodes; i++)
    {
      self->nodes[i].n_nozzles = i > 0 ? count_nozzles (self->nodes[i].piece->block->shape) : 1;
      n_outlets += self->nodes[i].n_nozzles;
    }
  self->outlets = g_new (FbOutlet, n_outlets);
  for (int i = 0; i < n_outlets; i++)
    self->outlets[i] = (FbOutlet){ .stream.p = NAN };
  for (int i = 0, first = 0; i < self->n_nodes; first += self->nodes[i++].n_nozzles)
    self->nodes[i].outlets = &self->outlets[first];
}

static int
compare_pieces (const void *a, const void *b)
{
  return (int) ((const FbPiece *) a)->id - (int) ((const FbPiece *) b)->id;
}

static void
join_ends (FbNetwork *self, const FbModel *model, const FbPiece *piece)
{
  const FbItem *module = fb_model_get (model, piece->id);
  const FbShape *shape = module->module.shape;
  int n_ends = 0;

  for (int p = 0; p < shape->n_ports; p++)
    if (shape->ports[p].type == FB_FLUID && shape->ports[p].role != FB_OUTPUT)
      {
        FbRef nozzle = fb_order_find_nozzle (model, module, p);
        const FbPiece *vessel = bsearch (&(FbPiece){ nozzle.id }, self->pieces, (size_t) self->n_pieces,
                                         sizeof (FbPiece), compare_pieces);
        FbLink *link = &self->links[piece->first_link + n_ends / 2];
        int end = n_ends++ % 2;

        link->piece = piece;
        link->is_bare = shape->algorithm->has_any_units;
        if (vessel == NULL)
          continue;
        link->node[end] = vessel->node;
        link->nozzle[end] = count_fluid_ports (vessel->block->shape, TRUE,
                                               fb_shape_find_key (vessel->block->shape, nozzle.port));
      }
  if (n_ends % 2 == 1)
    self->links[piece->first_link + n_ends / 2].node[1] = piece->node;
}

static void
list_ends (FbNetwork *self)
{
  self->ends = g_new (int, 2 * (gsize) self->n_links);
  for (int end = 0; end < 2 * self->n_links; end++)
    {
      const FbLink *link = &self->links[end / 2];

      self->nodes[link->node[end % 2]].n_ends++;
      self->nodes[link->node[end % 2]].outlets[link->nozzle[end % 2]].n_links++;
    }
  for (int i = 0, n_ends = 0; i < self->n_nodes; i++)
    {
      n_ends += self->nodes[i].n_ends;
      self->nodes[i].first_end = n_ends;
    }
  for (int end = 2 * self->n_links; end-- > 0;)
    self->ends[--self->nodes[self->links[end / 2].node[end % 2]].first_end] = end;
}

static FbFluid
get_stated_fluid (const FbItem *module)
{
  int option = fb_algorithm_find_option (module->module.shape->algorithm, "fluid");

  for (int i = 0; option >= 0 && fb_fluid_names[i] != NULL; i++)
    if (g_ascii_strcasecmp (fb_module_get_option (module, option), fb_fluid_names[i]) == 0)
      return (FbFluid) i;
  return FB_WATER;
}

/* The two sides of a heat exchanger are in one network, and need not have one fluid. */
static void
spread_fluids (FbNetwork *self, const FbModel *model)
{
  fb_sets_reset (self->sets, (guint) self->n_nodes);
  for (int i = 0; i < self->n_links; i++)
    if (self->links[i].node[0] != 0 && self->links[i].node[1] != 0)
      fb_sets_join (self->sets, (guint) self->links[i].node[0], (guint) self->links[i].node[1]);
  for (int i = 1; i < self->n_nodes; i++)
    {
      FbVessel *first = &self->vessels[fb_sets_find (self->sets, (guint) i)];

      first->fluid = MAX (first->fluid, get_stated_fluid (fb_model_get (model, self->nodes[i].piece->id)));
    }
  for (int i = 1; i < self->n_nodes; i++)
    self->vessels[i].fluid = self->vessels[fb_sets_find (self->sets, (guint) i)].fluid;
  for (int i = 0; i < self->n_links; i++)
    self->paths[i].fluid = self->vessels[MAX (self->links[i].node[0], self->links[i].node[1])].fluid;
}

/* A closed link keeps its entries, so that the pattern is that of the pipes alone. */
static void
add_matrix (FbNetwork *self)
{
  g_autofree FbSparseEntry *entries = g_new (FbSparseEntry, self->n_links);

  for (int i = 0; i < self->n_links; i++)
    entries[i] = (FbSparseEntry){ self->links[i].node[0], self->links[i].node[1] };
  self->matrix = fb_sparse_new (self->n_nodes, entries, self->n_links);
  for (int i = 0; i < self->n_nodes; i++)
    self->nodes[i].diagonal = fb_sparse_find (self->matrix, i, i);
  for (int i = 0; i < self->n_links; i++)
    for (int end = 0; end < 2; end++)
      self->links[i].entry[end] =
          fb_sparse_find (self->matrix, self->links[i].node[end], self->links[i].node[1 - end]);
}

FbNetwork *
fb_network_new (const FbModel *model, const FbPipework *pipework, const FbState *state, GHashTable *chunks)
{
  FbNetwork *self = g_new0 (FbNetwork, 1);

  add_pieces (self, pipework->modules, state, chunks);
  add_nodes (self);
  self->links = g_new0 (FbLink, self->n_links + 1);
  self->paths = g_new0 (FbPath, self->n_links + 1);
  self->steps = g_new0 (double, self->n_nodes);
  self->gives = g_new0 (double, self->n_nodes);
  self->sets = g_new0 (guint, self->n_nodes);
  self->queue = g_new0 (int, self->n_nodes);
  self->islands = g_new0 (FbIsland, self->n_nodes);
  self->is_marked = TRUE; /* as it may have been in the last plan */

  for (int i = 0; i < self->n_pieces; i++)
    {
      const FbPiece *piece = &self->pieces[i];

      join_ends (self, model, piece);
      if (piece->chunk != NULL)
        piece->chunk->flows[piece->lane] =
            (FbFlows){ &self->paths[piece->first_link], &self->vessels[piece->node] };
    }
  list_ends (self);
  spread_fluids (self, model);
  add_matrix (self);
  return self;
}

void
fb_network_free (FbNetwork *self)
{
  fb_sparse_free (self->matrix);
  g_ptr_array_unref (self->chunks);
  g_free (self->pieces);
  g_free (self->nodes);
  g_free (self->vessels);
  g_free (self->links);
  g_free (self->paths);
  g_free (self->outlets);
  g_free (self->ends);
  g_free (self->steps);
  g_free (self->gives);
  g_free (self->sets);
  g_free (self->queue);
  g_free (self->islands);
  g_free (self);
}
