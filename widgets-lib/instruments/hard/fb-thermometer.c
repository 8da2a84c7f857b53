#include "widgets-lib/instruments/hard/fb-hardware.h"

#define BULB 8.5
#define TUBE (-8) /* out from the scale */

static const FbInstrumentProperty properties[] = { FB_VALUE_PROPERTY, FB_SCALE_PROPERTIES,
                                                   FB_LOW_LIMIT_PROPERTY, FB_HIGH_LIMIT_PROPERTY };

static FbRuler
get_ruler (const FbFace *face)
{
  double x = face->width / 2 + 5;

  return (FbRuler){ { x, face->height - 38 }, { x, 43 } };
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, FB_NEEDLE);
  FbRuler ruler = get_ruler (face);
  FbPoint bulb = fb_ruler_get_point (ruler, 0, -17, TUBE);
  FbRect tube = { bulb.x - 4.5, ruler.end.y - 7, 9, bulb.y - ruler.end.y + 7 };

  fb_hardware_draw_escutcheon (face, fb_face_get_box (face));
  fb_hardware_draw_plate (face, (FbRect){ 3, 4, face->width - 6, 28 }, fb_instrument_get_label (self));
  fb_hardware_draw_red_zones (self, face, ruler);
  fb_hardware_draw_ruler (self, face, ruler, 36, FB_PRINT);
  fb_face_write (face, fb_instrument_get_text (self, FB_SCALE_UNIT), (FbFont){ 11, TRUE },
                 (FbRect){ bulb.x - 42, bulb.y - 7, 28, 14 }, FB_ALIGN_RIGHT, FB_PRINT);

  fb_hardware_draw_shadow (face, bulb, BULB + 1);
  fb_face_add_box (face, tube, 4.5);
  fb_face_add_circle (face, bulb, BULB + 1.8);
  fb_set_colour (face->cr, 0x5d6368ff);
  cairo_set_line_width (face->cr, 1.8);
  cairo_stroke_preserve (face->cr);
  fb_face_fill (face, 0xf8fafbff);
  fb_face_fill_box (face, (FbRect){ bulb.x - 2.5, ruler.start.y, 5, 17 }, colour);
  fb_face_add_circle (face, bulb, BULB);
  fb_hardware_shade (face, fb_rect_around (bulb, bulb, BULB), colour,
                     fb_colour_mix (colour, 0x000000ff, 0.35));
  fb_face_add_circle (face, (FbPoint){ bulb.x - 3, bulb.y - 3 }, 2.2);
  fb_face_fill (face, 0xffffff90);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  fb_face_fill_box (face,
                    fb_ruler_get_box (get_ruler (face), 0, fb_hardware_locate (self, FB_SCALE_VALUE),
                                      TUBE + 2.5, TUBE - 2.5),
                    fb_instrument_get_colour (self, FB_COMMON_COLOUR, FB_NEEDLE));
}

const FbInstrumentType fb_thermometer_instrument = {
  .name = "Thermometer",
  .title = N_ ("Thermometer"),
  FB_HARD_GROUP,
  .summary = N_ ("A column of liquid in glass"),
  .help = N_ ("It suits a temperature that is read in the field."),
  .size = { 70, 200 },
  .least = { 30, 80 },
  .magnifies = TRUE,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_REAL,
  .rank = 2,
  .units = "°C °F K degC ℃",
  .draw_still = draw_still,
  .draw_live = draw_live,
};
