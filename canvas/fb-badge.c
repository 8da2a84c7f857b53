#include "canvas/fb-badge.h"

#define HEIGHT 15 /* these three are in pixels */
#define INSET 4
#define POINTER 3

static gboolean
is_taken (const GArray *taken, FbRect box)
{
  for (guint i = 0; i < taken->len; i++)
    if (fb_rect_meets (g_array_index (taken, FbRect, i), box))
      return TRUE;
  return FALSE;
}

static int
count_hidden (const FbViewport *viewport, const GArray *readings, const GArray *taken, FbRect box)
{
  int n = is_taken (taken, box);

  for (guint i = 0; readings && i < readings->len; i++)
    n += fb_rect_meets (fb_viewport_to_widget (viewport, g_array_index (readings, FbRect, i)), box);
  return n;
}

void
fb_badge_paint (FbSurface *surface, GtkSnapshot *snapshot, const char *text, FbRect bounds,
                const GArray *readings, GArray *taken)
{
  const FbFont font = { 10.5, TRUE };
  const FbViewport *viewport = fb_surface_get_viewport (surface);
  FbRect area = fb_viewport_get_area (viewport), item = fb_viewport_to_widget (viewport, bounds);
  double width = ceil (fb_text_measure_wrapped (text, font, viewport->width).width) + 2 * INSET;
  double middle = round (item.x + item.width / 2), pixel = 1 / viewport->zoom;
  FbRect box = { MAX (MIN (round (middle - width / 2), viewport->width - width), 0),
                 MIN (round (item.y + item.height) + POINTER, viewport->height - HEIGHT), width, HEIGHT };
  FbRect above = { box.x, round (item.y) - POINTER - HEIGHT, width, HEIGHT }, place;
  gboolean stands = above.y >= 0 && count_hidden (viewport, readings, taken, above) <
                                        count_hidden (viewport, readings, taken, box);
  FbPainter painter;
  FbColour colour;

  if (!fb_rect_meets (area, bounds))
    return;
  box = stands ? above : box;
  while (is_taken (taken, box))
    box.y += stands ? -HEIGHT - 2 : HEIGHT + 2;
  g_array_append_val (taken, box);
  place = (FbRect){ area.x + box.x * pixel, area.y + box.y * pixel, width * pixel, HEIGHT * pixel };
  painter = fb_surface_begin_paint (surface, snapshot, fb_rect_grow (place, (POINTER + 1) * pixel));
  cairo_translate (painter.cr, area.x, area.y);
  cairo_scale (painter.cr, pixel, pixel);
  painter = (FbPainter){ painter.cr, painter.theme, 1, painter.density * pixel };
  colour = fb_get_upset_colour (painter.theme == fb_theme_get (TRUE));

  fb_painter_set_line (&painter, colour, 1);
  fb_painter_add_box (&painter, box, 4);
  fb_painter_finish (&painter, colour, colour);
  cairo_move_to (painter.cr, middle, stands ? box.y + HEIGHT + POINTER : box.y - POINTER);
  cairo_rel_line_to (painter.cr, POINTER + 1, stands ? -POINTER - 1 : POINTER + 1);
  cairo_rel_line_to (painter.cr, -2 * (POINTER + 1), 0);
  cairo_fill (painter.cr);
  fb_painter_write (&painter, painter.theme->on_fault, text, font, box, FB_ALIGN_CENTRE);
  cairo_destroy (painter.cr);
}
