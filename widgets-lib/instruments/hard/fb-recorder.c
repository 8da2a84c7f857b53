#include "widgets-lib/instruments/hard/fb-hardware.h"

#define COLUMN 1.5
#define N_DIVISIONS 6

enum
{
  VALUE2 = FB_SCALE_NEXT,
  VALUE3,
  SPAN
};

static const FbInstrumentProperty properties[] = {
  { FB_TAKES_SIGNAL, "value", N_ ("Value"), N_ ("The tag of the red pen"), .fill = FB_FILL_TAG,
    .past = TRUE },
  FB_SCALE_PROPERTIES,
  [VALUE2] = { FB_TAKES_SIGNAL, "value2", N_ ("Second Value"), N_ ("The tag of the blue pen"), .past = TRUE },
  [VALUE3] = { FB_TAKES_SIGNAL, "value3", N_ ("Third Value"), N_ ("The tag of the green pen"), .past = TRUE },
  [SPAN] = { FB_TAKES_NUMBER, "span", N_ ("Span"), N_ ("The seconds of paper that show"), "300", .least = 1,
             .most = 604800 },
};

static FbRect
get_window (const FbFace *face)
{
  return (FbRect){ 8, 23, face->width - 16, face->height - 33 };
}

static FbRect
get_paper (const FbFace *face)
{
  FbRect box = get_window (face);

  return (FbRect){ box.x, box.y + 11, box.width - 46, box.height - 22 };
}

static FbRuler
get_ruler (const FbFace *face)
{
  FbRect paper = get_paper (face);
  double x = paper.x + paper.width + 9;

  return (FbRuler){ { x, paper.y + paper.height }, { x, paper.y }, .flipped = TRUE };
}

static void
draw_still (const FbInstrument *self, const FbFace *face)
{
  FbRect window = get_window (face), paper = get_paper (face);
  FbRect card = { paper.x + paper.width, window.y, window.width - paper.width, window.height };

  fb_hardware_draw_case (face);
  fb_face_write (face, fb_instrument_get_label (self), (FbFont){ 9.5, TRUE },
                 (FbRect){ 10, 5, paper.width - 4, 14 }, FB_ALIGN_LEFT, FB_ENGRAVING);
  fb_face_write (face, fb_instrument_get_text (self, FB_SCALE_UNIT), (FbFont){ 9.5 },
                 (FbRect){ card.x, 5, card.width - 2, 14 }, FB_ALIGN_RIGHT, 0xc4c7c9ff);
  fb_hardware_draw_window (face, window, 0xfcfaf0ff);
  for (int i = 0; i <= 20; i++)
    fb_face_fill_box (face, (FbRect){ paper.x, paper.y + paper.height * i / 20 - 0.3, paper.width, 0.6 },
                      i % 2 ? 0x4f9a7a24 : 0x4f9a7a60);
  for (int i = 0; 6 + i * 12 < paper.width - 3; i++)
    for (int side = 0; side < 2; side++)
      fb_face_add_circle (
          face, (FbPoint){ paper.x + 6 + i * 12, side ? paper.y + paper.height + 5.5 : paper.y - 5 }, 1.5);
  fb_face_fill (face, 0x3a3d40ff);

  fb_face_add_box (face, card, 1);
  fb_hardware_shade (face, card, 0xd3d6d7ff, 0xeceeeeff);
  fb_face_fill_box (face, (FbRect){ card.x, card.y, 1, card.height }, 0x00000060);
  fb_hardware_draw_ruler (self, face, get_ruler (face), 35, FB_PRINT);
}

static double
get_y (const FbInstrument *self, FbRect paper, double value)
{
  double low = fb_instrument_get_number (self, FB_SCALE_LOW);
  double fraction = (value - low) / (fb_instrument_get_number (self, FB_SCALE_HIGH) - low);

  return paper.y + paper.height * (1 - (fraction > 0 ? MIN (fraction, 1) : 0));
}

static double
get_x (const FbFace *face, gint64 time_us, double span_us)
{
  FbRect paper = get_paper (face);
  double age = (double) (face->look->now_us - time_us) / span_us;

  return paper.x + paper.width * (1 - CLAMP (age, 0, 1));
}

static void
add_trace (const FbInstrument *self, const FbFace *face, const FbSeries *series, double span_us)
{
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (FbRun));
  FbRect paper = get_paper (face);
  gint64 now_us = face->look->now_us;

  fb_series_summarise (series, now_us - (gint64) span_us, now_us,
                       span_us * MAX (COLUMN, face->pixel) / paper.width, runs);
  for (guint i = 0; i < runs->len; i++)
    {
      const FbRun *run = &g_array_index (runs, FbRun, i);
      gboolean rises = run->last >= run->first;

      if (run->has_bad)
        cairo_new_sub_path (face->cr);
      if (run->min > run->max || run->first_us > now_us)
        continue;
      if (run->max > run->min)
        cairo_line_to (face->cr, get_x (face, run->first_us, span_us),
                       get_y (self, paper, rises ? run->min : run->max));
      cairo_line_to (face->cr, get_x (face, run->last_us, span_us),
                     get_y (self, paper, rises ? run->max : run->min));
      if (isnan (run->last))
        cairo_new_sub_path (face->cr);
    }
}

static void
draw_live (const FbInstrument *self, const FbFace *face)
{
  const int pens[] = { VALUE3, VALUE2, FB_SCALE_VALUE };
  const FbColour inks[] = { 0x178a45ff, 0x1c5fc2ff,
                            fb_instrument_get_colour (self, FB_COMMON_COLOUR, FB_NEEDLE) };
  double span_us = fb_instrument_get_number (self, SPAN) * G_USEC_PER_SEC;
  double fed = fmod ((double) MAX (face->look->now_us, 0) * N_DIVISIONS / span_us, 1);
  FbRect paper = get_paper (face);

  for (int i = 0; i < N_DIVISIONS; i++)
    fb_face_add_crisp_box (
        face, (FbRect){ paper.x + paper.width * (i + 1 - fed) / N_DIVISIONS, paper.y, 0.6, paper.height });
  fb_face_fill (face, 0x4f9a7a60);

  cairo_set_line_join (face->cr, CAIRO_LINE_JOIN_BEVEL);
  for (guint i = 0; i < G_N_ELEMENTS (pens); i++)
    {
      if (fb_instrument_get_series (self, pens[i]))
        {
          add_trace (self, face, fb_instrument_get_series (self, pens[i]), span_us);
          fb_face_stroke (face, inks[i], 1.2);
        }
      if (!isnan (fb_instrument_get_number (self, pens[i])))
        fb_ruler_draw_pointer (get_ruler (face), face, fb_hardware_locate (self, pens[i]), -10, 10, inks[i]);
    }
}

const FbInstrumentType fb_recorder_instrument = {
  .name = "Recorder",
  .title = N_ ("Strip-Chart Recorder"),
  FB_HARD_GROUP,
  .summary = N_ ("Up to three pens on moving paper"),
  .help = N_ ("The pens share one scale. The paper has six divisions of time, and a pen lifts while its "
              "value is bad."),
  .size = { 260, 160 },
  .least = { 100, 60 },
  .magnifies = TRUE,
  FB_PROPERTIES (properties),
  .suits = FB_SUITS_NUMBER,
  .rank = 5,
  .draw_still = draw_still,
  .draw_live = draw_live,
};
