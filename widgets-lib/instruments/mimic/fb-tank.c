#include "widgets-lib/instruments/mimic/fb-vessel.h"

#define ROOF 10

enum
{
  OPEN = FB_VESSEL_OWN,
};

static const FbInstrumentProperty PROPERTIES[] = {
  FB_VESSEL_PROPERTIES,
  [OPEN] = { FB_TAKES_SWITCH, "open", N_ ("Open Top"), N_ ("It has no roof"), "false" },
};

static FbRect
get_space (const FbInstrument *self, const FbFace *face)
{
  double top = fb_instrument_is_on (self, OPEN) ? 0 : ROOF;

  return (FbRect){ 0, top, face->width, face->height - top };
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  FbRect space = get_space (self, face);

  fb_mimic_settle (face);
  fb_mimic_add_line (face, 0, space.y, 0, face->height);
  cairo_line_to (face->cr, face->width, face->height);
  cairo_line_to (face->cr, face->width, space.y);
  if (!fb_instrument_is_on (self, OPEN))
    {
      cairo_line_to (face->cr, face->width / 2, 0);
      cairo_close_path (face->cr);
    }
  fb_mimic_finish (face, inks->body);

  for (int quarter = 1; quarter < 4; quarter++)
    fb_face_fill_box (face,
                      (FbRect){ 0.5, space.y + space.height * quarter / 4 - 0.5, quarter == 2 ? 7 : 4, 1 },
                      inks->faint_line);
  fb_vessel_draw_words (self, face, space);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  fb_vessel_draw_liquid (self, face, get_space (self, face));
  fb_mimic_settle (face);
  fb_vessel_draw_number (self, face, get_space (self, face));
}

const FbInstrumentType fb_tank_instrument = {
  "Tank",
  N_ ("Tank"),
  .summary = N_ ("A tank with its level"),
  .help = N_ ("It is empty at Low, and full to the top of its wall at High."),
  FB_VESSEL_TYPE,
  .size = { 80, 120 },
  FB_MIMIC_NOZZLES ({ 0.5, 0 }, { 0.5, 1 }, { 0, 1 / 6.0 }, { 1, 1 / 6.0 }, { 0, 5 / 6.0 }, { 1, 5 / 6.0 }),
  FB_PROPERTIES (PROPERTIES),
  .rank = 2,
  .units = "m m³ m3 L",
  .algorithms = "Tank ClosedTank",
  .draw_still = draw_still,
  .draw_live = draw_live,
};
