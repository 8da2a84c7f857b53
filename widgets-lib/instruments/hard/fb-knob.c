#include "widgets-lib/instruments/hard/fb-hardware.h"

#define RADIUS 26
#define N_FLUTES 24

static const FbPoint CENTRE = { 65, 81 };
static const FbRect FIGURES = { 41, 119, 48, 14 };

static const FbInstrumentProperty properties[] = { FB_TARGET_PROPERTY, FB_SCALE_PROPERTIES,
                                                   FB_STEP_PROPERTY };

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, 0x1d1f22ff);
  FbRect box = fb_rect_around (CENTRE, CENTRE, RADIUS);

  fb_hardware_draw_escutcheon (face, fb_face_get_box (face));
  fb_hardware_draw_plate (face, (FbRect){ 3, 4, face->width - 6, 22 }, fb_instrument_get_label (self));
  fb_dial_draw (face, CENTRE, RADIUS + 4, 6, fb_instrument_get_number (self, FB_SCALE_LOW),
                fb_instrument_get_number (self, FB_SCALE_HIGH), FB_PRINT);
  fb_hardware_draw_window (face, FIGURES, 0x111214ff);
  fb_face_write (face, fb_instrument_get_text (self, FB_SCALE_UNIT), (FbFont){ 9.5 },
                 (FbRect){ 93, 120, 25, 13 }, FB_ALIGN_LEFT, FB_PRINT);

  fb_hardware_draw_shadow (face, CENTRE, RADIUS);
  fb_face_add_circle (face, CENTRE, RADIUS);
  fb_hardware_shade (face, box, fb_colour_mix (colour, 0xffffffff, 0.28),
                     fb_colour_mix (colour, 0x000000ff, 0.5));
  for (int i = 0; i < N_FLUTES; i++)
    {
      FbPoint from = fb_point_at_angle (CENTRE, i * 2 * G_PI / N_FLUTES, RADIUS - 4.5);
      FbPoint to = fb_point_at_angle (CENTRE, i * 2 * G_PI / N_FLUTES, RADIUS - 0.3);

      cairo_move_to (face->cr, from.x, from.y);
      cairo_line_to (face->cr, to.x, to.y);
    }
  fb_face_stroke (face, 0x00000090, 2);
  fb_face_add_circle (face, CENTRE, RADIUS - 5);
  fb_hardware_shade (face, box, fb_colour_mix (colour, 0xffffffff, 0.16), colour);
  fb_hardware_draw_ring (face, CENTRE, 10);
}

static void
draw_index (const FbFace *face, double fraction, double from, double to, FbColour colour)
{
  FbPoint inner = fb_point_at_angle (CENTRE, fb_dial_get_angle (fraction), from);
  FbPoint outer = fb_point_at_angle (CENTRE, fb_dial_get_angle (fraction), to);

  cairo_move_to (face->cr, inner.x, inner.y);
  cairo_line_to (face->cr, outer.x, outer.y);
  fb_face_stroke (face, colour, 2.6);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  double value = fb_instrument_get_number (self, FB_SCALE_VALUE), fraction;
  gboolean dragged = fb_hardware_get_drag (self, &value, &fraction);

  draw_index (face, fb_hardware_locate (self, FB_SCALE_VALUE), 11, RADIUS - 0.5,
              fb_colour_get_contrast (fb_instrument_get_colour (self, FB_COMMON_COLOUR, 0x1d1f22ff)));
  if (dragged)
    draw_index (face, fraction, 11, RADIUS + 10, FB_SET_POINT);
  fb_face_write_number (face, value, fb_hardware_count_decimals (self), (FbFont){ 11, TRUE },
                        fb_rect_grow (FIGURES, -1.5), FB_ALIGN_CENTRE, dragged ? FB_SET_POINT : FB_ENGRAVING);
}

static FbOperation
operate (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  double turn = atan2 (touch.point.y - CENTRE.y, touch.point.x - CENTRE.x) -
                atan2 (gesture->point.y - CENTRE.y, gesture->point.x - CENTRE.x);

  /* At the middle the least movement would be a large turn. */
  if (MIN (fb_point_distance (touch.point, CENTRE), fb_point_distance (gesture->point, CENTRE)) < 6)
    turn = 0;
  return fb_hardware_adjust (self, touch, gesture, remainder (turn, 2 * G_PI) / FB_DIAL_SWEEP);
}

const FbInstrumentType fb_knob_instrument = {
  .name = "Knob",
  .title = N_ ("Knob"),
  FB_HARD_GROUP,
  .summary = N_ ("Sets a number by turning"),
  .help =
      N_ ("Drag round it: an orange mark shows what will be written on release. A click asks for a number."),
  .size = { 130, 140 },
  .least = { 52, 56 },
  .keeps_aspect = TRUE,
  .magnifies = TRUE,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_NUMBER,
  .rank = 5,
  .draw_still = draw_still,
  .draw_live = draw_live,
  .operate = operate,
};
