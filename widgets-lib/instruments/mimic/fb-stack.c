#include "widgets-lib/instruments/mimic/fb-caption.h"

#define TAPER 0.2 /* of the width, on each side */

static const FbInstrumentProperty PROPERTIES[] = { FB_CAPTIONED_PROPERTIES };

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  double w = face->width, h = face->height, in = w * TAPER, foot = h * 0.8;

  fb_mimic_settle (face);
  fb_face_add_polygon (
      face, (FbPoint[]){ { in, 0 }, { w - in, 0 }, { w, foot }, { w, h }, { 0, h }, { 0, foot } }, 6);
  fb_mimic_finish (face, fb_mimic_get_fill (self, face, FB_MIMIC_PLAIN));
  for (int band = 1; band <= 2; band++)
    fb_mimic_add_line (face, in, 7 * band, w - in, 7 * band);
  fb_mimic_stroke (face, fb_mimic_get_inks (face)->faint_line);
  fb_captioned_draw_still (self, face);
}

const FbInstrumentType fb_stack_instrument = {
  "Stack",
  N_ ("Stack"),
  FB_MIMIC_GROUP,
  N_ ("A chimney, with a reading such as its oxygen"),
  N_ ("A duct joins it near the foot, on either side."),
  .size = { 40, 160 },
  .least = { 16, 40 },
  .margin = FB_CAPTION_MARGIN,
  FB_MIMIC_NOZZLES ({ 0, 0.875 }, { 1, 0.875 }),
  FB_PROPERTIES (PROPERTIES),
  .get_pose = fb_captioned_get_pose,
  .draw_still = draw_still,
  .draw_live = fb_captioned_draw_live,
};
