/* The signs for alarms and for values that are not good. Each has a shape of its own. */
#include "widgets-lib/instruments/fb-face.h"

#define DARK 0x16181aff
#define LIGHT 0xffffffff
#define QUIET 0x666d75ff
#define FAULT 0xb5239fff

static const FbPoint SQUARE[] = { { -6.5, -6.5 }, { 6.5, -6.5 }, { 6.5, 6.5 }, { -6.5, 6.5 } };
static const FbPoint UPWARD[] = { { 0, -7.4 }, { 7.4, 6.5 }, { -7.4, 6.5 } };
static const FbPoint DOWNWARD[] = { { 0, 7.4 }, { 7.4, -6.5 }, { -7.4, -6.5 } };
static const FbPoint DIAMOND[] = { { 0, -7.4 }, { 7.4, 0 }, { 0, 7.4 }, { -7.4, 0 } };
static const FbPoint TAG[] = { { 0, -7.4 }, { 6.5, -2 }, { 6.5, 7 }, { -6.5, 7 }, { -6.5, -2 } };

FbColour
fb_alarm_get_colour (int priority)
{
  static const FbColour colours[] = { 0xe5231bff, 0xff8a14ff, 0xf7d51dff, 0x4db8e8ff };

  return colours[CLAMP (priority, 1, 4) - 1];
}

gboolean
fb_live_alarm_is_shown (FbLiveAlarm alarm)
{
  return (alarm.state & (FB_LIVE_ALARM_ACTIVE | FB_LIVE_ALARM_UNACKNOWLEDGED)) &&
         !(alarm.state & (FB_LIVE_ALARM_SHELVED | FB_LIVE_ALARM_SUPPRESSED));
}

gboolean
fb_live_alarm_is_lit (FbLiveAlarm alarm, const FbPanelLook *look)
{
  return fb_live_alarm_is_shown (alarm) && !(look->blink && (alarm.state & FB_LIVE_ALARM_UNACKNOWLEDGED));
}

/* Markers are drawn upright, in a square of 16 about 0,0. To be ended with cairo_restore(). */
static FbFace
begin (const FbFace *face, FbPoint centre, double size)
{
  cairo_matrix_t matrix;

  cairo_get_matrix (face->cr, &matrix);
  cairo_save (face->cr);
  cairo_translate (face->cr, centre.x, centre.y);
  cairo_rotate (face->cr, -atan2 (matrix.yx, matrix.xx));
  cairo_scale (face->cr, size / 16, size / 16);
  cairo_set_line_join (face->cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap (face->cr, CAIRO_LINE_CAP_ROUND);
  return (FbFace){ face->cr, 16, 16, face->pixel * 16 / size, face->look };
}

static void
finish_badge (const FbFace *face, FbColour fill, FbColour outline)
{
  fb_set_colour (face->cr, fill);
  cairo_fill_preserve (face->cr);
  fb_face_stroke (face, outline, 1.1);
}

static void
add_line (const FbFace *face, double x0, double y0, double x1, double y1)
{
  cairo_move_to (face->cr, x0, y0);
  cairo_line_to (face->cr, x1, y1);
}

void
fb_face_draw_alarm_marker (const FbFace *outer, FbLiveAlarm alarm, FbPoint centre, double size)
{
  static const FbPoint *const shapes[] = { SQUARE, UPWARD, DOWNWARD, DIAMOND };
  static const double drops[] = { 0, 1.9, -1.9, 0 };
  int rank = CLAMP (alarm.priority, 1, 4) - 1;
  gboolean shown = fb_live_alarm_is_shown (alarm);
  FbColour colour = shown ? fb_alarm_get_colour (alarm.priority) : QUIET;
  FbColour fill = fb_live_alarm_is_lit (alarm, outer->look) ? colour : fb_panel_get_ground (outer->look);
  FbFace face;

  if (!shown && !(alarm.state & FB_LIVE_ALARM_SHELVED))
    return;
  if (shown && !(alarm.state & FB_LIVE_ALARM_ACTIVE))
    fill = fb_colour_mix (fill, fb_panel_get_ground (outer->look), 0.6);

  face = begin (outer, centre, size);
  fb_face_add_polygon (&face, shapes[rank], rank == 1 || rank == 2 ? 3 : 4);
  finish_badge (&face, fill, fill == colour ? DARK : colour);
  if (shown)
    fb_face_write_number (&face, rank + 1, 0, (FbFont){ 9.5, TRUE }, (FbRect){ -6, drops[rank] - 6, 12, 12 },
                          FB_ALIGN_CENTRE, fb_colour_get_contrast (fill));
  else
    {
      add_line (&face, -2.5, drops[rank], 2.5, drops[rank]);
      fb_face_stroke (&face, fb_colour_get_contrast (fill), 1.6);
    }
  cairo_restore (face.cr);
}

void
fb_face_draw_state_marker (const FbFace *outer, FbLiveState state, FbPoint centre, double size)
{
  FbFace face;

  if (state == FB_LIVE_GOOD)
    return;

  face = begin (outer, centre, size);
  switch (state)
    {
    case FB_LIVE_OVERRIDDEN: /* a tag with an arrow held down */
      fb_face_add_polygon (&face, TAG, G_N_ELEMENTS (TAG));
      finish_badge (&face, 0x1c64c2ff, LIGHT);
      add_line (&face, 0, -3.5, 0, 2);
      add_line (&face, -2.3, -0.3, 0, 2);
      cairo_line_to (face.cr, 2.3, -0.3);
      add_line (&face, -3.2, 4.3, 3.2, 4.3);
      break;
    case FB_LIVE_DISABLED: /* paused */
      fb_face_add_box (&face, (FbRect){ -6.8, -6.8, 13.6, 13.6 }, 3);
      finish_badge (&face, QUIET, LIGHT);
      add_line (&face, -2, -3, -2, 3);
      add_line (&face, 2, -3, 2, 3);
      break;
    case FB_LIVE_STALE: /* a clock */
      fb_face_add_circle (&face, (FbPoint){ 0, 0 }, 7.2);
      finish_badge (&face, QUIET, LIGHT);
      add_line (&face, 0, -4, 0, 0.3);
      cairo_line_to (face.cr, 3, 2);
      break;
    case FB_LIVE_BAD: /* a cross */
      fb_face_add_circle (&face, (FbPoint){ 0, 0 }, 7.2);
      finish_badge (&face, FAULT, LIGHT);
      add_line (&face, -2.8, -2.8, 2.8, 2.8);
      add_line (&face, -2.8, 2.8, 2.8, -2.8);
      break;
    default: /* a question mark */
      fb_face_add_box (&face, (FbRect){ -7.2, -7.2, 14.4, 14.4 }, 1);
      finish_badge (&face, FAULT, LIGHT);
      cairo_arc (face.cr, 0, -2, 2.4, G_PI, 2.35 * G_PI);
      cairo_line_to (face.cr, 0, 1.5);
      add_line (&face, 0, 4.3, 0, 4.4);
    }
  fb_face_stroke (&face, LIGHT, 1.6);
  cairo_restore (face.cr);
}
