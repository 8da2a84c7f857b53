#include "engine/runtime/fb-batching.h"

#include "engine/model/fb-offer.h"

/* Modules that are also wired alike get a batch of their own if there are this many. Their sources are
 * then likely to lie side by side, so that their inputs need no copying. */
#define LEAST_WIRED_ALIKE 64

/* It has no padding, so it is compared as bytes. */
typedef struct
{
  const FbShape *shape; /* NULL for variables */
  gint64 step_us, wanted_step_us;
  guint level, loop, disabled, wiring;
} Key;

typedef struct
{
  Key key;
  FbId *ids;
  guint n_ids, capacity;
} Batch;

static guint
key_hash (gconstpointer data)
{
  const Key *key = data;

  return ((g_direct_hash (key->shape) * 31 + (guint) key->wanted_step_us) * 31 + key->level) * 2654435761U +
         key->loop * 31 + key->wiring;
}

static gboolean
key_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Key)) == 0;
}

static void
batch_free (gpointer data)
{
  g_free (((Batch *) data)->ids);
  g_free (data);
}

static void
batch_add (Batch *self, FbId id)
{
  if (self->n_ids == self->capacity)
    self->ids = g_renew (FbId, self->ids, self->capacity = MAX (4, 2 * self->capacity));
  self->ids[self->n_ids++] = id;
}

FbPlace
fb_batching_find_state (const FbBatching *self, FbId module)
{
  const FbAlgorithm *algorithm = self->ordering->netlist->items[module].shape->algorithm;
  FbPlace place = fb_state_find (self->donor, module);

  if (place.block == NULL || self->starts[module] != FB_START_NONE ||
      !fb_algorithm_shares_state (place.block->algorithm, algorithm))
    return (FbPlace){ 0 };
  return place;
}

static guint
describe_wiring (const FbNetlist *netlist, FbId module)
{
  const FbNetWire *wires = fb_netlist_get_wires (netlist, module);
  guint wiring = 1;

  for (guint i = 0; i < fb_netlist_count_wires (netlist, module); i++)
    if (wires[i].writer != 0)
      wiring = (wiring * 31 + wires[i].port) * 31 + GPOINTER_TO_UINT (netlist->items[wires[i].writer].shape);
  return wiring;
}

static Key
make_key (const FbBatching *self, FbId id)
{
  const FbNetItem *item = &self->ordering->netlist->items[id];
  const FbOrder *order = &self->ordering->orders[id];
  guint strand = fb_ordering_get_strand (self->ordering, id);
  const FbBlock *donor;
  gint64 step_us;

  if (item->shape == NULL)
    return (Key){ 0 };
  donor = fb_batching_find_state (self, id).block;
  step_us = fb_ordering_get_step_us (self->ordering, id);
  return (Key){
    .shape = item->shape,
    .step_us = donor != NULL ? __atomic_load_n (&donor->step_us, __ATOMIC_RELAXED) : step_us,
    .wanted_step_us = step_us,
    .level = strand != 0 ? strand : order->level,
    .loop = order->loop,
    .disabled = item->is_held,
    .wiring = strand != 0 || order->loop != 0 ? 0 : describe_wiring (self->ordering->netlist, id),
  };
}

static Batch *
get_batch (GHashTable *by_key, GPtrArray *batches, const Key *key)
{
  Batch *batch = g_hash_table_lookup (by_key, key);

  if (batch == NULL)
    {
      batch = g_new (Batch, 1);
      *batch = (Batch){ *key };
      g_hash_table_add (by_key, batch);
      g_ptr_array_add (batches, batch);
    }
  return batch;
}

static int
compare_batches (gconstpointer a, gconstpointer b)
{
  const Key *key_a = *(Key *const *) a, *key_b = *(Key *const *) b;

  return key_a->level != key_b->level ? (int) key_a->level - (int) key_b->level
                                      : (int) key_a->loop - (int) key_b->loop;
}

static GPtrArray *
form_batches (const FbBatching *self)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new (key_hash, key_equal);
  GPtrArray *batches = g_ptr_array_new_with_free_func (batch_free);

  for (guint i = 0; i < self->ordering->n_sorted; i++)
    {
      Key key = make_key (self, self->ordering->sorted[i]);

      batch_add (get_batch (by_key, batches, &key), self->ordering->sorted[i]);
    }

  for (guint i = 0; i < batches->len; i++)
    {
      Batch *batch = g_ptr_array_index (batches, i), *mixed;
      Key key = batch->key;

      if (key.wiring == 0 || batch->n_ids >= LEAST_WIRED_ALIKE)
        continue;
      key.wiring = 0;
      mixed = get_batch (by_key, batches, &key);
      for (guint m = 0; m < batch->n_ids; m++)
        batch_add (mixed, batch->ids[m]);
      batch->n_ids = 0;
    }
  g_ptr_array_sort (batches, compare_batches);
  return batches;
}

/* The live block whose lanes are the first of @ids, unchanged; or NULL. */
static FbBlock *
find_intact (const FbBatching *self, const FbId *ids, guint n_ids)
{
  FbPlace place = fb_state_find (self->may_share ? self->donor : NULL, ids[0]);
  FbBlock *block = place.block;

  if (block == NULL || place.lane != 0 || (guint) block->n_lanes > n_ids)
    return NULL;
  for (int lane = 0; lane < block->n_lanes; lane++)
    if (block->ids[lane] != ids[lane] ||
        block->stamps[lane] != self->ordering->netlist->items[ids[lane]].stamp ||
        self->starts[ids[lane]] != FB_START_NONE)
      return NULL;
  return block;
}

/* With no code to say how much memory a module needs, it keeps what it had, for when the code is back. */
static FbBlock *
make_block (const FbBatching *self, const FbId *ids, int n_lanes, gint64 step_us)
{
  const FbItem *items[FB_BLOCK_LANES];
  FbBlock *block;

  for (int lane = 0; lane < n_lanes; lane++)
    items[lane] = fb_model_get (self->model, ids[lane]);
  block = fb_block_new (self->model, items, n_lanes, step_us);
  for (int lane = 0; block->memories != NULL && fb_algorithm_lacks_code (block->algorithm) && lane < n_lanes;
       lane++)
    {
      FbPlace donor = fb_batching_find_state (self, ids[lane]);

      g_aligned_free (block->memories[lane]);
      fb_block_reserve (block, lane, donor.block != NULL ? donor.block->memory_sizes[donor.lane] : 0);
    }
  return block;
}

/* The block for the first of @ids. It is cut where the live blocks are cut, so that adding or deleting a
 * module does not shift all that come after it. Blocks under half full are not spared, or many edits would
 * leave many small ones. */
static FbBlock *
take_block (const FbBatching *self, const FbId *ids, guint n_ids, gint64 step_us)
{
  FbBlock *first = find_intact (self, ids, n_ids);
  guint n = 1;

  if (first != NULL && first->n_lanes >= FB_BLOCK_LANES / 2)
    return g_rc_box_acquire (first);
  for (; n < MIN (n_ids, FB_BLOCK_LANES); n++)
    {
      const FbBlock *intact = find_intact (self, ids + n, n_ids - n);

      if (intact != NULL && intact->n_lanes >= FB_BLOCK_LANES / 2)
        break;
    }
  return first != NULL && first->n_lanes == (int) n ? g_rc_box_acquire (first)
                                                    : make_block (self, ids, (int) n, step_us);
}

static void
place_variable (FbState *state, const FbNetlist *netlist, FbId id)
{
  const FbNetWire *wire = fb_netlist_get_wires (netlist, id);
  const FbShape *shape = netlist->items[wire->holder].shape;
  FbPlace place = fb_state_find (state, wire->holder);
  int output = shape != NULL ? fb_block_find_output (place.block, shape->keys[wire->holder_port]) : 0;

  if (place.block != NULL && output >= 0)
    fb_state_alias (state, id, wire->holder, output);
}

FbState *
fb_batching_run (const FbBatching *self)
{
  const FbNetlist *netlist = self->ordering->netlist;
  g_autoptr (GPtrArray) batches = form_batches (self);
  FbState *state = fb_state_new (netlist->n_ids);

  for (guint i = 0; i < batches->len; i++)
    {
      const Batch *batch = g_ptr_array_index (batches, i);

      for (guint first = 0; first < batch->n_ids;)
        {
          FbBlock *block = take_block (self, batch->ids + first, batch->n_ids - first, batch->key.step_us);

          fb_state_add (state, block);
          first += (guint) block->n_lanes;
        }
    }
  for (FbId id = 1; id < netlist->n_ids; id++)
    if (netlist->items[id].is_variable)
      place_variable (state, netlist, id);
  return state;
}
