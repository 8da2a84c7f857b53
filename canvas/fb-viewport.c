#include "canvas/fb-viewport.h"

#define FIT_MARGIN 12 /* pixels */
#define READABLE_ZOOM 0.8

FbPoint
fb_viewport_to_sheet (const FbViewport *self, FbPoint in_widget)
{
  return (FbPoint){ (in_widget.x + self->scroll.x) / self->zoom,
                    (in_widget.y + self->scroll.y) / self->zoom };
}

FbRect
fb_viewport_to_widget (const FbViewport *self, FbRect on_sheet)
{
  return (FbRect){ on_sheet.x * self->zoom - self->scroll.x, on_sheet.y * self->zoom - self->scroll.y,
                   on_sheet.width * self->zoom, on_sheet.height * self->zoom };
}

FbRect
fb_viewport_get_area (const FbViewport *self)
{
  return fb_rect_around (fb_viewport_to_sheet (self, (FbPoint){ 0, 0 }),
                         fb_viewport_to_sheet (self, (FbPoint){ self->width, self->height }), 0);
}

static void
pin (FbViewport *self, FbPoint on_sheet, FbPoint in_widget)
{
  self->scroll = (FbPoint){ round (on_sheet.x * self->zoom - in_widget.x),
                            round (on_sheet.y * self->zoom - in_widget.y) };
  self->fitted = FALSE;
}

void
fb_viewport_pan (FbViewport *self, double dx, double dy)
{
  self->scroll = (FbPoint){ round (self->scroll.x + dx), round (self->scroll.y + dy) };
  self->fitted = FALSE;
}

void
fb_viewport_zoom (FbViewport *self, double zoom, FbPoint pivot)
{
  FbPoint fixed = fb_viewport_to_sheet (self, pivot);

  self->zoom = CLAMP (zoom, FB_LEAST_ZOOM, FB_MOST_ZOOM);
  pin (self, fixed, pivot);
}

void
fb_viewport_centre (FbViewport *self, FbPoint point)
{
  pin (self, point, (FbPoint){ self->width / 2.0, self->height / 2.0 });
}

gboolean
fb_viewport_fit (FbViewport *self, FbRect extent, double least_zoom)
{
  double zoom;

  if (fb_rect_is_empty (extent))
    {
      *self = (FbViewport){ 1, { 0, 0 }, self->width, self->height, TRUE };
      return TRUE;
    }

  zoom = MIN ((self->width - 2 * FIT_MARGIN) / extent.width, (self->height - 2 * FIT_MARGIN) / extent.height);
  self->zoom = zoom < least_zoom ? READABLE_ZOOM : CLAMP (zoom, FB_LEAST_ZOOM, FB_MOST_FITTED_ZOOM);
  if (zoom < least_zoom)
    pin (self, (FbPoint){ extent.x, extent.y }, (FbPoint){ FIT_MARGIN, FIT_MARGIN });
  else
    fb_viewport_centre (self, fb_rect_centre (extent));
  self->fitted = TRUE;
  return zoom >= least_zoom;
}

void
fb_viewport_fill (FbViewport *self, FbRect extent)
{
  if (!fb_rect_is_empty (extent))
    self->zoom = MAX (MIN (self->width / extent.width, self->height / extent.height), FB_LEAST_ZOOM);
  fb_viewport_centre (self, fb_rect_centre (extent));
  self->fitted = TRUE;
}

static double
overshoot (double start, double length, double room)
{
  return start < FIT_MARGIN ? start - FIT_MARGIN : MAX (start + length - (room - FIT_MARGIN), 0);
}

void
fb_viewport_reveal (FbViewport *self, FbRect rect, double least_zoom)
{
  FbRect shown = fb_viewport_to_widget (self, rect);

  if (fb_rect_is_empty (rect) || fb_rect_encloses (fb_viewport_get_area (self), rect))
    return;
  if (shown.width <= self->width - 2 * FIT_MARGIN && shown.height <= self->height - 2 * FIT_MARGIN)
    fb_viewport_pan (self, overshoot (shown.x, shown.width, self->width),
                     overshoot (shown.y, shown.height, self->height));
  else
    fb_viewport_fit (self, rect, least_zoom);
  self->fitted = FALSE;
}

void
fb_viewport_show (FbViewport *self, FbRect rect, double least_zoom)
{
  FbRect area = fb_viewport_get_area (self);

  if (self->zoom >= least_zoom && fb_rect_encloses (area, rect))
    return;

  if (self->zoom < least_zoom)
    self->zoom = 1;
  fb_viewport_centre (self, fb_rect_centre (rect));
}
