#include "canvas/fb-tiles.h"

#define SIDE 256
#define AHEAD_BUDGET_US 1000

typedef struct
{
  FbPoint corner; /* in pixels from the sheet's origin */
  GskRenderNode *node;
} Tile;

struct FbTiles
{
  FbTileFunc draw;
  gpointer user_data;
  GArray *tiles;
  FbPoint scroll; /* in the last frame */

  /* What they were drawn for. */
  const FbTheme *theme;
  double zoom;
  int scale;
};

static void
clear_tile (gpointer tile)
{
  gsk_render_node_unref (((Tile *) tile)->node);
}

FbTiles *
fb_tiles_new (FbTileFunc draw, gpointer user_data)
{
  FbTiles *self = g_new (FbTiles, 1);

  *self = (FbTiles){ draw, user_data, g_array_new (FALSE, FALSE, sizeof (Tile)) };
  g_array_set_clear_func (self->tiles, clear_tile);
  return self;
}

void
fb_tiles_free (FbTiles *self)
{
  g_array_unref (self->tiles);
  g_free (self);
}

static FbRect
area_of (const FbTiles *self, FbPoint corner)
{
  return (FbRect){ corner.x / self->zoom, corner.y / self->zoom, SIDE / self->zoom, SIDE / self->zoom };
}

static void
drop_tiles (FbTiles *self, FbRect area, gboolean inside)
{
  for (guint i = self->tiles->len; i-- > 0;)
    if (fb_rect_meets (area_of (self, g_array_index (self->tiles, Tile, i).corner), area) == inside)
      g_array_remove_index_fast (self->tiles, i);
}

void
fb_tiles_invalidate (FbTiles *self, const FbRect *area)
{
  if (area)
    drop_tiles (self, *area, TRUE);
  else
    g_array_set_size (self->tiles, 0);
}

FbRect
fb_tiles_get_area (const FbViewport *viewport)
{
  double side = SIDE / viewport->zoom;

  return fb_rect_around (
      (FbPoint){ floor (viewport->scroll.x / SIDE) * side, floor (viewport->scroll.y / SIDE) * side },
      (FbPoint){ ceil ((viewport->scroll.x + viewport->width) / SIDE) * side,
                 ceil ((viewport->scroll.y + viewport->height) / SIDE) * side },
      0);
}

/* A Cairo node only records, so the drawing goes into an image, and the node records one copy. */
static GskRenderNode *
render (FbTiles *self, FbPoint corner)
{
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, SIDE * self->scale, SIDE * self->scale);
  GskRenderNode *node = gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, SIDE, SIDE));
  FbPainter painter = { NULL, self->theme, self->zoom, self->zoom * self->scale };
  cairo_t *cr;

  cairo_surface_set_device_scale (image, self->scale, self->scale);
  painter.cr = cairo_create (image);
  cairo_translate (painter.cr, -corner.x, -corner.y);
  cairo_scale (painter.cr, self->zoom, self->zoom);
  self->draw (self->user_data, &painter, area_of (self, corner));
  cairo_destroy (painter.cr);

  cr = gsk_cairo_node_get_draw_context (node);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (image);
  return node;
}

static GskRenderNode *
get_node (FbTiles *self, FbPoint corner)
{
  Tile tile = { corner };

  for (guint i = 0; i < self->tiles->len; i++)
    if (fb_point_equal (g_array_index (self->tiles, Tile, i).corner, corner))
      return g_array_index (self->tiles, Tile, i).node;

  tile.node = render (self, corner);
  g_array_append_val (self->tiles, tile);
  return tile.node;
}

/* Spreads the work for the next row or column over the frames before it comes into view. */
static void
draw_ahead (FbTiles *self, const FbViewport *viewport, gint64 deadline_us)
{
  FbPoint way = { CLAMP (viewport->scroll.x - self->scroll.x, -1, 1),
                  CLAMP (viewport->scroll.y - self->scroll.y, -1, 1) };
  FbPoint next = { viewport->scroll.x + way.x * (SIDE - 1), viewport->scroll.y + way.y * (SIDE - 1) };

  for (int row = (int) floor (next.y / SIDE); (double) row * SIDE < next.y + viewport->height; row++)
    for (int column = (int) floor (next.x / SIDE); (double) column * SIDE < next.x + viewport->width;
         column++)
      if (g_get_monotonic_time () < deadline_us)
        get_node (self, (FbPoint){ (double) column * SIDE, (double) row * SIDE });
}

void
fb_tiles_snapshot (FbTiles *self, GtkSnapshot *snapshot, const FbViewport *viewport, const FbTheme *theme,
                   int scale)
{
  FbPoint scroll = viewport->scroll;
  gint64 start_us = g_get_monotonic_time ();

  if (self->zoom != viewport->zoom || self->theme != theme || self->scale != scale)
    fb_tiles_invalidate (self, NULL);
  self->zoom = viewport->zoom;
  self->theme = theme;
  self->scale = scale;
  drop_tiles (self, fb_rect_grow (fb_viewport_get_area (viewport), SIDE / self->zoom), FALSE);

  for (int row = (int) floor (scroll.y / SIDE); (double) row * SIDE < scroll.y + viewport->height; row++)
    for (int column = (int) floor (scroll.x / SIDE); (double) column * SIDE < scroll.x + viewport->width;
         column++)
      {
        FbPoint corner = { (double) column * SIDE, (double) row * SIDE };

        gtk_snapshot_save (snapshot);
        gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (corner.x - scroll.x, corner.y - scroll.y));
        gtk_snapshot_append_node (snapshot, get_node (self, corner));
        gtk_snapshot_restore (snapshot);
      }

  draw_ahead (self, viewport, start_us + AHEAD_BUDGET_US);
  self->scroll = scroll;
}
