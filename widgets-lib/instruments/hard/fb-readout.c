#include "widgets-lib/instruments/hard/fb-hardware.h"

#define RED 0xff4a33ff

enum
{
  VALUE,
  UNIT,
  DECIMALS,
  DIGITS
};

static const FbInstrumentProperty properties[] = {
  [VALUE] = FB_VALUE_PROPERTY,
  [UNIT] = FB_UNIT_PROPERTY,
  [DECIMALS] = FB_DECIMALS_PROPERTY,
  [DIGITS] = { FB_TAKES_NUMBER, "digits", N_ ("Digits"), N_ ("How many it has, counting a minus sign"), "5",
               .least = 2, .most = FB_SEGMENTS_MOST },
};

static FbRect
get_window (const FbInstrument *self, const FbFace *face)
{
  double top = *fb_instrument_get_label (self) ? 21 : 7;

  return (FbRect){ 7, top, face->width - 14, face->height - top - 8 };
}

static FbRect
get_figures (const FbInstrument *self, const FbFace *face)
{
  FbRect box = fb_rect_grow (get_window (self, face), -5);

  box.width -= fb_instrument_is_given (self, UNIT) ? 30 : 0;
  return box;
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, RED);
  FbRect window = get_window (self, face), figures = get_figures (self, face);

  fb_hardware_draw_case (face);
  fb_face_write (face, fb_instrument_get_label (self), (FbFont){ 9.5, TRUE },
                 (FbRect){ 8, 4, face->width - 16, 14 }, FB_ALIGN_CENTRE, FB_ENGRAVING);
  fb_hardware_draw_window (face, window, fb_colour_mix (0x060607ff, colour, 0.05));
  fb_segments_draw_still (face, figures, (int) fb_instrument_get_number (self, DIGITS), colour);
  fb_face_write (face, fb_instrument_get_text (self, UNIT), (FbFont){ 11 },
                 (FbRect){ figures.x + figures.width + 2, figures.y, 30, figures.height }, FB_ALIGN_CENTRE,
                 0xc4c7c9ff);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  fb_segments_draw_live (face, get_figures (self, face), (int) fb_instrument_get_number (self, DIGITS),
                         fb_instrument_get_colour (self, FB_COMMON_COLOUR, RED),
                         fb_instrument_get_number (self, VALUE),
                         (int) fb_instrument_get_number (self, DECIMALS));
}

const FbInstrumentType fb_readout_instrument = {
  .name = "Readout",
  .title = N_ ("Digital Readout"),
  FB_HARD_GROUP,
  .summary = N_ ("A number in lit segments"),
  .help = N_ ("It drops decimals to make a number fit, and shows HI or LO if that is not enough."),
  .size = { 140, 60 },
  .least = { 60, 30 },
  .magnifies = TRUE,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_NUMBER,
  .rank = 8,
  .draw_still = draw_still,
  .draw_live = draw_live,
};
