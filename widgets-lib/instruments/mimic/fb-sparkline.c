#include "widgets-lib/instruments/mimic/fb-mimic-kit.h"

#define COLUMN 2
#define MOST_COLUMNS 400

enum
{
  VALUE,
  SPAN,
  LOW,
  HIGH,
  NORMAL_LOW,
  NORMAL_HIGH,
};

/* clang-format off */
static const FbInstrumentProperty PROPERTIES[] = {
  [VALUE] = { FB_TAKES_SIGNAL, "value", N_ ("Value"), N_ ("The tag that is shown"), .fill = FB_FILL_TAG, .past = TRUE },
  [SPAN] = { FB_TAKES_NUMBER, "span", N_ ("Span"), N_ ("The seconds of the past that are shown"), "300", .least = 1, .most = 86400 },
  [LOW] = { FB_TAKES_NUMBER, "low", N_ ("Low"), N_ ("The bottom of the scale; if empty, it follows the data"), .fill = FB_FILL_LOW },
  [HIGH] = { FB_TAKES_NUMBER, "high", N_ ("High"), N_ ("The top of the scale; if empty, it follows the data"), .fill = FB_FILL_HIGH },
  [NORMAL_LOW] = { FB_TAKES_SIGNAL, "normal_low", N_ ("Normal From"), N_ ("The start of the normal band") },
  [NORMAL_HIGH] = { FB_TAKES_SIGNAL, "normal_high", N_ ("Normal To"), N_ ("The end of the normal band") },
};
/* clang-format on */

typedef struct
{
  FbRect box;
  double from_us, span_us, low, high;
} Plot;

static FbRect
get_field (const FbInstrument *self, const FbFace *face)
{
  double top = *fb_instrument_get_label (self) && face->height >= 30 ? 16 : 0;

  return (FbRect){ 0, top, face->width, face->height - top };
}

static double
get_x (const Plot *plot, gint64 time_us)
{
  double along = ((double) time_us - plot->from_us) / plot->span_us;

  return plot->box.x + plot->box.width * CLAMP (along, 0, 1);
}

static double
get_y (const Plot *plot, double value)
{
  double up = plot->high == plot->low ? 0.5 : (value - plot->low) / (plot->high - plot->low);

  return plot->box.y + plot->box.height * (1 - (up > 0 ? MIN (up, 1) : 0));
}

/* An end that is not given covers the data and the normal band. */
static void
set_scale (Plot *plot, const FbInstrument *self, const GArray *runs)
{
  double low = fb_instrument_get_number (self, NORMAL_LOW),
         high = fb_instrument_get_number (self, NORMAL_HIGH);

  for (guint i = 0; i < runs->len; i++)
    {
      const FbRun *run = &g_array_index (runs, FbRun, i);

      if (run->min <= run->max)
        {
          low = fmin (low, run->min);
          high = fmax (high, run->max);
        }
    }
  plot->low = fb_instrument_is_given (self, LOW) ? fb_instrument_get_number (self, LOW) : low;
  plot->high = fb_instrument_is_given (self, HIGH) ? fb_instrument_get_number (self, HIGH) : high;
}

static void
add_run (cairo_t *cr, const Plot *plot, const FbRun *run)
{
  double start = get_x (plot, run->first_us), end = get_x (plot, run->last_us);

  if (isnan (run->first))
    cairo_new_sub_path (cr);
  else
    cairo_line_to (cr, start, get_y (plot, run->first));
  if (run->min <= run->max && (run->has_bad || run->max - run->min > fabs (run->last - run->first)))
    {
      cairo_line_to (cr, (start + end) / 2, get_y (plot, run->min));
      cairo_line_to (cr, (start + end) / 2, get_y (plot, run->max));
    }
  if (run->has_bad)
    cairo_new_sub_path (cr);
  if (!isnan (run->last))
    cairo_line_to (cr, end, get_y (plot, run->last));
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  FbRect field = get_field (self, face);

  fb_face_write (face, fb_instrument_get_label (self), (FbFont){ 11 },
                 (FbRect){ 1, 0, face->width - 2, field.y }, FB_ALIGN_LEFT, inks->label);
  fb_face_add_box (face, field, 3);
  fb_face_fill (face, inks->field);
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  const FbMimicInks *inks = fb_mimic_get_inks (face);
  const FbSeries *series = fb_instrument_get_series (self, VALUE);
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (FbRun));
  double span_us = fmax (fb_instrument_get_number (self, SPAN), 1) * G_USEC_PER_SEC;
  double value = fb_instrument_get_number (self, VALUE);
  double band[] = { fb_instrument_get_number (self, NORMAL_LOW),
                    fb_instrument_get_number (self, NORMAL_HIGH) };
  Plot plot = { fb_rect_grow (get_field (self, face), -4), (double) face->look->now_us - span_us, span_us };
  FbColour colour = fb_instrument_get_colour (self, FB_COMMON_COLOUR, inks->value);

  if (series)
    fb_series_summarise (series, (gint64) plot.from_us, face->look->now_us,
                         span_us / MIN (plot.box.width / COLUMN, MOST_COLUMNS), runs);
  set_scale (&plot, self, runs);

  if (!isnan (band[0]) && !isnan (band[1]))
    fb_face_fill_box (face,
                      fb_rect_around ((FbPoint){ 0, get_y (&plot, band[0]) },
                                      (FbPoint){ face->width, get_y (&plot, band[1]) }, 0),
                      fb_colour_fade (inks->band, 0.55));
  for (guint i = 0; i < runs->len; i++)
    add_run (face->cr, &plot, &g_array_index (runs, FbRun, i));
  cairo_set_line_join (face->cr, CAIRO_LINE_JOIN_BEVEL);
  fb_mimic_stroke (face, colour);
  if (!isnan (value))
    fb_face_add_circle (face, (FbPoint){ plot.box.x + plot.box.width, get_y (&plot, value) }, 2.2);
  fb_face_fill (face, colour);
}

const FbInstrumentType fb_sparkline_instrument = {
  "Sparkline",
  N_ ("Sparkline"),
  FB_MIMIC_GROUP,
  N_ ("A small trend with no axes, to show which way a value is going"),
  N_ ("A spike of one sample shows, and bad data is a gap."),
  .size = { 120, 50 },
  .least = { 30, 14 },
  .margin = 13,
  FB_PROPERTIES (PROPERTIES),
  .suits = FB_SUITS_NUMBER,
  .rank = 5,
  .draw_still = draw_still,
  .draw_live = draw_live,
};
