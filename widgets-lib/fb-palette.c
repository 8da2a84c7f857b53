#include "widgets-lib/fb-palette.h"

#define N_HUES (FB_N_INKS / 2)

/* Blue, vermilion, green, purple, grey, yellow, violet and sky: those that are most alike lie furthest
 * apart. Each has a contrast of 3:1 with its paper. */
static const FbColour on_light[N_HUES] = { 0x0072b2ff, 0xd55e00ff, 0x009e73ff, 0xc2629aff,
                                           0x3d3d3dff, 0x938600ff, 0x6a3fc8ff, 0x1f9bc4ff };
static const FbColour on_dark[N_HUES] = { 0x4a9fe8ff, 0xf57c33ff, 0x1fc496ff, 0xe08fbdff,
                                          0xd0d0d0ff, 0xf0e442ff, 0xa184f5ff, 0xa5dcfaff };

FbInk
fb_palette_get_ink (int index, gboolean dark)
{
  return (FbInk){ (dark ? on_dark : on_light)[index % N_HUES], index % FB_N_INKS >= N_HUES };
}

void
fb_ink_draw_swatch (FbInk ink, cairo_t *cr, double x, double y, double width)
{
  cairo_save (cr);
  fb_set_colour (cr, ink.colour);
  cairo_set_line_width (cr, 4);
  cairo_set_line_cap (cr, ink.dashed ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
  cairo_set_dash (cr, (const double[]){ width * 0.4, width * 0.2 }, ink.dashed ? 2 : 0, 0);
  cairo_move_to (cr, ink.dashed ? x : x + 2, y);
  cairo_line_to (cr, ink.dashed ? x + width : x + width - 2, y);
  cairo_stroke (cr);
  cairo_restore (cr);
}
