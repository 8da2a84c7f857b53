#include "canvas/fb-glyph.h"

#include "widgets-lib/fb-text.h"

#define BOX FB_GLYPH_BOX

static gboolean
read_numbers (const char **cursor, double *numbers, int n)
{
  for (int i = 0; i < n; i++)
    {
      const char *start = *cursor + strspn (*cursor, " ,");
      char *end;

      numbers[i] = g_ascii_strtod (start, &end);
      if (end == start)
        return FALSE;
      *cursor = end;
    }
  return TRUE;
}

void
fb_glyph_trace (cairo_t *cr, const char *path)
{
  char verb = 'M';
  double n[6];

  cairo_new_path (cr);
  while (*(path += strspn (path, " ,")))
    {
      if (g_ascii_isalpha (*path))
        verb = *path++;

      if (verb == 'Z')
        cairo_close_path (cr);
      else if (!read_numbers (&path, n, verb == 'C' ? 6 : 2))
        break;
      else if (verb == 'C')
        cairo_curve_to (cr, n[0], n[1], n[2], n[3], n[4], n[5]);
      else if (verb == 'M')
        cairo_move_to (cr, n[0], n[1]);
      else
        cairo_line_to (cr, n[0], n[1]);

      /* As in SVG, further pairs of numbers continue the line. */
      if (verb != 'C')
        verb = 'L';
    }
}

static void
stroke_path (cairo_t *cr, const char *path)
{
  fb_glyph_trace (cr, path);
  cairo_stroke (cr);
}

void
fb_glyph_draw (cairo_t *cr, const FbAlgorithm *algorithm, double x, double y, double size)
{
  double line_width = MAX (1.2, size / 22) * BOX / size;

  cairo_save (cr);
  cairo_translate (cr, x, y);
  cairo_scale (cr, size / BOX, size / BOX);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_dash (cr, NULL, 0, 0);

  if (algorithm->glyph_axes)
    {
      double red = 0.5, green = 0.5, blue = 0.5, alpha = 1;

      cairo_save (cr);
      cairo_pattern_get_rgba (cairo_get_source (cr), &red, &green, &blue, &alpha);
      cairo_set_source_rgba (cr, red, green, blue, alpha * 0.35);
      cairo_set_line_width (cr, line_width * 0.65);
      stroke_path (cr, algorithm->glyph_axes);
      cairo_restore (cr);
    }

  if (algorithm->glyph)
    {
      cairo_set_line_width (cr, line_width);
      stroke_path (cr, algorithm->glyph);
    }

  if (algorithm->glyph_text)
    {
      double room = algorithm->glyph ? BOX * 0.7 : BOX;
      FbFont font = { MIN (room * 0.72, room / fb_text_estimate (algorithm->glyph_text, (FbFont){ 1 })) };

      fb_text_draw (cr, algorithm->glyph_text, font, (FbRect){ 0, 0, BOX, BOX }, FB_ALIGN_CENTRE);
    }
  cairo_restore (cr);
}
