/* A number that is shown, and one that can be entered too. */
#include "widgets-lib/instruments/mimic/fb-mimic-kit.h"

enum
{
  VALUE,
  UNIT,
  DECIMALS,
  MODE,
};

static const FbInstrumentProperty PROPERTIES[] = {
  [VALUE] = FB_VALUE_PROPERTY,
  [UNIT] = FB_UNIT_PROPERTY,
  [DECIMALS] = FB_DECIMALS_PROPERTY,
  [MODE] = { FB_TAKES_SIGNAL, "mode", N_ ("Mode"),
             N_ ("A Station's mode: 0 shows M, 1 shows A and 2 shows C") },
};

static const FbInstrumentProperty ENTRY_PROPERTIES[] = {
  [VALUE] = FB_TARGET_PROPERTY,
  [UNIT] = FB_UNIT_PROPERTY,
  [DECIMALS] = FB_DECIMALS_PROPERTY,
};

typedef struct
{
  FbRect label, field, mode, number, unit;
  double size;
} Layout;

static gboolean
has_mode (const FbInstrument *self)
{
  return fb_instrument_get_descriptor (self)->n_properties > MODE && fb_instrument_is_given (self, MODE);
}

/* The label is beside the field in a long box, and else above it. */
static Layout
lay_out (const FbInstrument *self, const FbFace *face)
{
  const char *unit = fb_instrument_get_text (self, UNIT);
  Layout at = { .field = fb_face_get_box (face) };
  double pad, unit_width, mode_width;

  if (*fb_instrument_get_label (self) && face->width > 5 * face->height)
    {
      at.field.width = MIN (face->width * 0.55, face->height * 4.6);
      at.field.x = face->width - at.field.width;
      at.label = (FbRect){ 0, 0, at.field.x - 6, face->height };
    }
  else if (*fb_instrument_get_label (self))
    {
      at.label = (FbRect){ 1, 0, face->width - 2, round (face->height * 0.4) };
      at.field = (FbRect){ 0, at.label.height, face->width, face->height - at.label.height };
    }

  at.size = MIN (at.field.height * 0.64, at.field.width / 4);
  pad = at.size * 0.35;
  mode_width = has_mode (self) ? at.size * 1.1 : 0;
  unit_width = *unit ? MAX (fb_text_estimate (unit, (FbFont){ at.size * 0.74 }), at.size * 1.6) : 0;
  unit_width = MIN (unit_width, at.field.width * 0.36);
  at.mode = (FbRect){ at.field.x + 2, at.field.y + 2, mode_width, at.field.height - 4 };
  at.unit = (FbRect){ at.field.x + at.field.width - pad / 2 - unit_width, at.field.y + at.size * 0.09,
                      unit_width, at.field.height };
  at.number = (FbRect){ at.field.x + mode_width + pad, at.field.y, 0, at.field.height };
  at.number.width = at.unit.x - pad * 0.7 - at.number.x;
  return at;
}

/* 0 if there is no mode. */
static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  double mode = has_mode (self) ? fb_instrument_get_number (self, MODE) : NAN;

  return mode == 0 || mode == 1 || mode == 2 ? (guint) mode + 1 : 0;
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  /* Translators: one character each, for manual, automatic and cascade. */
  const char *modes[] = { "", C_ ("mode", "M"), C_ ("mode", "A"), C_ ("mode", "C") };
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  Layout at = lay_out (self, face);
  guint mode = get_pose (self, face->look);
  gboolean manual = mode == 1;

  fb_face_write (face, fb_instrument_get_label (self), (FbFont){ MAX (11, at.size * 0.7) }, at.label,
                 FB_ALIGN_LEFT, inks->label);
  fb_face_add_box (face, at.field, 3);
  fb_face_fill (face, inks->field);
  fb_face_write (face, fb_instrument_get_text (self, UNIT), (FbFont){ at.size * 0.74 }, at.unit,
                 FB_ALIGN_LEFT, inks->label);
  if (!mode)
    return;
  fb_face_add_box (face, at.mode, 2);
  fb_face_fill (face, manual ? fb_panel_get_ink (face->look) : fb_panel_get_ground (face->look));
  fb_face_write (face, modes[mode], (FbFont){ at.size * 0.74, TRUE }, at.mode, FB_ALIGN_CENTRE,
                 manual ? fb_panel_get_ground (face->look) : inks->label);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  Layout at = lay_out (self, face);
  double decimals = fb_instrument_get_number (self, DECIMALS);

  fb_face_write_number (face, fb_instrument_get_number (self, VALUE), decimals > 0 ? (int) decimals : 0,
                        (FbFont){ at.size, TRUE }, at.number, FB_ALIGN_RIGHT,
                        fb_instrument_get_colour (self, FB_COMMON_COLOUR, fb_mimic_get_inks (face)->value));
}

const FbInstrumentType fb_value_display_instrument = {
  "Value",
  N_ ("Value"),
  FB_MIMIC_GROUP,
  N_ ("A number with its label and unit"),
  N_ ("In a long box, the label is beside the number. Manual mode stands out from the other two."),
  .size = { 100, 40 },
  .least = { 40, 14 },
  .margin = 13,
  FB_PROPERTIES (PROPERTIES),
  .suits = FB_SUITS_NUMBER,
  .rank = 9,
  .get_pose = get_pose,
  .draw_still = draw_still,
  .draw_live = draw_live,
};

static void
draw_entry (const FbInstrument *self, const FbFace *face)
{
  draw_still (self, face);
  fb_face_add_box (face, fb_rect_grow (lay_out (self, face).field, -0.5), 3);
  fb_mimic_stroke (face, fb_mimic_get_inks (face)->line);
}

static FbOperation
operate (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  if (!fb_gesture_click_face (gesture, touch, face))
    return (FbOperation){ FB_OPERATION_NONE };
  return (FbOperation){ FB_OPERATION_ASK, VALUE, fb_instrument_get_number (self, VALUE), -INFINITY,
                        INFINITY };
}

const FbInstrumentType fb_value_entry_instrument = {
  "ValueEntry",
  N_ ("Value Entry"),
  FB_MIMIC_GROUP,
  N_ ("A framed number that the operator sets"),
  N_ ("A click asks for a number. One outside the range of the variable is refused."),
  .size = { 100, 40 },
  .least = { 40, 14 },
  .margin = 13,
  FB_PROPERTIES (ENTRY_PROPERTIES),
  .suits = FB_SUITS_NUMBER,
  .rank = 7,
  .draw_still = draw_entry,
  .draw_live = draw_live,
  .operate = operate,
};
