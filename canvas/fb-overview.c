#include "canvas/fb-overview.h"

#include "canvas/fb-sprites.h"

#define WIDTH 180 /* these three are in pixels */
#define HEIGHT 120
#define MARGIN 10
#define DETAIL 0.1 /* it shows what the sheet does at this zoom */

struct FbOverview
{
  FbTileFunc draw;
  gpointer user_data;

  FbViewport map;
  FbPoint corner; /* in the widget */
  const FbTheme *theme;
  cairo_surface_t *image;
  GdkTexture *texture;
  FbRect stale;
};

FbOverview *
fb_overview_new (FbTileFunc draw, gpointer user_data)
{
  FbOverview *self = g_new (FbOverview, 1);

  *self = (FbOverview){ draw, user_data, { 1, .width = WIDTH, .height = HEIGHT } };
  return self;
}

void
fb_overview_free (FbOverview *self)
{
  fb_overview_invalidate (self, NULL);
  g_free (self);
}

void
fb_overview_invalidate (FbOverview *self, const FbRect *area)
{
  g_clear_object (&self->texture);
  if (area)
    self->stale = fb_rect_union (self->stale, *area);
  else
    g_clear_pointer (&self->image, cairo_surface_destroy);
}

/* Into a new image, since the last texture may still be shown. */
static void
render (FbOverview *self, int scale)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH * scale, HEIGHT * scale);
  FbRect area = self->image ? self->stale : fb_viewport_get_area (&self->map);
  FbRect pixels = fb_viewport_to_widget (&self->map, area);
  FbPainter painter = { NULL, self->theme, DETAIL, self->map.zoom * scale };

  cairo_surface_set_device_scale (image, scale, scale);
  painter.cr = cairo_create (image);
  if (self->image)
    {
      cairo_set_source_surface (painter.cr, self->image, 0, 0);
      cairo_paint (painter.cr);
    }
  cairo_rectangle (painter.cr, floor (pixels.x), floor (pixels.y), ceil (pixels.width) + 1,
                   ceil (pixels.height) + 1);
  cairo_clip (painter.cr);
  fb_set_colour (painter.cr, self->theme->block);
  cairo_paint (painter.cr);
  cairo_translate (painter.cr, -self->map.scroll.x, -self->map.scroll.y);
  cairo_scale (painter.cr, self->map.zoom, self->map.zoom);
  self->draw (self->user_data, &painter, fb_rect_grow (area, 2 / self->map.zoom));
  cairo_destroy (painter.cr);

  cairo_surface_destroy (self->image);
  self->image = image;
  self->texture = fb_texture_new_for_image (image);
  self->stale = (FbRect){ 0 };
}

static void
follow_extent (FbOverview *self, FbRect extent, const FbTheme *theme, int scale)
{
  FbViewport map = self->map;

  if (fb_rect_is_empty (extent))
    extent = (FbRect){ 0, 0, WIDTH / DETAIL, HEIGHT / DETAIL };
  map.zoom = MIN ((WIDTH - MARGIN) / extent.width, (HEIGHT - MARGIN) / extent.height);
  fb_viewport_centre (&map, fb_rect_centre (extent));

  if (map.zoom != self->map.zoom || !fb_point_equal (map.scroll, self->map.scroll) || theme != self->theme ||
      (self->image && cairo_image_surface_get_width (self->image) != WIDTH * scale))
    fb_overview_invalidate (self, NULL);
  self->map = map;
  self->theme = theme;
}

void
fb_overview_snapshot (FbOverview *self, GtkSnapshot *snapshot, const FbViewport *viewport, FbRect extent,
                      const FbTheme *theme, int scale)
{
  const graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, WIDTH, HEIGHT);
  FbPainter painter = { NULL, theme, 1, scale };

  follow_extent (self, extent, theme, scale);
  if (!self->texture)
    render (self, scale);
  self->corner = (FbPoint){ MARGIN, viewport->height - HEIGHT - MARGIN };

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (self->corner.x, self->corner.y));
  gtk_snapshot_append_texture (snapshot, self->texture, &bounds);
  painter.cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  fb_painter_set_line (&painter, theme->accent, 1);
  fb_painter_add_box (
      &painter, fb_rect_grow (fb_viewport_to_widget (&self->map, fb_viewport_get_area (viewport)), 1), 0);
  fb_painter_finish (&painter, theme->accent_wash, theme->accent);
  fb_set_colour (painter.cr, theme->outline);
  cairo_rectangle (painter.cr, 0.5, 0.5, WIDTH - 1, HEIGHT - 1);
  cairo_stroke (painter.cr);
  cairo_destroy (painter.cr);
  gtk_snapshot_restore (snapshot);
}

gboolean
fb_overview_contains (const FbOverview *self, FbPoint in_widget)
{
  return fb_rect_contains ((FbRect){ self->corner.x, self->corner.y, WIDTH, HEIGHT }, in_widget);
}

FbPoint
fb_overview_to_sheet (const FbOverview *self, FbPoint in_widget)
{
  return fb_viewport_to_sheet (&self->map, (FbPoint){ CLAMP (in_widget.x - self->corner.x, 0, WIDTH),
                                                      CLAMP (in_widget.y - self->corner.y, 0, HEIGHT) });
}
