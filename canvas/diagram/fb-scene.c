#include "canvas/diagram/fb-scene.h"

#include "canvas/diagram/fb-layout.h"
#include "canvas/diagram/fb-router.h"

#define LONGEST_WIRE 4000
#define MOST_READERS 48
#define DETOUR 120 /* how far a wire is expected to stray from between its ends */

struct FbScene
{
  const FbModel *model;
  FbId sheet;
  gboolean with_notes;
  GHashTable *blocks;  /* by ID; those that are placed */
  GHashTable *waiting; /* by ID; those that are not */
  GHashTable *held;    /* a set of IDs */
  GHashTable *nets;    /* by source */
  FbIndex *block_index;
  FbIndex *net_index;
  FbRef lifted;
};

typedef struct
{
  FbRef source;
  double length;
} Job;

/* ---- Blocks ---- */

static void
drop_net (FbScene *self, FbRef source)
{
  FbNet *net = g_hash_table_lookup (self->nets, &source);

  if (!net)
    return;
  fb_index_remove (self->net_index, net);
  g_hash_table_remove (self->nets, &source);
}

/* Drops the block's own wires, and those that it is in the way of or has pushed aside. */
static void
drop_nets_near (FbScene *self, const FbDiagramBlock *block)
{
  FbRect area = fb_rect_grow (block->bounds, 2.5 * FB_GRID);
  g_autoptr (GPtrArray) nets = NULL;

  if (g_hash_table_size (self->nets) == 0)
    return;

  for (int i = 0; i < block->n_pins; i++)
    drop_net (self, block->pins[i].source);

  nets = fb_index_find (self->net_index, area);
  for (guint i = 0; i < nets->len; i++)
    if (fb_net_find_branch (nets->pdata[i], area))
      drop_net (self, ((FbNet *) nets->pdata[i])->source);
}

/* Takes @block, which may be NULL. */
static void
replace_block (FbScene *self, FbId id, FbDiagramBlock *block)
{
  FbDiagramBlock *old = g_hash_table_lookup (self->blocks, GUINT_TO_POINTER (id));
  gboolean same = old && block && fb_diagram_block_equal (old, block);

  if (old)
    {
      if (!same)
        drop_nets_near (self, old);
      fb_index_remove (self->block_index, old);
      g_hash_table_remove (self->blocks, GUINT_TO_POINTER (id));
    }
  if (block)
    {
      if (!same)
        drop_nets_near (self, block);
      fb_index_add (self->block_index, block);
      g_hash_table_insert (self->blocks, GUINT_TO_POINTER (id), block);
    }
}

static void
refresh (FbScene *self, FbId id)
{
  const FbItem *item = fb_model_get (self->model, id);
  const FbDiagramBlock *old = fb_scene_get_block (self, id);
  FbDiagramBlock *block;

  g_hash_table_remove (self->waiting, GUINT_TO_POINTER (id));
  if (!item || item->parent != self->sheet || !fb_diagram_block_is_needed (item) ||
      (item->kind == FB_ITEM_NOTE && !self->with_notes))
    {
      replace_block (self, id, NULL);
      return;
    }

  block = fb_diagram_block_new (self->model, item);
  if (!old && (isnan (item->x) || isnan (item->y)))
    {
      g_hash_table_insert (self->waiting, GUINT_TO_POINTER (id), block);
      return;
    }

  if (old &&
      (isnan (item->x) || isnan (item->y) || g_hash_table_contains (self->held, GUINT_TO_POINTER (id))))
    fb_diagram_block_move (block, old->origin);
  else
    fb_diagram_block_move (block, (FbPoint){ item->x, item->y });
  replace_block (self, id, block);
}

FbScene *
fb_scene_new (const FbModel *model, FbId sheet, gboolean with_notes)
{
  FbScene *self = g_new (FbScene, 1);

  *self = (FbScene){
    .model = model,
    .sheet = sheet,
    .with_notes = with_notes,
    .blocks = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .waiting = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .held = g_hash_table_new (NULL, NULL),
    .nets = g_hash_table_new_full (fb_ref_hash, fb_ref_key_equal, NULL, (GDestroyNotify) fb_net_free),
    .block_index = fb_index_new (),
    .net_index = fb_index_new (),
  };
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    refresh (self, item->id);
  return self;
}

void
fb_scene_free (FbScene *self)
{
  fb_index_free (self->block_index);
  fb_index_free (self->net_index);
  g_hash_table_unref (self->blocks);
  g_hash_table_unref (self->waiting);
  g_hash_table_unref (self->held);
  g_hash_table_unref (self->nets);
  g_free (self);
}

/* A variable's name, unit and writer show on the modules that use it. */
static void
mark_variable (FbScene *self, FbId id, GHashTable *stale)
{
  const FbItem *variable = fb_model_get (self->model, id);

  g_hash_table_add (stale, GUINT_TO_POINTER (id));
  for (guint i = 0; variable && i < variable->n_users; i++)
    g_hash_table_add (stale, GUINT_TO_POINTER (variable->users[i]));
}

static void
mark_item (FbScene *self, const FbItem *item, GHashTable *stale)
{
  if (!item)
    return;

  g_hash_table_add (stale, GUINT_TO_POINTER (item->id));
  if (item->kind == FB_ITEM_VARIABLE)
    mark_variable (self, item->id, stale);
  else if (item->kind == FB_ITEM_MODULE)
    for (int p = 0; p < item->n_bindings; p++)
      if (item->module.shape->ports[p].role == FB_OUTPUT && item->bindings[p].to.id)
        mark_variable (self, item->bindings[p].to.id, stale);
}

static void
refresh_set (FbScene *self, GHashTable *ids)
{
  GHashTableIter iter;
  gpointer id;

  g_hash_table_iter_init (&iter, ids);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    refresh (self, GPOINTER_TO_UINT (id));
}

void
fb_scene_update (FbScene *self, const FbChanges *changes)
{
  g_autoptr (GHashTable) stale = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      mark_item (self, change->before, stale);
      mark_item (self, change->after, stale);
    }
  refresh_set (self, stale);
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  const FbDiagramBlock *one = *(FbDiagramBlock *const *) a, *other = *(FbDiagramBlock *const *) b;

  return (one->id > other->id) - (one->id < other->id);
}

static void
place_block (FbDiagramBlock *block, gpointer self)
{
  replace_block (self, block->id, block);
}

GArray *
fb_scene_lay_out (FbScene *self)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  g_autoptr (GPtrArray) blocks = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer block;

  g_hash_table_iter_init (&iter, self->waiting);
  while (g_hash_table_iter_next (&iter, NULL, &block))
    g_ptr_array_add (blocks, block);
  g_hash_table_steal_all (self->waiting);

  g_ptr_array_sort (blocks, compare_ids);
  for (guint i = 0; i < blocks->len; i++)
    g_array_append_val (ids, ((FbDiagramBlock *) blocks->pdata[i])->id);
  if (blocks->len > 0)
    fb_lay_out (self, blocks, place_block, self);
  return ids;
}

void
fb_scene_hold (FbScene *self, FbId id, FbPoint origin)
{
  const FbDiagramBlock *old = fb_scene_get_block (self, id);
  FbDiagramBlock *block;

  if (!old)
    return;

  block = g_memdup2 (old, sizeof (FbDiagramBlock) + old->n_pins * sizeof (FbPin));
  fb_diagram_block_move (block, origin);
  replace_block (self, id, block);
  g_hash_table_add (self->held, GUINT_TO_POINTER (id));
}

void
fb_scene_release (FbScene *self)
{
  g_autoptr (GHashTable) held = self->held;

  self->held = g_hash_table_new (NULL, NULL);
  refresh_set (self, held);
}

/* ---- Wires ---- */

void
fb_scene_lift (FbScene *self, FbRef input)
{
  const FbPin *pins[] = { fb_scene_get_pin (self, self->lifted), fb_scene_get_pin (self, input) };

  for (guint i = 0; i < G_N_ELEMENTS (pins); i++)
    if (pins[i])
      drop_net (self, pins[i]->source);
  self->lifted = input;
}

gboolean
fb_scene_is_remote (const FbScene *self, const FbPin *input)
{
  const FbPin *source = input->is_output ? NULL : fb_scene_get_pin (self, input->source);

  return source &&
         (fb_point_distance (source->at, input->at) > LONGEST_WIRE ||
          fb_model_get (self->model, fb_pin_get_variable (source, self->model).id)->n_users > MOST_READERS);
}

static const FbNet *
route_net (FbScene *self, FbRef from)
{
  const FbPin *source = fb_scene_get_pin (self, from);
  const FbItem *owner = fb_model_get (self->model, fb_pin_get_variable (source, self->model).id);
  g_autoptr (GPtrArray) sinks = g_ptr_array_new ();
  FbNet *net;

  for (guint u = 0; u < owner->n_users; u++)
    {
      const FbDiagramBlock *reader = fb_scene_get_block (self, owner->users[u]);

      for (int i = 0; reader && i < reader->n_pins; i++)
        {
          const FbPin *pin = &reader->pins[i];

          if (!pin->is_output && fb_ref_equal (pin->source, from) && !fb_scene_is_remote (self, pin) &&
              !fb_ref_equal (pin->port, self->lifted) && !g_ptr_array_find (sinks, pin, NULL))
            g_ptr_array_add (sinks, (gpointer) pin);
        }
    }

  net = fb_route_net (self->block_index, self->net_index, source, sinks);
  g_hash_table_insert (self->nets, &net->source, net);
  fb_index_add (self->net_index, net);
  return net;
}

/* Short wires go first: they have the fewest ways to choose from. */
static int
compare_jobs (gconstpointer a, gconstpointer b)
{
  const Job *one = a, *other = b;

  if (one->length != other->length)
    return one->length < other->length ? -1 : 1;
  return (one->source.id > other->source.id) - (one->source.id < other->source.id);
}

gboolean
fb_scene_route (FbScene *self, FbRect area, gint64 deadline_us, FbRect *changed)
{
  g_autoptr (GPtrArray) blocks = fb_index_find (self->block_index, fb_rect_grow (area, LONGEST_WIRE));
  g_autoptr (GArray) jobs = g_array_new (FALSE, FALSE, sizeof (Job));

  for (guint b = 0; b < blocks->len; b++)
    {
      const FbDiagramBlock *block = blocks->pdata[b];

      for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
        {
          const FbPin *source = pin->is_output ? NULL : fb_scene_get_pin (self, pin->source);

          if (source && fb_rect_meets (fb_rect_around (source->at, pin->at, DETOUR), area) &&
              !fb_scene_get_net (self, pin->source) && !fb_scene_is_remote (self, pin))
            g_array_append_vals (jobs, &(Job){ pin->source, fb_point_distance (source->at, pin->at) }, 1);
        }
    }

  g_array_sort (jobs, compare_jobs);
  for (guint i = 0; i < jobs->len; i++)
    {
      FbRef source = g_array_index (jobs, Job, i).source;
      const FbNet *net;

      if (fb_scene_get_net (self, source))
        continue;

      net = route_net (self, source);
      if (changed)
        *changed = fb_rect_union (*changed, net->bounds);
      if (g_get_monotonic_time () > deadline_us)
        return FALSE;
    }
  return TRUE;
}

FbNet *
fb_scene_sketch_wire (const FbScene *self, const FbPin *output, const FbPin *input)
{
  g_autoptr (GPtrArray) sinks = g_ptr_array_new ();

  g_ptr_array_add (sinks, (gpointer) input);
  return fb_route_net (self->block_index, self->net_index, output, sinks);
}

/* ---- Questions ---- */

const FbModel *
fb_scene_get_model (const FbScene *self)
{
  return self->model;
}

FbId
fb_scene_get_sheet (const FbScene *self)
{
  return self->sheet;
}

const FbDiagramBlock *
fb_scene_get_block (const FbScene *self, FbId id)
{
  return g_hash_table_lookup (self->blocks, GUINT_TO_POINTER (id));
}

const FbPin *
fb_scene_get_pin (const FbScene *self, FbRef port)
{
  const FbDiagramBlock *block = fb_scene_get_block (self, port.id);

  return block ? fb_diagram_block_find_pin (block, port.port) : NULL;
}

const FbNet *
fb_scene_get_net (const FbScene *self, FbRef source)
{
  return g_hash_table_lookup (self->nets, &source);
}

GPtrArray *
fb_scene_find_blocks (const FbScene *self, FbRect area)
{
  GPtrArray *blocks = fb_index_find (self->block_index, area);

  g_ptr_array_sort (blocks, compare_ids);
  return blocks;
}

GPtrArray *
fb_scene_find_nets (const FbScene *self, FbRect area)
{
  return fb_index_find (self->net_index, area);
}

FbRect
fb_scene_get_extent (const FbScene *self)
{
  FbRect extent = { 0 };
  GHashTableIter iter;
  gpointer block;

  g_hash_table_iter_init (&iter, self->blocks);
  while (g_hash_table_iter_next (&iter, NULL, &block))
    extent = fb_rect_union (extent, ((FbDiagramBlock *) block)->bounds);
  return extent;
}

gboolean
fb_scene_is_empty (const FbScene *self)
{
  return g_hash_table_size (self->blocks) == 0;
}

static gboolean
is_clear (const FbScene *self, FbRect area, gboolean of_wires)
{
  g_autoptr (GPtrArray) blocks = fb_index_find (self->block_index, fb_rect_grow (area, 2 * FB_GRID));
  g_autoptr (GPtrArray) nets = fb_index_find (self->net_index, area);

  for (guint i = 0; of_wires && i < nets->len; i++)
    if (fb_net_find_branch (nets->pdata[i], area))
      return FALSE;
  return blocks->len == 0;
}

FbPoint
fb_scene_find_room (const FbScene *self, FbRect wanted)
{
  /* Below first, as that keeps the order of the data flow. */
  static const FbPoint WAYS[] = { { 0, 1 }, { 0, -1 }, { 1, 0 },  { -1, 0 },
                                  { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } };
  const int near = 12, far = 60;
  FbRect extent;

  for (int ring = 0; ring < far; ring++)
    for (guint i = 0; i < G_N_ELEMENTS (WAYS); i++)
      {
        FbPoint shift = { WAYS[i].x * ring * 3 * FB_GRID, WAYS[i].y * ring * 2 * FB_GRID };

        if (is_clear (self, fb_rect_shift (wanted, shift.x, shift.y), ring < near))
          return shift;
      }

  extent = fb_scene_get_extent (self);
  return (FbPoint){ 0, fb_snap_up (extent.y + extent.height + 4 * FB_GRID - wanted.y) };
}
