#include "widgets-lib/instruments/mimic/fb-caption.h"

static const FbInstrumentProperty PROPERTIES[] = { FB_CAPTIONED_PROPERTIES };

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  double middle = face->height / 2, swing = MIN (face->width, face->height) * 0.22;
  double lead = MIN (face->width, face->height) * 0.24, length = face->width - 2 * lead;
  int bends = 2 * (int) CLAMP (round (length / swing / 2), 1, 20);

  fb_mimic_settle (face);
  fb_mimic_add_shell (face, fb_face_get_box (face));
  fb_mimic_finish (face, fb_mimic_get_fill (self, face, FB_MIMIC_PLAIN));

  fb_mimic_add_line (face, 0, middle, lead, middle);
  for (int i = 0; i < bends; i++)
    cairo_line_to (face->cr, lead + length * (i + 0.5) / bends, middle + (i % 2 ? swing : -swing));
  cairo_line_to (face->cr, face->width - lead, middle);
  cairo_line_to (face->cr, face->width, middle);
  fb_face_stroke (face, fb_mimic_get_inks (face)->line, 1.8);
  fb_captioned_draw_still (self, face);
}

const FbInstrumentType fb_heat_exchanger_instrument = {
  "HeatExchanger",
  N_ ("Heat Exchanger"),
  FB_MIMIC_GROUP,
  N_ ("A heater, cooler or condenser"),
  N_ ("The tubes run from left to right, and the shell is joined at the top and bottom."),
  .size = { 60, 60 },
  .least = { 30, 30 },
  .margin = FB_CAPTION_MARGIN,
  FB_MIMIC_NOZZLES ({ 0, 0.5 }, { 1, 0.5 }, { 0.5, 0 }, { 0.5, 1 }),
  FB_PROPERTIES (PROPERTIES),
  .get_pose = fb_captioned_get_pose,
  .algorithms = "HeatExchanger Heater",
  .draw_still = draw_still,
  .draw_live = fb_captioned_draw_live,
};
