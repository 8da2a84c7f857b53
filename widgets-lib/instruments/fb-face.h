/* What instruments draw with. */
#pragma once

#include "widgets-lib/fb-palette.h"
#include "widgets-lib/fb-text.h"
#include "widgets-lib/instruments/fb-instrument.h"

#include <glib/gi18n-lib.h>

/* The properties that most instruments share. */
#define FB_VALUE_PROPERTY                                                                                    \
  {                                                                                                          \
    FB_TAKES_SIGNAL, "value", N_ ("Value"), N_ ("The tag that is shown"), .fill = FB_FILL_TAG                \
  }
#define FB_TARGET_PROPERTY                                                                                   \
  {                                                                                                          \
    FB_TAKES_TARGET, "value", N_ ("Value"), N_ ("The tag that is written"), .fill = FB_FILL_TAG              \
  }
#define FB_LOW_PROPERTY                                                                                      \
  {                                                                                                          \
    FB_TAKES_NUMBER, "low", N_ ("Low"), N_ ("The start of the scale"), "0", FB_FILL_LOW                      \
  }
#define FB_HIGH_PROPERTY                                                                                     \
  {                                                                                                          \
    FB_TAKES_NUMBER, "high", N_ ("High"), N_ ("The end of the scale"), "100", FB_FILL_HIGH                   \
  }
#define FB_UNIT_PROPERTY                                                                                     \
  {                                                                                                          \
    FB_TAKES_TEXT, "unit", N_ ("Unit"), N_ ("Shown with the value"), .fill = FB_FILL_UNIT                    \
  }
#define FB_DECIMALS_PROPERTY                                                                                 \
  {                                                                                                          \
    FB_TAKES_NUMBER, "decimals", N_ ("Decimals"), N_ ("Digits after the point"), "1", .most = 6              \
  }

FbColour fb_panel_get_ground (const FbPanelLook *look);
FbColour fb_panel_get_ink (const FbPanelLook *look); /* for text on the ground */

/* @part of the way from @from to @to. */
FbColour fb_colour_mix (FbColour from, FbColour to, double part);

/* Black or white, whichever reads on @ground. */
FbColour fb_colour_get_contrast (FbColour ground);

static inline FbRect
fb_face_get_box (const FbFace *face)
{
  return (FbRect){ 0, 0, face->width, face->height };
}

/* These add to the path. */
void fb_face_add_box (const FbFace *face, FbRect box, double radius);
void fb_face_add_circle (const FbFace *face, FbPoint centre, double radius);
void fb_face_add_polygon (const FbFace *face, const FbPoint *points, int n_points);

/* These use the path up. */
void fb_face_fill (const FbFace *face, FbColour colour);
void fb_face_stroke (const FbFace *face, FbColour colour, double width);

/* Fills @box to the nearest whole pixels, and one at least. It is crisp, and much quicker than a path. */
void fb_face_fill_box (const FbFace *face, FbRect box, FbColour colour);

/* Adds such a box to the path. */
void fb_face_add_crisp_box (const FbFace *face, FbRect box);

/* One line, squeezed or cut to fit. For the still part. */
void fb_face_write (const FbFace *face, const char *text, FbFont font, FbRect box, FbAlign align,
                    FbColour colour);

/* The same in as many lines as read best, in a smaller font if need be. */
void fb_face_write_lines (const FbFace *face, const char *text, FbFont font, FbRect box, FbAlign align,
                          FbColour colour);

/* A number, quickly, for the live part: in the locale's form, smaller if it does not fit, and dashes for NAN.
 */
void fb_face_write_number (const FbFace *face, double value, int decimals, FbFont font, FbRect box,
                           FbAlign align, FbColour colour);

/* The ground of a chart, under @title, which may be empty. Both return the room that is left. */
FbRect fb_face_get_card (const FbFace *face, const char *title);
FbRect fb_face_draw_card (const FbFace *face, const char *title);

/* Stands for an instrument that has nothing to show yet. */
void fb_face_draw_placeholder (const FbFace *face, const char *advice);

/* Alarms */

/* The `margin` that keeps markers clear of what is written in the corners of a face. */
#define FB_MARKER_MARGIN 13

FbColour fb_alarm_get_colour (int priority);

/* Whether it is shown at all: active or unacknowledged, and neither shelved nor suppressed. */
gboolean fb_live_alarm_is_shown (FbLiveAlarm alarm);

/* Whether it is shown, and not in the dark half of a blink. Only the unacknowledged blink. */
gboolean fb_live_alarm_is_lit (FbLiveAlarm alarm, const FbPanelLook *look);

/* A shape for each priority, with its number, in a square of @size. */
void fb_face_draw_alarm_marker (const FbFace *face, FbLiveAlarm alarm, FbPoint centre, double size);

/* A shape for each state but the good one. */
void fb_face_draw_state_marker (const FbFace *face, FbLiveState state, FbPoint centre, double size);

/* Operating */

/* Follows a click, or a key, on @part (from 1; 0 is none, and is where the pointer now is). Returns the part
 * that has just been released where it was pressed, or 0. */
int fb_gesture_click (FbGesture *gesture, FbTouch touch, int part);

/* The same, where the whole face is the one part. */
gboolean fb_gesture_click_face (FbGesture *gesture, FbTouch touch, const FbFace *face);
