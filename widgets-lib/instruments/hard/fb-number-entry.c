#include "widgets-lib/instruments/hard/fb-hardware.h"

#define KEY_WIDTH 32
#define DISPLAY 0xc9d6bcff

enum
{
  DECIMALS = FB_SCALE_NEXT
};

static const FbInstrumentProperty properties[] = {
  FB_TARGET_PROPERTY,
  { FB_TAKES_NUMBER, "low", N_ ("Low"), N_ ("The least that may be entered"), .fill = FB_FILL_LOW },
  { FB_TAKES_NUMBER, "high", N_ ("High"), N_ ("The most that may be entered"), .fill = FB_FILL_HIGH },
  FB_UNIT_PROPERTY,
  [DECIMALS] = FB_DECIMALS_PROPERTY,
};

static FbRect
get_window (const FbInstrument *self, const FbFace *face)
{
  double top = *fb_instrument_get_label (self) ? 22 : 8;

  return (FbRect){ 8, top, face->width - KEY_WIDTH - 19, face->height - top - 10 };
}

static FbRect
get_figures (const FbInstrument *self, const FbFace *face)
{
  FbRect box = fb_rect_grow (get_window (self, face), -4);

  box.width -= fb_instrument_is_given (self, FB_SCALE_UNIT) ? 25 : 0;
  return box;
}

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return fb_instrument_get_gesture (self)->held;
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbRect window = get_window (self, face), figures = get_figures (self, face);
  FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, DISPLAY);

  fb_hardware_draw_case (face);
  fb_face_write (face, fb_instrument_get_label (self), (FbFont){ 9.5, TRUE },
                 (FbRect){ 8, 4, face->width - 16, 14 }, FB_ALIGN_CENTRE, FB_ENGRAVING);
  fb_hardware_draw_window (face, window, colour);
  fb_face_write (face, fb_instrument_get_text (self, FB_SCALE_UNIT), (FbFont){ 10 },
                 (FbRect){ figures.x + figures.width + 3, figures.y + 2, 24, figures.height }, FB_ALIGN_LEFT,
                 fb_colour_get_contrast (colour));
  /* Translators: on a key that is three letters wide. */
  fb_hardware_draw_key (face,
                        (FbRect){ face->width - KEY_WIDTH - 6, window.y - 1, KEY_WIDTH, window.height + 2 },
                        _ ("SET"), 0xb9bdc0ff, get_pose (self, face->look));
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  fb_face_write_number (face, fb_instrument_get_number (self, FB_SCALE_VALUE),
                        (int) fb_instrument_get_number (self, DECIMALS), (FbFont){ 18, TRUE },
                        get_figures (self, face), FB_ALIGN_RIGHT,
                        fb_colour_get_contrast (fb_instrument_get_colour (self, FB_COMMON_COLOUR, DISPLAY)));
}

static FbOperation
operate (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  if (!fb_gesture_click_face (gesture, touch, face))
    return (FbOperation){ FB_OPERATION_NONE };
  return (FbOperation){ FB_OPERATION_ASK, FB_SCALE_VALUE, fb_instrument_get_number (self, FB_SCALE_VALUE),
                        fmax (fb_instrument_get_number (self, FB_SCALE_LOW), -INFINITY),
                        fmin (fb_instrument_get_number (self, FB_SCALE_HIGH), INFINITY) };
}

const FbInstrumentType fb_number_entry_instrument = {
  .name = "NumberEntry",
  .title = N_ ("Number Entry"),
  FB_HARD_GROUP,
  .summary = N_ ("Sets a number by typing"),
  .help = N_ ("A click asks for a number. One outside the range is refused."),
  .size = { 140, 60 },
  .least = { 60, 30 },
  .magnifies = TRUE,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_NUMBER,
  .rank = 7,
  .get_pose = get_pose,
  .draw_still = draw_still,
  .draw_live = draw_live,
  .operate = operate,
};
