#include "canvas/diagram/fb-diagram-picture.h"

#include "canvas/diagram/fb-paint.h"

#define MARGIN 60 /* for the wires that go round the outside */

void
fb_diagram_picture_draw (cairo_t *cr, const FbModel *model, double width, double height, gboolean dark)
{
  g_autoptr (FbScene) scene = fb_scene_new (model, FALSE);
  FbPainter painter = { cr, fb_theme_get (dark) };
  double device_scale;
  FbRect extent;
  FbPoint centre;

  g_array_unref (fb_scene_lay_out (scene));
  extent = fb_rect_grow (fb_scene_get_extent (scene), MARGIN);
  if (fb_rect_is_empty (extent) || width <= 0 || height <= 0)
    return;

  cairo_surface_get_device_scale (cairo_get_target (cr), &device_scale, NULL);
  painter.zoom = MIN (MIN (width / extent.width, height / extent.height), 1.25);
  painter.density = painter.zoom * device_scale;
  if (painter.zoom >= FB_ZOOM_FOR_WIRES)
    fb_scene_route (scene, extent, G_MAXINT64, NULL);

  centre = fb_rect_centre (extent);
  cairo_save (cr);
  cairo_translate (cr, round (width / 2 - centre.x * painter.zoom),
                   round (height / 2 - centre.y * painter.zoom));
  cairo_scale (cr, painter.zoom, painter.zoom);
  fb_paint_scene (&painter, scene, extent, NULL);
  cairo_restore (cr);
}
