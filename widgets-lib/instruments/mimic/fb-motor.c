#include "widgets-lib/instruments/mimic/fb-drive.h"

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbColour fill = fb_drive_draw (self, face);

  fb_mimic_write_sign (face, "M", (FbPoint){ 20, 20 }, 18, fb_mimic_get_mark (face, fill));
}

const FbInstrumentType fb_motor_instrument = {
  "Motor",
  N_ ("Motor"),
  .summary = N_ ("A motor: running, coasting, stopped or tripped"),
  FB_DRIVE_TYPE,
  FB_MIMIC_NOZZLES ({ 0, 0.5 }, { 1, 0.5 }, { 0.5, 0 }, { 0.5, 1 }),
  .rank = 7,
  .algorithms = "Motor",
  .draw_still = draw_still,
};
