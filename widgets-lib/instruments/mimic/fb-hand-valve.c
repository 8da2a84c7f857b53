#include "widgets-lib/instruments/mimic/fb-valve.h"

enum
{
  CAPTION,
  POSITION,
  HIGH,
  KIND,
  MODULE,
};

enum
{
  HAND,
  CHECK,
};

/* clang-format off */
static const FbInstrumentProperty PROPERTIES[] = {
  [CAPTION] = FB_CAPTION_PROPERTY,
  [POSITION] = { FB_TAKES_TARGET, "position", N_ ("Position"), N_ ("The tag that says how far it is open"), .fill = FB_FILL_TAG, .port = "opening" },
  [HIGH] = { FB_TAKES_NUMBER, "high", N_ ("Open At"), N_ ("The position when it is fully open; 1 for a switch"), "100", FB_FILL_HIGH },
  [KIND] = { FB_TAKES_CHOICE, "kind", N_ ("Kind"), N_ ("A check valve has an arrow in place of the wheel"), "hand", FB_CHOICES (N_ ("hand"), N_ ("check")) },
  [MODULE] = { FB_TAKES_MODULE, "module", N_ ("Module"), N_ ("The HandValve whose opening it follows"), .fill = FB_FILL_MODULE },
};
/* clang-format on */

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return fb_valve_classify (100 * fb_instrument_get_number (self, POSITION) /
                            fb_instrument_get_number (self, HIGH));
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbColour line = fb_mimic_get_inks (face)->line;

  fb_mimic_settle (face);
  if (fb_instrument_get_number (self, KIND) == CHECK)
    {
      fb_face_add_polygon (face, (FbPoint[]){ { 22, -4 }, { 29, -1 }, { 22, 2 } }, 3);
      fb_face_fill (face, line);
      fb_mimic_add_line (face, 11, -1, 22, -1);
    }
  else
    {
      fb_mimic_add_line (face, 20, 10, 20, -2);
      fb_mimic_add_line (face, 13, -2, 27, -2);
    }
  fb_mimic_stroke (face, line);
  fb_valve_draw_body (self, face, get_pose (self, face->look));
  fb_caption_draw (self, face, NULL, FALSE);
}

static FbOperation
operate (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  double high = fb_instrument_get_number (self, HIGH);

  if (fb_instrument_is_given (self, FB_COMMON_FACEPLATE))
    return fb_mimic_open_faceplate (self, face, touch, gesture);
  if (!fb_gesture_click_face (gesture, touch, face) || fb_instrument_get_number (self, KIND) == CHECK)
    return (FbOperation){ FB_OPERATION_NONE };
  if (high == 1)
    return (FbOperation){ FB_OPERATION_WRITE, POSITION, !fb_instrument_is_on (self, POSITION) };
  return (FbOperation){ FB_OPERATION_ASK, POSITION, fb_instrument_get_number (self, POSITION), 0, high };
}

const FbInstrumentType fb_hand_valve_instrument = {
  "HandValve",
  N_ ("Hand Valve"),
  .summary = N_ ("A valve that is worked by hand, or a check valve"),
  .help = N_ ("A click asks for its position, or opens or shuts one that is open at 1. With a faceplate, it "
              "opens that instead."),
  FB_VALVE_TYPE,
  .size = { 40, 20 },
  FB_PROPERTIES (PROPERTIES),
  .suits = FB_SUITS_REAL,
  .rank = 1,
  .algorithms = "HandValve",
  .get_pose = get_pose,
  .draw_still = draw_still,
  .operate = operate,
};
