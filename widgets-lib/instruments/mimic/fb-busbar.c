#include "widgets-lib/instruments/mimic/fb-caption.h"

#define THICKNESS 7

enum
{
  LIVE = FB_CAPTIONED_OWN,
};

static const FbInstrumentProperty PROPERTIES[] = {
  FB_CAPTIONED_PROPERTIES,
  [LIVE] = { FB_TAKES_SIGNAL, "live", N_ ("Live"), N_ ("It is solid while this is true, and else hollow"),
             "1" },
};

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return fb_captioned_get_pose (self, look) | fb_instrument_is_on (self, LIVE) << 4;
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  double half = (THICKNESS - 1) / 2.0;

  fb_mimic_settle (face);
  fb_face_add_box (face,
                   face->width >= face->height
                       ? (FbRect){ 0, face->height / 2 - half, face->width, 2 * half }
                       : (FbRect){ face->width / 2 - half, 0, 2 * half, face->height },
                   1);
  fb_mimic_finish (face, fb_instrument_is_on (self, LIVE)
                             ? fb_instrument_get_colour (self, FB_COMMON_COLOUR, inks->line)
                             : fb_panel_get_ground (face->look));
  fb_captioned_draw_still (self, face);
}

const FbInstrumentType fb_busbar_instrument = {
  "Busbar",
  N_ ("Busbar"),
  FB_MIMIC_GROUP,
  N_ ("A busbar, live or dead"),
  N_ ("It runs along the middle of its box, and may be joined anywhere."),
  .size = { 160, 20 },
  .least = { 10, 10 },
  .margin = FB_CAPTION_MARGIN,
  FB_MIMIC_NOZZLES ({ 0.25, 0.5 }, { 0.5, 0.5 }, { 0.75, 0.5 }),
  FB_PROPERTIES (PROPERTIES),
  .get_pose = get_pose,
  .draw_still = draw_still,
  .draw_live = fb_captioned_draw_live,
};
