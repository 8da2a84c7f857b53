#include "widgets-lib/instruments/mimic/fb-vessel.h"

#define ROW 16

guint
fb_vessel_get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return fb_caption_number_get_pose (fb_caption_number_read (self, FB_VESSEL_VALUE));
}

static FbRect
get_reading_box (FbRect space)
{
  return (FbRect){ space.x + 5, space.y + MIN (space.height * 0.72, space.height - 9) - ROW / 2.0,
                   space.width - 10, ROW };
}

void
fb_vessel_draw_words (const FbInstrument *self, const FbFace *face, FbRect space)
{
  double height = MIN (space.height * 0.42, 30);

  fb_face_write_lines (
      face, fb_instrument_get_label (self), (FbFont){ 12, TRUE },
      (FbRect){ space.x + 6, space.y + space.height * 0.25 - height / 2, space.width - 12, height },
      FB_ALIGN_CENTRE, fb_mimic_get_inks (face)->label);
  if (fb_instrument_is_given (self, FB_VESSEL_VALUE))
    fb_caption_number_draw_unit (fb_caption_number_read (self, FB_VESSEL_VALUE), face,
                                 get_reading_box (space), FB_ALIGN_CENTRE);
}

void
fb_vessel_draw_liquid (const FbInstrument *self, const FbFace *face, FbRect space)
{
  FbColour own = fb_mimic_get_inks (face)->liquid;
  FbColour colour = (fb_instrument_get_colour (self, FB_COMMON_COLOUR, own) & ~0xffu) | (own & 0xff);
  double fill = fb_instrument_get_fill (self), depth;

  if (isnan (fill))
    fill = fb_instrument_get_fraction (self, FB_VESSEL_VALUE, FB_VESSEL_LOW, FB_VESSEL_HIGH);
  depth = space.height * fill;
  space.y += space.height - depth;
  fb_face_fill_box (face, (FbRect){ space.x, space.y, space.width, depth }, colour);
  fb_face_fill_box (face, (FbRect){ space.x, space.y, space.width, MIN (depth, 1) }, colour | 0xa0);
}

void
fb_vessel_draw_number (const FbInstrument *self, const FbFace *face, FbRect space)
{
  if (fb_instrument_is_given (self, FB_VESSEL_VALUE))
    fb_caption_number_draw (fb_caption_number_read (self, FB_VESSEL_VALUE), face, get_reading_box (space),
                            FB_ALIGN_CENTRE);
}
