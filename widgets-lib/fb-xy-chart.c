#include "widgets-lib/fb-trend-private.h"

#define MARGIN 8
#define GAP 5
#define SMALLEST_PLOT 16
#define N_COLUMNS 1500

/* Sets @axis over @pens. */
static void
follow (FbAxis *axis, FbPen *const *pens, int n_pens, int divisions)
{
  double min = INFINITY, max = -INFINITY;

  for (int i = 0; i < n_pens; i++)
    {
      min = MIN (min, pens[i]->min);
      max = MAX (max, pens[i]->max);
    }
  if (min < max && min == pens[0]->low && max == pens[0]->high)
    fb_axis_set_range (axis, min, max, divisions);
  else
    fb_axis_follow (axis, min <= max ? min : 0, min <= max ? max : 1, divisions);
}

static int
set_name_text (const FbTrendFrame *frame, const FbPen *pen, int most)
{
  g_autofree char *text = pen->unit != NULL ? g_strdup_printf ("%s (%s)", pen->name, pen->unit) : NULL;

  return fb_trend_frame_set_text (frame, text != NULL ? text : pen->name, most);
}

static FbPoint
place (const FbTrendFrame *frame, double x, double y)
{
  FbPen *const *pens = frame->chart->pens;

  return (FbPoint){
    frame->left + 0.5 + (frame->right - frame->left) * fb_axis_get_fraction (&pens[0]->axis, x),
    frame->bottom + 0.5 - (frame->bottom - frame->top) * fb_axis_get_fraction (&pens[1]->axis, y)
  };
}

/* Draws the names at the left, and sets `left`. */
static void
draw_names (FbTrendFrame *frame)
{
  const FbTrendChart *chart = frame->chart;
  int n_lines = MIN (chart->n_pens - 1, (frame->bottom - frame->top) / frame->line_height);
  int names = 0, ticks = 0;

  for (int i = 0; i < n_lines; i++)
    {
      int width = set_name_text (frame, chart->pens[i + 1], chart->width / 6);

      names = MAX (names, width);
      fb_trend_frame_show_text (
          frame, MARGIN, (frame->top + frame->bottom + (2 * i + 1 - n_lines) * frame->line_height) / 2.0,
          fb_palette_get_ink (chart->pens[i + 1]->ink, chart->dark).colour);
    }
  for (int i = 0; i < fb_axis_count_ticks (&chart->pens[1]->axis); i++)
    {
      int width = fb_trend_frame_set_tick (frame, &chart->pens[1]->axis, i);

      ticks = MAX (ticks, MAX (width, 2 * frame->line_height));
    }
  frame->left = MARGIN + names + ticks + 2 * GAP;
}

static void
draw_grid (const FbTrendFrame *frame)
{
  const FbAxis *across = &frame->chart->pens[0]->axis, *up = &frame->chart->pens[1]->axis;
  FbRect plot = fb_trend_frame_get_plot (frame);
  double y = frame->bottom + 3 + frame->line_height / 2.0, free_from = 0;
  int width = set_name_text (frame, frame->chart->pens[0], (int) plot.width);

  fb_trend_frame_show_text (frame, plot.x + (plot.width - width) / 2, y + frame->line_height,
                            frame->theme->ink);
  fb_trend_frame_tint (frame, plot.x, plot.y, plot.width + 1, plot.height + 1, 0.04);
  for (int i = 0; i < fb_axis_count_ticks (across); i++)
    {
      double x = place (frame, fb_axis_get_tick (across, i), 0).x, start;

      width = fb_trend_frame_set_tick (frame, across, i);
      start = MIN (x - width / 2.0, frame->chart->width - width - 1);
      fb_trend_frame_tint (frame, x, plot.y, 1, plot.height + 4, 0.11);
      if (start < free_from)
        continue;
      fb_trend_frame_show_text (frame, start, y, frame->theme->faint_ink);
      free_from = start + width + GAP;
    }
  for (int i = 0; i < fb_axis_count_ticks (up); i++)
    {
      y = place (frame, 0, fb_axis_get_tick (up, i)).y;
      fb_trend_frame_tint (frame, plot.x - 3, y, plot.width + 4, 1, 0.11);
      fb_trend_frame_show_text (frame, plot.x - GAP - fb_trend_frame_set_tick (frame, up, i), y,
                                frame->theme->faint_ink);
    }
}

static gint64
get_end_us (const FbPen *pen, guint run)
{
  return run < pen->runs->len ? g_array_index (pen->runs, FbRun, run).last_us : G_MAXINT64;
}

/* There is a point wherever either pen has a sample, with the other's value then. */
static void
draw_curve (const FbTrendFrame *frame, const FbPen *pen)
{
  const FbTrendChart *chart = frame->chart;
  const FbPen *first = chart->pens[0];
  FbInk ink = fb_palette_get_ink (pen->ink, chart->dark);
  FbPoint last = { NAN, NAN }, drawn = last;
  gint64 time_us;

  for (guint i = 0, j = 0;
       (time_us = MIN (get_end_us (first, i), get_end_us (pen, j))) <= chart->from_us + chart->span_us;)
    {
      i += get_end_us (first, i) == time_us;
      j += get_end_us (pen, j) == time_us;
      time_us = MAX (time_us, chart->from_us);
      last = place (frame, fb_series_get_value (first->series, time_us),
                    fb_series_get_value (pen->series, time_us));
      if (fb_point_distance (last, drawn) < 1)
        continue;
      drawn = last;
      if (isnan (last.x + last.y))
        cairo_new_sub_path (frame->cr);
      else
        cairo_line_to (frame->cr, last.x, last.y);
    }

  fb_set_colour (frame->cr, fb_colour_fade (ink.colour,
                                            chart->emphasised == NULL || chart->emphasised == pen ? 1 : 0.3));
  cairo_set_dash (frame->cr, (const double[]){ 6, 3 }, ink.dashed ? 2 : 0, 0);
  cairo_stroke (frame->cr);
  if (!isnan (last.x + last.y))
    cairo_arc (frame->cr, last.x, last.y, 4, 0, 2 * G_PI);
  cairo_fill (frame->cr);
}

FbRect
fb_xy_chart_draw (const FbTrendChart *self, cairo_t *cr, PangoContext *context)
{
  FbTrendFrame frame = fb_trend_frame_start (self, cr, context);
  g_autoptr (PangoLayout) layout = frame.layout;
  FbRect plot = { 0 };
  int lines;

  g_return_val_if_fail (self->span_us > 0 && layout != NULL, plot);

  frame.top += GAP;
  frame.right -= GAP;
  frame.bottom -= frame.line_height;
  lines = (frame.bottom - frame.top) / MAX (frame.line_height, 1);
  if (self->n_pens < 2 || lines < 2)
    return plot;

  for (int i = 0; i < self->n_pens; i++)
    fb_pen_look (self->pens[i], self->from_us, self->from_us + self->span_us,
                 (double) self->span_us / N_COLUMNS);
  follow (&self->pens[0]->axis, self->pens, 1, self->width >= 40 * frame.line_height ? 10 : 4);
  follow (&self->pens[1]->axis, self->pens + 1, self->n_pens - 1, lines >= 22 ? 10 : lines >= 5 ? 4 : 2);

  cairo_save (cr);
  draw_names (&frame);
  if (frame.right - frame.left >= SMALLEST_PLOT)
    {
      draw_grid (&frame);
      cairo_set_line_width (cr, 1.5);
      cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
      for (int i = self->n_pens - 1; i > 0; i--)
        draw_curve (&frame, self->pens[i]);
      plot = fb_trend_frame_get_plot (&frame);
    }
  cairo_restore (cr);

  return plot;
}
