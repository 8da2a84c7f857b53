#include "widgets-lib/fb-palette.h"

#define N_HUES (FB_N_INKS / 2)

/* Blue, vermilion, green, purple, orange, sky, grey and yellow, each made darker or lighter until it has
 * a contrast of 3:1 with its paper. */
static const guint32 on_light[N_HUES] = { 0x0072b2, 0xd55e00, 0x009e73, 0xc2629a,
                                          0xc48500, 0x3a9bd5, 0x3d3d3d, 0x7a7000 };
static const guint32 on_dark[N_HUES] = { 0x4a9fe8, 0xf57c33, 0x1fc496, 0xe08fbd,
                                         0xf0b429, 0xa5dcfa, 0xd0d0d0, 0xf0e442 };

static FbRgb
from_hex (guint32 hex)
{
  return (FbRgb){ (hex >> 16) / 255.0, (hex >> 8 & 0xff) / 255.0, (hex & 0xff) / 255.0 };
}

FbInk
fb_palette_get_ink (int index, gboolean dark)
{
  return (FbInk){ from_hex ((dark ? on_dark : on_light)[index % N_HUES]), index % FB_N_INKS >= N_HUES };
}

FbRgb
fb_palette_get_text (gboolean dark)
{
  return from_hex (dark ? 0xffffff : 0x000000);
}

FbRgb
fb_palette_get_paper (gboolean dark)
{
  return from_hex (dark ? 0x1e1e1e : 0xffffff);
}

void
fb_colour_use (FbRgb colour, double alpha, cairo_t *cr)
{
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, alpha);
}

void
fb_ink_draw_swatch (FbInk ink, cairo_t *cr, double x, double y, double width)
{
  cairo_save (cr);
  fb_colour_use (ink.colour, 1, cr);
  cairo_set_line_width (cr, 4);
  cairo_set_line_cap (cr, ink.dashed ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
  cairo_set_dash (cr, (const double[]){ width * 0.4, width * 0.2 }, ink.dashed ? 2 : 0, 0);
  cairo_move_to (cr, ink.dashed ? x : x + 2, y);
  cairo_line_to (cr, ink.dashed ? x + width : x + width - 2, y);
  cairo_stroke (cr);
  cairo_restore (cr);
}
