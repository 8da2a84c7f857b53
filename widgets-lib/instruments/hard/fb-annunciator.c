#include "widgets-lib/instruments/hard/fb-hardware.h"

enum
{
  VALUE
};
enum
{
  LIT = 1,
  FIRST_OUT = 2,
  SILENCED = 4,
  CLEARED = 8,
  WAITING = 16,
  PRIORITY_SHIFT = 5
};

static const FbInstrumentProperty properties[] = {
  [VALUE] = { FB_TAKES_SIGNAL, "value", N_ ("Value"),
              N_ ("A tag that lights it steadily, if it has no alarm"), .fill = FB_FILL_TAG },
};

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  FbLiveAlarm alarm = fb_instrument_get_alarm (self, FB_COMMON_ALARM);
  gboolean shown = fb_live_alarm_is_shown (alarm);

  if (!fb_instrument_is_given (self, FB_COMMON_ALARM))
    return fb_instrument_is_on (self, VALUE) ? LIT : 0;
  return (fb_live_alarm_is_lit (alarm, look) ? LIT : 0) |
         (shown && (alarm.state & FB_LIVE_ALARM_FIRST_OUT) ? FIRST_OUT : 0) |
         (alarm.state & (FB_LIVE_ALARM_SHELVED | FB_LIVE_ALARM_SUPPRESSED) ? SILENCED : 0) |
         (shown && !(alarm.state & FB_LIVE_ALARM_ACTIVE) ? CLEARED : 0) |
         (shown && (alarm.state & FB_LIVE_ALARM_UNACKNOWLEDGED) ? WAITING : 0) |
         (guint) alarm.priority << PRIORITY_SHIFT;
}

/* Two bulbs stand behind the tile. */
static void
draw_bulbs (const FbFace *face, FbRect tile)
{
  for (int i = 0; i < 2; i++)
    {
      FbPoint at = { tile.x + tile.width * (i ? 0.7 : 0.3), tile.y + tile.height / 2 };
      cairo_pattern_t *glow = cairo_pattern_create_radial (at.x, at.y, 0, at.x, at.y, tile.width * 0.38);

      cairo_pattern_add_color_stop_rgba (glow, 0, 1, 1, 0.9, 0.5);
      cairo_pattern_add_color_stop_rgba (glow, 1, 1, 1, 0.9, 0);
      fb_face_add_box (face, tile, 2);
      cairo_set_source (face->cr, glow);
      cairo_fill (face->cr);
      cairo_pattern_destroy (glow);
    }
}

/* A blank window would not say what it is lit for. */
static const char *
get_legend (const FbInstrument *self)
{
  const char *label = fb_instrument_get_label (self);
  const char *name = fb_instrument_get_binding (self, FB_COMMON_ALARM);

  name = name ? name : fb_instrument_get_binding (self, VALUE);
  return (label && *label) || !name ? label : name;
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  guint pose = get_pose (self, face->look);
  int priority = (int) (pose >> PRIORITY_SHIFT);
  FbRect box = fb_face_get_box (face), tile = fb_rect_grow (box, -4);
  FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR,
                                              priority ? fb_alarm_get_colour (priority) : 0xfff3c4ff);
  FbColour unlit = fb_colour_mix (face->look->dark ? 0x7c7e7aff : 0xb4b5aeff, colour, 0.07);
  FbColour glass = !(pose & LIT) ? unlit : fb_colour_mix (colour, unlit, pose & CLEARED ? 0.55 : 0);

  fb_face_fill_box (face, box, 0x1b1d1fff);
  fb_hardware_draw_window (face, tile, glass);
  fb_face_add_box (face, tile, 2);
  fb_hardware_shade (face, tile, 0xffffff28, 0x00000014);
  if ((pose & LIT) && !(pose & CLEARED))
    draw_bulbs (face, tile);

  if (pose & SILENCED)
    {
      cairo_move_to (face->cr, tile.x + 2, tile.y + tile.height - 2);
      cairo_line_to (face->cr, tile.x + tile.width - 2, tile.y + 2);
      fb_face_stroke (face, 0x00000048, 2.5);
    }
  if (pose & FIRST_OUT)
    {
      fb_face_add_box (face, fb_rect_grow (tile, -3.5), 1);
      fb_face_stroke (face, FB_PRINT, 3.5);
    }
  if (pose & WAITING)
    {
      fb_face_add_polygon (
          face, (FbPoint[]){ { tile.x, tile.y }, { tile.x + 11, tile.y }, { tile.x, tile.y + 11 } }, 3);
      fb_face_fill (face, FB_PRINT);
    }
  fb_face_write_lines (face, get_legend (self), (FbFont){ 11.5, TRUE }, fb_rect_grow (tile, -5),
                       FB_ALIGN_CENTRE,
                       pose & LIT         ? 0x140c04ff
                       : face->look->dark ? 0x151617ff
                                          : 0x3c3e40ff);
}

static FbOperation
operate (const FbInstrument *self, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  if (fb_gesture_click_face (gesture, touch, face) && fb_instrument_is_blinking (self))
    return (FbOperation){ FB_OPERATION_ACKNOWLEDGE, FB_COMMON_ALARM };
  return (FbOperation){ FB_OPERATION_NONE };
}

const FbInstrumentType fb_annunciator_instrument = {
  .name = "Annunciator",
  .title = N_ ("Annunciator Window"),
  FB_HARD_GROUP,
  .summary = N_ ("An engraved window that an alarm lights"),
  .help = N_ ("It blinks, and has a dark corner, until a click acknowledges it. It is paler once the alarm "
              "has cleared, "
              "framed if it was first out, and struck through while shelved or suppressed."),
  .size = { 120, 60 },
  .least = { 50, 24 },
  .magnifies = TRUE,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_BOOL,
  .rank = 6,
  .shows_alarm = TRUE,
  .get_pose = get_pose,
  .draw_still = draw_still,
  .operate = operate,
};
