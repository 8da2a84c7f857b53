#include "widgets-lib/instruments/hard/fb-hardware.h"

enum
{
  VALUE,
  ON_TEXT,
  OFF_TEXT
};
enum
{
  DOWN,
  UP,
  UNKNOWN
};

static const FbPoint PIVOT = { 35, 73 };

static const FbInstrumentProperty properties[] = {
  [VALUE] = FB_TARGET_PROPERTY,
  [ON_TEXT] = { FB_TAKES_TEXT, "on_text", N_ ("Upper Text"), N_ ("Engraved at the position for true"), "ON" },
  [OFF_TEXT] = { FB_TAKES_TEXT, "off_text", N_ ("Lower Text"), N_ ("Engraved at the position for false"),
                 "OFF" },
};

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return isnan (fb_instrument_get_number (self, VALUE)) ? UNKNOWN
         : fb_instrument_is_on (self, VALUE)            ? UP
                                                        : DOWN;
}

static void
add_bat (const FbFace *face, FbPoint tip)
{
  fb_face_add_polygon (face,
                       (FbPoint[]){ { PIVOT.x - 3, PIVOT.y },
                                    { PIVOT.x + 3, PIVOT.y },
                                    { tip.x + 5.4, tip.y },
                                    { tip.x - 5.4, tip.y } },
                       4);
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  guint pose = get_pose (self, face->look);
  FbPoint tip = { PIVOT.x, PIVOT.y + (pose == UP ? -19 : pose == DOWN ? 19 : 0) }, nut[6];
  FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, 0xb4b9beff);
  cairo_pattern_t *steel = cairo_pattern_create_linear (PIVOT.x - 5.4, 0, PIVOT.x + 5.4, 0);

  fb_hardware_draw_escutcheon (face, fb_face_get_box (face));
  fb_hardware_draw_plate (face, (FbRect){ 3, 4, 64, 28 }, fb_instrument_get_label (self));
  fb_face_write (face, fb_instrument_get_text (self, ON_TEXT), (FbFont){ 10, TRUE },
                 (FbRect){ 6, 33, 58, 13 }, FB_ALIGN_CENTRE, FB_PRINT);
  fb_face_write (face, fb_instrument_get_text (self, OFF_TEXT), (FbFont){ 10, TRUE },
                 (FbRect){ 12, 101, 46, 13 }, FB_ALIGN_CENTRE, FB_PRINT);

  for (int i = 0; i < 6; i++)
    nut[i] = fb_point_at_angle (PIVOT, i * G_PI / 3, 16);
  fb_hardware_draw_shadow (face, PIVOT, 14);
  fb_face_add_polygon (face, nut, 6);
  fb_hardware_shade (face, fb_rect_around (PIVOT, PIVOT, 14), 0xc6cacdff, 0x4a4f55ff);
  fb_face_add_polygon (face, nut, 6);
  fb_face_stroke (face, 0x34373bff, 0.7);
  fb_hardware_draw_ring (face, PIVOT, 11);
  fb_face_add_circle (face, PIVOT, 6.8);
  fb_face_fill (face, 0x131416ff);

  fb_hardware_draw_shadow (face, tip, 5.5);
  cairo_pattern_add_color_stop_rgb (steel, 0, 0.36, 0.38, 0.41);
  cairo_pattern_add_color_stop_rgb (steel, 0.38, 1, 1, 1);
  cairo_pattern_add_color_stop_rgb (steel, 1, 0.2, 0.22, 0.24);
  cairo_set_source (face->cr, steel);
  add_bat (face, tip);
  cairo_fill (face->cr);
  fb_face_add_circle (face, PIVOT, 3);
  cairo_fill (face->cr);
  cairo_pattern_destroy (steel);
  fb_face_add_circle (face, tip, 6.2);
  fb_face_fill (face, 0x34373bff);
  fb_face_add_circle (face, tip, 5.6);
  fb_hardware_shade (face, fb_rect_around (tip, tip, 5.6), fb_colour_mix (colour, 0xffffffff, 0.8),
                     fb_colour_mix (colour, 0x000000ff, 0.35));
}

static FbOperation
operate (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  if (touch.kind == FB_TOUCH_STEP)
    return (FbOperation){ FB_OPERATION_WRITE, VALUE, touch.steps > 0 };
  if (fb_gesture_click_face (gesture, touch, face))
    return (FbOperation){ FB_OPERATION_WRITE, VALUE, !fb_instrument_is_on (self, VALUE) };
  return (FbOperation){ FB_OPERATION_NONE };
}

const FbInstrumentType fb_toggle_switch_instrument = {
  .name = "ToggleSwitch",
  .title = N_ ("Toggle Switch"),
  FB_HARD_GROUP,
  .summary = N_ ("A lever with two positions"),
  .help = N_ ("A click throws it. Up is true."),
  .size = { 70, 120 },
  .least = { 28, 48 },
  .keeps_aspect = TRUE,
  .magnifies = TRUE,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_BOOL,
  .rank = 7,
  .get_pose = get_pose,
  .draw_still = draw_still,
  .operate = operate,
};
