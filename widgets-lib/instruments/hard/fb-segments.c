/* Seven-segment figures. They are a font, so that Cairo keeps their pixels; a glyph's number has a bit for
 * each segment that is lit. */
#include "widgets-lib/instruments/hard/fb-hardware.h"

#include <string.h>

/* In parts of a figure's height. */
#define WIDTH 0.46
#define PITCH 0.82
#define HALF_STROKE 0.058
#define SLANT 0.07

#define POINT 0x80
#define ALL 0xff

static void
add_segment (cairo_t *cr, FbPoint from, FbPoint to)
{
  double dx = to.x > from.x ? HALF_STROKE : 0, dy = to.y > from.y ? HALF_STROKE : 0, gap = 0.25, in = 1 + gap;

  cairo_move_to (cr, from.x + gap * dx, from.y + gap * dy);
  cairo_line_to (cr, from.x + in * dx + dy, from.y + in * dy - dx);
  cairo_line_to (cr, to.x - in * dx + dy, to.y - in * dy - dx);
  cairo_line_to (cr, to.x - gap * dx, to.y - gap * dy);
  cairo_line_to (cr, to.x - in * dx - dy, to.y - in * dy + dx);
  cairo_line_to (cr, from.x + in * dx - dy, from.y + in * dy + dx);
  cairo_close_path (cr);
}

static cairo_status_t
render_glyph (cairo_scaled_font_t *font, unsigned long glyph, cairo_t *cr, cairo_text_extents_t *extents)
{
  static const FbPoint joints[] = { { 0, -0.94 },    { WIDTH, -0.94 }, { 0, -0.5 },
                                    { WIDTH, -0.5 }, { 0, -0.06 },     { WIDTH, -0.06 } };
  static const int ends[7][2] = { { 0, 1 }, { 1, 3 }, { 3, 5 }, { 4, 5 }, { 2, 4 }, { 0, 2 }, { 2, 3 } };

  cairo_transform (cr, &(cairo_matrix_t){ 1, 0, -SLANT, 1, HALF_STROKE, 0 });
  for (int i = 0; i < 7; i++)
    if (glyph & (1u << i))
      add_segment (cr, joints[ends[i][0]], joints[ends[i][1]]);
  cairo_new_sub_path (cr);
  if (glyph & POINT)
    cairo_arc (cr, (WIDTH + PITCH) / 2, -0.06, 0.07, 0, 2 * G_PI);
  cairo_fill (cr);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_font_face_t *
get_font (void)
{
  static cairo_font_face_t *font;

  if (g_once_init_enter (&font))
    {
      cairo_font_face_t *made = cairo_user_font_face_create ();

      cairo_user_font_face_set_render_glyph_func (made, render_glyph);
      g_once_init_leave (&font, made);
    }
  return font;
}

/* The glyphs fill the last of the cells. */
static void
show (const FbFace *face, FbRect box, int n_cells, FbColour colour, cairo_glyph_t *glyphs, int n_glyphs)
{
  double size = MIN (box.height, box.width / (n_cells * PITCH));
  double right = box.x + (box.width + n_cells * PITCH * size) / 2;

  if (size < 2 * face->pixel)
    return;
  for (int i = 0; i < n_glyphs; i++)
    {
      glyphs[i].x = right - (n_glyphs - i) * PITCH * size;
      glyphs[i].y = box.y + (box.height + size) / 2;
    }
  fb_set_colour (face->cr, colour);
  cairo_set_font_face (face->cr, get_font ());
  cairo_set_font_size (face->cr, size);
  cairo_show_glyphs (face->cr, glyphs, n_glyphs);
}

void
fb_segments_draw_still (const FbFace *face, FbRect box, int n_cells, FbColour colour)
{
  cairo_glyph_t glyphs[FB_SEGMENTS_MOST];

  for (int i = 0; i < n_cells; i++)
    glyphs[i].index = ALL;
  show (face, box, n_cells, fb_colour_fade (colour, 0.065), glyphs, n_cells);
}

void
fb_segments_spell (char text[2 * FB_SEGMENTS_MOST], int n_cells, double value, int decimals)
{
  for (; decimals >= 0 && fabs (value) < 1e11; decimals--)
    {
      char format[] = { '%', '.', (char) ('0' + MIN (decimals, 6)), 'f', '\0' };

      g_ascii_formatd (text, 2 * FB_SEGMENTS_MOST, format,
                       fabs (value) * pow (10, decimals) <= 0.5 ? 0 : value);
      if ((int) strlen (text) - (decimals > 0) <= n_cells)
        return;
    }
  g_strlcpy (text, isnan (value) ? "----------" : value > 0 ? "HI" : "LO", n_cells + 1);
}

void
fb_segments_draw_live (const FbFace *face, FbRect box, int n_cells, FbColour colour, double value,
                       int decimals)
{
  static const char signs[] = "0123456789-HILO";
  static const guint8 segments[] = { 0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07,
                                     0x7f, 0x6f, 0x40, 0x76, 0x30, 0x38, 0x5c, 0 };
  cairo_glyph_t glyphs[FB_SEGMENTS_MOST];
  char text[2 * FB_SEGMENTS_MOST];
  int n = 0;

  fb_segments_spell (text, n_cells, value, decimals);
  for (const char *p = text; *p; p++)
    if (*p == '.' && n > 0)
      glyphs[n - 1].index |= POINT;
    else
      glyphs[n++].index = segments[strcspn (signs, (char[]){ *p, '\0' })];
  show (face, box, n_cells, colour, glyphs, n);
}
