#include "widgets-lib/instruments/hard/fb-hardware.h"

#define GLASS 0x0b0c0dff
#define PV_COLOUR 0x35e06bff
#define OUT_COLOUR 0x5cc4ffff
#define N_CELLS 5

enum
{
  PV = FB_SCALE_VALUE,
  DECIMALS = FB_SCALE_NEXT,
  MODULE,
  CASCADE,
  SP,
  OUT,
  MODE,
  TO_MANUAL,
  TO_AUTO,
  TO_CASCADE,
  LOWER,
  RAISE,
  NEW_SP,
  SET_SP,
  NEW_OUT,
  SET_OUT
};
enum
{
  MANUAL_MODE,
  AUTO_MODE,
  CASCADE_MODE,
  NO_MODE
};

/* What can be clicked. The keys are in the order of the properties that they work. */
enum
{
  MANUAL_KEY = 1,
  AUTO_KEY,
  CASCADE_KEY,
  LOWER_KEY,
  RAISE_KEY,
  SP_PART,
  OUT_PART,
  N_PARTS
};

#define PORT(kind, name, label)                                                                              \
  {                                                                                                          \
    kind, name, label, .port = name                                                                          \
  }

static const FbInstrumentProperty properties[] = {
  [PV] = PORT (FB_TAKES_SIGNAL, "pv", N_ ("Measured Value")),
  FB_SCALE_PROPERTIES,
  [DECIMALS] = FB_DECIMALS_PROPERTY,
  [MODULE] = { FB_TAKES_MODULE, "module", N_ ("Module"),
               N_ ("A Station, whose ports are used wherever no tag is given"), .fill = FB_FILL_MODULE },
  [CASCADE] = { FB_TAKES_SWITCH, "cascade", N_ ("Cascade"), N_ ("It has a key for cascade"), "false" },
  [SP] = PORT (FB_TAKES_SIGNAL, "sp", N_ ("Set Point")),
  [OUT] = PORT (FB_TAKES_SIGNAL, "out", N_ ("Output")),
  [MODE] = PORT (FB_TAKES_SIGNAL, "mode", N_ ("Mode")),
  [TO_MANUAL] = PORT (FB_TAKES_TARGET, "to_manual", N_ ("To Manual")),
  [TO_AUTO] = PORT (FB_TAKES_TARGET, "to_auto", N_ ("To Automatic")),
  [TO_CASCADE] = PORT (FB_TAKES_TARGET, "to_cascade", N_ ("To Cascade")),
  [LOWER] = PORT (FB_TAKES_TARGET, "lower", N_ ("Lower")),
  [RAISE] = PORT (FB_TAKES_TARGET, "raise", N_ ("Raise")),
  [NEW_SP] = PORT (FB_TAKES_TARGET, "new_sp", N_ ("New Set Point")),
  [SET_SP] = PORT (FB_TAKES_TARGET, "set_sp", N_ ("Take Set Point")),
  [NEW_OUT] = PORT (FB_TAKES_TARGET, "new_out", N_ ("New Output")),
  [SET_OUT] = PORT (FB_TAKES_TARGET, "set_out", N_ ("Take Output")),
  { FB_TAKES_SIGNAL, "out_low", N_ ("Lowest Output"), .port = "low" },
  { FB_TAKES_SIGNAL, "out_high", N_ ("Highest Output"), .port = "high" },
};

enum
{
  OUT_LOW = SET_OUT + 1,
  OUT_HIGH
};

static const FbRect PV_FIGURES = { 34, 35, 64, 15 }, SP_FIGURES = { 34, 55, 64, 15 };
static const FbRuler RULER = { { 52, 183 }, { 52, 87 } };
static const FbRuler OUT_RULER = { { 13, 216 }, { 97, 216 } };

static FbRect
get_part (const FbInstrument *self, int part)
{
  double width = fb_instrument_is_on (self, CASCADE) ? 32 : 48;

  if (part == SP_PART)
    return (FbRect){ 8, 31, 94, 161 };
  if (part == OUT_PART)
    return (FbRect){ 8, 197, 94, 27 };
  if (part >= LOWER_KEY)
    return (FbRect){ 7 + (part - LOWER_KEY) * 48, 251, 48, 21 };
  return (FbRect){ 7 + (part - MANUAL_KEY) * width, 229, part == CASCADE_KEY && width > 32 ? 0 : width, 21 };
}

static int
get_mode (const FbInstrument *self)
{
  double mode = fb_instrument_get_number (self, MODE);

  return mode >= MANUAL_MODE && mode <= CASCADE_MODE ? (int) mode : NO_MODE;
}

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return (guint) (get_mode (self) * N_PARTS + fb_instrument_get_gesture (self)->held);
}

static void
draw_keys (const FbInstrument *self, const FbFace *face)
{
  /* Translators: the keys for manual, automatic and cascade. */
  const char *words[] = { C_ ("mode", "M"), C_ ("mode", "A"), C_ ("mode", "C"), "", "" };
  static const FbColour lit[] = { 0xffb52eff, 0x4fe57dff, 0x7fd0ffff };

  for (int key = MANUAL_KEY; key <= RAISE_KEY; key++)
    {
      FbRect box = get_part (self, key);
      FbPoint at = fb_rect_centre (box);
      gboolean chosen = key <= CASCADE_KEY && key - MANUAL_KEY == get_mode (self);
      double rise = key == RAISE_KEY ? 3.5 : -3.5;

      if (fb_rect_is_empty (box))
        continue;
      fb_hardware_draw_key (face, box, words[key - MANUAL_KEY], chosen ? lit[key - MANUAL_KEY] : 0x50555aff,
                            fb_instrument_get_gesture (self)->held == key);
      if (key >= LOWER_KEY)
        fb_face_add_polygon (
            face, (FbPoint[]){ { at.x, at.y - rise }, { at.x - 5, at.y + rise }, { at.x + 5, at.y + rise } },
            3);
      fb_face_fill (face, FB_ENGRAVING);
    }
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, PV_COLOUR);
  FbFont small = { 8.5, TRUE };

  fb_hardware_draw_case (face);
  fb_face_write_lines (face, fb_instrument_get_label (self), (FbFont){ 9.5, TRUE }, (FbRect){ 6, 4, 98, 24 },
                       FB_ALIGN_CENTRE, FB_ENGRAVING);
  fb_hardware_draw_window (face, get_part (self, SP_PART), GLASS);
  fb_hardware_draw_window (face, get_part (self, OUT_PART), GLASS);
  fb_face_write (face, _ ("PV"), small, (FbRect){ 13, 36, 20, 13 }, FB_ALIGN_LEFT, colour);
  fb_face_write (face, _ ("SP"), small, (FbRect){ 13, 56, 20, 13 }, FB_ALIGN_LEFT, FB_SET_POINT);
  fb_face_write (face, _ ("OUT"), small, (FbRect){ 13, 199, 30, 13 }, FB_ALIGN_LEFT, OUT_COLOUR);
  fb_segments_draw_still (face, PV_FIGURES, N_CELLS, colour);
  fb_segments_draw_still (face, SP_FIGURES, N_CELLS, FB_SET_POINT);
  fb_face_fill_box (face, (FbRect){ 12, 75, 86, 0.7 }, 0xffffff28);

  fb_hardware_draw_ruler (self, face, RULER, 41, FB_ENGRAVING);
  fb_face_fill_box (face, fb_ruler_get_box (RULER, 0, 1, -3, -15), fb_colour_mix (GLASS, colour, 0.14));
  fb_face_fill_box (face, fb_ruler_get_box (OUT_RULER, 0, 1, -3, 2), fb_colour_mix (GLASS, OUT_COLOUR, 0.18));
  fb_face_write (face, fb_instrument_get_text (self, FB_SCALE_UNIT), (FbFont){ 8.5 },
                 (FbRect){ 77, 78, 23, 12 }, FB_ALIGN_RIGHT, 0xc4c7c9ff);
  draw_keys (self, face);
}

static FbOperation
ask_for_output (const FbInstrument *self)
{
  double low = fb_instrument_get_number (self, OUT_LOW), high = fb_instrument_get_number (self, OUT_HIGH);

  return (FbOperation){ FB_OPERATION_ASK, NEW_OUT, fb_instrument_get_number (self, OUT), low < high ? low : 0,
                        low < high ? high : 100 };
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, PV_COLOUR);
  int decimals = (int) fb_instrument_get_number (self, DECIMALS);
  FbOperation out = ask_for_output (self);
  double opening = (out.value - out.low) / (out.high - out.low);

  fb_segments_draw_live (face, PV_FIGURES, N_CELLS, colour, fb_instrument_get_number (self, PV), decimals);
  fb_segments_draw_live (face, SP_FIGURES, N_CELLS, FB_SET_POINT, fb_instrument_get_number (self, SP),
                         decimals);
  fb_face_fill_box (face, fb_ruler_get_box (RULER, 0, fb_hardware_locate (self, PV), -3, -15), colour);
  if (!isnan (fb_instrument_get_number (self, SP)))
    fb_ruler_draw_pointer (RULER, face, fb_hardware_locate (self, SP), -16, -8, FB_SET_POINT);
  fb_face_fill_box (face, fb_ruler_get_box (OUT_RULER, 0, opening > 0 ? MIN (opening, 1) : 0, -3, 2),
                    OUT_COLOUR);
  fb_face_write_number (face, out.value, 1, (FbFont){ 11, TRUE }, (FbRect){ 47, 199, 50, 13 }, FB_ALIGN_RIGHT,
                        OUT_COLOUR);
}

static int
find_part (const FbInstrument *self, FbTouch touch)
{
  if (touch.kind >= FB_TOUCH_KEY_PRESS)
    return N_PARTS - 1;
  for (int part = MANUAL_KEY; part < N_PARTS; part++)
    if (fb_rect_contains (get_part (self, part), touch.point))
      return part;
  return 0;
}

static FbOperation
operate (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  int before = gesture->held, clicked = fb_gesture_click (gesture, touch, find_part (self, touch));
  FbOperation entry;

  if (touch.kind == FB_TOUCH_STEP)
    return (FbOperation){ FB_OPERATION_PULSE, touch.steps > 0 ? RAISE : LOWER };
  if (before != gesture->held && (before == LOWER_KEY || before == RAISE_KEY))
    return (FbOperation){ FB_OPERATION_LIFT, TO_MANUAL + before - MANUAL_KEY };
  if (before != gesture->held && (gesture->held == LOWER_KEY || gesture->held == RAISE_KEY))
    return (FbOperation){ FB_OPERATION_PRESS, TO_MANUAL + gesture->held - MANUAL_KEY };
  if (clicked < SP_PART)
    return (FbOperation){ clicked ? FB_OPERATION_PULSE : FB_OPERATION_NONE,
                          TO_MANUAL + clicked - MANUAL_KEY };

  /* The station would drop an entry that its mode does not allow; the faceplate says why. */
  if (touch.kind == FB_TOUCH_KEY_RELEASE || get_mode (self) > (clicked == OUT_PART ? MANUAL_MODE : AUTO_MODE))
    return (FbOperation){ FB_OPERATION_OPEN_FACEPLATE, MODULE };
  entry = clicked == OUT_PART ? ask_for_output (self)
                              : fb_hardware_ask (self, NEW_SP, fb_instrument_get_number (self, SP));
  entry.pulsed = clicked == OUT_PART ? SET_OUT : SET_SP;
  entry.then_pulse = fb_instrument_get_binding (self, entry.pulsed) != NULL;
  return entry;
}

const FbInstrumentType fb_station_instrument = {
  .name = "Station",
  .title = N_ ("Manual/Auto Station"),
  FB_HARD_GROUP,
  .summary = N_ ("The operator's side of a control loop"),
  .help =
      N_ ("The keys choose the mode, and raise or lower the output in manual or the set point in automatic. "
          "Click the "
          "upper window to type a set point, or the lower one to type an output. Space opens the faceplate."),
  .size = { 110, 280 },
  .least = { 55, 140 },
  .keeps_aspect = TRUE,
  .magnifies = TRUE,
  FB_PROPERTIES (properties),
  .algorithms = "Station",
  .get_pose = get_pose,
  .draw_still = draw_still,
  .draw_live = draw_live,
  .operate = operate,
};
