#include "widgets-lib/instruments/mimic/fb-vessel.h"

static const FbInstrumentProperty PROPERTIES[] = { FB_VESSEL_PROPERTIES };

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  double middle = face->height / 2;

  fb_mimic_settle (face);
  fb_mimic_add_shell (face, fb_face_get_box (face));
  fb_mimic_finish (face, inks->body);
  fb_mimic_add_line (face, 0, middle, 8, middle);
  fb_mimic_add_line (face, face->width, middle, face->width - 8, middle);
  fb_mimic_stroke (face, inks->line);
  fb_vessel_draw_words (self, face, fb_face_get_box (face));
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  fb_mimic_settle (face);
  cairo_save (face->cr);
  fb_mimic_add_shell (face, fb_face_get_box (face));
  cairo_clip (face->cr);
  fb_vessel_draw_liquid (self, face, fb_face_get_box (face));
  cairo_restore (face->cr);
  fb_vessel_draw_number (self, face, fb_face_get_box (face));
}

const FbInstrumentType fb_drum_instrument = {
  "Drum",
  N_ ("Drum"),
  .summary = N_ ("A pressure vessel with its level"),
  .help = N_ ("It lies or stands, as its box does. The ticks at its sides mark the middle of the range."),
  FB_VESSEL_TYPE,
  .size = { 160, 80 },
  FB_MIMIC_NOZZLES ({ 0.25, 0 }, { 0.5, 0 }, { 0.75, 0 }, { 0.25, 1 }, { 0.5, 1 }, { 0.75, 1 }, { 0, 0.5 },
                    { 1, 0.5 }),
  FB_PROPERTIES (PROPERTIES),
  .rank = 1,
  .units = "mm",
  .draw_still = draw_still,
  .draw_live = draw_live,
};
