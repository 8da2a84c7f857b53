/* The rectangle and the ellipse, which differ only in their outline. */
#include "widgets-lib/instruments/fb-face.h"

enum
{
  OUTLINE,
  THICKNESS,
  FILL_COLOUR,
  RADIUS
};

/* clang-format off */
static const FbInstrumentProperty properties[] = {
  [OUTLINE] = { FB_TAKES_COLOUR, "outline", N_ ("Outline"), N_ ("The colour of the edge"), "grey" },
  [THICKNESS] = { FB_TAKES_NUMBER, "thickness", N_ ("Thickness"), N_ ("Of the edge"), "1", .most = 50 },
  [FILL_COLOUR] = { FB_TAKES_COLOUR, "fill_colour", N_ ("Fill Colour"), N_ ("Of the level, if the fill follows a tag"), "#6f94bd" },
  [RADIUS] = { FB_TAKES_NUMBER, "radius", N_ ("Radius"), N_ ("Of the corners"), "0", .most = 1000 },
};
/* clang-format on */

static double
get_thickness (const FbInstrument *self, const FbFace *face)
{
  return MIN (fb_instrument_get_number (self, THICKNESS), MIN (face->width, face->height) / 3);
}

static void
add_outline (const FbInstrument *self, const FbFace *face, double inset)
{
  FbRect box = fb_rect_grow (fb_face_get_box (face), -inset);

  if (fb_instrument_get_descriptor (self)->n_properties > RADIUS)
    {
      fb_face_add_box (face, box, fb_instrument_get_number (self, RADIUS) - inset);
      return;
    }
  cairo_save (face->cr);
  cairo_translate (face->cr, face->width / 2, face->height / 2);
  cairo_scale (face->cr, box.width / 2, box.height / 2);
  fb_face_add_circle (face, (FbPoint){ 0, 0 }, 1);
  cairo_restore (face->cr);
}

static FbColour
get_body (const FbInstrument *self, const FbFace *face)
{
  return fb_instrument_get_colour (self, FB_COMMON_COLOUR, face->look->dark ? 0xffffff12 : 0xffffff50);
}

static void
draw_label (const FbInstrument *self, const FbFace *face)
{
  FbColour body = get_body (self, face);
  FbColour seen = fb_colour_mix (fb_panel_get_ground (face->look), body, (body & 0xff) / 255.0);

  fb_face_write_lines (face, fb_instrument_get_label (self), (FbFont){ 13 },
                       fb_rect_grow (fb_face_get_box (face), -MIN (face->width, face->height) / 7),
                       FB_ALIGN_CENTRE, fb_colour_get_contrast (seen));
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  double thickness = get_thickness (self, face);

  add_outline (self, face, thickness / 2);
  fb_set_colour (face->cr, get_body (self, face));
  cairo_fill_preserve (face->cr);
  fb_face_stroke (face, fb_instrument_get_colour (self, OUTLINE, 0), thickness);
  if (isnan (fb_instrument_get_fill (self)))
    draw_label (self, face);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  double fill = fb_instrument_get_fill (self), thickness = get_thickness (self, face);

  if (isnan (fill))
    return;
  cairo_save (face->cr);
  cairo_rectangle (face->cr, 0, face->height - thickness, face->width,
                   -fill * (face->height - 2 * thickness));
  cairo_clip (face->cr);
  add_outline (self, face, thickness);
  fb_face_fill (face, fb_instrument_get_colour (self, FILL_COLOUR, 0));
  cairo_restore (face->cr);
  draw_label (self, face);
}

const FbInstrumentType fb_rectangle_instrument = {
  .name = "Rectangle",
  .title = N_ ("Rectangle"),
  .group = N_ ("General"),
  .summary = N_ ("A box, square or rounded"),
  .help =
      N_ ("Frames a group of instruments, or stands for equipment. Its colour and level can follow tags."),
  .size = { 120, 80 },
  .least = { 2, 2 },
  FB_PROPERTIES (properties),
  .shows_fill = TRUE,
  .draw_still = draw_still,
  .draw_live = draw_live,
};

const FbInstrumentType fb_ellipse_instrument = {
  .name = "Ellipse",
  .title = N_ ("Ellipse"),
  .group = N_ ("General"),
  .summary = N_ ("A circle or an ellipse"),
  .help = N_ ("It fills its box. Its colour and level can follow tags."),
  .size = { 80, 80 },
  .least = { 2, 2 },
  .properties = properties,
  .n_properties = RADIUS,
  .shows_fill = TRUE,
  .draw_still = draw_still,
  .draw_live = draw_live,
};
