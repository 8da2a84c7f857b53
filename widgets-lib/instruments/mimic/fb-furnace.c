#include "widgets-lib/instruments/mimic/fb-vessel.h"

#define FLAME_STEPS 24

static const FbInstrumentProperty PROPERTIES[] = { FB_VESSEL_PROPERTIES };

/* 0 only when there is no fire at all. */
static guint
get_flame (const FbInstrument *self)
{
  return (guint) ceil (
      FLAME_STEPS * fb_instrument_get_fraction (self, FB_VESSEL_VALUE, FB_VESSEL_LOW, FB_VESSEL_HIGH) - 0.1);
}

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return get_flame (self) << 4 | fb_vessel_get_pose (self, look);
}

static FbRect
get_words_box (const FbFace *face)
{
  return (FbRect){ face->width * 0.12, 12, face->width * 0.76, 48 };
}

static void
add_flame (const FbFace *face, FbPoint foot, double height)
{
  cairo_t *cr = face->cr;

  cairo_save (cr);
  cairo_translate (cr, foot.x, foot.y);
  cairo_scale (cr, height / 100, -height / 100);
  cairo_move_to (cr, 0, 0);
  cairo_curve_to (cr, -34, 0, -42, 34, -24, 60);
  cairo_curve_to (cr, -23, 52, -20, 47, -15, 44);
  cairo_curve_to (cr, -18, 68, -8, 88, 6, 100);
  cairo_curve_to (cr, 4, 74, 33, 60, 33, 31);
  cairo_curve_to (cr, 33, 12, 18, 0, 0, 0);
  cairo_restore (cr);
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  double w = face->width, h = face->height, hopper = h * 0.85, wall = MIN (w * 0.035, 5);
  FbPoint outline[] = { { 0, 0 }, { w, 0 }, { w, hopper }, { w * 0.7, h }, { w * 0.3, h }, { 0, hopper } };
  FbPoint foot = { w / 2, h * 0.88 };
  double flame = MIN (foot.y - 66, w * 0.85) * (0.3 + 0.7 * get_flame (self) / FLAME_STEPS);

  fb_mimic_settle (face);
  fb_face_add_polygon (face, outline, G_N_ELEMENTS (outline));
  fb_mimic_finish (face, inks->body);

  /* The water walls. */
  for (int tube = 1; tube <= 2; tube++)
    {
      double in = round (tube * wall);

      fb_mimic_add_line (face, in, 1, in, hopper - in / 2);
      cairo_line_to (face->cr, w * 0.3 + in / 3, h - in);
      cairo_line_to (face->cr, w * 0.7 - in / 3, h - in);
      cairo_line_to (face->cr, w - in, hopper - in / 2);
      cairo_line_to (face->cr, w - in, 1);
    }
  fb_mimic_stroke (face, inks->faint_line);

  add_flame (face, foot, flame);
  if (get_flame (self))
    {
      FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, inks->flame);

      fb_face_fill (face, colour);
      add_flame (face, (FbPoint){ foot.x, foot.y - flame * 0.06 }, flame * 0.5);
      fb_face_fill (face, fb_colour_mix (colour, inks->active, 0.7));
    }
  else
    fb_mimic_stroke (face, inks->faint_line);
  fb_vessel_draw_words (self, face, get_words_box (face));
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  fb_mimic_settle (face);
  fb_vessel_draw_number (self, face, get_words_box (face));
}

const FbInstrumentType fb_furnace_instrument = {
  "Furnace",
  N_ ("Furnace"),
  FB_MIMIC_GROUP,
  N_ ("A furnace, whose flame grows with the firing rate"),
  N_ ("At Low the fire is out, and only the outline of a flame is left."),
  .size = { 160, 200 },
  .least = { 80, 110 },
  .margin = 13,
  FB_MIMIC_NOZZLES ({ 0.25, 0 }, { 0.5, 0 }, { 0.75, 0 }, { 0, 0.2 }, { 1, 0.2 }, { 0, 0.5 }, { 1, 0.5 },
                    { 0, 0.8 }, { 1, 0.8 }, { 0.5, 1 }),
  FB_PROPERTIES (PROPERTIES),
  .get_pose = get_pose,
  .draw_still = draw_still,
  .draw_live = draw_live,
};
