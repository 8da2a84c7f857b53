/* A furnace by itself, and one inside a boiler's casing. */
#include "widgets-lib/instruments/mimic/fb-vessel.h"

#define FLAME_STEPS 24
#define HOPPER 0.85 /* how far down the chamber it starts */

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

/* Of the combustion chamber, which is @box. */
static FbRect
get_words_box (FbRect box)
{
  return (FbRect){ box.x + box.width * 0.12, box.y + 12, box.width * 0.76, 48 };
}

static void
draw_walls (const FbFace *face, FbRect box)
{
  double left = box.x, right = box.x + box.width, floor = box.y + box.height;
  double hopper = box.y + box.height * HOPPER, wall = MIN (box.width * 0.035, 5);

  for (int tube = 1; tube <= 2; tube++)
    {
      double in = round (tube * wall);

      fb_mimic_add_line (face, left + in, box.y + 1, left + in, hopper - in / 2);
      cairo_line_to (face->cr, left + box.width * 0.3 + in / 3, floor - in);
      cairo_line_to (face->cr, right - box.width * 0.3 - in / 3, floor - in);
      cairo_line_to (face->cr, right - in, hopper - in / 2);
      cairo_line_to (face->cr, right - in, box.y + 1);
    }
  fb_mimic_stroke (face, fb_mimic_get_inks (face)->faint_line);
}

static void
draw_glow (const FbFace *face, FbPoint centre, FbPoint radii, FbColour colour)
{
  cairo_pattern_t *glow = cairo_pattern_create_radial (0, 0, 0, 0, 0, 1);

  for (int edge = 0; edge <= 1; edge++)
    cairo_pattern_add_color_stop_rgba (glow, edge, (colour >> 24) / 255.0, (colour >> 16 & 0xff) / 255.0,
                                       (colour >> 8 & 0xff) / 255.0, edge ? 0 : 0.75);
  cairo_save (face->cr);
  cairo_translate (face->cr, centre.x, centre.y);
  cairo_scale (face->cr, radii.x, radii.y);
  cairo_set_source (face->cr, glow);
  fb_face_add_circle (face, (FbPoint){ 0, 0 }, 1);
  cairo_fill (face->cr);
  cairo_restore (face->cr);
  cairo_pattern_destroy (glow);
}

static void
draw_chamber (const FbInstrument *self, const FbFace *face, FbRect box)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  FbPoint foot = { box.x + box.width / 2, box.y + box.height * 0.88 };
  double flame = MIN (foot.y - box.y - 56, box.width) * (0.3 + 0.7 * get_flame (self) / FLAME_STEPS);

  draw_walls (face, box);
  if (get_flame (self))
    {
      FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, inks->flame);

      draw_glow (face, (FbPoint){ foot.x, foot.y - flame * 0.45 },
                 (FbPoint){ box.width * 0.46, flame * 0.66 }, colour);
      add_flame (face, foot, flame);
      fb_face_fill (face, colour);
      add_flame (face, (FbPoint){ foot.x, foot.y - flame * 0.06 }, flame * 0.5);
      fb_face_fill (face, fb_colour_mix (colour, inks->active, 0.7));
    }
  else
    {
      add_flame (face, foot, flame);
      fb_mimic_stroke (face, inks->faint_line);
    }
  fb_vessel_draw_words (self, face, get_words_box (box));
}

/* Goes on down the right of the chamber, and ends at the left of its hopper. */
static void
add_hopper (const FbFace *face, FbRect box)
{
  double hopper = box.y + box.height * HOPPER, floor = box.y + box.height;

  cairo_line_to (face->cr, box.x + box.width, hopper);
  cairo_line_to (face->cr, box.x + box.width * 0.7, floor);
  cairo_line_to (face->cr, box.x + box.width * 0.3, floor);
  cairo_line_to (face->cr, box.x, hopper);
}

static void
draw_furnace (const FbInstrument *self, const FbFace *face)
{
  fb_mimic_settle (face);
  fb_mimic_add_line (face, 0, 0, face->width, 0);
  add_hopper (face, fb_face_get_box (face));
  cairo_close_path (face->cr);
  fb_mimic_finish (face, fb_mimic_get_inks (face)->body);
  draw_chamber (self, face, fb_face_get_box (face));
}

static void
draw_furnace_reading (const FbInstrument *self, const FbFace *face)
{
  fb_mimic_settle (face);
  fb_vessel_draw_number (self, face, get_words_box (fb_face_get_box (face)));
}

static FbRect
get_boiler_chamber (const FbFace *face)
{
  double x = round (face->width * 0.625), y = round (face->height / 3);

  return (FbRect){ x, y, face->width - x, face->height - y };
}

static void
draw_boiler (const FbInstrument *self, const FbFace *face)
{
  FbRect chamber = get_boiler_chamber (face);
  double pass = round (face->width / 4), outlet = round (face->height * 0.8),
         bevel = round (MIN (pass / 5, face->height / 16));
  const FbPoint casing[] = {
    { chamber.x, chamber.y },
    { chamber.x - bevel, chamber.y - bevel / 2 },
    { pass + bevel / 2, chamber.y - bevel / 2 },
    { pass, chamber.y },
    { pass, outlet - 2 * bevel },
    { pass - 2 * bevel, outlet },
    { 0, outlet },
    { 0, bevel },
    { bevel, 0 },
  };

  fb_mimic_settle (face);
  cairo_move_to (face->cr, face->width, 0);
  add_hopper (face, chamber);
  for (guint i = 0; i < G_N_ELEMENTS (casing); i++)
    cairo_line_to (face->cr, casing[i].x, casing[i].y);
  cairo_close_path (face->cr);
  fb_mimic_finish (face, fb_mimic_get_inks (face)->body);
  draw_chamber (self, face, chamber);
}

static void
draw_boiler_reading (const FbInstrument *self, const FbFace *face)
{
  fb_mimic_settle (face);
  fb_vessel_draw_number (self, face, get_words_box (get_boiler_chamber (face)));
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
  .draw_still = draw_furnace,
  .draw_live = draw_furnace_reading,
};

const FbInstrumentType fb_boiler_instrument = {
  "Boiler",
  N_ ("Boiler"),
  FB_MIMIC_GROUP,
  N_ ("A two-pass boiler, whose flame grows with the firing rate"),
  N_ ("The gas rises from the furnace, crosses to the left and goes down. Put coils in its way."),
  .size = { 240, 200 },
  .least = { 210, 165 },
  .margin = 13,
  FB_MIMIC_NOZZLES ({ 0.75, 0 }, { 0.875, 0 }, { 1, 0.5 }, { 1, 0.7 }, { 0, 0.7 }),
  FB_PROPERTIES (PROPERTIES),
  .get_pose = get_pose,
  .draw_still = draw_boiler,
  .draw_live = draw_boiler_reading,
};
