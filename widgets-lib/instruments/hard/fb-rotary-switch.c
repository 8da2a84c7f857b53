#include "widgets-lib/instruments/hard/fb-hardware.h"

#define MOST_POSITIONS 8
#define HANDLE 25

enum
{
  VALUE,
  POSITIONS
};

static const FbPoint CENTRE = { 65, 84 };

static const FbInstrumentProperty properties[] = {
  [VALUE] = FB_TARGET_PROPERTY,
  [POSITIONS] = { FB_TAKES_STEPS, "positions", N_ ("Positions"),
                  N_ ("The value and the word of each, clockwise; the first eight count"), "0=OFF; 1=ON" },
};

static const FbInstrumentStep *
get_positions (const FbInstrument *self, int *n)
{
  const FbInstrumentStep *steps = fb_instrument_get_steps (self, POSITIONS, n);

  *n = MIN (*n, MOST_POSITIONS);
  return steps;
}

static double
get_angle (int position, int n)
{
  return -G_PI_2 +
         (position - (n - 1) / 2.0) * (n == 2 ? G_PI / 2 : MIN (G_PI * 0.3, FB_DIAL_SWEEP / MAX (n - 1, 1)));
}

/* The position, counted from 1; or 0 if the value is none of them. */
static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  int n;
  const FbInstrumentStep *steps = get_positions (self, &n);

  while (n > 0 && steps[n - 1].from != fb_instrument_get_number (self, VALUE))
    n--;
  return (guint) n;
}

static void
draw_handle (const FbFace *face, double angle, FbColour colour, gboolean marked)
{
  FbRect grip = { -HANDLE, -7, 2 * HANDLE + 1, 14 };

  for (int layer = 0; layer < 3; layer++)
    {
      cairo_save (face->cr);
      cairo_translate (face->cr, CENTRE.x, CENTRE.y + (layer == 0 ? 2.2 : 0));
      cairo_rotate (face->cr, angle);
      fb_face_add_box (face, fb_rect_grow (grip, 1 - layer), 6 - layer);
      cairo_restore (face->cr);
      fb_hardware_shade (face, fb_rect_around (CENTRE, CENTRE, HANDLE),
                         layer == 0 ? 0x00000050
                                    : fb_colour_mix (colour, 0xffffffff, layer == 1 ? 0.45 : 0.17),
                         layer == 0 ? 0x00000070 : fb_colour_mix (colour, 0x000000ff, layer == 1 ? 0.6 : 0));
    }
  cairo_translate (face->cr, CENTRE.x, CENTRE.y);
  cairo_rotate (face->cr, angle);
  fb_face_add_box (face, (FbRect){ 6, -1.4, HANDLE - 7, 2.8 }, 1.4);
  fb_face_fill (face, marked ? fb_colour_get_contrast (colour) : 0);
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  int n, chosen = (int) get_pose (self, face->look) - 1;
  const FbInstrumentStep *steps = get_positions (self, &n);

  fb_hardware_draw_escutcheon (face, fb_face_get_box (face));
  fb_hardware_draw_plate (face, (FbRect){ 3, 4, face->width - 6, 22 }, fb_instrument_get_label (self));
  for (int i = 0; i < n; i++)
    {
      double angle = get_angle (i, n), side = cos (angle);
      FbPoint from = fb_point_at_angle (CENTRE, angle, 27), to = fb_point_at_angle (CENTRE, angle, 33);
      FbPoint at = fb_point_at_angle (CENTRE, angle, fabs (side) < 0.1 ? 43 : 38);
      FbRect box = { at.x - 22, at.y - 6, 44, 12 };

      if (fabs (side) >= 0.1)
        {
          box.width = CENTRE.x - 4 - fabs (at.x - CENTRE.x) + (fabs (side) < 0.9 ? 5 : 2);
          box.x = side < 0 ? 4 : face->width - 4 - box.width;
          box.y += 4 * sin (angle);
        }
      cairo_move_to (face->cr, from.x, from.y);
      cairo_line_to (face->cr, to.x, to.y);
      fb_face_stroke (face, FB_PRINT, 1.6);
      fb_face_write (face, steps[i].word, (FbFont){ 9.5, TRUE }, box,
                     fabs (side) < 0.1 ? FB_ALIGN_CENTRE
                     : side < 0        ? FB_ALIGN_RIGHT
                                       : FB_ALIGN_LEFT,
                     FB_PRINT);
    }

  fb_hardware_draw_shadow (face, CENTRE, 23);
  fb_hardware_draw_ring (face, CENTRE, 23);
  fb_face_add_circle (face, CENTRE, 19.5);
  fb_hardware_shade (face, fb_rect_around (CENTRE, CENTRE, 19), 0x2c2f32ff, 0x0c0d0eff);
  draw_handle (face, chosen < 0 ? G_PI_2 : get_angle (chosen, n),
               fb_instrument_get_colour (self, FB_COMMON_COLOUR, 0x1d1f22ff), chosen >= 0);
}

/* Counted from 1; or 0 if @point is near none. */
static int
find_position (const FbFace *face, FbPoint point, int n)
{
  double angle = atan2 (point.y - CENTRE.y, point.x - CENTRE.x), least = G_PI / 3;
  int nearest = 0;

  if (!fb_rect_contains ((FbRect){ 0, 26, face->width, face->height - 26 }, point) ||
      hypot (point.x - CENTRE.x, point.y - CENTRE.y) < 6)
    return 0;
  for (int i = 0; i < n; i++)
    {
      double away = fabs (remainder (angle - get_angle (i, n), 2 * G_PI));

      nearest = away < least ? i + 1 : nearest;
      least = MIN (least, away);
    }
  return nearest;
}

static FbOperation
operate (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  int n, now = (int) get_pose (self, face->look), wanted = 0;
  const FbInstrumentStep *steps = get_positions (self, &n);

  if (touch.kind == FB_TOUCH_STEP && n > 0)
    wanted = CLAMP (now + (touch.steps > 0 ? 1 : -1), 1, n);
  if (touch.kind == FB_TOUCH_RELEASE && gesture->held)
    wanted = find_position (face, touch.point, n);
  fb_gesture_click (gesture, touch, 1);
  if (wanted == 0 || wanted == now)
    return (FbOperation){ FB_OPERATION_NONE };
  return (FbOperation){ FB_OPERATION_WRITE, VALUE, steps[wanted - 1].from };
}

const FbInstrumentType fb_rotary_switch_instrument = {
  .name = "RotarySwitch",
  .title = N_ ("Rotary Switch"),
  FB_HARD_GROUP,
  .summary = N_ ("A selector with named positions"),
  .help = N_ (
      "Click a position, or turn the handle to it. The handle loses its mark if the value is none of them."),
  .size = { 130, 120 },
  .least = { 52, 48 },
  .keeps_aspect = TRUE,
  .magnifies = TRUE,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_BOOL | FB_SUITS_INT,
  .rank = 6,
  .get_pose = get_pose,
  .draw_still = draw_still,
  .operate = operate,
};
