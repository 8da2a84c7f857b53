#include "widgets-lib/instruments/mimic/fb-valve.h"

enum
{
  CAPTION,
  MODULE,
  POSITION,
  OPENING,
  CLOSING,
  FAULT,
  LOCAL,
};

/* clang-format off */
static const FbInstrumentProperty PROPERTIES[] = {
  [CAPTION] = FB_CAPTION_PROPERTY,
  [MODULE] = { FB_TAKES_MODULE, "module", N_ ("Module"), N_ ("The MotorValve whose ports it follows"), .fill = FB_FILL_MODULE },
  [POSITION] = { FB_TAKES_SIGNAL, "position", N_ ("Position"), N_ ("How far it is open, in %"), .port = "position" },
  [OPENING] = { FB_TAKES_SIGNAL, "opening", N_ ("Opening"), N_ ("It is being driven open"), .port = "opening" },
  [CLOSING] = { FB_TAKES_SIGNAL, "closing", N_ ("Closing"), N_ ("It is being driven shut"), .port = "closing" },
  [FAULT] = { FB_TAKES_SIGNAL, "fault", N_ ("Fault"), N_ ("It has failed to move"), .port = "failed" },
  [LOCAL] = { FB_TAKES_SIGNAL, "local", N_ ("Local"), N_ ("It is operated from the field"), .port = "local" },
};
/* clang-format on */

static FbValveState
get_state (const FbInstrument *self)
{
  return fb_valve_classify (fb_instrument_get_number (self, POSITION));
}

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  guint pose = get_state (self);

  for (int i = OPENING; i <= LOCAL; i++)
    pose = pose << 1 | fb_instrument_is_on (self, i);
  return pose;
}

static const char *
describe (const FbInstrument *self)
{
  FbValveState state = get_state (self);

  return fb_instrument_is_on (self, FAULT)     ? C_ ("valve", "Failed")
         : fb_instrument_is_on (self, CLOSING) ? C_ ("valve", "Closing")
         : fb_instrument_is_on (self, OPENING) ? C_ ("valve", "Opening")
         : state == FB_VALVE_OPEN              ? C_ ("valve", "Open")
         : state == FB_VALVE_SHUT              ? C_ ("valve", "Closed")
         : state == FB_VALVE_BETWEEN           ? C_ ("valve", "Part open")
                                               : NULL;
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  gboolean driven = fb_instrument_is_on (self, OPENING) || fb_instrument_is_on (self, CLOSING);
  FbColour motor = driven ? inks->active : inks->body;
  FbPoint centre = { 20, 5 };

  fb_mimic_settle (face);
  fb_mimic_add_line (face, 20, 20, centre.x, centre.y);
  fb_mimic_stroke (face, inks->line);
  fb_face_add_circle (face, centre, 7);
  fb_mimic_finish (face, motor);
  fb_mimic_write_sign (face, "M", centre, 8.5, fb_mimic_get_mark (face, motor));
  fb_valve_draw_body (self, face, get_state (self));
  fb_mimic_draw_flags (face, fb_instrument_is_on (self, LOCAL), fb_instrument_is_on (self, FAULT));
  fb_caption_draw (self, face, describe (self), fb_instrument_is_on (self, FAULT));
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  fb_mimic_settle (face);
  if (get_state (self) == FB_VALVE_BETWEEN)
    fb_valve_draw_bar (face, fb_instrument_get_number (self, POSITION), NAN);
}

const FbInstrumentType fb_motor_valve_instrument = {
  "MotorValve",
  N_ ("Motor Valve"),
  .summary = N_ ("An isolating valve: open, closed, travelling or failed"),
  .help = N_ ("Between its limits it is half bright, and a bar shows its position. Its motor is bright "
              "while it is driven."),
  FB_VALVE_TYPE,
  .size = { 40, 40 },
  FB_PROPERTIES (PROPERTIES),
  .rank = 7,
  .algorithms = "MotorValve",
  .get_pose = get_pose,
  .draw_still = draw_still,
  .draw_live = draw_live,
  .operate = fb_mimic_open_faceplate,
};
