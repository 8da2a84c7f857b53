#include "widgets-lib/instruments/mimic/fb-caption.h"

enum
{
  RUNNING = FB_CAPTIONED_OWN,
  FAULT,
};

static const FbInstrumentProperty PROPERTIES[] = {
  FB_CAPTIONED_PROPERTIES,
  [RUNNING] = { FB_TAKES_SIGNAL, "running", N_ ("Running"), N_ ("It is bright while this is true") },
  [FAULT] = { FB_TAKES_SIGNAL, "fault", N_ ("Fault"), N_ ("It has tripped") },
};

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return fb_captioned_get_pose (self, look) | fb_mimic_get_state (self, RUNNING, 0) << 4 |
         fb_instrument_is_on (self, FAULT) << 6;
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbColour fill = fb_mimic_get_fill (self, face, fb_mimic_get_state (self, RUNNING, 0));
  FbColour mark = fb_mimic_get_mark (face, fill);

  fb_mimic_settle (face);
  fb_face_add_circle (face, (FbPoint){ 30, 30 }, 30);
  fb_mimic_finish (face, fill);
  fb_mimic_write_sign (face, "G", (FbPoint){ 30, 23 }, 21, mark);
  cairo_move_to (face->cr, 18, 42);
  cairo_curve_to (face->cr, 28, 27, 32, 57, 42, 42);
  fb_face_stroke (face, mark, 1.8);
  fb_mimic_draw_flags (face, FALSE, fb_instrument_is_on (self, FAULT));
  fb_captioned_draw_still (self, face);
}

const FbInstrumentType fb_generator_instrument = {
  "Generator",
  N_ ("Generator"),
  FB_MIMIC_GROUP,
  N_ ("A generator, with a reading such as its power"),
  .size = { 60, 60 },
  .keeps_aspect = TRUE,
  .magnifies = TRUE,
  .margin = FB_CAPTION_MARGIN,
  FB_MIMIC_NOZZLES ({ 0, 0.5 }, { 1, 0.5 }, { 0.5, 0 }, { 0.5, 1 }),
  FB_PROPERTIES (PROPERTIES),
  .get_pose = get_pose,
  .draw_still = draw_still,
  .draw_live = fb_captioned_draw_live,
};
