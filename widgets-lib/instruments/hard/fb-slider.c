#include "widgets-lib/instruments/hard/fb-hardware.h"

#define SLOT (-13) /* out from the scale */

static const FbInstrumentProperty properties[] = { FB_TARGET_PROPERTY, FB_SCALE_PROPERTIES,
                                                   FB_STEP_PROPERTY };

static FbRuler
get_ruler (const FbFace *face)
{
  FbRect box = fb_hardware_get_long_window (face);
  double x = box.x + box.width / 2 + 3, y = box.y + box.height / 2 - 2;

  if (face->height >= face->width)
    return (FbRuler){ { x, box.y + box.height - 26 }, { x, box.y + 9 } };
  return (FbRuler){ { box.x + 13, y }, { box.x + box.width - 54, y } };
}

static FbRect
get_figures (const FbFace *face)
{
  FbRect box = fb_hardware_get_long_window (face);

  if (face->height >= face->width)
    return (FbRect){ face->width / 2 - 25, box.y + box.height - 14, 50, 14 };
  return (FbRect){ box.x + box.width - 40, get_ruler (face).start.y - SLOT - 8, 39, 16 };
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbRuler ruler = get_ruler (face);

  fb_hardware_draw_long_case (self, face);
  fb_hardware_draw_ruler (self, face, ruler, 33, FB_ENGRAVING);
  fb_hardware_draw_window (face, fb_rect_grow (fb_ruler_get_box (ruler, 0, 1, SLOT - 0.2, SLOT + 0.2), 1.8),
                           0x020203ff);
  fb_hardware_draw_window (face, get_figures (face), 0x0b0c0dff);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  FbRuler ruler = get_ruler (face);
  FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, 0xc9cdd0ff);
  double value = fb_instrument_get_number (self, FB_SCALE_VALUE),
         at = fb_hardware_locate (self, FB_SCALE_VALUE), fraction;
  gboolean dragged = fb_hardware_get_drag (self, &value, &fraction);
  FbRect cap = fb_ruler_get_mark (ruler, at, 14, SLOT + 10, SLOT - 10);

  fb_face_fill_box (face, (FbRect){ cap.x - 1, cap.y - 0.5, cap.width + 2, cap.height + 2.5 }, 0x08090aff);
  fb_face_fill_box (face, cap, fb_colour_mix (colour, 0x000000ff, 0.4));
  fb_face_fill_box (face, (FbRect){ cap.x, cap.y, cap.width, cap.height - 2.5 },
                    fb_colour_mix (colour, 0xffffffff, 0.6));
  fb_face_fill_box (face, (FbRect){ cap.x, cap.y + 2.5, cap.width, cap.height - 5 }, colour);
  fb_face_fill_box (face, fb_ruler_get_mark (ruler, at, 1.6, SLOT + 10, SLOT - 10),
                    fb_colour_get_contrast (colour));
  if (dragged)
    fb_face_fill_box (face, fb_ruler_get_mark (ruler, fraction, 2.5, 7, SLOT - 10), FB_SET_POINT);
  fb_face_write_number (face, value, fb_hardware_count_decimals (self), (FbFont){ 11, TRUE },
                        fb_rect_grow (get_figures (face), -1.5), FB_ALIGN_CENTRE,
                        dragged ? FB_SET_POINT : FB_ENGRAVING);
}

static FbOperation
operate (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  FbRuler ruler = get_ruler (face);

  return fb_hardware_adjust (self, touch, gesture,
                             fb_ruler_get_fraction (ruler, touch.point) -
                                 fb_ruler_get_fraction (ruler, gesture->point));
}

const FbInstrumentType fb_slider_instrument = {
  .name = "Slider",
  .title = N_ ("Slider"),
  FB_HARD_GROUP,
  .summary = N_ ("Sets a number by sliding"),
  .help = N_ ("Drag it: an orange mark shows what will be written on release. A click asks for a number. It "
              "lies down in a box that is wider than high."),
  .size = { 70, 200 },
  .least = { 30, 80 },
  .turns = TRUE,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_NUMBER,
  .rank = 6,
  .units = "%",
  .draw_still = draw_still,
  .draw_live = draw_live,
  .operate = operate,
};
