#include "widgets-lib/instruments/hard/fb-hardware.h"

enum
{
  VALUE,
  ACTION,
  GUARDED,
  LAMP
};
enum
{
  MOMENTARY,
  LATCHING
};
enum
{
  BUTTON = 1,
  GUARD
};
enum
{
  DOWN = 1,
  LIT = 2,
  OPEN = 4
};

static const FbInstrumentProperty properties[] = {
  [VALUE] = FB_TARGET_PROPERTY,
  [ACTION] = { FB_TAKES_CHOICE, "action", N_ ("Action"),
               N_ ("True while it is held, or changed by each press"), "momentary",
               FB_CHOICES (N_ ("momentary"), N_ ("latching")) },
  [GUARDED] = { FB_TAKES_SWITCH, "guarded", N_ ("Guarded"), N_ ("A first click lifts a cover"), "false" },
  [LAMP] = { FB_TAKES_SIGNAL, "lamp", N_ ("Lamp"), N_ ("The tag that lights it, if not its own") },
};

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  const FbGesture *gesture = fb_instrument_get_gesture (self);

  return (gesture->held == BUTTON || fb_instrument_is_on (self, VALUE) ? DOWN : 0) |
         (gesture->open ? OPEN : 0) |
         (fb_instrument_is_on (self, fb_instrument_is_given (self, LAMP) ? LAMP : VALUE) ? LIT : 0);
}

/* The square that the button and its guard have. */
static FbRect
get_seat (const FbInstrument *self, const FbFace *face)
{
  double top = *fb_instrument_get_label (self) ? 29 : 0, side = MIN (face->width, face->height - top);

  return (FbRect){ (face->width - side) / 2, (top + face->height - side) / 2, side, side };
}

static void
draw_warning_plate (const FbFace *face, FbRect seat)
{
  cairo_save (face->cr);
  fb_face_add_box (face, seat, 4);
  cairo_clip_preserve (face->cr);
  fb_face_fill (face, 0xf2c81dff);
  for (int i = -6; i < 6; i++)
    {
      cairo_move_to (face->cr, seat.x + seat.width * i / 5, seat.y + seat.height + 4);
      cairo_rel_line_to (face->cr, seat.width + 8, -seat.height - 8);
    }
  fb_face_stroke (face, FB_PRINT, seat.width / 16);
  cairo_restore (face->cr);
  fb_face_add_box (face, fb_rect_grow (seat, -4.5), 2);
  fb_face_fill (face, 0x2b2e31ff);
}

static void
draw_cover (const FbFace *face, FbRect seat, gboolean open)
{
  FbRect cover = fb_rect_grow (seat, -3),
         hinge = { seat.x + seat.width * 0.25, seat.y + 0.5, seat.width / 2, 5 };

  cover.height = open ? 7 : cover.height;
  fb_face_add_box (face, cover, 3);
  fb_hardware_shade (face, cover, open ? 0xe9f2f8a0 : 0xe9f2f868, open ? 0xe9f2f8c0 : 0xc9d8e410);
  fb_face_add_box (face, cover, 3);
  fb_face_stroke (face, 0xffffffc8, 1.2);
  if (!open)
    {
      fb_face_add_box (
          face, (FbRect){ seat.x + seat.width * 0.36, cover.y + cover.height - 2.5, seat.width * 0.28, 4.5 },
          2);
      fb_face_fill (face, 0xf1f5f8ff);
    }
  fb_face_add_box (face, hinge, 2);
  fb_hardware_shade (face, hinge, 0xf5f6f7ff, 0x5f646aff);
}

static void
draw_cap (const FbFace *face, FbPoint centre, double radius, FbColour colour, gboolean down)
{
  FbRect box = fb_rect_around (centre, centre, radius);
  FbColour light = fb_colour_mix (colour, 0xffffffff, 0.3), shaded = fb_colour_mix (colour, 0x000000ff, 0.45);

  fb_face_add_circle (face, centre, radius);
  fb_hardware_shade (face, box, down ? shaded : light, shaded);
  fb_face_add_circle (face, centre, radius * 0.82);
  fb_hardware_shade (face, box, fb_colour_mix (colour, shaded, 0.75), fb_colour_mix (colour, light, 0.3));
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  gboolean guarded = fb_instrument_is_on (self, GUARDED);
  FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, guarded ? FB_NEEDLE : 0x1f9d48ff);
  FbRect seat = get_seat (self, face);
  FbPoint centre = fb_rect_centre (seat);
  guint pose = get_pose (self, face->look);
  double radius = seat.width * (guarded ? 0.37 : 0.41), cap = radius * (pose & DOWN ? 0.72 : 0.78);

  fb_hardware_draw_plate (face, (FbRect){ 0, 0, face->width, 28 }, fb_instrument_get_label (self));
  if (guarded)
    draw_warning_plate (face, seat);
  fb_hardware_draw_shadow (face, centre, radius);
  fb_hardware_draw_ring (face, centre, radius);
  fb_face_add_circle (face, centre, radius * 0.84);
  fb_face_fill (face, 0x0d0e0fff);
  if (pose & LIT)
    fb_hardware_draw_lens (face, centre, cap, fb_colour_mix (colour, 0xffffffff, 0.08), TRUE);
  else
    draw_cap (face, centre, cap, fb_colour_mix (colour, 0x000000ff, 0.12), pose & DOWN);
  if (guarded)
    draw_cover (face, seat, pose & OPEN);
}

static FbOperation
operate (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  gboolean covered = fb_instrument_is_on (self, GUARDED) && !gesture->open;
  gboolean over = touch.kind >= FB_TOUCH_KEY_PRESS || fb_rect_contains (get_seat (self, face), touch.point);
  gboolean was_held = gesture->held == BUTTON;
  int clicked = fb_gesture_click (gesture, touch, !over ? 0 : covered ? GUARD : BUTTON);
  gboolean held = gesture->held == BUTTON;

  if (clicked == GUARD || (was_held && !held))
    gesture->open = clicked == GUARD;
  if (fb_instrument_get_number (self, ACTION) == LATCHING)
    return (FbOperation){ clicked == BUTTON ? FB_OPERATION_WRITE : FB_OPERATION_NONE, VALUE,
                          !fb_instrument_is_on (self, VALUE) };
  return (FbOperation){ held == was_held ? FB_OPERATION_NONE
                        : held           ? FB_OPERATION_PRESS
                                         : FB_OPERATION_LIFT,
                        VALUE };
}

const FbInstrumentType fb_push_button_instrument = {
  .name = "PushButton",
  .title = N_ ("Push Button"),
  FB_HARD_GROUP,
  .summary = N_ ("A lit button: momentary, latching or guarded"),
  .help = N_ ("A guard closes again after one press, or when the focus leaves it."),
  .size = { 70, 90 },
  .least = { 24, 24 },
  .magnifies = TRUE,
  .margin = FB_MARKER_MARGIN,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_BOOL,
  .rank = 8,
  .get_pose = get_pose,
  .draw_still = draw_still,
  .operate = operate,
};
