#include "canvas/diagram/fb-layout.h"
#include "canvas/diagram/fb-scene-private.h"
#include "engine/model/fb-composite.h"

#define MOST_DAMAGE 128 /* areas; more are merged */

/* ---- Blocks ---- */

void
fb_scene_add_damage (FbScene *self, FbRect area)
{
  area = fb_rect_grow (area, FB_BLOCK_HALO);
  area = (FbRect){ area.x - FB_REMOTE_REACH, area.y, area.width + 2 * FB_REMOTE_REACH, area.height };
  if (self->damage->len < MOST_DAMAGE)
    g_array_append_val (self->damage, area);
  else
    g_array_index (self->damage, FbRect, 0) = fb_rect_union (g_array_index (self->damage, FbRect, 0), area);
}

GArray *
fb_scene_take_damage (FbScene *self)
{
  GArray *damage = self->damage;

  self->damage = g_array_new (FALSE, FALSE, sizeof (FbRect));
  return damage;
}

/* A reader that is far off has a connector or a wire, by where @block is. */
static void
add_readers_to_damage (FbScene *self, const FbDiagramBlock *block)
{
  for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
    {
      const FbItem *owner =
          pin->n_readers > 0 ? fb_model_get (self->model, fb_pin_get_variable (pin, self->model).id) : NULL;

      for (guint u = 0; owner && u < owner->n_users; u++)
        {
          const FbDiagramBlock *reader = fb_scene_get_block (self, owner->users[u]);

          if (reader)
            fb_scene_add_damage (self, reader->bounds);
        }
    }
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
        fb_scene_drop_nets_near (self, old);
      self->extent_is_stale |= !same && !fb_rect_encloses (fb_rect_grow (self->extent, -1), old->bounds);
      fb_scene_add_damage (self, old->bounds);
      fb_index_remove (self->block_index, old);
      g_hash_table_remove (self->blocks, GUINT_TO_POINTER (id));
    }
  if (block)
    {
      if (!same)
        fb_scene_drop_nets_near (self, block);
      if (!same && old)
        add_readers_to_damage (self, block);
      self->extent = fb_rect_union (self->extent, block->bounds);
      fb_scene_add_damage (self, block->bounds);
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
  g_hash_table_remove (self->unstored, GUINT_TO_POINTER (id));
  if (!item || item->parent != self->sheet || !fb_diagram_block_is_needed (item) ||
      (item->kind == FB_ITEM_NOTE && !self->with_notes))
    {
      replace_block (self, id, NULL);
      return;
    }

  block = fb_diagram_block_new (self->model, item);
  if (!old && isnan (item->x))
    {
      g_hash_table_insert (self->waiting, GUINT_TO_POINTER (id), block);
      return;
    }

  if (isnan (item->x))
    g_hash_table_add (self->unstored, GUINT_TO_POINTER (id));
  if (old && isnan (item->x) && old->is_flipped && !block->is_flipped) /* by the layout */
    fb_diagram_block_flip (block);
  if (old && (isnan (item->x) || g_hash_table_contains (self->held, GUINT_TO_POINTER (id))))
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
    .unstored = g_hash_table_new (NULL, NULL),
    .turns = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .damage = g_array_new (FALSE, FALSE, sizeof (FbRect)),
    .held = g_hash_table_new (NULL, NULL),
    .nets = g_hash_table_new_full (fb_ref_hash, fb_ref_key_equal, NULL, (GDestroyNotify) fb_net_free),
    .block_index = fb_index_new (),
    .net_index = fb_index_new (),
  };
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->parent == sheet)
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
  g_hash_table_unref (self->unstored);
  g_hash_table_unref (self->held);
  g_hash_table_unref (self->nets);
  g_hash_table_unref (self->turns);
  g_array_unref (self->damage);
  g_free (self->bent_route);
  g_free (self);
}

static void
mark_with_users (FbScene *self, FbId id, GHashTable *stale)
{
  const FbItem *item = fb_model_get (self->model, id);

  g_hash_table_add (stale, GUINT_TO_POINTER (id));
  for (guint i = 0; item && i < item->n_users; i++)
    g_hash_table_add (stale, GUINT_TO_POINTER (item->users[i]));
}

/* The name and the sheet of a source show on its readers, and their sheets show on it. */
static void
mark_item (FbScene *self, const FbItem *item, GHashTable *stale)
{
  if (!item || item->scope == FB_SCOPE_PART)
    return;

  mark_with_users (self, item->id, stale);
  for (int p = 0; item->kind == FB_ITEM_MODULE && p < item->n_bindings; p++)
    {
      FbRef to = item->bindings[p].to;

      if (!to.id || !fb_model_get (self->model, to.id))
        continue;
      if (item->module.shape->ports[p].role == FB_OUTPUT || item->module.shape->ports[p].type == FB_FLUID)
        mark_with_users (self, to.id, stale);
      else
        g_hash_table_add (stale, GUINT_TO_POINTER (fb_source_of (self->model, to).id));
    }
}

static void
mark_linked (FbScene *self, GHashTable *stale)
{
  GHashTableIter iter;
  FbDiagramBlock *block;

  g_hash_table_iter_init (&iter, self->blocks);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &block))
    for (int i = 0; i < block->n_pins; i++)
      if (block->pins[i].link_width > 0)
        g_hash_table_add (stale, GUINT_TO_POINTER (block->id));
}

/* Returns FALSE if there is more to @change than a move. */
static gboolean
follow_move (FbScene *self, const FbChange *change, GHashTable *stale)
{
  const FbDiagramBlock *block = fb_scene_get_block (self, change->id);
  FbItem moved;

  if (!change->before || !change->after ||
      fb_item_is_bare_node (change->before) != fb_item_is_bare_node (change->after))
    return FALSE;

  moved = *change->before;
  moved.x = change->after->x;
  moved.y = change->after->y;
  if (!fb_item_equal (&moved, change->after))
    return FALSE;

  if (block && fb_point_equal (block->origin, (FbPoint){ moved.x, moved.y }))
    g_hash_table_remove (self->unstored, GUINT_TO_POINTER (change->id));
  else
    g_hash_table_add (stale, GUINT_TO_POINTER (change->id));
  return TRUE;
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
  gboolean has_sheet = FALSE;

  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      if (follow_move (self, change, stale))
        continue;
      mark_item (self, change->before, stale);
      mark_item (self, change->after, stale);
      has_sheet |= change->before && change->before->kind == FB_ITEM_SHEET;
    }
  if (has_sheet)
    mark_linked (self, stale);
  refresh_set (self, stale);
}

/* Frames lie behind all else, and the larger behind the smaller. */
static int
compare_depths (gconstpointer a, gconstpointer b)
{
  const FbDiagramBlock *one = *(FbDiagramBlock *const *) a, *other = *(FbDiagramBlock *const *) b;
  double ours = one->form == FB_FORM_FRAME ? one->body.width * one->body.height : 0;
  double theirs = other->form == FB_FORM_FRAME ? other->body.width * other->body.height : 0;

  if (ours != theirs)
    return ours > theirs ? -1 : 1;
  return (one->id > other->id) - (one->id < other->id);
}

static void
place_block (FbDiagramBlock *block, gpointer self)
{
  g_hash_table_add (((FbScene *) self)->unstored, GUINT_TO_POINTER (block->id));
  replace_block (self, block->id, block);
}

gboolean
fb_scene_lay_out (FbScene *self)
{

  g_autoptr (GPtrArray) blocks = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer block;

  g_hash_table_iter_init (&iter, self->waiting);
  while (g_hash_table_iter_next (&iter, NULL, &block))
    g_ptr_array_add (blocks, block);
  g_hash_table_steal_all (self->waiting);

  g_ptr_array_sort (blocks, compare_depths);

  if (blocks->len > 0)
    fb_lay_out (self, blocks, place_block, self);
  return blocks->len > 0;
}

GPtrArray *
fb_scene_list_unstored (const FbScene *self)
{
  GPtrArray *blocks = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer id;

  g_hash_table_iter_init (&iter, self->unstored);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    g_ptr_array_add (blocks, g_hash_table_lookup (self->blocks, id));
  return blocks;
}

void
fb_scene_hold (FbScene *self, FbId id, FbPoint origin)
{
  const FbDiagramBlock *old = fb_scene_get_block (self, id);
  FbDiagramBlock *block;

  if (!old)
    return;

  block = fb_diagram_block_copy (old);
  block->floats |= fb_diagram_block_is_unwired (block);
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
  fb_scene_unbend (self);
}

/* ---- The order ---- */

static void
add_turns_to_damage (FbScene *self, GHashTable *turns, GHashTable *others)
{
  GHashTableIter iter;
  gpointer id, turn;

  g_hash_table_iter_init (&iter, turns);
  while (g_hash_table_iter_next (&iter, &id, &turn))
    {
      const FbDiagramBlock *block = g_hash_table_lookup (self->blocks, id);
      const FbTurn *other = g_hash_table_lookup (others, id);

      if (block && (!other || memcmp (turn, other, sizeof (FbTurn)) != 0))
        fb_scene_add_damage (self, block->bounds);
    }
}

static void
take_turns (FbScene *self, GHashTable *turns)
{
  add_turns_to_damage (self, turns, self->turns);
  add_turns_to_damage (self, self->turns, turns);
  g_hash_table_unref (self->turns);
  self->turns = turns;
}

void
fb_scene_mark_turns (FbScene *self, FbId instance, gboolean with_numbers)
{
  g_autofree FbTurn *all = fb_order_number_modules (self->model);
  GHashTable *turns = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  GHashTableIter iter;
  gpointer id;

  g_hash_table_iter_init (&iter, self->blocks);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    {
      FbTurn turn = all[fb_model_map_into (self->model, instance, (FbRef){ GPOINTER_TO_UINT (id) }).id];

      turn.number *= with_numbers;
      if (turn.number || turn.loop)
        g_hash_table_insert (turns, id, g_memdup2 (&turn, sizeof turn));
    }
  take_turns (self, turns);
}

void
fb_scene_clear_turns (FbScene *self)
{
  take_turns (self, g_hash_table_new_full (NULL, NULL, NULL, g_free));
}

FbTurn
fb_scene_get_turn (const FbScene *self, FbId id)
{
  const FbTurn *turn = g_hash_table_lookup (self->turns, GUINT_TO_POINTER (id));

  return turn ? *turn : (FbTurn){ 0 };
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

GPtrArray *
fb_scene_find_blocks (const FbScene *self, FbRect area)
{
  GPtrArray *blocks = fb_index_find (self->block_index, area);

  g_ptr_array_sort (blocks, compare_depths);
  return blocks;
}

FbRect
fb_scene_get_extent (const FbScene *self)
{
  FbScene *cache = (FbScene *) self;
  GHashTableIter iter;
  gpointer block;

  if (!self->extent_is_stale)
    return self->extent;

  cache->extent = (FbRect){ 0 };
  cache->extent_is_stale = FALSE;
  g_hash_table_iter_init (&iter, self->blocks);
  while (g_hash_table_iter_next (&iter, NULL, &block))
    cache->extent = fb_rect_union (self->extent, ((FbDiagramBlock *) block)->bounds);
  return self->extent;
}

gboolean
fb_scene_is_empty (const FbScene *self)
{
  return g_hash_table_size (self->blocks) == 0;
}

/* There is room within a frame, but not across its edge. */
static gboolean
is_clear (const FbScene *self, FbRect area, GHashTable *ignored, gboolean of_wires)
{
  g_autoptr (GPtrArray) blocks = fb_index_find (self->block_index, fb_rect_grow (area, 2 * FB_GRID_STEP));
  g_autoptr (GPtrArray) nets = fb_index_find (self->net_index, area);

  for (guint i = 0; of_wires && i < nets->len; i++)
    if (fb_net_find_branch (nets->pdata[i], area))
      return FALSE;
  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];
      gboolean is_within = block->form == FB_FORM_FRAME && fb_rect_encloses (block->body, area) &&
                           !fb_rect_meets (block->title, area);

      if (!is_within && !(ignored && g_hash_table_contains (ignored, GUINT_TO_POINTER (block->id))))
        return FALSE;
    }
  return TRUE;
}

FbPoint
fb_scene_find_room (const FbScene *self, FbRect wanted, GHashTable *ignored)
{
  /* Below first, as that keeps the order of the data flow. */
  static const FbPoint WAYS[] = { { 0, 1 }, { 0, -1 }, { 1, 0 },  { -1, 0 },
                                  { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } };
  const int near = 12, far = 60;
  FbRect extent;

  for (int ring = 0; ring < far; ring++)
    for (guint i = 0; i < G_N_ELEMENTS (WAYS); i++)
      {
        FbPoint shift = { WAYS[i].x * ring * 3 * FB_GRID_STEP, WAYS[i].y * ring * 2 * FB_GRID_STEP };

        if (is_clear (self, fb_rect_shift (wanted, shift.x, shift.y), ignored, ring < near && !ignored))
          return shift;
      }

  extent = fb_scene_get_extent (self);
  return (FbPoint){ 0, fb_snap_up (extent.y + extent.height + 4 * FB_GRID_STEP - wanted.y) };
}
