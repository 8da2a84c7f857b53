#include "widgets-lib/fb-raster.h"
#include "widgets-lib/fb-trend-private.h"

/* Room above and below the plot for a line that runs along its edge. */
#define OVERHANG 3

static void
trace_pen (const FbTrendFrame *frame, const FbPen *pen, const FbTrendBand *band, FbRaster *trace)
{
  gboolean stepped = pen->stepped || pen->type != FB_REAL;
  double last_x = 0, last_y = NAN;

  for (guint i = 0; i < pen->runs->len; i++)
    {
      const FbRun *run = &g_array_index (pen->runs, FbRun, i);
      double x0 = fb_trend_frame_get_x (frame, run->first_us) - frame->left;
      double x1 = fb_trend_frame_get_x (frame, run->last_us) - frame->left;
      double y0 = fb_trend_band_get_y (band, run->first);
      double y1 = fb_trend_band_get_y (band, run->last);

      if (!isnan (last_y) && stepped)
        {
          fb_raster_add_line (trace, last_x, last_y, x0, last_y);
          last_x = x0;
        }
      if (!isnan (last_y) && !isnan (y0))
        fb_raster_add_line (trace, last_x, last_y, x0, y0);

      /* A run whose extremes are its ends is taken for a slope, which keeps steep curves smooth. */
      if (!stepped && !isnan (y0) && !isnan (y1) && run->min == MIN (run->first, run->last) &&
          run->max == MAX (run->first, run->last))
        fb_raster_add_line (trace, x0, y0, x1, y1);
      else if (run->min <= run->max)
        fb_raster_add_box (trace, x0, x1, fb_trend_band_get_y (band, run->max),
                           fb_trend_band_get_y (band, run->min));

      last_x = x1;
      last_y = y1;
    }
}

/* A gap narrower than the line would not be seen. */
static void
mark_gaps (const FbTrendFrame *frame, const FbPen *pen, const FbTrendBand *band)
{
  for (guint i = 0; i < pen->runs->len; i++)
    {
      const FbRun *run = &g_array_index (pen->runs, FbRun, i);
      double x = run->has_bad ? fb_trend_frame_get_x (frame, run->first_us) : -1;

      if (x >= frame->left && x <= frame->right)
        cairo_rectangle (frame->cr, floor (x), band->top - 0.5, 1, band->bottom - band->top + 1);
    }
  fb_set_colour (frame->cr, fb_colour_fade (frame->theme->ink, 0.22));
  cairo_fill (frame->cr);
}

/* One sample makes no line. */
static void
mark_lone_sample (const FbTrendFrame *frame, const FbPen *pen, const FbTrendBand *band, FbColour colour)
{
  FbRun whole;

  if (!fb_series_get_whole (pen->series, &whole) || whole.first_us != whole.last_us || whole.has_bad ||
      whole.first_us < frame->chart->from_us)
    return;
  fb_set_colour (frame->cr, colour);
  cairo_arc (frame->cr, fb_trend_frame_get_x (frame, whole.first_us), fb_trend_band_get_y (band, whole.first),
             3.2, 0, 2 * G_PI);
  cairo_fill (frame->cr);
}

static void
draw_pen (const FbTrendFrame *frame, int index, FbRaster *trace)
{
  const FbTrendChart *chart = frame->chart;
  const FbPen *pen = chart->pens[index];
  FbTrendBand band = frame->bands[index];
  FbInk ink = fb_palette_get_ink (pen->ink, chart->dark);
  double alpha = chart->emphasised == NULL || chart->emphasised == pen ? 1 : 0.3;

  mark_gaps (frame, pen, &band);
  mark_lone_sample (frame, pen, &band, ink.colour);

  band.top -= frame->top - OVERHANG;
  band.bottom -= frame->top - OVERHANG;
  trace_pen (frame, pen, &band, trace);

  if (pen->type == FB_BOOL)
    fb_raster_shade (trace, ink.colour, alpha * 0.3, band.bottom);
  fb_raster_stroke (trace, ink, alpha, pen->type == FB_BOOL ? 1.2 : chart->emphasised == pen ? 2.2 : 1.7);
}

void
fb_trend_draw_curves (const FbTrendFrame *frame)
{
  const FbTrendChart *chart = frame->chart;
  g_autoptr (FbRaster) trace =
      fb_raster_new (frame->right - frame->left + 1, frame->bottom - frame->top + 2 * OVERHANG, chart->scale);

  /* The first pen is usually the one that matters, so it is on top. */
  for (int i = chart->n_pens - 1; i >= 0; i--)
    if (chart->pens[i] != chart->emphasised)
      draw_pen (frame, i, trace);
  for (int i = 0; i < chart->n_pens; i++)
    if (chart->pens[i] == chart->emphasised)
      draw_pen (frame, i, trace);

  fb_raster_paint (trace, frame->cr, frame->left, frame->top - OVERHANG);
}
