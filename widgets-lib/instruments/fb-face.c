#include "widgets-lib/instruments/fb-face.h"

FbColour
fb_panel_get_ground (const FbPanelLook *look)
{
  if (look->hard)
    return look->dark ? 0x323a39ff : 0xb9c4baff;
  return look->dark ? 0x2b2d30ff : 0xdcdddeff;
}

FbColour
fb_panel_get_ink (const FbPanelLook *look)
{
  return look->dark ? 0xe4e6e8ff : 0x202428ff;
}

FbColour
fb_colour_mix (FbColour from, FbColour to, double part)
{
  FbColour mixed = 0;

  for (int shift = 0; shift < 32; shift += 8)
    mixed |= (FbColour) lround ((from >> shift & 0xff) * (1 - part) + (to >> shift & 0xff) * part) << shift;
  return mixed;
}

FbColour
fb_colour_get_contrast (FbColour ground)
{
  double light = 0.3 * (ground >> 24) + 0.59 * (ground >> 16 & 0xff) + 0.11 * (ground >> 8 & 0xff);

  return light > 135 ? 0x16181aff : 0xffffffff;
}

void
fb_face_add_box (const FbFace *face, FbRect box, double radius)
{
  double r = MIN (radius, MIN (box.width, box.height) / 2);
  double right = box.x + box.width, bottom = box.y + box.height;

  if (r <= 0)
    {
      cairo_rectangle (face->cr, box.x, box.y, box.width, box.height);
      return;
    }
  cairo_new_sub_path (face->cr);
  cairo_arc (face->cr, right - r, box.y + r, r, -G_PI_2, 0);
  cairo_arc (face->cr, right - r, bottom - r, r, 0, G_PI_2);
  cairo_arc (face->cr, box.x + r, bottom - r, r, G_PI_2, G_PI);
  cairo_arc (face->cr, box.x + r, box.y + r, r, G_PI, 3 * G_PI_2);
  cairo_close_path (face->cr);
}

void
fb_face_add_circle (const FbFace *face, FbPoint centre, double radius)
{
  cairo_new_sub_path (face->cr);
  cairo_arc (face->cr, centre.x, centre.y, radius, 0, 2 * G_PI);
  cairo_close_path (face->cr);
}

void
fb_face_add_polygon (const FbFace *face, const FbPoint *points, int n_points)
{
  cairo_new_sub_path (face->cr);
  for (int i = 0; i < n_points; i++)
    cairo_line_to (face->cr, points[i].x, points[i].y);
  cairo_close_path (face->cr);
}

void
fb_face_fill (const FbFace *face, FbColour colour)
{
  fb_set_colour (face->cr, colour);
  cairo_fill (face->cr);
}

void
fb_face_stroke (const FbFace *face, FbColour colour, double width)
{
  fb_set_colour (face->cr, colour);
  cairo_set_line_width (face->cr, width);
  cairo_stroke (face->cr);
}

static void
snap (double *start, double *length, double scale, double offset)
{
  double from = *start * scale + offset, size = *length * scale;
  double pixels = size < 3 ? MAX (round (size), 1) : round (from + size) - round (from);

  *start = ((size < 3 ? round (from + (size - pixels) / 2) : round (from)) - offset) / scale;
  *length = pixels / scale;
}

void
fb_face_add_crisp_box (const FbFace *face, FbRect box)
{
  cairo_matrix_t matrix;

  if (!(box.width > 0 && box.height > 0))
    return;

  cairo_get_matrix (face->cr, &matrix);
  if (matrix.xy == 0 && matrix.xx > 0 && matrix.yy == matrix.xx &&
      cairo_surface_get_type (cairo_get_target (face->cr)) == CAIRO_SURFACE_TYPE_IMAGE)
    {
      double density = 1 / (face->pixel * matrix.xx);

      snap (&box.x, &box.width, 1 / face->pixel, matrix.x0 * density);
      snap (&box.y, &box.height, 1 / face->pixel, matrix.y0 * density);
    }
  cairo_rectangle (face->cr, box.x, box.y, box.width, box.height);
}

void
fb_face_fill_box (const FbFace *face, FbRect box, FbColour colour)
{
  fb_face_add_crisp_box (face, box);
  fb_face_fill (face, colour);
}

FbRect
fb_face_get_card (const FbFace *face, const char *title)
{
  double top = *title ? 25 : 5;

  return (FbRect){ 2, top, face->width - 4, face->height - top - 2 };
}

FbRect
fb_face_draw_card (const FbFace *face, const char *title)
{
  const FbTheme *theme = fb_theme_get (face->look->dark);

  fb_face_add_box (face, fb_rect_grow (fb_face_get_box (face), -0.5), 4);
  fb_set_colour (face->cr, theme->paper);
  cairo_fill_preserve (face->cr);
  fb_face_stroke (face, theme->outline, 1);
  fb_face_write (face, title, (FbFont){ 12, TRUE }, (FbRect){ 9, 5, face->width - 18, 18 }, FB_ALIGN_LEFT,
                 theme->ink);
  return fb_face_get_card (face, title);
}

void
fb_face_draw_placeholder (const FbFace *face, const char *advice)
{
  FbColour ink = fb_colour_fade (fb_panel_get_ink (face->look), 0.6);

  cairo_set_dash (face->cr, (double[]){ 4, 3 }, 2, 0);
  fb_face_add_box (face, fb_rect_grow (fb_face_get_box (face), -0.5), 4);
  fb_face_stroke (face, ink, 1);
  cairo_set_dash (face->cr, NULL, 0, 0);
  if (face->look->editing)
    fb_face_write_lines (face, advice, (FbFont){ 12 }, fb_rect_grow (fb_face_get_box (face), -3),
                         FB_ALIGN_CENTRE, ink);
}
