#include "engine/runtime/fb-batching.h"

#include "engine/model/fb-composite.h"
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
  GPtrArray *items;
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
  g_ptr_array_unref (((Batch *) data)->items);
  g_free (data);
}

FbPlace
fb_batching_find_state (const FbBatching *self, const FbItem *module)
{
  FbPlace place = fb_state_find (self->donor, module->id);

  if (place.block == NULL ||
      !fb_algorithm_shares_state (place.block->algorithm, module->module.shape->algorithm) ||
      g_hash_table_contains (self->restarts, GUINT_TO_POINTER (module->id)))
    return (FbPlace){ 0 };
  return place;
}

static guint
describe_wiring (const FbModel *model, const FbItem *module)
{
  guint wiring = 1;

  for (int p = 0; p < module->n_bindings; p++)
    {
      const FbItem *writer = fb_model_get (model, fb_order_find_writer (model, module, p));

      wiring = wiring * 31 + (writer != NULL ? g_direct_hash (writer->module.shape) : 0);
    }
  return wiring;
}

static Key
make_key (const FbBatching *self, const FbItem *item)
{
  const FbBlock *donor;
  gint64 step_us;

  if (item->kind != FB_ITEM_MODULE)
    return (Key){ 0 };
  donor = fb_batching_find_state (self, item).block;
  step_us = fb_ordering_get_step_us (self->ordering, item);
  return (Key){
    .shape = item->module.shape,
    .step_us = donor != NULL ? __atomic_load_n (&donor->step_us, __ATOMIC_RELAXED) : step_us,
    .wanted_step_us = step_us,
    .level = self->ordering->orders[item->id].level,
    .loop = self->ordering->orders[item->id].loop,
    .disabled = (guint) fb_module_is_held (item),
    .wiring = describe_wiring (self->model, item),
  };
}

static Batch *
get_batch (GHashTable *by_key, GPtrArray *batches, const Key *key)
{
  Batch *batch = g_hash_table_lookup (by_key, key);

  if (batch == NULL)
    {
      batch = g_new (Batch, 1);
      *batch = (Batch){ *key, g_ptr_array_new () };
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

static gboolean
is_live_variable (const FbItem *item)
{
  return item->kind == FB_ITEM_VARIABLE && item->scope != FB_SCOPE_MEMBER;
}

/* What holds the value of @variable: itself, another variable, or a module's port. */
static FbRef
find_holder (const FbModel *model, const FbItem *variable)
{
  FbRef holder = fb_model_follow (model, (FbRef){ variable->id });
  const FbItem *item = fb_model_get (model, holder.id);

  return item->kind == FB_ITEM_VARIABLE && item->variable.writer.id != 0 ? item->variable.writer : holder;
}

static GPtrArray *
form_batches (const FbBatching *self)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new (key_hash, key_equal);
  GPtrArray *batches = g_ptr_array_new_with_free_func (batch_free);

  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    if (fb_item_computes (item) ||
        (is_live_variable (item) && fb_ref_equal (find_holder (self->model, item), (FbRef){ item->id })))
      {
        Key key = make_key (self, item);

        g_ptr_array_add (get_batch (by_key, batches, &key)->items, (gpointer) item);
      }

  for (guint i = 0; i < batches->len; i++)
    {
      Batch *batch = g_ptr_array_index (batches, i);
      Key mixed = batch->key;

      mixed.wiring = 0;
      if (batch->key.wiring != 0 && batch->items->len < LEAST_WIRED_ALIKE)
        {
          g_ptr_array_extend (get_batch (by_key, batches, &mixed)->items, batch->items, NULL, NULL);
          g_ptr_array_set_size (batch->items, 0);
        }
    }
  g_ptr_array_sort (batches, compare_batches);
  return batches;
}

/* The live block whose lanes are the first of @items, unchanged; or NULL. */
static FbBlock *
find_intact (const FbBatching *self, const FbItem *const *items, guint n_items)
{
  FbPlace place = fb_state_find (self->may_share ? self->donor : NULL, items[0]->id);
  FbBlock *block = place.block;

  if (block == NULL || place.lane != 0 || (guint) block->n_lanes > n_items)
    return NULL;
  for (int lane = 0; lane < block->n_lanes; lane++)
    if (block->ids[lane] != items[lane]->id ||
        block->stamps[lane] != fb_block_stamp (self->model, items[lane]) ||
        g_hash_table_contains (self->restarts, GUINT_TO_POINTER (block->ids[lane])))
      return NULL;
  return block;
}

/* Cuts where the live blocks are cut, so that adding or deleting a module does not shift all that come
 * after it. Blocks under half full are not spared, or many edits would leave many small ones. */
static int
measure_block (const FbBatching *self, const FbItem *const *items, guint n_items)
{
  guint n = 0;

  for (; n < MIN (n_items, FB_BLOCK_LANES); n++)
    {
      const FbBlock *intact = find_intact (self, items + n, n_items - n);

      if (intact != NULL && intact->n_lanes >= FB_BLOCK_LANES / 2)
        return n > 0 ? (int) n : intact->n_lanes;
    }
  return (int) n;
}

/* With no code to say how much memory a module needs, it keeps what it had, for when the code is back. */
static FbBlock *
make_block (const FbBatching *self, const FbItem *const *items, int n_lanes, gint64 step_us)
{
  FbBlock *block = fb_block_new (self->model, items, n_lanes, step_us);

  for (int lane = 0; block->memories != NULL && fb_algorithm_lacks_code (block->algorithm) && lane < n_lanes;
       lane++)
    {
      FbPlace donor = fb_batching_find_state (self, items[lane]);

      g_aligned_free (block->memories[lane]);
      fb_block_reserve (block, lane, donor.block != NULL ? donor.block->memory_sizes[donor.lane] : 0);
    }
  return block;
}

FbState *
fb_batching_run (const FbBatching *self)
{
  g_autoptr (GPtrArray) batches = form_batches (self);
  FbState *state = fb_state_new (fb_model_get_next_id (self->model));

  for (guint i = 0; i < batches->len; i++)
    {
      const Batch *batch = g_ptr_array_index (batches, i);

      for (guint first = 0; first < batch->items->len;)
        {
          const FbItem *const *items = (const FbItem *const *) batch->items->pdata + first;
          int n_lanes = measure_block (self, items, batch->items->len - first);
          FbBlock *intact = find_intact (self, items, (guint) n_lanes);

          fb_state_add (state, intact != NULL && intact->n_lanes == n_lanes
                                   ? g_rc_box_acquire (intact)
                                   : make_block (self, items, n_lanes, batch->key.step_us));
          first += (guint) n_lanes;
        }
    }

  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    if (is_live_variable (item))
      {
        FbRef holder = find_holder (self->model, item);
        FbPlace place = state->places[holder.id];
        int output = holder.port != 0 ? fb_block_find_output (place.block, holder.port) : 0;

        place.output = (guint16) output;
        state->places[item->id] = output >= 0 ? place : (FbPlace){ 0 };
      }
  return state;
}
