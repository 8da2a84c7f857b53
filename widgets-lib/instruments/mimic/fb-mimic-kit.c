#include "widgets-lib/instruments/mimic/fb-mimic-kit.h"

#define LINE 1.15
#define FLAG 11.5

static const FbMimicInks LIGHT = {
  .line = 0x454b53ff,
  .faint_line = 0xa4a9afff,
  .body = 0xe9eaebff,
  .active = 0xffffffff,
  .idle = 0x80868eff,
  .field = 0xf4f5f6ff,
  .liquid = 0x5b87b05c,
  .band = 0xa9c6e0ff,
  .flame = 0xdfb378ff,
  .label = 0x3d434aff,
  .value = 0x143a75ff,
};

static const FbMimicInks DARK = {
  .line = 0xa6adb6ff,
  .faint_line = 0x5a5f66ff,
  .body = 0x383b3fff,
  .active = 0xd9dde2ff,
  .idle = 0x191a1cff,
  .field = 0x1f2123ff,
  .liquid = 0x6f9fce52,
  .band = 0x48688aff,
  .flame = 0xb08a50ff,
  .label = 0xbcc1c8ff,
  .value = 0xaed0f7ff,
};

const FbMimicInks *
fb_mimic_get_inks (const FbFace *face)
{
  return face->look->dark ? &DARK : &LIGHT;
}

FbMimicState
fb_mimic_get_state (const FbInstrument *self, int index, double least)
{
  double value = fb_instrument_get_number (self, index);

  return isnan (value) ? FB_MIMIC_PLAIN : fabs (value) > least ? FB_MIMIC_ACTIVE : FB_MIMIC_IDLE;
}

FbColour
fb_mimic_get_fill (const FbInstrument *self, const FbFace *face, FbMimicState state)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  FbColour own = state == FB_MIMIC_ACTIVE ? inks->active : state == FB_MIMIC_IDLE ? inks->idle : inks->body;

  /* One fixed colour for both states would hide the state. */
  if (state == FB_MIMIC_IDLE && !fb_instrument_is_given (self, FB_COMMON_COLOUR_BY))
    return own;
  return fb_instrument_get_colour (self, FB_COMMON_COLOUR, own);
}

double
fb_mimic_round_width (const FbFace *face, double width)
{
  return MAX (round (width / face->pixel), 1) * face->pixel;
}

FbPoint
fb_mimic_align (const FbFace *face, FbPoint point, double width)
{
  /* Rounding error must not send one point of the panel two ways in two faces. */
  double half = fmod (round (width / face->pixel), 2) / 2, tie = 0.499, density;

  cairo_surface_get_device_scale (cairo_get_target (face->cr), &density, &density);
  cairo_user_to_device (face->cr, &point.x, &point.y);
  point.x = (floor (point.x * density + 1 - tie - half) + half) / density;
  point.y = (floor (point.y * density + 1 - tie - half) + half) / density;
  cairo_device_to_user (face->cr, &point.x, &point.y);
  return point;
}

void
fb_mimic_settle (const FbFace *face)
{
  FbPoint centre = fb_rect_centre (fb_face_get_box (face));
  FbPoint aligned = fb_mimic_align (face, centre, fb_mimic_round_width (face, FB_MIMIC_PIPE_WIDTH));

  cairo_translate (face->cr, aligned.x - centre.x, aligned.y - centre.y);
  cairo_set_line_join (face->cr, CAIRO_LINE_JOIN_ROUND);
}

void
fb_mimic_add_line (const FbFace *face, double x0, double y0, double x1, double y1)
{
  cairo_move_to (face->cr, x0, y0);
  cairo_line_to (face->cr, x1, y1);
}

void
fb_mimic_add_shell (const FbFace *face, FbRect box)
{
  double flat = CLAMP (MIN (box.width, box.height) / MAX (box.width, box.height), 0.62, 1);
  double x = box.width > box.height ? flat : 1, y = box.width > box.height ? 1 : flat;

  cairo_save (face->cr);
  cairo_scale (face->cr, x, y);
  fb_face_add_box (face, (FbRect){ box.x / x, box.y / y, box.width / x, box.height / y }, INFINITY);
  cairo_restore (face->cr);
}

void
fb_mimic_stroke (const FbFace *face, FbColour colour)
{
  fb_face_stroke (face, colour, MAX (LINE, face->pixel));
}

void
fb_mimic_finish (const FbFace *face, FbColour fill)
{
  fb_set_colour (face->cr, fill);
  cairo_fill_preserve (face->cr);
  fb_mimic_stroke (face, fb_mimic_get_inks (face)->line);
}

FbColour
fb_mimic_get_mark (const FbFace *face, FbColour fill)
{
  return fb_colour_mix (fb_colour_get_contrast (fill), fill, 0.22);
}

void
fb_mimic_engrave (const FbFace *face, FbColour fill)
{
  fb_mimic_stroke (face, fb_mimic_get_mark (face, fill));
}

double
fb_mimic_get_angle (const FbFace *face)
{
  cairo_matrix_t matrix;

  cairo_get_matrix (face->cr, &matrix);
  return atan2 (matrix.yx, matrix.xx);
}

/* Turning back would leave a rounding error, and text would be drawn as if it were still turned. */
static void
straighten (cairo_t *cr)
{
  cairo_matrix_t matrix;
  double scale;

  cairo_get_matrix (cr, &matrix);
  scale = hypot (matrix.xx, matrix.yx);
  cairo_set_matrix (cr, &(cairo_matrix_t){ scale, 0, 0, scale, matrix.x0, matrix.y0 });
}

FbFace
fb_mimic_begin_upright (const FbFace *face)
{
  double angle = fb_mimic_get_angle (face), c = fabs (cos (angle)), s = fabs (sin (angle));
  FbFace upright = *face;

  upright.width = c * face->width + s * face->height;
  upright.height = s * face->width + c * face->height;
  cairo_save (face->cr);
  cairo_translate (face->cr, face->width / 2, face->height / 2);
  straighten (face->cr);
  cairo_translate (face->cr, -upright.width / 2, -upright.height / 2);
  return upright;
}

void
fb_mimic_write_sign (const FbFace *face, const char *sign, FbPoint centre, double size, FbColour colour)
{
  cairo_save (face->cr);
  cairo_translate (face->cr, centre.x, centre.y);
  straighten (face->cr);
  fb_face_write (face, sign, (FbFont){ size, TRUE }, (FbRect){ -size * 0.6, -size, size * 1.2, 2 * size },
                 FB_ALIGN_CENTRE, colour);
  cairo_restore (face->cr);
}

void
fb_mimic_draw_flags (const FbFace *face, gboolean local, gboolean fault)
{
  FbFace upright = fb_mimic_begin_upright (face);
  FbColour ink = fb_panel_get_ink (face->look), ground = fb_panel_get_ground (face->look);
  FbPoint left = { 2.5, upright.height - 3 }, right = { upright.width - 2.5, left.y };

  if (local)
    {
      fb_face_add_circle (face, left, FLAG / 2.0);
      fb_face_fill (face, ink);
      /* Translators: one character that marks equipment as being in local control. */
      fb_mimic_write_sign (face, C_ ("local control", "L"), left, 9, ground);
    }
  if (fault)
    {
      fb_face_add_box (face, fb_rect_around (right, right, FLAG / 2.0), 1.5);
      fb_face_fill (face, ink);
      fb_mimic_add_line (face, right.x - 2.6, right.y - 2.6, right.x + 2.6, right.y + 2.6);
      fb_mimic_add_line (face, right.x - 2.6, right.y + 2.6, right.x + 2.6, right.y - 2.6);
      fb_face_stroke (face, ground, 1.8);
    }
  cairo_restore (face->cr);
}

FbOperation
fb_mimic_open_faceplate (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  int module = 0;

  if (!fb_gesture_click_face (gesture, touch, face))
    return (FbOperation){ FB_OPERATION_NONE };
  if (fb_instrument_is_given (self, FB_COMMON_FACEPLATE) ||
      !fb_instrument_type_find_property (fb_instrument_get_descriptor (self), "module", &module))
    module = FB_COMMON_FACEPLATE;
  return (FbOperation){ FB_OPERATION_OPEN_FACEPLATE, module };
}
