#include "widgets-lib/fb-trend-chart.h"
#include "widgets-lib/instruments/fb-face.h"

#define MOST_PENS 16

enum
{
  VALUE,
  VALUE2,
  VALUE3,
  VALUE4,
  TREND,
  SPAN,
  LOW,
  HIGH
};

static const FbInstrumentProperty properties[] = {
  [VALUE] = { FB_TAKES_SIGNAL, "value", N_ ("Value"), N_ ("The tag of the first pen"), .fill = FB_FILL_TAG,
              .past = TRUE },
  [VALUE2] = { FB_TAKES_SIGNAL, "value2", N_ ("Second Value"), .past = TRUE },
  [VALUE3] = { FB_TAKES_SIGNAL, "value3", N_ ("Third Value"), .past = TRUE },
  [VALUE4] = { FB_TAKES_SIGNAL, "value4", N_ ("Fourth Value"), .past = TRUE },
  [TREND] = { FB_TAKES_TREND, "trend", N_ ("Trend"), N_ ("A saved trend, whose pens it shows as well") },
  [SPAN] = { FB_TAKES_NUMBER, "span", N_ ("Span"), N_ ("The seconds that show"), "300", .least = 1,
             .most = 604800 },
  [LOW] = { FB_TAKES_NUMBER, "low", N_ ("Low"), N_ ("The bottom of the scale, instead of each tag’s own") },
  [HIGH] = { FB_TAKES_NUMBER, "high", N_ ("High"), N_ ("The top of the scale, instead of each tag’s own") },
};

static int
gather_pens (const FbInstrument *self, FbPen *all[MOST_PENS])
{
  int n_all = 0;

  for (int index = VALUE; index <= TREND; index++)
    {
      int n;
      FbPen *const *pens = fb_instrument_get_pens (self, index, &n);

      for (int i = 0; i < n && n_all < MOST_PENS; i++)
        all[n_all++] = pens[i];
    }
  return n_all;
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbPen *pens[MOST_PENS];
  int n_pens = gather_pens (self, pens);
  FbRect room = fb_face_draw_card (face, fb_instrument_get_label (self));

  if (n_pens == 0 && !fb_instrument_is_given (self, VALUE) && !fb_instrument_is_given (self, TREND))
    fb_face_write (face, _ ("Drop a tag here"), (FbFont){ 12 }, room, FB_ALIGN_CENTRE,
                   fb_theme_get (face->look->dark)->faint_ink);
}

static PangoContext *
get_context (const FbInstrument *self)
{
  if (!fb_instrument_get_memo (self))
    {
      PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
      g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Cantarell, Sans 12px");

      pango_context_set_font_description (context, font);
      fb_instrument_set_memo (self, context, g_object_unref);
    }
  return fb_instrument_get_memo (self);
}

/* The pens are lent, so the range goes on copies. Their axes go back, to keep the scales steady. */
static void
draw_in_range (const FbInstrument *self, FbTrendChart chart, cairo_t *cr)
{
  double low = fb_instrument_get_number (self, LOW), high = fb_instrument_get_number (self, HIGH);
  FbPen *const *lent = chart.pens;
  FbPen copies[MOST_PENS], *pens[MOST_PENS];

  for (int i = 0; i < chart.n_pens; i++)
    {
      copies[i] = *lent[i];
      copies[i].low = isnan (low) ? lent[i]->low : low;
      copies[i].high = isnan (high) ? lent[i]->high : high;
      pens[i] = &copies[i];
    }
  chart.pens = pens;
  fb_trend_chart_draw (&chart, cr, get_context (self));
  for (int i = 0; i < chart.n_pens; i++)
    lent[i]->axis = copies[i].axis;
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  FbPen *pens[MOST_PENS];
  int n_pens = gather_pens (self, pens);
  double top = fb_face_get_card (face, fb_instrument_get_label (self)).y;
  FbTrendChart chart = {
    .pens = pens,
    .n_pens = n_pens,
    .span_us = (gint64) (fb_instrument_get_number (self, SPAN) * G_USEC_PER_SEC),
    .width = (int) MIN (face->width - 4, 4000),
    .height = (int) MIN (face->height - top - 3, 4000),
    .scale = (int) CLAMP (ceil (1 / face->pixel - 0.01), 1, 3),
    .dark = face->look->dark,
    .cursor_x = -1,
  };

  if (n_pens == 0)
    return;
  chart.from_us = fb_trend_chart_follow (&chart, face->look->now_us);
  cairo_translate (face->cr, 2, top);
  cairo_rectangle (face->cr, 0, 0, chart.width, chart.height);
  cairo_clip (face->cr);
  draw_in_range (self, chart, face->cr);
}

const FbInstrumentType fb_trend_instrument = {
  .name = "Trend",
  .title = N_ ("Trend"),
  .group = N_ ("General"),
  .summary = N_ ("A trend chart on the panel"),
  .help = N_ ("It shows up to four tags, and the pens of a saved trend, with their own ranges and units. A "
              "scale grows to hold what leaves it."),
  .size = { 360, 200 },
  .least = { 200, 120 },
  .margin = FB_MARKER_MARGIN,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_NUMBER | FB_SUITS_BOOL,
  .rank = 4,
  .draw_still = draw_still,
  .draw_live = draw_live,
};
