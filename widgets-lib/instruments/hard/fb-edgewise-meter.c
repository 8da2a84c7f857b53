#include "widgets-lib/instruments/hard/fb-hardware.h"

static const FbInstrumentProperty properties[] = { FB_METER_PROPERTIES };

static FbRuler
get_ruler (const FbFace *face)
{
  FbRect box = fb_hardware_get_long_window (face);
  double x = box.x + box.width / 2 + 12, y = box.y + box.height / 2 + 4,
         end = 9 + 0.02 * MAX (box.width, box.height);

  if (face->height >= face->width)
    return (FbRuler){ { x, box.y + box.height - end }, { x, box.y + end } };
  return (FbRuler){ { box.x + end + 2, y }, { box.x + box.width - end - 2, y } };
}

/* The card is bent round a drum, so it darkens towards its ends. */
static void
draw_curve (const FbFace *face, FbRect box, gboolean upright)
{
  static const double stops[][2] = { { 0, 0.42 },    { 0.08, 0.2 }, { 0.22, 0.06 }, { 0.42, 0 },
                                     { 0.75, 0.06 }, { 0.92, 0.2 }, { 1, 0.42 } };
  cairo_pattern_t *blend = cairo_pattern_create_linear (box.x, box.y, box.x + (upright ? 0 : box.width),
                                                        box.y + (upright ? box.height : 0));

  for (guint i = 0; i < G_N_ELEMENTS (stops); i++)
    cairo_pattern_add_color_stop_rgba (blend, stops[i][0], 0.12, 0.1, 0.04, stops[i][1]);
  fb_face_add_box (face, box, 2);
  cairo_set_source (face->cr, blend);
  cairo_fill (face->cr);
  cairo_pattern_destroy (blend);
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbRect window = fb_hardware_draw_long_case (self, face);
  FbRuler ruler = get_ruler (face);

  fb_hardware_draw_window (face, window, 0xfffdf4ff);
  draw_curve (face, window, fb_ruler_is_upright (ruler));
  fb_hardware_draw_red_zones (self, face, ruler);
  fb_hardware_draw_ruler (self, face, ruler, 38, FB_PRINT);
  fb_face_fill_box (face, fb_ruler_get_box (ruler, 0, 1, -0.4, 0.4), FB_PRINT);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  FbRuler ruler = get_ruler (face);

  if (!isnan (fb_instrument_get_number (self, FB_METER_SET_POINT)))
    fb_face_fill_box (face,
                      fb_ruler_get_mark (ruler, fb_hardware_locate (self, FB_METER_SET_POINT), 2.5, -15, 0),
                      FB_SET_POINT);
  fb_ruler_draw_pointer (ruler, face, fb_hardware_locate_needle (self, FB_SCALE_VALUE), 4, -19,
                         fb_instrument_get_colour (self, FB_COMMON_COLOUR, FB_NEEDLE));
}

const FbInstrumentType fb_edgewise_meter_instrument = {
  .name = "EdgewiseMeter",
  .title = N_ ("Edgewise Meter"),
  FB_HARD_GROUP,
  .summary = N_ ("A narrow meter with a moving pointer"),
  .help =
      N_ ("Several side by side are compared at a glance. It lies down in a box that is wider than high."),
  .size = { 70, 200 },
  .least = { 30, 80 },
  .turns = TRUE,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_NUMBER,
  .rank = 7,
  .units = "kg/s t/h m3/h m³/h m3/s m³/s L/s",
  .draw_still = draw_still,
  .draw_live = draw_live,
};
