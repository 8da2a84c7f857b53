#include "widgets-lib/fb-raster.h"
#include "widgets-lib/fb-trend-private.h"

/* Room above and below the plot for a line that runs along its edge. */
#define OVERHANG 3

/* A change is a jump if it is this many times as large as those beside it that go the same way. */
#define JUMP_RATIO 4

#define DOT_SPACING 7
#define DOT_RADIUS 1.9

/* Where a curve goes, in coordinates from the plot's corner: into `raster`, or if that is NULL into the path.
 */
typedef struct
{
  FbRaster *raster;
  cairo_t *cr;
  double width;
} Tracer;

static void
add_line (const Tracer *self, double x0, double y0, double x1, double y1)
{
  double slope = x1 > x0 ? (y1 - y0) / (x1 - x0) : 0;
  FbPoint from = { MAX (x0, 0), y0 + slope * (MAX (x0, 0) - x0) }, here;

  if (self->raster != NULL)
    fb_raster_add_line (self->raster, x0, y0, x1, y1);
  else if (x1 >= 0 && x0 <= self->width)
    {
      cairo_get_current_point (self->cr, &here.x, &here.y);
      if (!cairo_has_current_point (self->cr) || fb_point_distance (here, from) > 0.05)
        cairo_move_to (self->cr, from.x, from.y);
      cairo_line_to (self->cr, MIN (x1, self->width), y1 - slope * (x1 - MIN (x1, self->width)));
    }
}

static void
add_box (const Tracer *self, double x0, double x1, double top, double bottom)
{
  if (self->raster != NULL)
    fb_raster_add_box (self->raster, x0, x1, top, bottom);
  else
    {
      add_line (self, x0, top, x0, bottom);
      add_line (self, x0, bottom, x1, top);
    }
}

/* The change within a run or, if it has one sample, from the run before it, or to the run after. */
static double
get_change_beside (const GArray *runs, guint index, int side)
{
  const FbRun *run = &g_array_index (runs, FbRun, index);

  if (run->first_us < run->last_us)
    return run->last - run->first;
  if (side < 0)
    return index > 0 ? run->first - run[-1].last : 0;
  return index + 1 < runs->len ? run[1].first - run->last : 0;
}

/* Whether the run @index, which is not the first, is reached by a jump. */
static gboolean
is_jump (const GArray *runs, guint index)
{
  double change = g_array_index (runs, FbRun, index).first - g_array_index (runs, FbRun, index - 1).last;

  return change != 0 && !(get_change_beside (runs, index - 1, -1) / change * JUMP_RATIO >= 1) &&
         !(get_change_beside (runs, index, 1) / change * JUMP_RATIO >= 1);
}

static void
trace_pen (const FbTrendFrame *frame, const FbPen *pen, const FbTrendBand *band, const Tracer *tracer)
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

      if (frame->chart->is_clipped && y0 == last_y &&
          (run->min > band->axis.high || run->max < band->axis.low))
        {
          last_x = x1;
          continue;
        }
      if (!isnan (last_y) && (stepped || (!frame->chart->is_thinned && is_jump (pen->runs, i))))
        {
          add_line (tracer, last_x, last_y, x0, last_y);
          last_x = x0;
        }
      if (!isnan (last_y) && !isnan (y0))
        add_line (tracer, last_x, last_y, x0, y0);

      /* A wide run with a gap in it may be nearly all gap, so its samples are drawn at its end. */
      if (run->has_bad && x1 - x0 > 2)
        x0 = x1;

      /* A run whose extremes are its ends is taken for a slope, which keeps steep curves smooth. */
      if (!stepped && !run->has_bad && !isnan (y0) && !isnan (y1) &&
          run->min == MIN (run->first, run->last) && run->max == MAX (run->first, run->last))
        add_line (tracer, x0, y0, x1, y1);
      else if (run->min <= run->max)
        add_box (tracer, x0, x1, fb_trend_band_get_y (band, run->max), fb_trend_band_get_y (band, run->min));

      last_x = x1;
      last_y = y1;
    }
}

static void
stroke_path (cairo_t *cr, FbInk ink, double alpha, double width)
{
  fb_set_colour (cr, fb_colour_fade (ink.colour, ink.dashed ? alpha * 0.3 : alpha));
  cairo_set_line_width (cr, width);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  if (ink.dashed)
    {
      cairo_stroke_preserve (cr);
      fb_set_colour (cr, fb_colour_fade (ink.colour, alpha));
      cairo_set_dash (cr, (const double[]){ 5, 4 }, 2, 0);
    }
  cairo_stroke (cr);
}

/* Tints where a bool is true, as the raster does by itself. */
static void
shade_path (const FbTrendFrame *frame, const FbPen *pen, const FbTrendBand *band, FbColour colour)
{
  double from = NAN;

  for (guint i = 0; i < pen->runs->len; i++)
    {
      const FbRun *run = &g_array_index (pen->runs, FbRun, i);
      double x = CLAMP (fb_trend_frame_get_x (frame, run->first_us), frame->left, frame->right);

      if (!isnan (from) && (run->last != 1 || i + 1 == pen->runs->len))
        cairo_rectangle (frame->cr, from, band->top, x - from, band->bottom - band->top);
      if (run->last != 1 || isnan (from))
        from = run->last == 1 ? x : NAN;
    }
  fb_set_colour (frame->cr, colour);
  cairo_fill (frame->cr);
}

/* A gap narrower than the curve would not be seen, so a line marks where each begins. A strip in the pen's
 * ink runs under it, and leaves the lane to the other pens. */
static void
mark_gaps (const FbTrendFrame *frame, const FbPen *pen, const FbTrendBand *band, FbColour colour)
{
  const FbRun *runs = (FbRun *) pen->runs->data;

  for (guint i = 0; i < pen->runs->len; i++)
    if (runs[i].has_bad)
      {
        double from = fb_trend_frame_get_x (frame, runs[i].first_us), to;

        while (i + 1 < pen->runs->len && runs[i + 1].has_bad)
          i++;
        to = fb_trend_frame_get_x (
            frame, i + 1 < pen->runs->len && isnan (runs[i].last) ? runs[i + 1].first_us : runs[i].last_us);
        if (from >= frame->left && from <= frame->right)
          fb_trend_frame_tint (frame, from, band->top, 1, band->bottom - band->top + 1, 0.22);

        from = CLAMP (floor (from), frame->left, frame->right);
        to = CLAMP (floor (to), frame->left, frame->right);
        cairo_rectangle (frame->cr, from, band->bottom - 3.5, to - from, 4);
        fb_set_colour (frame->cr, fb_colour_fade (colour, 0.35));
        cairo_fill (frame->cr);
      }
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

typedef struct
{
  FbInk ink;
  double alpha, width;
  double shade; /* the opacity of the tint where a bool is true */
} Stroke;

static void
draw_curve (const FbTrendFrame *frame, const FbPen *pen, FbTrendBand band, Stroke stroke, FbRaster *raster)
{
  Tracer tracer = { raster, frame->cr, frame->right - frame->left };

  if (raster == NULL)
    {
      if (pen->type == FB_BOOL)
        shade_path (frame, pen, &band, fb_colour_fade (stroke.ink.colour, stroke.shade));
      cairo_save (frame->cr);
      cairo_translate (frame->cr, frame->left, 0);
      trace_pen (frame, pen, &band, &tracer);
      stroke_path (frame->cr, stroke.ink, stroke.alpha, stroke.width);
      cairo_restore (frame->cr);
      return;
    }

  band.top -= frame->top - OVERHANG;
  band.bottom -= frame->top - OVERHANG;
  trace_pen (frame, pen, &band, &tracer);
  if (pen->type == FB_BOOL)
    fb_raster_shade (raster, stroke.ink.colour, stroke.shade, band.bottom);
  fb_raster_stroke (raster, stroke.ink, stroke.alpha, stroke.width);
}

static double
get_alpha (const FbTrendChart *chart, int index)
{
  return chart->emphasised == NULL || chart->emphasised == chart->pens[index] ? 1 : 0.3;
}

static void
draw_compared (const FbTrendFrame *frame, int index, FbRaster *raster)
{
  const FbTrendChart *chart = frame->chart;
  FbInk ink = fb_palette_get_ink (chart->pens[index]->ink, chart->dark);

  draw_curve (frame, chart->compared[index], frame->bands[index],
              (Stroke){ { ink.colour }, get_alpha (chart, index) * (chart->dark ? 0.36 : 0.28), 4.5 },
              raster);
}

/* Dots on some of its samples, and a hairline through all. */
static void
draw_measured (const FbTrendFrame *frame, int index, FbRaster *raster)
{
  const FbTrendChart *chart = frame->chart;
  const GArray *runs = chart->measured[index]->runs;
  FbColour colour = fb_palette_get_ink (chart->pens[index]->ink, chart->dark).colour;
  double last_place = -1;

  draw_curve (frame, chart->measured[index], frame->bands[index],
              (Stroke){ { colour }, get_alpha (chart, index) * 0.35, 1 }, raster);
  for (guint i = 0; i < runs->len; i++)
    {
      const FbRun *run = &g_array_index (runs, FbRun, i);
      double x = fb_trend_frame_get_x (frame, run->first_us);

      /* Counted from time 0, so that the same samples have dots as the chart scrolls. */
      double place = floor ((x - fb_trend_frame_get_x (frame, 0)) / DOT_SPACING);

      if (place == last_place || x < frame->left || x > frame->right)
        continue;
      last_place = place;
      cairo_new_sub_path (frame->cr);
      cairo_arc (frame->cr, x, fb_trend_band_get_y (&frame->bands[index], run->first), DOT_RADIUS, 0,
                 2 * G_PI);
    }
  fb_set_colour (frame->cr, fb_colour_fade (colour, get_alpha (chart, index) * 0.8));
  cairo_fill (frame->cr);
}

static void
draw_pen (const FbTrendFrame *frame, int index, FbRaster *raster)
{
  const FbTrendChart *chart = frame->chart;
  const FbPen *pen = chart->pens[index];
  Stroke stroke = { fb_palette_get_ink (pen->ink, chart->dark), get_alpha (chart, index),
                    pen->type == FB_BOOL       ? 1.2
                    : chart->emphasised == pen ? 2.2
                                               : 1.7,
                    get_alpha (chart, index) * 0.3 };

  mark_gaps (frame, pen, &frame->bands[index], stroke.ink.colour);
  mark_lone_sample (frame, pen, &frame->bands[index], stroke.ink.colour);
  draw_curve (frame, pen, frame->bands[index], stroke, raster);

  stroke.ink.dashed = TRUE;
  stroke.shade /= 2;
  if (chart->foreseen[1] != NULL)
    draw_curve (frame, chart->foreseen[1][index], frame->bands[index],
                (Stroke){ stroke.ink, stroke.alpha * 0.45, 1.1 }, raster);
  if (chart->foreseen[0] != NULL)
    draw_curve (frame, chart->foreseen[0][index], frame->bands[index], stroke, raster);
}

void
fb_trend_draw_curves (const FbTrendFrame *frame)
{
  const FbTrendChart *chart = frame->chart;
  cairo_surface_type_t target = cairo_surface_get_type (cairo_get_target (frame->cr));
  g_autoptr (FbRaster) raster = target == CAIRO_SURFACE_TYPE_PDF || target == CAIRO_SURFACE_TYPE_SVG
                                    ? NULL
                                    : fb_raster_new (frame->right - frame->left + 1,
                                                     frame->bottom - frame->top + 2 * OVERHANG, chart->scale);

  for (int i = 0; chart->compared != NULL && i < chart->n_pens; i++)
    draw_compared (frame, i, raster);
  for (int i = 0; chart->measured != NULL && i < chart->n_pens; i++)
    if (chart->measured[i] != NULL)
      draw_measured (frame, i, raster);

  /* The first pen is usually the one that matters, so it is on top. */
  for (int i = chart->n_pens - 1; i >= 0; i--)
    if (chart->pens[i] != chart->emphasised)
      draw_pen (frame, i, raster);
  for (int i = 0; i < chart->n_pens; i++)
    if (chart->pens[i] == chart->emphasised)
      draw_pen (frame, i, raster);

  if (raster != NULL)
    fb_raster_paint (raster, frame->cr, frame->left, frame->top - OVERHANG);
}
