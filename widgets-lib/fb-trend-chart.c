#include "widgets-lib/fb-format.h"
#include "widgets-lib/fb-trend-private.h"

#define MARGIN 8
#define GAP 5
#define STRIPE 3 /* beside an axis, for each of its pens */
#define ANY_WIDTH 10000
#define SMALLEST_PLOT 16

/* The axes may take this part of the width. Those that do not fit are shown on emphasis. */
#define AXES_PART 0.4

#define GRID_ALPHA 0.09
#define LABEL_ALPHA 0.68

int
fb_trend_frame_set_text (const FbTrendFrame *self, const char *text, int most)
{
  int width;

  pango_layout_set_width (self->layout, MAX (most, 1) * PANGO_SCALE);
  pango_layout_set_text (self->layout, text, -1);
  pango_layout_get_pixel_size (self->layout, &width, NULL);

  return width;
}

void
fb_trend_frame_show_text (const FbTrendFrame *self, double x, double y, double alpha)
{
  int height;

  pango_layout_get_pixel_size (self->layout, NULL, &height);
  fb_set_colour (self->cr, fb_colour_fade (fb_theme_get (self->chart->dark)->ink, alpha));
  cairo_move_to (self->cr, round (x), round (y - height / 2.0));
  pango_cairo_show_layout (self->cr, self->layout);
  cairo_new_path (self->cr);
}

FbTrendBand
fb_trend_frame_get_band (const FbTrendFrame *self, int pen)
{
  FbPen *const *pens = self->chart->pens;
  int top = self->lanes_top, inset = self->lane_height / 5;

  /* The halves put lines on the centres of pixels. */
  if (pens[pen]->type != FB_BOOL)
    return (FbTrendBand){ pens[pens[pen]->leader]->axis, self->top + 0.5, self->middle + 0.5 };

  for (int i = 0; i < pen; i++)
    if (pens[i]->type == FB_BOOL)
      top += self->lane_height;

  return (FbTrendBand){ { 0, 1, 1 }, top + inset + 0.5, top + self->lane_height - inset - 0.5 };
}

static void
draw_rule (const FbTrendFrame *frame, double x, double y, double width, double height, double alpha)
{
  fb_set_colour (frame->cr, fb_colour_fade (fb_theme_get (frame->chart->dark)->ink, alpha));
  cairo_rectangle (frame->cr, floor (x), floor (y), width, height);
  cairo_fill (frame->cr);
}

/* An axis is marked with the inks of its pens, unless it is the only one. */
static int
count_stripes (const FbTrendChart *chart, int leader)
{
  int count = 0, others = 0;

  for (int i = 0; i < chart->n_pens; i++)
    if (chart->pens[i]->leader == leader)
      count++;
    else if (chart->pens[i]->leader >= 0)
      others++;

  return others > 0 ? count : 0;
}

static int
measure_axis (const FbTrendFrame *frame, int leader)
{
  const FbAxis *axis = &frame->chart->pens[leader]->axis;
  int width = 2 * frame->line_height;

  for (int i = 0; i < fb_axis_count_ticks (axis); i++)
    {
      g_autofree char *label = fb_axis_format_tick (axis, i);
      int needed = fb_trend_frame_set_text (frame, label, ANY_WIDTH);

      width = MAX (width, needed);
    }

  return MARGIN + width + GAP + STRIPE * count_stripes (frame->chart, leader);
}

static void
draw_axis (const FbTrendFrame *frame, int leader, int right, int width)
{
  const FbTrendChart *chart = frame->chart;
  FbTrendBand band = fb_trend_frame_get_band (frame, leader);
  const char *unit = chart->pens[leader]->unit;
  int x = right - STRIPE * count_stripes (chart, leader);

  for (int i = 0; i < fb_axis_count_ticks (&band.axis); i++)
    {
      g_autofree char *label = fb_axis_format_tick (&band.axis, i);
      double y = fb_trend_band_get_y (&band, fb_axis_get_tick (&band.axis, i));

      fb_trend_frame_show_text (frame, x - GAP - fb_trend_frame_set_text (frame, label, ANY_WIDTH), y,
                                LABEL_ALPHA);
      draw_rule (frame, x - 3, y, 3, 1, 0.35);
    }
  if (unit != NULL)
    fb_trend_frame_show_text (frame, right - fb_trend_frame_set_text (frame, unit, width - GAP),
                              frame->top - frame->line_height, 0.85);

  for (int i = 0; i < chart->n_pens && x < right; i++)
    if (chart->pens[i]->leader == leader)
      {
        FbInk ink = fb_palette_get_ink (chart->pens[i]->ink, chart->dark);
        int height = frame->middle + 1 - frame->top, period = ink.dashed ? 9 : height;

        for (int y = 0; y < height; y += period)
          cairo_rectangle (frame->cr, x, frame->top + y, STRIPE - 1,
                           ink.dashed ? MIN (6, height - y) : height);
        fb_set_colour (frame->cr, ink.colour);
        cairo_fill (frame->cr);
        x += STRIPE;
      }
}

/* Draws as many axes as fit, from the plot outwards, and sets the plot's left edge. */
static void
draw_axes (FbTrendFrame *frame)
{
  const FbTrendChart *chart = frame->chart;
  g_autofree int *leaders = g_new0 (int, chart->n_pens);
  g_autofree int *widths = g_new0 (int, chart->n_pens);
  int n_shown = 0, total = 0, right;
  FbTrendBand grid;

  for (int i = 0; i < chart->n_pens; i++)
    if (chart->pens[i]->leader == i)
      {
        int width = measure_axis (frame, i);

        if (n_shown == 0 || total + width <= chart->width * AXES_PART)
          {
            leaders[n_shown] = i;
            widths[n_shown++] = width;
            total += width;
          }
        else if (chart->emphasised != NULL && chart->emphasised->leader == i)
          leaders[n_shown - 1] = i;
      }

  frame->left = right = MAX (frame->left, total);
  if (n_shown == 0)
    return;

  for (int i = 0; i < n_shown; right -= widths[i++])
    draw_axis (frame, leaders[i], right, widths[i]);

  grid = fb_trend_frame_get_band (frame, leaders[0]);
  for (int i = 0; i < fb_axis_count_ticks (&grid.axis); i++)
    draw_rule (frame, frame->left, fb_trend_band_get_y (&grid, fb_axis_get_tick (&grid.axis, i)),
               MAX (frame->right - frame->left, 0), 1, GRID_ALPHA);
}

static void
draw_lanes (const FbTrendFrame *frame)
{
  for (int i = 0; i < frame->chart->n_pens; i++)
    if (frame->chart->pens[i]->type == FB_BOOL)
      {
        FbTrendBand band = fb_trend_frame_get_band (frame, i);
        int width = fb_trend_frame_set_text (frame, frame->chart->pens[i]->name, frame->left - GAP - MARGIN);

        draw_rule (frame, frame->left, band.top, frame->right - frame->left, band.bottom - band.top + 1,
                   0.035);
        if (frame->lane_height >= frame->line_height - 3)
          fb_trend_frame_show_text (frame, frame->left - GAP - width, (band.top + band.bottom) / 2,
                                    LABEL_ALPHA);
      }
}

static void
draw_time_axis (const FbTrendFrame *frame)
{
  const FbTrendChart *chart = frame->chart;
  double pixel_us = (double) chart->span_us / (frame->right - frame->left);
  gint64 step_us = fb_time_axis_get_step (pixel_us * frame->line_height * 5.5);
  int decimals = fb_time_axis_get_decimals (step_us);
  double free_from = 0;

  if (decimals > 1)
    {
      step_us = fb_time_axis_get_step (pixel_us * frame->line_height * (5 + 0.5 * decimals));
      decimals = fb_time_axis_get_decimals (step_us);
    }

  for (gint64 time_us = (chart->from_us + step_us - 1) / step_us * step_us;
       time_us - chart->from_us <= chart->span_us; time_us += step_us)
    {
      g_autofree char *label = fb_format_clock (time_us, decimals);
      double x = fb_trend_frame_get_x (frame, time_us);
      int width = fb_trend_frame_set_text (frame, label, ANY_WIDTH);
      double start = x - width / 2.0;

      draw_rule (frame, x, frame->top, 1, frame->bottom + 4 - frame->top, GRID_ALPHA);
      if (start >= free_from && start + width <= chart->width)
        {
          fb_trend_frame_show_text (frame, start, frame->bottom + GAP + 1 + frame->line_height / 2.0,
                                    LABEL_ALPHA);
          free_from = start + width + GAP;
        }
    }
}

/* Shares the height between numbers and lanes, and leaves room for the lanes' names. */
static void
divide (FbTrendFrame *frame)
{
  const FbTrendChart *chart = frame->chart;
  int n_lanes = 0, room;

  frame->left = MARGIN;
  frame->right = chart->width - MARGIN;
  frame->top = MARGIN + frame->line_height / 3;
  frame->bottom = chart->height - frame->line_height - 2 * GAP;

  for (int i = 0; i < chart->n_pens; i++)
    if (chart->pens[i]->type == FB_BOOL)
      {
        int width = fb_trend_frame_set_text (frame, chart->pens[i]->name, chart->width / 5);

        frame->left = MAX (frame->left, MARGIN + width + GAP + 1);
        n_lanes++;
      }
    else if (chart->pens[i]->unit != NULL)
      frame->top = frame->line_height * 3 / 2 + 3;

  room = frame->bottom - frame->top;
  frame->middle = frame->lanes_top = frame->bottom;
  if (n_lanes == 0)
    return;

  if (n_lanes == chart->n_pens)
    {
      frame->lane_height = MIN (room / n_lanes, 4 * frame->line_height);
      frame->lanes_top = frame->top = frame->bottom - n_lanes * frame->lane_height;
      return;
    }

  frame->lane_height = MIN (room * 3 / 5 / n_lanes, MAX (frame->line_height + 3, room / 14));
  frame->lanes_top = frame->bottom - n_lanes * frame->lane_height;
  frame->middle = frame->lanes_top - frame->line_height / 2;
}

static PangoLayout *
create_layout (PangoContext *context)
{
  PangoLayout *layout = pango_layout_new (context);
  PangoAttrList *attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_attr_list_insert (attributes, pango_attr_scale_new (0.8));
  pango_layout_set_attributes (layout, attributes);
  pango_attr_list_unref (attributes);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_text (layout, "0", -1);

  return layout;
}

void
fb_trend_chart_draw (const FbTrendChart *self, cairo_t *cr, PangoContext *context)
{
  g_autoptr (PangoLayout) layout = create_layout (context);
  FbTrendFrame frame = { .chart = self, .cr = cr, .layout = layout };
  int lines;

  g_return_if_fail (self->span_us > 0 && self->scale > 0);

  pango_layout_get_pixel_size (layout, NULL, &frame.line_height);
  divide (&frame);
  if (frame.bottom - frame.top < SMALLEST_PLOT || frame.right - frame.left < SMALLEST_PLOT)
    return;

  /* The plot's width depends on the scales, which depend on this. The chart's is near enough. */
  for (int i = 0; i < self->n_pens; i++)
    fb_pen_look (self->pens[i], self->from_us, self->from_us + self->span_us,
                 (double) self->span_us / (self->width * self->scale));
  lines = (frame.middle - frame.top) / MAX (frame.line_height, 1);
  fb_pens_share_axes (self->pens, self->n_pens, lines >= 22 ? 10 : lines >= 5 ? 4 : 2);

  cairo_save (cr);
  draw_axes (&frame);
  if (frame.right - frame.left >= SMALLEST_PLOT)
    {
      draw_lanes (&frame);
      draw_time_axis (&frame);
      fb_trend_draw_curves (&frame);
      fb_trend_draw_cursor (&frame);
    }
  cairo_restore (cr);
}

gint64
fb_trend_chart_follow (const FbTrendChart *self, gint64 now_us)
{
  gint64 oldest_us = now_us;

  for (int i = 0; i < self->n_pens; i++)
    {
      FbRun whole;

      if (fb_series_get_whole (self->pens[i]->series, &whole))
        {
          oldest_us = MIN (oldest_us, whole.first_us);
          now_us = MAX (now_us, whole.last_us);
        }
    }

  return MAX (oldest_us, now_us - self->span_us);
}
