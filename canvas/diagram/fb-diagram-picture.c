#include "canvas/diagram/fb-diagram-picture.h"

#include "canvas/diagram/fb-paint.h"

#define MARGIN 60 /* for the wires that go round the outside */

#define BORDER 10
#define VECTOR_DENSITY 10 /* where there are no pixels to align lines with */

struct FbDiagramPicture
{
  FbScene *scene;
  FbRect extent;
};

FbDiagramPicture *
fb_diagram_picture_new (const FbModel *model, FbId sheet)
{
  FbDiagramPicture *self = g_new (FbDiagramPicture, 1);
  g_autoptr (GPtrArray) nets = NULL;
  g_autoptr (GPtrArray) blocks = NULL;

  self->scene = fb_scene_new (model, sheet, TRUE);
  fb_scene_lay_out (self->scene);
  self->extent = fb_scene_get_extent (self->scene);
  fb_scene_route (self->scene, self->extent, G_MAXINT64);

  nets = fb_scene_find_nets (self->scene, self->extent);
  for (guint i = 0; i < nets->len; i++)
    self->extent = fb_rect_union (self->extent, ((FbNet *) nets->pdata[i])->bounds);
  blocks = fb_scene_find_blocks (self->scene, self->extent);
  for (guint i = 0; i < blocks->len; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];

      for (int p = 0; p < block->n_pins; p++)
        self->extent = fb_rect_union (self->extent, fb_scene_get_link (self->scene, &block->pins[p]));
    }
  self->extent = fb_rect_grow (self->extent, BORDER);
  return self;
}

void
fb_diagram_picture_free (FbDiagramPicture *self)
{
  fb_scene_free (self->scene);
  g_free (self);
}

void
fb_diagram_picture_get_size (const FbDiagramPicture *self, double *width, double *height)
{
  *width = ceil (self->extent.width);
  *height = ceil (self->extent.height);
}

void
fb_diagram_picture_paint (const FbDiagramPicture *self, cairo_t *cr, gboolean dark)
{
  FbPainter painter = { cr, fb_theme_get (dark), 1, VECTOR_DENSITY };
  FbPoint unit = { 1, 0 };

  cairo_user_to_device_distance (cr, &unit.x, &unit.y);
  if (cairo_surface_get_type (cairo_get_target (cr)) == CAIRO_SURFACE_TYPE_IMAGE)
    painter.density = hypot (unit.x, unit.y);

  cairo_save (cr);
  cairo_translate (cr, -round (self->extent.x * painter.density) / painter.density,
                   -round (self->extent.y * painter.density) / painter.density);
  fb_paint_scene (&painter, self->scene, self->extent, NULL);
  cairo_restore (cr);
}

static FbId
find_first_sheet (const FbModel *model)
{
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->kind == FB_ITEM_MODULE && item->scope == FB_SCOPE_PLANT)
      return item->parent;
  return 0;
}

void
fb_diagram_picture_draw (cairo_t *cr, const FbModel *model, double width, double height, gboolean dark)
{
  g_autoptr (FbScene) scene = fb_scene_new (model, find_first_sheet (model), FALSE);
  FbPainter painter = { cr, fb_theme_get (dark) };
  double device_scale, scale;
  FbRect extent;
  FbPoint centre;

  fb_scene_lay_out (scene);
  extent = fb_rect_grow (fb_scene_get_extent (scene), MARGIN);
  if (fb_rect_is_empty (extent) || width <= 0 || height <= 0)
    return;

  cairo_surface_get_device_scale (cairo_get_target (cr), &device_scale, NULL);
  scale = MIN (MIN (width / extent.width, height / extent.height), 1.25);
  painter.zoom = fb_scene_is_small (scene) ? MAX (scale, FB_ZOOM_FOR_WIRES) : scale;
  painter.density = scale * device_scale;
  if (painter.zoom >= FB_ZOOM_FOR_WIRES)
    fb_scene_route (scene, extent, G_MAXINT64);

  centre = fb_rect_centre (extent);
  cairo_save (cr);
  cairo_translate (cr, round (width / 2 - centre.x * scale), round (height / 2 - centre.y * scale));
  cairo_scale (cr, scale, scale);
  fb_paint_scene (&painter, scene, extent, NULL);
  cairo_restore (cr);
}
