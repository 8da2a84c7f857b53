#include "widgets-lib/instruments/hard/fb-hardware.h"

#define WHITE 0xffffffff
#define BLACK 0x000000ff
#define OVERTRAVEL 0.02

double
fb_hardware_locate_needle (const FbInstrument *self, int index)
{
  double low = fb_instrument_get_number (self, FB_SCALE_LOW),
         high = fb_instrument_get_number (self, FB_SCALE_HIGH);
  double fraction = (fb_instrument_get_number (self, index) - low) / (high - low);

  return fraction > -OVERTRAVEL ? MIN (fraction, 1 + OVERTRAVEL) : -OVERTRAVEL;
}

gboolean
fb_hardware_get_red_zone (const FbInstrument *self, int limit, double *from, double *to)
{
  gboolean rises =
      fb_instrument_get_number (self, FB_SCALE_LOW) < fb_instrument_get_number (self, FB_SCALE_HIGH);
  gboolean at_end = (limit == FB_METER_HIGH_LIMIT) == rises;

  *from = at_end ? fb_hardware_locate (self, limit) : 0;
  *to = at_end ? 1 : fb_hardware_locate (self, limit);
  return fb_instrument_is_given (self, limit) && *from < *to;
}

void
fb_hardware_draw_ruler (const FbInstrument *self, const FbFace *face, FbRuler ruler, double room,
                        FbColour colour)
{
  fb_ruler_draw (ruler, face, fb_instrument_get_number (self, FB_SCALE_LOW),
                 fb_instrument_get_number (self, FB_SCALE_HIGH), room, colour);
}

void
fb_hardware_draw_red_zones (const FbInstrument *self, const FbFace *face, FbRuler ruler)
{
  double from, to;

  for (int limit = FB_METER_LOW_LIMIT; limit <= FB_METER_HIGH_LIMIT; limit++)
    if (fb_hardware_get_red_zone (self, limit, &from, &to))
      fb_face_fill_box (face, fb_ruler_get_box (ruler, from, to, 0, 4), 0xe0392dff);
}

static void
add_stop (cairo_pattern_t *blend, double offset, FbColour colour)
{
  cairo_pattern_add_color_stop_rgba (blend, offset, (colour >> 24) / 255.0, (colour >> 16 & 0xff) / 255.0,
                                     (colour >> 8 & 0xff) / 255.0, (colour & 0xff) / 255.0);
}

/* Takes @blend. The colours are evenly spaced. */
static void
fill_blend (const FbFace *face, cairo_pattern_t *blend, const FbColour *colours, int n_colours)
{
  for (int i = 0; i < n_colours; i++)
    add_stop (blend, i / (n_colours - 1.0), colours[i]);
  cairo_set_source (face->cr, blend);
  cairo_fill (face->cr);
  cairo_pattern_destroy (blend);
}

void
fb_hardware_shade (const FbFace *face, FbRect box, FbColour top, FbColour bottom)
{
  fill_blend (face, cairo_pattern_create_linear (0, box.y, 0, box.y + box.height),
              (FbColour[]){ top, bottom }, 2);
}

static void
draw_slab (const FbFace *face, FbRect box, double radius, FbColour top, FbColour bottom)
{
  fb_face_add_box (face, box, radius);
  fb_hardware_shade (face, box, fb_colour_mix (top, WHITE, 0.3), fb_colour_mix (bottom, BLACK, 0.5));
  fb_face_add_box (face, fb_rect_grow (box, -1), radius - 1);
  fb_hardware_shade (face, box, top, bottom);
}

/* The shadow stays within @box. Returns what casts it. */
static FbRect
draw_box_shadow (const FbFace *face, FbRect box, double radius)
{
  fb_face_add_box (face, (FbRect){ box.x, box.y + 1, box.width, box.height - 1 }, radius + 1.5);
  fb_face_fill (face, 0x00000024);
  fb_face_add_box (face, (FbRect){ box.x + 0.5, box.y + 1, box.width - 1, box.height - 2 }, radius + 0.5);
  fb_face_fill (face, 0x00000040);
  return (FbRect){ box.x + 1, box.y, box.width - 2, box.height - 2 };
}

void
fb_hardware_draw_case (const FbFace *face)
{
  draw_slab (face, draw_box_shadow (face, fb_face_get_box (face), 5), 5, 0x36393dff, 0x1a1c1eff);
}

FbRect
fb_hardware_get_long_window (const FbFace *face)
{
  if (face->height >= face->width)
    return (FbRect){ 7, 32, face->width - 14, face->height - 52 };
  return (FbRect){ 7, 21, face->width - 14, face->height - 29 };
}

FbRect
fb_hardware_draw_long_case (const FbInstrument *self, const FbFace *face)
{
  const char *unit = fb_instrument_get_text (self, FB_SCALE_UNIT);
  gboolean upright = face->height >= face->width;
  FbFont font = { 9.5, TRUE };
  double unit_width = MIN (fb_text_estimate (unit, font) + 2, 60);

  fb_hardware_draw_case (face);
  fb_face_write_lines (face, fb_instrument_get_label (self), font,
                       upright ? (FbRect){ 5, 4, face->width - 10, 26 }
                               : (FbRect){ 9, 4, face->width - 22 - unit_width, 14 },
                       upright ? FB_ALIGN_CENTRE : FB_ALIGN_LEFT, FB_ENGRAVING);
  fb_face_write (face, unit, (FbFont){ 9.5 },
                 upright ? (FbRect){ 5, face->height - 18, face->width - 10, 13 }
                         : (FbRect){ face->width - 9 - unit_width, 4, unit_width, 14 },
                 upright ? FB_ALIGN_CENTRE : FB_ALIGN_RIGHT, 0xc4c7c9ff);
  return fb_hardware_get_long_window (face);
}

void
fb_hardware_draw_window (const FbFace *face, FbRect box, FbColour colour)
{
  FbRect lip = fb_rect_grow (box, 1.2), shadow = { box.x, box.y, box.width, MIN (6, box.height / 2) };

  fb_face_add_box (face, lip, 3);
  fb_hardware_shade (face, lip, 0x050506ff, 0x5c6065ff);
  fb_face_add_box (face, box, 2);
  fb_face_fill (face, colour);
  fb_face_add_box (face, shadow, 2);
  fb_hardware_shade (face, shadow, 0x00000048, 0);
}

void
fb_hardware_draw_screw (const FbFace *face, FbPoint centre, double radius)
{
  double angle = centre.x * 0.37 + centre.y * 0.61;
  FbPoint from = fb_point_at_angle (centre, angle, radius * 0.8),
          to = fb_point_at_angle (centre, angle, -radius * 0.8);

  fb_face_add_circle (face, centre, radius * 1.2);
  fb_face_fill (face, 0x00000070);
  fb_face_add_circle (face, centre, radius);
  fb_hardware_shade (face, fb_rect_around (centre, centre, radius), 0xdfe2e4ff, 0x74797eff);
  cairo_move_to (face->cr, from.x, from.y);
  cairo_line_to (face->cr, to.x, to.y);
  fb_face_stroke (face, 0x26282bff, radius * 0.35);
}

void
fb_hardware_draw_plate (const FbFace *face, FbRect box, const char *text)
{
  if (!*text)
    return;
  box = draw_box_shadow (face, box, 2);
  fb_face_add_box (face, box, 2);
  fb_hardware_shade (face, box, 0xc9ccccff, 0x85898aff);
  fb_face_add_box (face, fb_rect_grow (box, -0.8), 1.4);
  fb_hardware_shade (face, box, 0x27292cff, 0x141517ff);
  fb_face_write_lines (face, text, (FbFont){ 9.5, TRUE },
                       (FbRect){ box.x + 3.5, box.y + 1.5, box.width - 7, box.height - 3 }, FB_ALIGN_CENTRE,
                       FB_ENGRAVING);
}

void
fb_hardware_draw_escutcheon (const FbFace *face, FbRect box)
{
  box = draw_box_shadow (face, box, 5);
  fb_face_add_box (face, box, 5);
  fb_face_fill (face, 0x6c7176ff);
  draw_slab (face, fb_rect_grow (box, -0.6), 4.4, 0xe6e8e8ff, 0xb9bdbfff);
  fb_hardware_draw_screw (face, (FbPoint){ box.x + 6.5, box.y + box.height - 6.5 }, 2.2);
  fb_hardware_draw_screw (face, (FbPoint){ box.x + box.width - 6.5, box.y + box.height - 6.5 }, 2.2);
}

static void
draw_halo (const FbFace *face, FbPoint centre, double inner, double outer, FbColour colour)
{
  fb_face_add_circle (face, centre, outer);
  fill_blend (face, cairo_pattern_create_radial (centre.x, centre.y, inner, centre.x, centre.y, outer),
              (FbColour[]){ colour, fb_colour_fade (colour, 0.35), fb_colour_fade (colour, 0) }, 3);
}

void
fb_hardware_draw_shadow (const FbFace *face, FbPoint centre, double radius)
{
  draw_halo (face, (FbPoint){ centre.x, centre.y + 1.5 }, radius - 2, radius + 3, 0x000000a0);
}

void
fb_hardware_draw_ring (const FbFace *face, FbPoint centre, double radius)
{
  static const FbColour chrome[] = { 0xffffffff, 0xe4e7eaff, 0x8d939aff, 0xc5c9cdff, 0x53585eff };

  fb_face_add_circle (face, centre, radius);
  fb_face_fill (face, 0x34373bff);
  fb_face_add_circle (face, centre, radius - 0.6);
  fill_blend (face,
              cairo_pattern_create_linear (centre.x - radius / 2, centre.y - radius, centre.x + radius / 2,
                                           centre.y + radius),
              chrome, G_N_ELEMENTS (chrome));
}

void
fb_hardware_draw_lens (const FbFace *face, FbPoint centre, double radius, FbColour colour, gboolean lit)
{
  FbColour dark = fb_colour_mix (colour, 0x101112ff, 0.68);
  FbColour on[] = { fb_colour_mix (colour, WHITE, 0.9), fb_colour_mix (colour, WHITE, 0.42),
                    fb_colour_mix (colour, WHITE, 0.08), colour };
  FbColour off[] = { fb_colour_mix (dark, colour, 0.15), dark, dark, fb_colour_mix (dark, BLACK, 0.5) };
  FbRect gleam = { centre.x - radius * 0.5, centre.y - radius * 0.86, radius, radius * 0.55 };

  fb_face_add_circle (face, centre, radius * 1.07);
  fb_face_fill (face, 0x131416ff);
  if (lit)
    draw_halo (face, centre, radius * 0.9, radius * 1.5, fb_colour_fade (colour, 0.85));
  fb_face_add_circle (face, centre, radius);
  fill_blend (face, cairo_pattern_create_radial (centre.x, centre.y, 0, centre.x, centre.y, radius),
              lit ? on : off, 4);
  for (int i = 2; i < 5 && radius > 8; i++)
    fb_face_add_circle (face, centre, radius * i / 5);
  fb_face_stroke (face, lit ? 0xffffff2c : 0xffffff10, 0.7);
  fb_face_add_box (face, gleam, radius);
  fb_hardware_shade (face, gleam, 0xffffff70, 0xffffff00);
}

void
fb_hardware_draw_key (const FbFace *face, FbRect box, const char *text, FbColour colour, gboolean down)
{
  FbColour light = fb_colour_mix (colour, WHITE, 0.16), shaded = fb_colour_mix (colour, BLACK, 0.16);

  fb_face_add_box (face, box, 3.5);
  fb_face_fill (face, 0x08090aff);
  draw_slab (face, fb_rect_grow (box, down ? -1.6 : -1), 2.5, down ? shaded : light, down ? colour : shaded);
  fb_face_write (face, text, (FbFont){ 11, TRUE },
                 fb_rect_shift (fb_rect_grow (box, -2.5), 0, down ? 0.6 : 0), FB_ALIGN_CENTRE,
                 fb_colour_get_contrast (colour));
}
