#include "widgets-lib/instruments/fb-bar-chart.h"

#define MOST_BARS 8

enum
{
  LOW,
  HIGH,
  UNIT,
  DECIMALS,
  LOW_LIMIT,
  HIGH_LIMIT,
  REFERENCE,
  FIRST_BAR
};
enum
{
  VALUE,
  NAME,
  SET_POINT,
  N_EACH
};

#define BAR(n, ...)                                                                                          \
  { FB_TAKES_SIGNAL, "value" #n, N_ ("Value"), __VA_ARGS__ }, { FB_TAKES_TEXT, "name" #n, N_ ("Name") },     \
  {                                                                                                          \
    FB_TAKES_SIGNAL, "sp" #n, N_ ("Set Point")                                                               \
  }

static const FbInstrumentProperty properties[FIRST_BAR + MOST_BARS * N_EACH] = {
  [LOW] = FB_LOW_PROPERTY,
  [HIGH] = FB_HIGH_PROPERTY,
  [UNIT] = FB_UNIT_PROPERTY,
  [DECIMALS] = FB_DECIMALS_PROPERTY,
  [LOW_LIMIT] = { FB_TAKES_SIGNAL, "low_limit", N_ ("Low Limit"), N_ ("A bar below this is marked") },
  [HIGH_LIMIT] = { FB_TAKES_SIGNAL, "high_limit", N_ ("High Limit"), N_ ("A bar above this is marked") },
  [REFERENCE] = { FB_TAKES_SIGNAL, "reference", N_ ("Reference"),
                  N_ ("The bars grow from this, and the figures are deviations") },
  BAR (1, N_ ("The tag of the first bar"), .fill = FB_FILL_TAG),
  BAR (2, NULL),
  BAR (3, NULL),
  BAR (4, NULL),
  BAR (5, NULL),
  BAR (6, NULL),
  BAR (7, NULL),
  BAR (8, NULL),
};

static FbBarChart
describe (const FbInstrument *self, const FbFace *face, FbBar bars[MOST_BARS])
{
  FbBarChart chart = { bars, .box = fb_face_get_card (face, fb_instrument_get_label (self)),
                       .colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, 0) };

  for (int at = FIRST_BAR; at < (int) G_N_ELEMENTS (properties); at += N_EACH)
    if (fb_instrument_is_given (self, at + VALUE))
      bars[chart.n_bars++] = (FbBar){
        .name = fb_instrument_is_given (self, at + NAME) ? fb_instrument_get_text (self, at + NAME)
                                                         : fb_instrument_get_binding (self, at + VALUE),
        .unit = fb_instrument_get_text (self, UNIT),
        .decimals = (int) fb_instrument_get_number (self, DECIMALS),
        .low = fb_instrument_get_number (self, LOW),
        .high = fb_instrument_get_number (self, HIGH),
        .value = fb_instrument_get_number (self, at + VALUE),
        .state = fb_instrument_get_state (self, at + VALUE),
        .low_limit = fb_instrument_get_number (self, LOW_LIMIT),
        .high_limit = fb_instrument_get_number (self, HIGH_LIMIT),
        .set_point = fb_instrument_get_number (self, at + SET_POINT),
        .reference = fb_instrument_get_number (self, REFERENCE),
      };
  return chart;
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbBar bars[MOST_BARS];
  FbBarChart chart = describe (self, face, bars);

  fb_face_draw_card (face, fb_instrument_get_label (self));
  fb_bar_chart_draw_still (&chart, face);
  if (chart.n_bars == 0)
    fb_face_write (face, _ ("Drop a tag here"), (FbFont){ 12 }, chart.box, FB_ALIGN_CENTRE,
                   fb_theme_get (face->look->dark)->faint_ink);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  FbBar bars[MOST_BARS];
  FbBarChart chart = describe (self, face, bars);

  fb_bar_chart_draw_live (&chart, face);
}

const FbInstrumentType fb_bar_chart_instrument = {
  .name = "BarChart",
  .title = N_ ("Bar Chart"),
  .group = N_ ("General"),
  .summary = N_ ("Compares up to eight values"),
  .help = N_ ("The bars share a scale. Each has a value, a name, and a set point that is marked across it."),
  .size = { 320, 200 },
  .least = { 200, 130 },
  .margin = FB_MARKER_MARGIN,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_NUMBER,
  .rank = 2,
  .draw_still = draw_still,
  .draw_live = draw_live,
};
