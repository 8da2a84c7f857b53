#include "widgets-lib/instruments/mimic/fb-caption.h"

#define STAGES 6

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
  double w = face->width, h = face->height;

  fb_mimic_settle (face);
  fb_face_add_polygon (face, (FbPoint[]){ { 0, h / 4 }, { w, 0 }, { w, h }, { 0, h * 3 / 4 } }, 4);
  fb_mimic_finish (face, fill);

  for (int stage = 1; stage < STAGES; stage++)
    {
      double x = round (w * stage / STAGES), reach = h / 4 * (1 + x / w) * 0.72;

      fb_mimic_add_line (face, x, h / 2 - reach, x, h / 2 + reach);
    }
  fb_mimic_stroke (face, fb_colour_mix (fb_mimic_get_mark (face, fill), fill, 0.45));
  fb_mimic_add_line (face, 1, h / 2, w - 1, h / 2);
  fb_mimic_engrave (face, fill);
  fb_mimic_draw_flags (face, FALSE, fb_instrument_is_on (self, FAULT));
  fb_captioned_draw_still (self, face);
}

const FbInstrumentType fb_turbine_instrument = {
  "Turbine",
  N_ ("Turbine"),
  FB_MIMIC_GROUP,
  N_ ("A turbine, with a reading such as its speed"),
  N_ ("Steam enters at the narrow end, and leaves at a corner of the wide one."),
  .size = { 120, 80 },
  .least = { 40, 30 },
  .margin = FB_CAPTION_MARGIN,
  FB_MIMIC_NOZZLES ({ 0, 0.25 }, { 0, 0.5 }, { 1, 0.5 }, { 1, 0 }, { 1, 1 }),
  FB_PROPERTIES (PROPERTIES),
  .get_pose = get_pose,
  .algorithms = "Turbine",
  .draw_still = draw_still,
  .draw_live = fb_captioned_draw_live,
};
