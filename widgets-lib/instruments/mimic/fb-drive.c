#include "widgets-lib/instruments/mimic/fb-drive.h"

enum
{
  CAPTION,
  MODULE,
  RUNNING,
  SPEED,
  FAULT,
  LOCAL,
};

/* clang-format off */
const FbInstrumentProperty fb_drive_properties[] = {
  [CAPTION] = FB_CAPTION_PROPERTY,
  [MODULE] = { FB_TAKES_MODULE, "module", N_ ("Module"), N_ ("The Motor, Pump or Fan whose ports it follows"), .fill = FB_FILL_MODULE },
  [RUNNING] = { FB_TAKES_SIGNAL, "running", N_ ("Running"), N_ ("It is bright while this is true"), .port = "running", .other_port = "run" },
  [SPEED] = { FB_TAKES_SIGNAL, "speed", N_ ("Speed"), N_ ("In %; tells coasting from rest"), .port = "speed", .other_port = "speed" },
  [FAULT] = { FB_TAKES_SIGNAL, "fault", N_ ("Fault"), N_ ("It has tripped"), .port = "tripped" },
  [LOCAL] = { FB_TAKES_SIGNAL, "local", N_ ("Local"), N_ ("It is operated from the field"), .port = "local" },
};
/* clang-format on */

static gboolean
is_turning (const FbInstrument *self)
{
  return fb_mimic_get_state (self, SPEED, 2) == FB_MIMIC_ACTIVE;
}

guint
fb_drive_get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return fb_mimic_get_state (self, RUNNING, 0) | is_turning (self) << 2 |
         fb_instrument_is_on (self, FAULT) << 3 | fb_instrument_is_on (self, LOCAL) << 4;
}

FbColour
fb_drive_draw (const FbInstrument *self, const FbFace *face)
{
  FbMimicState state = fb_mimic_get_state (self, RUNNING, 0);
  FbColour fill = fb_mimic_get_fill (self, face, state);
  gboolean fault = fb_instrument_is_on (self, FAULT);
  const char *word = fault                      ? _ ("Tripped")
                     : state == FB_MIMIC_PLAIN  ? NULL
                     : state == FB_MIMIC_ACTIVE ? C_ ("equipment", "Running")
                     : is_turning (self)        ? _ ("Coasting")
                                                : C_ ("equipment", "Stopped");

  fb_mimic_settle (face);
  fb_face_add_circle (face, (FbPoint){ 20, 20 }, 20);
  fb_mimic_finish (face, fill);
  fb_mimic_draw_flags (face, fb_instrument_is_on (self, LOCAL), fault);
  fb_caption_draw (self, face, word, fault);
  return fill;
}
