#include "widgets-lib/instruments/mimic/fb-caption.h"

#define TRACK 12
#define ROW 16

enum
{
  VALUE,
  UNIT,
  DECIMALS,
  LOW,
  HIGH,
  SET_POINT,
  NORMAL_LOW,
  NORMAL_HIGH,
  LIMIT_LOW,
  LIMIT_HIGH,
  TRIP_LOW,
  TRIP_HIGH,
};

/* clang-format off */
static const FbInstrumentProperty PROPERTIES[] = {
  [VALUE] = FB_VALUE_PROPERTY,
  [UNIT] = FB_UNIT_PROPERTY,
  [DECIMALS] = FB_DECIMALS_PROPERTY,
  [LOW] = FB_LOW_PROPERTY,
  [HIGH] = FB_HIGH_PROPERTY,
  [SET_POINT] = { FB_TAKES_SIGNAL, "set_point", N_ ("Set Point"), N_ ("Marked by a hollow pointer") },
  [NORMAL_LOW] = { FB_TAKES_SIGNAL, "normal_low", N_ ("Normal From"), N_ ("The start of the normal band") },
  [NORMAL_HIGH] = { FB_TAKES_SIGNAL, "normal_high", N_ ("Normal To"), N_ ("The end of the normal band") },
  [LIMIT_LOW] = { FB_TAKES_SIGNAL, "limit_low", N_ ("Low Limit"), N_ ("The scale is grey below it") },
  [LIMIT_HIGH] = { FB_TAKES_SIGNAL, "limit_high", N_ ("High Limit"), N_ ("The scale is grey above it") },
  [TRIP_LOW] = { FB_TAKES_SIGNAL, "limit_low_low", N_ ("Second Low Limit"), N_ ("The scale is a stronger grey below it") },
  [TRIP_HIGH] = { FB_TAKES_SIGNAL, "limit_high_high", N_ ("Second High Limit"), N_ ("The scale is a stronger grey above it") },
};
/* clang-format on */

typedef struct
{
  gboolean upright;
  FbRect label, track, reading;
} Layout;

static Layout
lay_out (const FbFace *face)
{
  double w = face->width, h = face->height, middle = round ((h + ROW) / 2);

  if (h >= MAX (w, 80))
    return (Layout){
      TRUE, { 0, 0, w, 28 }, { round (w / 2) - TRACK / 2.0, 34, TRACK, h - 41 - ROW }, { 0, h - ROW, w, ROW }
    };
  return (Layout){
    FALSE, { 0, 0, w * 0.52, ROW }, { 5, middle - TRACK / 2.0, w - 10, TRACK }, { w * 0.54, 0, w * 0.46, ROW }
  };
}

/* @along is 0 to 1, and @across is from the track's middle towards the pointer's side. */
static FbPoint
locate (const Layout *at, double along, double across)
{
  FbRect track = at->track;

  if (at->upright)
    return (FbPoint){ track.x + TRACK / 2.0 - across, track.y + track.height * (1 - along) };
  return (FbPoint){ track.x + track.width * along, track.y + TRACK / 2.0 + across };
}

static double
get_along (const FbInstrument *self, int index)
{
  return fb_instrument_get_fraction (self, index, LOW, HIGH);
}

static gboolean
is_known (const FbInstrument *self, int index)
{
  return !isnan (fb_instrument_get_number (self, index));
}

static void
fill_zone (const FbFace *face, const Layout *at, double from, double to, FbColour colour)
{
  fb_face_fill_box (face, fb_rect_around (locate (at, from, -TRACK / 2.0), locate (at, to, TRACK / 2.0), 0),
                    colour);
}

/* A zone takes the alarm's colour only while the value is in it and the alarm is lit. */
static void
draw_limit (const FbInstrument *self, const FbFace *face, const Layout *at, int limit, FbColour grey)
{
  FbLiveAlarm alarm = fb_instrument_get_alarm (self, FB_COMMON_ALARM);
  gboolean high = limit == LIMIT_HIGH || limit == TRIP_HIGH;
  double excess = fb_instrument_get_number (self, VALUE) - fb_instrument_get_number (self, limit);
  gboolean lit = (high ? excess >= 0 : excess <= 0) && fb_live_alarm_is_lit (alarm, face->look);
  gboolean reversed = fb_instrument_get_number (self, LOW) > fb_instrument_get_number (self, HIGH);

  if (is_known (self, limit))
    fill_zone (face, at, get_along (self, limit), high != reversed,
               lit ? fb_alarm_get_colour (alarm.priority) : grey);
}

static void
add_pointer (const FbFace *face, const Layout *at, double along, double side, double size)
{
  FbPoint tip = locate (at, along, side * TRACK / 2), base = locate (at, along, side * (TRACK / 2.0 + size));
  double dx = at->upright ? 0 : size * 0.56, dy = at->upright ? size * 0.56 : 0;

  fb_face_add_polygon (face, (FbPoint[]){ tip, { base.x - dx, base.y - dy }, { base.x + dx, base.y + dy } },
                       3);
}

static guint
get_pose (const FbInstrument *self, const FbPanelLook *look)
{
  return fb_caption_number_get_pose (fb_caption_number_read (self, VALUE));
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  Layout at = lay_out (face);

  fb_face_write_lines (face, fb_instrument_get_label (self), (FbFont){ 11 }, at.label,
                       at.upright ? FB_ALIGN_CENTRE : FB_ALIGN_LEFT, inks->label);
  fb_face_fill_box (face, fb_rect_grow (at.track, fb_mimic_round_width (face, 1)), inks->faint_line);
  fill_zone (face, &at, 0, 1, inks->field);
  fb_caption_number_draw_unit (fb_caption_number_read (self, VALUE), face, at.reading,
                               at.upright ? FB_ALIGN_CENTRE : FB_ALIGN_RIGHT);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  Layout at = lay_out (face);

  if (is_known (self, NORMAL_LOW) && is_known (self, NORMAL_HIGH))
    fill_zone (face, &at, get_along (self, NORMAL_LOW), get_along (self, NORMAL_HIGH), inks->band);
  for (int limit = LIMIT_LOW; limit <= TRIP_HIGH; limit++)
    draw_limit (self, face, &at, limit,
                fb_colour_mix (inks->faint_line, inks->line, limit < TRIP_LOW ? 0 : 0.5));

  if (is_known (self, SET_POINT))
    {
      add_pointer (face, &at, get_along (self, SET_POINT), -1, 7);
      fb_mimic_stroke (face, inks->line);
    }
  if (is_known (self, VALUE))
    {
      double along = get_along (self, VALUE);
      FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, inks->value);

      fb_face_fill_box (
          face,
          fb_rect_around (locate (&at, along, 1 - TRACK / 2.0), locate (&at, along, TRACK / 2.0 + 1), 1),
          colour);
      add_pointer (face, &at, along, 1, 9);
      fb_face_fill (face, colour);
    }
  fb_caption_number_draw (fb_caption_number_read (self, VALUE), face, at.reading,
                          at.upright ? FB_ALIGN_CENTRE : FB_ALIGN_RIGHT);
}

const FbInstrumentType fb_analogue_indicator_instrument = {
  "AnalogueIndicator",
  N_ ("Analogue Indicator"),
  FB_MIMIC_GROUP,
  N_ ("A pointer against the normal band, the limits and the set point"),
  N_ ("It stands or lies, as its box does. A row of them shows at a glance which value has strayed."),
  .size = { 70, 160 },
  .least = { 50, 50 },
  .margin = 13,
  FB_PROPERTIES (PROPERTIES),
  .suits = FB_SUITS_NUMBER,
  .rank = 8,
  .get_pose = get_pose,
  .draw_still = draw_still,
  .draw_live = draw_live,
};
