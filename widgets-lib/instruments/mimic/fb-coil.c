#include "widgets-lib/instruments/mimic/fb-caption.h"
#include "widgets-lib/instruments/mimic/fb-pipe.h"

#define PITCH 10 /* from one tube to the next */

enum
{
  MEDIUM = FB_CAPTIONED_OWN,
};

static const FbInstrumentProperty PROPERTIES[] = {
  FB_CAPTIONED_PROPERTIES,
  [MEDIUM] = { FB_TAKES_CHOICE, "medium", N_ ("Medium"), N_ ("Gives it the colour of such a pipe"), "plain",
               FB_CHOICES (FB_FLUID_MEDIA) },
};

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  int bends = 2 * (int) CLAMP (round (face->width / PITCH / 2), 1, 50);
  double radius = face->width / bends / 2;

  fb_mimic_settle (face);
  cairo_move_to (face->cr, 0, face->height / 2);
  for (int i = 0; i < bends; i++)
    if (i % 2)
      cairo_arc_negative (face->cr, (2 * i + 1) * radius, face->height - radius, radius, G_PI, 0);
    else
      cairo_arc (face->cr, (2 * i + 1) * radius, radius, radius, G_PI, 0);
  cairo_line_to (face->cr, face->width, face->height / 2);
  cairo_set_line_cap (face->cr, CAIRO_LINE_CAP_SQUARE);
  fb_face_stroke (face, fb_pipe_get_colour (self, face, MEDIUM), FB_MIMIC_PIPE_WIDTH);
  fb_captioned_draw_still (self, face);
}

const FbInstrumentType fb_coil_instrument = {
  "Coil",
  N_ ("Coil"),
  FB_MIMIC_GROUP,
  N_ ("A bank of tubes, such as a superheater"),
  N_ ("Pipes join it at the middle of each end. A wider one has more tubes."),
  .size = { 80, 40 },
  .least = { 20, 20 },
  .margin = FB_CAPTION_MARGIN,
  FB_MIMIC_NOZZLES ({ 0, 0.5 }, { 1, 0.5 }),
  FB_PROPERTIES (PROPERTIES),
  .get_pose = fb_captioned_get_pose,
  .algorithms = "Heater",
  .draw_still = draw_still,
  .draw_live = fb_captioned_draw_live,
};
