#include "widgets-lib/instruments/hard/fb-hardware.h"

enum
{
  VALUE,
  INVERT
};

static const FbInstrumentProperty properties[] = {
  [VALUE] = FB_VALUE_PROPERTY,
  [INVERT] = { FB_TAKES_SWITCH, "invert", N_ ("Invert"), N_ ("Lit while the value is 0"), "false" },
};

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return fb_instrument_is_on (self, INVERT) ? fb_instrument_get_number (self, VALUE) == 0
                                            : fb_instrument_is_on (self, VALUE);
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  const char *label = fb_instrument_get_label (self);
  double top = *label ? 28 : 0, radius = MIN (face->width, face->height - top) * 0.39;
  FbPoint centre = { face->width / 2, (top + face->height) / 2 };

  fb_hardware_draw_plate (face, (FbRect){ 0, 0, face->width, top }, label);
  fb_hardware_draw_shadow (face, centre, radius);
  fb_hardware_draw_ring (face, centre, radius);
  fb_hardware_draw_lens (face, centre, radius * 0.78,
                         fb_instrument_get_colour (self, FB_COMMON_COLOUR, 0x22d155ff),
                         get_pose (self, face->look));
}

const FbInstrumentType fb_lamp_instrument = {
  .name = "Lamp",
  .title = N_ ("Lamp"),
  FB_HARD_GROUP,
  .summary = N_ ("A pilot lamp with a coloured lens"),
  .help = N_ ("It is lit while its value is not 0."),
  .size = { 70, 80 },
  .least = { 16, 16 },
  .magnifies = TRUE,
  .margin = FB_MARKER_MARGIN,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_BOOL,
  .rank = 9,
  .get_pose = get_pose,
  .draw_still = draw_still,
};
