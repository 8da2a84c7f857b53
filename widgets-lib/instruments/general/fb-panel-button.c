#include "widgets-lib/instruments/fb-face.h"

enum
{
  OPENS
};

static const FbInstrumentProperty properties[] = {
  [OPENS] = { FB_TAKES_PANEL, "opens", N_ ("Opens"), N_ ("The panel that it leads to") },
};

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return fb_instrument_get_gesture (self)->held;
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  const char *label = fb_instrument_get_label (self), *panel = fb_instrument_get_binding (self, OPENS);
  FbColour colour =
      fb_instrument_get_colour (self, FB_COMMON_COLOUR, face->look->dark ? 0x484c52ff : 0xf3f4f4ff);
  FbColour ink = fb_colour_get_contrast (colour);
  double middle = face->height / 2;

  fb_face_add_box (face, fb_rect_grow (fb_face_get_box (face), -0.5), 5);
  fb_set_colour (face->cr, fb_colour_mix (colour, 0x000000ff, get_pose (self, face->look) ? 0.18 : 0));
  cairo_fill_preserve (face->cr);
  fb_face_stroke (face, face->look->dark ? 0x7b8189ff : 0x80868dff, 1);

  fb_face_write_lines (face,
                       *label  ? label
                       : panel ? panel
                               : _ ("Panel"),
                       (FbFont){ 13, TRUE }, (FbRect){ 10, 2, face->width - 32, face->height - 4 },
                       FB_ALIGN_LEFT, ink);
  cairo_move_to (face->cr, face->width - 16, middle - 4.5);
  cairo_line_to (face->cr, face->width - 11.5, middle);
  cairo_line_to (face->cr, face->width - 16, middle + 4.5);
  cairo_set_line_cap (face->cr, CAIRO_LINE_CAP_ROUND);
  fb_face_stroke (face, fb_colour_fade (ink, 0.7), 1.8);
}

static FbOperation
operate (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  return (FbOperation){ fb_gesture_click_face (gesture, touch, face) ? FB_OPERATION_OPEN_PANEL
                                                                     : FB_OPERATION_NONE,
                        OPENS };
}

const FbInstrumentType fb_panel_button_instrument = {
  .name = "PanelButton",
  .title = N_ ("Panel Button"),
  .group = N_ ("General"),
  .summary = N_ ("Opens another panel"),
  .help = N_ ("With no label it shows that panel's name."),
  .size = { 140, 40 },
  .least = { 60, 22 },
  .margin = FB_MARKER_MARGIN,
  FB_PROPERTIES (properties),
  .get_pose = get_pose,
  .draw_still = draw_still,
  .operate = operate,
};
