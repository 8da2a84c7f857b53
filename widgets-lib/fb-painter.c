#include "widgets-lib/fb-painter.h"

#define CLOSEST_RULES 9 /* pixels */

void
fb_painter_set_line (const FbPainter *self, FbColour colour, double width)
{
  fb_set_colour (self->cr, colour);
  cairo_set_line_width (self->cr, MAX (1, round (width * self->density)) / self->density);
}

FbPoint
fb_painter_align (const FbPainter *self, FbPoint point)
{
  double half = lround (cairo_get_line_width (self->cr) * self->density) % 2 ? 0.5 : 0;

  return (FbPoint){ (floor (point.x * self->density + 0.5) + half) / self->density,
                    (floor (point.y * self->density + 0.5) + half) / self->density };
}

void
fb_painter_add_line (const FbPainter *self, const FbPoint *points, guint n_points)
{
  cairo_new_sub_path (self->cr);
  for (guint i = 0; i < n_points; i++)
    {
      FbPoint point = fb_painter_align (self, points[i]);

      cairo_line_to (self->cr, point.x, point.y);
    }
}

void
fb_painter_add_box (const FbPainter *self, FbRect box, double radius)
{
  FbPoint low = fb_painter_align (self, (FbPoint){ box.x, box.y });
  FbPoint high = fb_painter_align (self, (FbPoint){ box.x + box.width, box.y + box.height });

  if (radius * self->density < 1)
    {
      cairo_rectangle (self->cr, low.x, low.y, high.x - low.x, high.y - low.y);
      return;
    }

  cairo_new_sub_path (self->cr);
  cairo_arc (self->cr, high.x - radius, low.y + radius, radius, -G_PI_2, 0);
  cairo_arc (self->cr, high.x - radius, high.y - radius, radius, 0, G_PI_2);
  cairo_arc (self->cr, low.x + radius, high.y - radius, radius, G_PI_2, G_PI);
  cairo_arc (self->cr, low.x + radius, low.y + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (self->cr);
}

void
fb_painter_add_circle (const FbPainter *self, FbPoint centre, double radius)
{
  centre = fb_painter_align (self, centre);
  cairo_new_sub_path (self->cr);
  cairo_arc (self->cr, centre.x, centre.y, radius, 0, 2 * G_PI);
}

void
fb_painter_finish (const FbPainter *self, FbColour fill, FbColour outline)
{
  fb_set_colour (self->cr, fill);
  cairo_fill_preserve (self->cr);
  fb_set_colour (self->cr, outline);
  cairo_stroke (self->cr);
}

void
fb_painter_write (const FbPainter *self, FbColour colour, const char *text, FbFont font, FbRect box,
                  FbAlign align)
{
  fb_set_colour (self->cr, colour);
  fb_text_draw (self->cr, text, font, box, align);
}

static void
draw_rules (const FbPainter *self, FbRect area, double pitch, FbColour colour)
{
  double pixel = 1 / self->density;

  if (pitch * self->zoom < CLOSEST_RULES)
    return;

  fb_set_colour (self->cr, colour);
  for (int i = (int) floor (area.x / pitch); i * pitch <= area.x + area.width; i++)
    cairo_rectangle (self->cr, floor (i * pitch * self->density + 0.5) * pixel, area.y, pixel, area.height);
  cairo_fill (self->cr);
  for (int i = (int) floor (area.y / pitch); i * pitch <= area.y + area.height; i++)
    cairo_rectangle (self->cr, area.x, floor (i * pitch * self->density + 0.5) * pixel, area.width, pixel);
  cairo_fill (self->cr);
}

void
fb_painter_draw_paper (const FbPainter *self, FbRect area)
{
  fb_set_colour (self->cr, self->theme->paper);
  cairo_paint (self->cr);
  draw_rules (self, area, 2 * FB_GRID_STEP, self->theme->grid);
  draw_rules (self, area, 10 * FB_GRID_STEP, self->theme->major_grid);
}
