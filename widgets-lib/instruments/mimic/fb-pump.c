#include "widgets-lib/instruments/mimic/fb-drive.h"

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbColour fill = fb_drive_draw (self, face);

  fb_mimic_add_line (face, 20, 0.6, 39.4, 20);
  cairo_line_to (face->cr, 20, 39.4);
  fb_mimic_engrave (face, fill);
}

const FbInstrumentType fb_pump_instrument = {
  "Pump",
  N_ ("Pump"),
  .summary = N_ ("A pump: running, coasting, stopped or tripped"),
  .help = N_ ("It delivers at its point. Turn it for another direction; the caption stays upright."),
  FB_DRIVE_TYPE,
  FB_MIMIC_NOZZLES ({ 0, 0.5 }, { 1, 0.5 }),
  .rank = 6,
  .algorithms = "Motor Pump",
  .draw_still = draw_still,
};
