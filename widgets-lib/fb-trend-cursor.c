#include "widgets-lib/fb-format.h"
#include "widgets-lib/fb-painter.h"
#include "widgets-lib/fb-trend-private.h"

#define PADDING 7
#define SWATCH 12
#define OFFSET 12
#define WIDEST_TEXT 130
#define WIDEST_VALUE 190

/* NAN where the pen has not been. */
static double
read_pen (const FbPen *pen, gint64 time_us)
{
  FbRun whole;

  if (!fb_series_get_whole (pen->series, &whole) || time_us > whole.last_us)
    return NAN;

  return fb_series_get_value (pen->series, time_us);
}

static double
read_chart (const FbTrendChart *chart, int index, gint64 time_us)
{
  gboolean is_foreseen = chart->foreseen[0] != NULL && time_us >= chart->now_us;

  return read_pen (is_foreseen ? chart->foreseen[0][index] : chart->pens[index], time_us);
}

static char *
format_value (const FbPen *pen, double value, const char *unit)
{
  return fb_format_reading ((FbReading){ value }, pen->type, unit);
}

static double
read_measured (const FbTrendChart *chart, int index, gint64 time_us)
{
  return chart->measured != NULL && chart->measured[index] != NULL
             ? read_pen (chart->measured[index], time_us)
             : NAN;
}

/* That of the other branch is in brackets, and that of a recording follows a dot. */
static int
set_value_text (const FbTrendFrame *frame, int index, gint64 time_us)
{
  const FbTrendChart *chart = frame->chart;
  const FbPen *pen = chart->pens[index];
  double measured = read_measured (chart, index, time_us);
  double live = read_chart (chart, index, time_us);
  gboolean is_only_measured = isnan (live) && !isnan (measured);
  g_autofree char *own = is_only_measured ? NULL : format_value (pen, live, pen->unit);
  g_autofree char *other =
      chart->compared != NULL ? format_value (pen, read_pen (chart->compared[index], time_us), NULL) : NULL;
  g_autofree char *recorded =
      !isnan (measured) ? format_value (pen, measured, is_only_measured ? pen->unit : NULL) : NULL;
  g_autoptr (GString) text = g_string_new (own);

  if (other != NULL)
    g_string_append_printf (text, " (%s)", other);
  if (recorded != NULL)
    g_string_append_printf (text, "  • %s", recorded);
  return fb_trend_frame_set_text (frame, text->str, WIDEST_VALUE);
}

static void
draw_card (const FbTrendFrame *frame, double x, double y, double width, double height)
{
  FbPainter painter = { .cr = frame->cr, .theme = frame->theme, .zoom = 1, .density = frame->chart->scale };

  fb_painter_set_line (&painter, frame->theme->outline, 1);
  fb_painter_add_box (&painter, (FbRect){ x, y, width, height }, 6);
  fb_painter_finish (&painter, fb_colour_fade (frame->theme->block, 0.95), frame->theme->outline);
}

/* The time, and below it the pens, in as many columns as the height demands. */
static void
draw_readout (const FbTrendFrame *frame, gint64 time_us)
{
  const FbTrendChart *chart = frame->chart;
  gint64 pixel_us = fb_time_axis_get_step ((double) chart->span_us / (frame->right - frame->left) / 2);
  g_autofree char *clock = fb_format_clock (time_us, fb_time_axis_get_decimals (pixel_us));
  int most_rows = MAX ((chart->height - 4 * PADDING) / frame->line_height - 1, 1);
  int n_columns = (chart->n_pens + most_rows - 1) / most_rows;
  int n_rows = (chart->n_pens + n_columns - 1) / n_columns;
  int name_width = 0, value_width = 0, column_width, width, x, y = PADDING;

  for (int i = 0; i < chart->n_pens; i++)
    {
      int name = fb_trend_frame_set_text (frame, chart->pens[i]->name, WIDEST_TEXT);
      int value = set_value_text (frame, i, time_us);

      name_width = MAX (name_width, name);
      value_width = MAX (value_width, value);
    }
  column_width = SWATCH + name_width + value_width + 4 * PADDING;
  width = fb_trend_frame_set_text (frame, clock, WIDEST_TEXT) + 2 * PADDING;
  width = MAX (width, n_columns * column_width + PADDING);

  x = (int) chart->cursor_x + OFFSET;
  if (x + width >= chart->width)
    x = MAX ((int) chart->cursor_x - OFFSET - width, 0);

  draw_card (frame, x, y, width, (n_rows + 1) * frame->line_height + 2 * PADDING);
  y += PADDING + frame->line_height / 2;
  fb_trend_frame_show_text (frame, x + PADDING, y, frame->theme->faint_ink);

  for (int i = 0; i < chart->n_pens; i++)
    {
      const FbPen *pen = chart->pens[i];
      int left = x + PADDING + i / n_rows * column_width;
      int middle = y + (i % n_rows + 1) * frame->line_height;

      fb_ink_draw_swatch (fb_palette_get_ink (pen->ink, chart->dark), frame->cr, left, middle, SWATCH);
      fb_trend_frame_set_text (frame, pen->name, WIDEST_TEXT);
      fb_trend_frame_show_text (frame, left + SWATCH + PADDING, middle, frame->theme->faint_ink);
      fb_trend_frame_show_text (frame, left + column_width - PADDING - set_value_text (frame, i, time_us),
                                middle, frame->theme->ink);
    }
}

void
fb_trend_draw_cursor (const FbTrendFrame *frame)
{
  const FbTrendChart *chart = frame->chart;
  double fraction = (chart->cursor_x - frame->left) / (frame->right - frame->left);
  double x = floor (chart->cursor_x);
  gboolean reached = FALSE;
  gint64 time_us;

  if (!(fraction >= 0 && fraction <= 1) || chart->n_pens == 0)
    return;

  time_us = chart->from_us + llround (fraction * (double) chart->span_us);
  for (int i = 0; i < chart->n_pens; i++)
    reached |= !isnan (read_chart (chart, i, time_us)) || !isnan (read_measured (chart, i, time_us)) ||
               (chart->compared != NULL && !isnan (read_pen (chart->compared[i], time_us)));
  if (!reached)
    return;
  fb_trend_frame_tint (frame, x, frame->top, 1, frame->bottom - frame->top, 0.45);

  for (int i = 0; i < chart->n_pens; i++)
    {
      double value = read_chart (chart, i, time_us);

      if (isnan (value))
        continue;
      fb_set_colour (frame->cr, fb_palette_get_ink (chart->pens[i]->ink, chart->dark).colour);
      cairo_arc (frame->cr, x + 0.5, fb_trend_band_get_y (&frame->bands[i], value), 3.2, 0, 2 * G_PI);
      cairo_fill (frame->cr);
    }

  draw_readout (frame, time_us);
}
