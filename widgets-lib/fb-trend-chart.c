#include "widgets-lib/fb-format.h"
#include "widgets-lib/fb-trend-private.h"

#define MARGIN 8
#define GAP 5
#define ANY_WIDTH 10000
#define SMALLEST_PLOT 16

int
fb_trend_frame_set_text (const FbTrendFrame *self, const char *text, int most)
{
  int width;

  pango_layout_set_width (self->layout, MAX (most, 1) * PANGO_SCALE);
  pango_layout_set_text (self->layout, text, -1);
  pango_layout_get_pixel_size (self->layout, &width, NULL);

  return width;
}

int
fb_trend_frame_set_tick (const FbTrendFrame *self, const FbAxis *axis, int index)
{
  g_autofree char *label = fb_axis_format_tick (axis, index);

  return fb_trend_frame_set_text (self, label, ANY_WIDTH);
}

void
fb_trend_frame_show_text (const FbTrendFrame *self, double x, double y, FbColour colour)
{
  int height;

  pango_layout_get_pixel_size (self->layout, NULL, &height);
  fb_set_colour (self->cr, colour);
  cairo_move_to (self->cr, round (x), round (y - height / 2.0));
  pango_cairo_show_layout (self->cr, self->layout);
  cairo_new_path (self->cr);
}

void
fb_trend_frame_tint (const FbTrendFrame *self, double x, double y, double width, double height, double alpha)
{
  fb_set_colour (self->cr, fb_colour_fade (self->theme->ink, alpha));
  cairo_rectangle (self->cr, floor (x), floor (y), width, height);
  cairo_fill (self->cr);
}

static void
draw_time_axis (const FbTrendFrame *frame)
{
  const FbTrendChart *chart = frame->chart;
  double pixel_us = (double) chart->span_us / (frame->right - frame->left);
  double lines = frame->right - frame->left < 20 * frame->line_height ? 4.2 : 5.5; /* for a label */
  gint64 step_us = fb_time_axis_get_step (pixel_us * frame->line_height * lines);
  int decimals = fb_time_axis_get_decimals (step_us);
  double free_from = 0;

  /* In the first hour, a chart of seconds needs no hours. */
  gsize skipped = chart->span_us < G_TIME_SPAN_MINUTE && chart->from_us + chart->span_us < G_TIME_SPAN_HOUR
                      ? strlen ("00:")
                      : 0;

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
      int width = fb_trend_frame_set_text (frame, label + skipped, ANY_WIDTH);
      double start = x - width / 2.0;

      fb_trend_frame_tint (frame, x, frame->top, 1, frame->bottom + 4 - frame->top, 0.1);
      if (start >= free_from && start + width <= chart->width)
        {
          fb_trend_frame_show_text (frame, start, frame->bottom + 3 + frame->line_height / 2.0,
                                    frame->theme->faint_ink);
          free_from = start + width + GAP;
        }
    }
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

FbTrendFrame
fb_trend_frame_start (const FbTrendChart *chart, cairo_t *cr, PangoContext *context)
{
  FbTrendFrame frame = { chart, fb_theme_get (chart->dark), cr, create_layout (context) };

  pango_layout_get_pixel_size (frame.layout, NULL, &frame.line_height);
  frame.right = chart->width - MARGIN;
  frame.top = GAP;
  frame.bottom = chart->height - frame.line_height - GAP - 1;

  return frame;
}

/* The scale of @pen must cover @other too. */
static void
look_beside (FbPen *pen, FbPen *other, gint64 from_us, gint64 to_us, double column_us)
{
  other->type = pen->type;
  other->stepped = pen->stepped;
  other->low = pen->low;
  other->high = pen->high;
  fb_pen_look (other, from_us, to_us, column_us);
  pen->min = MIN (pen->min, other->min);
  pen->max = MAX (pen->max, other->max);
}

/* The plot's width depends on the scales, which depend on this. The chart's is near enough. */
static void
look (const FbTrendChart *self)
{
  double column_us = (double) self->span_us / (self->width * self->scale);
  gint64 to_us = self->from_us + self->span_us;

  for (int i = 0; i < self->n_pens; i++)
    {
      fb_pen_look (self->pens[i], self->from_us, to_us, column_us);
      if (self->compared != NULL)
        look_beside (self->pens[i], self->compared[i], self->from_us, to_us, column_us);
      if (self->measured != NULL && self->measured[i] != NULL)
        look_beside (self->pens[i], self->measured[i], self->from_us, to_us, column_us);
      for (int faint = 0; faint < 2; faint++)
        if (self->foreseen[faint] != NULL)
          look_beside (self->pens[i], self->foreseen[faint][i], CLAMP (self->now_us, self->from_us, to_us),
                       to_us, column_us);
    }
}

FbRect
fb_trend_chart_draw (const FbTrendChart *self, cairo_t *cr, PangoContext *context)
{
  FbTrendFrame frame = fb_trend_frame_start (self, cr, context);
  g_autoptr (PangoLayout) layout = frame.layout;
  g_autofree FbTrendBand *bands = g_new0 (FbTrendBand, self->n_pens);
  FbRect plot = { 0 };

  g_return_val_if_fail (self->span_us > 0 && self->scale > 0 && layout != NULL, plot);

  frame.bands = bands;
  if (self->markers != NULL)
    frame.top += FB_MARKER_ROOM;
  if (frame.bottom - frame.top < SMALLEST_PLOT || frame.right < SMALLEST_PLOT)
    return plot;

  look (self);
  cairo_save (cr);
  fb_trend_draw_lanes (&frame);
  for (int i = 0; i < self->n_pens; i++)
    {
      self->pens[i]->top = bands[i].top;
      self->pens[i]->bottom = bands[i].bottom;
    }
  if (frame.right - frame.left >= SMALLEST_PLOT)
    {
      draw_time_axis (&frame);
      fb_trend_draw_markers (&frame);
      fb_trend_draw_curves (&frame);
      fb_trend_draw_present (&frame);
      fb_trend_draw_measures (&frame);
      fb_trend_draw_cursor (&frame);
      plot = fb_trend_frame_get_plot (&frame);
    }
  cairo_restore (cr);

  return plot;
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
