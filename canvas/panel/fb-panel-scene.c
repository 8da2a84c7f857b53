#include "canvas/panel/fb-panel-scene-private.h"
#include "canvas/panel/fb-pipes.h"

#define ROOM_STEP (2 * FB_GRID_STEP)
#define MOST_RINGS 64
#define PIPE_REACH 6

static void
drop_parts (FbPanelScene *self, FbPiece *piece)
{
  for (guint i = 0; piece->parts && i < piece->parts->len; i++)
    g_hash_table_remove (self->borrowers, piece->parts->pdata[i]);
  g_clear_pointer (&piece->parts, g_ptr_array_unref);
}

static void
let_go (FbPiece *piece)
{
  piece->is_held = FALSE;
  g_clear_pointer (&piece->rest_nozzles, g_array_unref);
  g_clear_pointer (&piece->rest_route, g_array_unref);
}

static void
drop_piece (gpointer id, gpointer piece, gpointer self)
{
  let_go (piece);
  drop_parts (self, piece);
  g_free (piece);
}

FbPanelScene *
fb_panel_scene_new (const FbModel *model, FbId panel)
{
  FbPanelScene *self = g_new0 (FbPanelScene, 1);

  self->model = model;
  self->types = fb_panel_types_new (model);
  self->panel = panel;
  self->by_id = g_hash_table_new (NULL, NULL);
  self->pieces = g_ptr_array_new ();
  self->parts = g_ptr_array_new ();
  self->feeds = g_array_new (FALSE, FALSE, sizeof (FbFeed));
  self->borrowers = g_hash_table_new (NULL, NULL);
  fb_panel_scene_update (self);
  return self;
}

void
fb_panel_scene_free (FbPanelScene *self)
{
  g_hash_table_foreach (self->by_id, drop_piece, self);
  g_hash_table_unref (self->by_id);
  g_ptr_array_unref (self->pieces);
  g_ptr_array_unref (self->parts);
  g_array_unref (self->feeds);
  g_hash_table_unref (self->borrowers);
  fb_panel_types_free (self->types);
  g_free (self);
}

/* ---- Following the model ---- */

static void
build (FbPanelScene *self, FbPiece *piece)
{
  drop_parts (self, piece);
  piece->parts = fb_panel_build (self->types, fb_model_get (self->model, piece->id), piece->place);
}

static void
list_parts (FbPanelScene *self)
{
  g_ptr_array_set_size (self->parts, 0);
  for (guint i = 0; i < self->pieces->len; i++)
    g_ptr_array_extend (self->parts, ((FbPiece *) self->pieces->pdata[i])->parts, NULL, NULL);
  self->stamp++;
}

static void
review (FbPanelScene *self, FbPiece *piece, const FbItem *item)
{
  const FbInstrumentType *type = fb_panel_types_get (self->types, item, NULL);

  piece->id = item->id;
  piece->is_locked = fb_panel_is_on (item, "locked");
  if (piece->parts && type && type == piece->type && (piece->is_held || item->revision == piece->revision))
    return;
  piece->type = type;
  piece->revision = item->revision;
  if (!piece->is_held)
    piece->place = fb_panel_get_place (item, type);
  build (self, piece);
}

void
fb_panel_scene_update (FbPanelScene *self)
{
  const GPtrArray *members = fb_panel_types_list_members (self->types, self->panel);
  g_autoptr (GHashTable) leaders = fb_name_table_new (NULL, NULL);
  g_autoptr (GHashTable) old = self->by_id;

  self->by_id = g_hash_table_new (NULL, NULL);
  g_ptr_array_set_size (self->pieces, 0);
  for (guint i = 0; i < members->len; i++)
    {
      const FbItem *item = members->pdata[i];
      const char *group = fb_item_get_property (item, "group");
      FbPiece *piece;

      if (!g_hash_table_steal_extended (old, GUINT_TO_POINTER (item->id), NULL, (gpointer *) &piece))
        piece = g_new0 (FbPiece, 1);
      review (self, piece, item);
      if (group && !g_hash_table_contains (leaders, group))
        g_hash_table_insert (leaders, (gpointer) group, GUINT_TO_POINTER (item->id));
      piece->leader = group ? GPOINTER_TO_UINT (g_hash_table_lookup (leaders, group)) : 0;
      g_hash_table_insert (self->by_id, GUINT_TO_POINTER (item->id), piece);
      g_ptr_array_add (self->pieces, piece);
    }
  g_hash_table_foreach (old, drop_piece, self);
  list_parts (self);
}

void
fb_panel_scene_hold (FbPanelScene *self, FbId id, FbPanelPlace place, const char *points)
{
  FbPiece *piece = g_hash_table_lookup (self->by_id, GUINT_TO_POINTER (id));

  if (!piece)
    return;
  piece->is_held = TRUE;
  piece->place = place;
  if (piece->parts->len > 1)
    {
      build (self, piece);
      list_parts (self);
      return;
    }
  fb_instrument_place (piece->parts->pdata[0], place.box, place.angle_deg);
  if (points)
    fb_instrument_set (piece->parts->pdata[0], "points", points, NULL);
}

void
fb_panel_scene_release (FbPanelScene *self)
{
  gboolean any = FALSE;

  for (guint i = 0; i < self->pieces->len; i++)
    {
      FbPiece *piece = self->pieces->pdata[i];

      if (!piece->is_held)
        continue;
      any = TRUE;
      let_go (piece);
      drop_parts (self, piece);
    }
  if (any)
    fb_panel_scene_update (self);
}

/* ---- Asking ---- */

const FbModel *
fb_panel_scene_get_model (const FbPanelScene *self)
{
  return self->model;
}

FbPanelTypes *
fb_panel_scene_get_types (const FbPanelScene *self)
{
  return self->types;
}

const FbItem *
fb_panel_scene_get_panel (const FbPanelScene *self)
{
  const FbItem *item = fb_model_get (self->model, self->panel);

  return item && (item->kind == FB_ITEM_PANEL || item->kind == FB_ITEM_SYMBOL) ? item : NULL;
}

FbRect
fb_panel_scene_get_edge (const FbPanelScene *self)
{
  const FbItem *panel = fb_panel_scene_get_panel (self);
  FbInstrumentSize size = panel ? fb_panel_get_size (panel) : (FbInstrumentSize){ 0 };

  return (FbRect){ 0, 0, size.width, size.height };
}

const GPtrArray *
fb_panel_scene_get_pieces (const FbPanelScene *self)
{
  return self->pieces;
}

const GPtrArray *
fb_panel_scene_get_parts (const FbPanelScene *self)
{
  return self->parts;
}

const FbPiece *
fb_panel_scene_get (const FbPanelScene *self, FbId id)
{
  return g_hash_table_lookup (self->by_id, GUINT_TO_POINTER (id));
}

guint
fb_panel_scene_get_stamp (const FbPanelScene *self)
{
  return self->stamp;
}

gboolean
fb_piece_is_pipe (const FbPiece *self)
{
  return self->type && g_str_equal (self->type->name, "Pipe");
}

static gboolean
piece_contains (const FbPiece *self, FbPoint point)
{
  FbRect reach = fb_rect_around (point, point, PIPE_REACH);
  g_autoptr (GArray) route = NULL;

  if (!fb_piece_is_pipe (self))
    return fb_rect_contains (self->place.box, fb_panel_place_unturn (self->place, point));

  route = fb_piece_dup_route (self);
  for (guint i = 1; i < route->len; i++)
    if (fb_rect_meets (reach, fb_rect_around (g_array_index (route, FbPoint, i - 1),
                                              g_array_index (route, FbPoint, i), 0.5)))
      return TRUE;
  return FALSE;
}

const FbPiece *
fb_panel_scene_pick (const FbPanelScene *self, FbPoint point, gboolean with_locked)
{
  for (guint i = self->pieces->len; i-- > 0;)
    {
      const FbPiece *piece = self->pieces->pdata[i];

      if ((with_locked || !piece->is_locked) && piece_contains (piece, point))
        return piece;
    }
  return NULL;
}

/* Something much larger that lies all round it is a background. */
static gboolean
is_free (const GArray *taken, FbRect wanted)
{
  for (guint i = 0; i < taken->len; i++)
    {
      FbRect other = g_array_index (taken, FbRect, i);

      if (fb_rect_meets (other, wanted) && !(fb_rect_encloses (other, wanted) &&
                                             other.width * other.height > 6 * wanted.width * wanted.height))
        return FALSE;
    }
  return TRUE;
}

FbPoint
fb_panel_scene_find_room (const FbPanelScene *self, FbRect wanted)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (FbRect));
  FbRect edge = fb_panel_scene_get_edge (self);

  for (guint i = 0; i < self->pieces->len; i++)
    if (!fb_piece_is_pipe (self->pieces->pdata[i]))
      g_array_append_vals (
          taken, (FbRect[]){ fb_panel_place_get_bounds (((FbPiece *) self->pieces->pdata[i])->place) }, 1);

  /* Each ring is a diamond, begun at the right. */
  for (int ring = 0; ring <= MOST_RINGS; ring++)
    for (int across = ring; across >= -ring; across--)
      for (int side = 1; side >= -1; side -= 2)
        {
          FbPoint shift = { across * ROOM_STEP, side * (ring - ABS (across)) * ROOM_STEP };
          FbRect there = fb_rect_shift (wanted, shift.x, shift.y);

          if (fb_rect_encloses (edge, there) && is_free (taken, there))
            return shift;
        }
  return (FbPoint){ ROOM_STEP, ROOM_STEP };
}
