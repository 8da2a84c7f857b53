#include "widgets-lib/instruments/mimic/fb-drive.h"

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbColour fill = fb_drive_draw (self, face);

  cairo_translate (face->cr, 20, 20);
  for (int blade = 0; blade < 3; blade++)
    {
      cairo_move_to (face->cr, 0, 0);
      cairo_curve_to (face->cr, -9, -9, -4, -17, 3, -15);
      cairo_curve_to (face->cr, 8, -13, 2, -6, 0, 0);
      cairo_rotate (face->cr, 2 * G_PI / 3);
    }
  fb_mimic_engrave (face, fill);
  fb_face_add_circle (face, (FbPoint){ 0, 0 }, 2.4);
  fb_face_fill (face, fb_mimic_get_mark (face, fill));
}

const FbInstrumentType fb_fan_instrument = {
  "Fan",
  N_ ("Fan"),
  .summary = N_ ("A fan or blower: running, coasting, stopped or tripped"),
  FB_DRIVE_TYPE,
  FB_MIMIC_NOZZLES ({ 0, 0.5 }, { 1, 0.5 }, { 0.5, 0 }, { 0.5, 1 }),
  .rank = 5,
  .algorithms = "Motor Fan",
  .draw_still = draw_still,
};
