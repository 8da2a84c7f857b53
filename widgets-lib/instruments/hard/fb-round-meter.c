#include "widgets-lib/instruments/hard/fb-hardware.h"

#define SCALE_RADIUS 63
#define HUB_RADIUS 8

static const FbPoint CENTRE = { 80, 79 };

static const FbInstrumentProperty properties[] = { FB_METER_PROPERTIES };

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbRect dial = fb_rect_around (CENTRE, CENTRE, 69);
  double from, to;

  fb_hardware_draw_case (face);
  for (int i = 0; i < 4; i++)
    fb_hardware_draw_screw (face, (FbPoint){ i % 2 ? 147 : 13, i / 2 ? 146 : 12 }, 3.2);
  fb_hardware_draw_ring (face, CENTRE, 74);
  fb_face_add_circle (face, CENTRE, 70.5);
  fb_face_fill (face, 0x17181aff);
  fb_face_add_circle (face, CENTRE, 69);
  fb_hardware_shade (face, dial, 0xb9b6aaff, FB_PAPER);
  fb_face_add_circle (face, (FbPoint){ CENTRE.x, CENTRE.y + 1.2 }, 67.6);
  fb_hardware_shade (face, dial, 0xfffdf6ff, 0xece8d9ff);

  for (int limit = FB_METER_LOW_LIMIT; limit <= FB_METER_HIGH_LIMIT; limit++)
    if (fb_hardware_get_red_zone (self, limit, &from, &to))
      {
        cairo_arc (face->cr, CENTRE.x, CENTRE.y, SCALE_RADIUS - 2.5, fb_dial_get_angle (from),
                   fb_dial_get_angle (to));
        fb_face_stroke (face, 0xe0392dff, 5);
      }
  cairo_arc (face->cr, CENTRE.x, CENTRE.y, SCALE_RADIUS, fb_dial_get_angle (0), fb_dial_get_angle (1));
  fb_face_stroke (face, FB_PRINT, 0.9);
  fb_dial_draw (face, CENTRE, SCALE_RADIUS, -9, fb_instrument_get_number (self, FB_SCALE_LOW),
                fb_instrument_get_number (self, FB_SCALE_HIGH), FB_PRINT);

  fb_face_write (face, fb_instrument_get_text (self, FB_SCALE_UNIT), (FbFont){ 10 },
                 (FbRect){ 60, 88, 40, 12 }, FB_ALIGN_CENTRE, 0x45484cff);
  fb_face_write_lines (face, fb_instrument_get_label (self), (FbFont){ 9.5, TRUE },
                       (FbRect){ 47, 116, 66, 23 }, FB_ALIGN_CENTRE, FB_PRINT);

  fb_hardware_draw_shadow (face, CENTRE, HUB_RADIUS - 1);
  fb_face_add_circle (face, CENTRE, HUB_RADIUS);
  fb_hardware_shade (face, fb_rect_around (CENTRE, CENTRE, HUB_RADIUS), 0x5a5e63ff, 0x0e0f10ff);
  fb_hardware_draw_ring (face, CENTRE, 3);
}

/* A taper along the radius, given by its half widths. */
static void
draw_taper (const FbFace *face, double fraction, double from, double from_half, double to, double to_half,
            FbColour colour)
{
  double angle = fb_dial_get_angle (fraction), c = cos (angle), s = sin (angle);
  FbPoint corners[] = { { from, -from_half }, { to, -to_half }, { to, to_half }, { from, from_half } };

  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    corners[i] = (FbPoint){ CENTRE.x + corners[i].x * c - corners[i].y * s,
                            CENTRE.y + corners[i].x * s + corners[i].y * c };
  fb_face_add_polygon (face, corners, G_N_ELEMENTS (corners));
  fb_face_fill (face, colour);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  if (!isnan (fb_instrument_get_number (self, FB_METER_SET_POINT)))
    draw_taper (face, fb_hardware_locate (self, FB_METER_SET_POINT), 58, 0, 68, 4.5, FB_SET_POINT);
  draw_taper (face, fb_hardware_locate_needle (self, FB_SCALE_VALUE), HUB_RADIUS - 0.6, 2.7, SCALE_RADIUS - 2,
              0.5, fb_instrument_get_colour (self, FB_COMMON_COLOUR, FB_PRINT));
}

const FbInstrumentType fb_round_meter_instrument = {
  .name = "RoundMeter",
  .title = N_ ("Round Meter"),
  FB_HARD_GROUP,
  .summary = N_ ("A switchboard meter with a needle"),
  .help = N_ ("The scale covers 270°. Out of range, the needle lies on a stop just past the end."),
  .size = { 160, 160 },
  .least = { 60, 60 },
  .keeps_aspect = TRUE,
  .magnifies = TRUE,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_NUMBER,
  .rank = 8,
  .units = "Pa kPa MPa bar psi rpm r/min V kV A kA Hz kW MW Mvar",
  .draw_still = draw_still,
  .draw_live = draw_live,
};
