#include "widgets-lib/instruments/mimic/fb-mimic-kit.h"

enum
{
  VALUE,
  ACTION,
};

enum
{
  MOMENTARY,
  LATCHING,
};

enum
{
  DOWN = 1,
  LIT = 2,
};

static const FbInstrumentProperty PROPERTIES[] = {
  [VALUE] = FB_TARGET_PROPERTY,
  [ACTION] = { FB_TAKES_CHOICE, "action", N_ ("Action"),
               N_ ("True while it is held, or changed by each press"), "momentary",
               FB_CHOICES (N_ ("momentary"), N_ ("latching")) },
};

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return (fb_instrument_get_gesture (self)->held ? DOWN : 0) | (fb_instrument_is_on (self, VALUE) ? LIT : 0);
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  guint pose = get_pose (self, face->look);
  FbColour fill = fb_instrument_get_colour (self, FB_COMMON_COLOUR, pose & LIT ? inks->band : inks->field);

  fb_face_add_box (face, fb_rect_grow (fb_face_get_box (face), -1), 4);
  fb_mimic_finish (face, fb_colour_mix (fill, inks->line, pose & DOWN ? 0.25 : 0));
  fb_face_write_lines (face, fb_instrument_get_label (self), (FbFont){ 12, TRUE },
                       fb_rect_grow (fb_face_get_box (face), -3), FB_ALIGN_CENTRE,
                       fb_colour_get_contrast (fill));
}

static FbOperation
operate (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  int was_held = gesture->held;
  gboolean clicked = fb_gesture_click_face (gesture, touch, face);

  if (fb_instrument_get_number (self, ACTION) == LATCHING)
    return (FbOperation){ clicked ? FB_OPERATION_WRITE : FB_OPERATION_NONE, VALUE,
                          !fb_instrument_is_on (self, VALUE) };
  if (gesture->held == was_held)
    return (FbOperation){ FB_OPERATION_NONE };
  return (FbOperation){ gesture->held ? FB_OPERATION_PRESS : FB_OPERATION_LIFT, VALUE };
}

const FbInstrumentType fb_soft_key_instrument = {
  "SoftKey",
  N_ ("Soft Key"),
  FB_MIMIC_GROUP,
  N_ ("A flat button: momentary or latching"),
  N_ ("It is tinted while its value is true."),
  .size = { 100, 30 },
  .least = { 30, 18 },
  .margin = 13,
  FB_PROPERTIES (PROPERTIES),
  .suits = FB_SUITS_BOOL,
  .rank = 8,
  .get_pose = get_pose,
  .draw_still = draw_still,
  .operate = operate,
};
