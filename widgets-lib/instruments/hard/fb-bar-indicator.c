#include "widgets-lib/instruments/hard/fb-hardware.h"

#define NEAR (-3)
#define FAR (-15)
#define GLASS 0x0b0c0dff
#define GREEN 0x35e06bff

static const FbInstrumentProperty properties[] = { FB_METER_PROPERTIES };

static FbRuler
get_ruler (const FbFace *face)
{
  FbRect box = fb_hardware_get_long_window (face);
  double x = box.x + box.width / 2 + 7, y = box.y + box.height / 2 + 0.5;

  if (face->height >= face->width)
    return (FbRuler){ { x, box.y + box.height - 8 }, { x, box.y + 8 } };
  return (FbRuler){ { box.x + 13, y }, { box.x + box.width - 13, y } };
}

/* The segments are a whole number of pixels apart, or they would look uneven. */
static void
draw_segments (const FbFace *face, FbRuler ruler, double fraction, FbColour colour)
{
  double length = fb_point_distance (ruler.start, ruler.end), pitch = round (4.5 / face->pixel) * face->pixel;
  double lit = pitch - MAX (round (1 / face->pixel), 1) * face->pixel;

  if (pitch < 2.5 * face->pixel)
    pitch = lit = length;
  for (int i = 0; i * pitch < fraction * length; i++)
    fb_face_add_crisp_box (face, fb_ruler_get_box (ruler, i * pitch / length,
                                                   MIN ((i * pitch + lit) / length, fraction), NEAR, FAR));
  fb_face_fill (face, colour);
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbRuler ruler = get_ruler (face);

  fb_hardware_draw_window (face, fb_hardware_draw_long_case (self, face), GLASS);
  fb_hardware_draw_red_zones (self, face, ruler);
  fb_hardware_draw_ruler (self, face, ruler, 33, FB_ENGRAVING);
  draw_segments (face, ruler, 1,
                 fb_colour_mix (GLASS, fb_instrument_get_colour (self, FB_COMMON_COLOUR, GREEN), 0.14));
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  FbRuler ruler = get_ruler (face);
  double value = fb_instrument_get_number (self, FB_SCALE_VALUE);
  gboolean past = value < fb_instrument_get_number (self, FB_METER_LOW_LIMIT) ||
                  value > fb_instrument_get_number (self, FB_METER_HIGH_LIMIT);

  draw_segments (face, ruler, fb_hardware_locate (self, FB_SCALE_VALUE),
                 past ? 0xff4433ff : fb_instrument_get_colour (self, FB_COMMON_COLOUR, GREEN));
  if (!isnan (fb_instrument_get_number (self, FB_METER_SET_POINT)))
    fb_face_fill_box (
        face, fb_ruler_get_mark (ruler, fb_hardware_locate (self, FB_METER_SET_POINT), 2.5, 0, FAR - 4),
        FB_SET_POINT);
}

const FbInstrumentType fb_bar_indicator_instrument = {
  .name = "BarIndicator",
  .title = N_ ("Bar Indicator"),
  FB_HARD_GROUP,
  .summary = N_ ("A column of lit segments"),
  .help = N_ ("The column turns red past a limit. It lies down in a box that is wider than high."),
  .size = { 70, 200 },
  .least = { 30, 80 },
  .turns = TRUE,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_NUMBER,
  .rank = 6,
  .units = "% m mm cm",
  .draw_still = draw_still,
  .draw_live = draw_live,
};
