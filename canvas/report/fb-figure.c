#include "canvas/report/fb-figure.h"

#include "widgets-lib/fb-palette.h"
#include "widgets-lib/fb-text.h"

#include <glib/gi18n-lib.h>

#define GUTTER 52 /* left of the plot, so that the times of all figures line up */
#define BAND_COLOUR 0x1b7a43ff
#define FLAG_FONT ((FbFont){ 9.5 })
#define STATE_FONT ((FbFont){ 10.4 })
#define FLAG_HEIGHT 13
#define FLAG_ROWS 3

typedef struct
{
  gint64 time_us;
  char *label;
  gboolean is_failure;
} Flag;

struct FbFigure
{
  FbType type;
  gboolean is_stepped;
  gint64 span_us;
  GArray *runs, *bands, *markers, *flags;
};

static void
clear_flag (gpointer flag)
{
  g_free (((Flag *) flag)->label);
}

static void
add_point (GArray *runs, gint64 time_us, double value)
{
  gboolean is_bad = isnan (value);
  FbRun run = {
    time_us, time_us, value, value, is_bad ? INFINITY : value, is_bad ? -INFINITY : value, is_bad
  };

  g_array_append_val (runs, run);
}

/* The history has only changes, so a value is repeated until the next. */
static void
hold (GArray *runs, gint64 until_us)
{
  const FbRun *last = runs->len > 0 ? &g_array_index (runs, FbRun, runs->len - 1) : NULL;

  if (last != NULL && last->last_us < until_us)
    add_point (runs, until_us, last->last);
}

FbFigure *
fb_figure_new (const FbTrace *trace, FbType type, gint64 step_us, gint64 from_us, gint64 to_us)
{
  g_autoptr (FbFigure) self = g_new0 (FbFigure, 1);
  gboolean has_value = !isnan (fb_sample_get_value (&trace->start));

  self->type = type == FB_FLUID ? FB_REAL : type;
  self->is_stepped = step_us == 0;
  self->span_us = to_us - from_us;
  self->runs = g_array_new (FALSE, FALSE, sizeof (FbRun));
  self->bands = g_array_new (FALSE, FALSE, sizeof (FbFigureBand));
  self->markers = g_array_new (FALSE, FALSE, sizeof (FbMarker));
  self->flags = g_array_new (FALSE, FALSE, sizeof (Flag));
  g_array_set_clear_func (self->flags, clear_flag);

  if (has_value)
    add_point (self->runs, 0, fb_sample_get_value (&trace->start));
  for (guint i = 0; trace->columns != NULL && i < trace->columns->len; i++)
    {
      const FbPastColumn *column = &g_array_index (trace->columns, FbPastColumn, i);
      FbRun run = { column->first_us - from_us,
                    column->last_us - from_us,
                    column->first,
                    column->last,
                    column->min,
                    column->max,
                    column->has_bad };

      hold (self->runs, run.first_us - MAX (step_us, 1));
      g_array_append_val (self->runs, run);
      has_value |= run.min <= run.max;
    }
  hold (self->runs, self->span_us);
  return has_value && self->span_us > 0 ? g_steal_pointer (&self) : NULL;
}

void
fb_figure_free (FbFigure *self)
{
  g_array_unref (self->runs);
  g_array_unref (self->bands);
  g_array_unref (self->markers);
  g_array_unref (self->flags);
  g_free (self);
}

static double
pick (double value, guint bit)
{
  return value >= 0 && value <= G_MAXUINT ? (double) (((guint) value & bit) != 0) : NAN;
}

void
fb_figure_pick_bit (FbFigure *self, guint bit)
{
  self->type = FB_BOOL;
  for (guint i = 0; i < self->runs->len; i++)
    {
      FbRun *run = &g_array_index (self->runs, FbRun, i);
      double known[] = { pick (run->first, bit), pick (run->last, bit), pick (run->min, bit),
                         pick (run->max, bit) };

      *run = (FbRun){ run->first_us, run->last_us, known[0], known[1], INFINITY, -INFINITY, run->has_bad };
      for (guint j = 0; j < G_N_ELEMENTS (known); j++)
        {
          run->min = fmin (run->min, known[j]);
          run->max = fmax (run->max, known[j]);
        }
    }
}

void
fb_figure_add_band (FbFigure *self, FbFigureBand band)
{
  if (self->type != FB_BOOL)
    g_array_append_val (self->bands, band);
}

void
fb_figure_add_marker (FbFigure *self, gint64 time_us, FbMarkerKind kind)
{
  g_array_append_vals (self->markers, &(FbMarker){ time_us, kind, "" }, 1);
}

void
fb_figure_add_flag (FbFigure *self, gint64 time_us, const char *label, gboolean is_failure)
{
  guint index = 0;

  if (time_us < 0 || time_us > self->span_us)
    return;
  while (index < self->flags->len && g_array_index (self->flags, Flag, index).time_us <= time_us)
    index++;
  g_array_insert_vals (self->flags, index, &(Flag){ time_us, g_strdup (label), is_failure }, 1);
}

int
fb_figure_get_height (const FbFigure *self)
{
  return self->type == FB_BOOL ? 76 : 156;
}

/* Its scale takes in the bands, with some air. */
static FbPen *
make_pen (const FbFigure *self)
{
  FbPen *pen = fb_pen_new (0);
  double low = NAN, high = NAN;
  FbRun whole;

  fb_pen_set_label (pen, "", NULL);
  pen->type = self->type;
  pen->stepped = self->is_stepped;
  for (guint i = 0; i < self->runs->len; i++)
    fb_series_append_run (pen->series, &g_array_index (self->runs, FbRun, i));
  for (guint i = 0; i < self->bands->len; i++)
    {
      const FbFigureBand *band = &g_array_index (self->bands, FbFigureBand, i);

      low = fmin (low, fmin (band->low, band->high));
      high = fmax (high, fmax (band->low, band->high));
    }
  if (isfinite (high - low) && fb_series_get_whole (pen->series, &whole))
    {
      double air = (fmax (high, whole.max) - fmin (low, whole.min)) / 20;
      FbAxis axis = { 0 };

      fb_axis_follow (&axis, fmin (low - air, whole.min), fmax (high + air, whole.max), 4);
      pen->low = axis.low;
      pen->high = axis.high;
    }
  return pen;
}

static double
get_x (const FbFigure *self, FbRect plot, gint64 time_us)
{
  return plot.x + plot.width * (double) CLAMP (time_us, 0, self->span_us) / (double) self->span_us;
}

static double
get_y (const FbPen *pen, double value)
{
  return pen->bottom +
         (pen->top - pen->bottom) * (pen->type == FB_BOOL ? value : fb_axis_get_fraction (&pen->axis, value));
}

static void
draw_band (const FbFigure *self, cairo_t *cr, const FbFigureBand *band, FbRect plot, const FbPen *pen)
{
  double left = get_x (self, plot, band->from_us), right = get_x (self, plot, band->to_us);
  double top = isnan (band->high) ? pen->top : get_y (pen, band->high);
  double bottom = isnan (band->low) ? pen->bottom : get_y (pen, band->low);

  fb_set_colour (cr, fb_colour_fade (BAND_COLOUR, 0.13));
  cairo_rectangle (cr, left, top, right - left, bottom - top);
  cairo_fill (cr);
  for (int side = 0; side < 2; side++)
    if (!isnan (side == 0 ? band->high : band->low))
      cairo_rectangle (cr, left, (side == 0 ? top : bottom) - 0.4, right - left, 0.8);
  fb_set_colour (cr, BAND_COLOUR);
  cairo_fill (cr);
}

/* Each label takes the first row that has room for it. */
static void
draw_flags (const FbFigure *self, cairo_t *cr, FbRect plot)
{
  const FbTheme *theme = fb_theme_get (FALSE);
  double free_from[FLAG_ROWS] = { 0 };

  cairo_set_line_width (cr, 1);
  for (guint i = 0; i < self->flags->len; i++)
    {
      const Flag *flag = &g_array_index (self->flags, Flag, i);
      double x = get_x (self, plot, flag->time_us), width = fb_text_estimate (flag->label, FLAG_FONT) + 6;
      FbRect box = { x + width > plot.x + plot.width ? x - width : x, plot.y + 2, width, FLAG_HEIGHT };
      int row = 0;

      fb_set_colour (cr, flag->is_failure ? theme->fault : theme->faint_ink);
      cairo_set_dash (cr, (const double[]){ 4, 3 }, flag->is_failure ? 0 : 2, 0);
      cairo_move_to (cr, x, plot.y + 2);
      cairo_line_to (cr, x, plot.y + plot.height);
      cairo_stroke (cr);

      while (row < FLAG_ROWS && box.x < free_from[row])
        row++;
      if (row == FLAG_ROWS)
        continue;
      free_from[row] = box.x + width + 2;
      box.y += row * (FLAG_HEIGHT + 1);
      cairo_rectangle (cr, box.x, box.y, box.width, box.height);
      cairo_fill (cr);
      fb_set_colour (cr, theme->on_fault);
      fb_text_draw (cr, flag->label, FLAG_FONT, box, FB_ALIGN_CENTRE);
    }
}

static void
name_states (cairo_t *cr, const FbPen *pen)
{
  fb_set_colour (cr, fb_theme_get (FALSE)->faint_ink);
  for (int is_on = 0; is_on < 2; is_on++)
    fb_text_draw (cr, is_on ? _ ("On") : _ ("Off"), STATE_FONT,
                  (FbRect){ 0, get_y (pen, is_on) - 6, GUTTER - 5, 12 }, FB_ALIGN_RIGHT);
}

static FbRect
measure_plot (const FbTrendChart *chart, PangoContext *context)
{
  cairo_surface_t *nowhere = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
  cairo_t *cr = cairo_create (nowhere);
  FbRect plot = fb_trend_chart_draw (chart, cr, context);

  cairo_destroy (cr);
  cairo_surface_destroy (nowhere);
  return plot;
}

void
fb_figure_draw (const FbFigure *self, cairo_t *cr, PangoContext *context)
{
  g_autoptr (FbPen) pen = make_pen (self);
  FbTrendChart chart = { .pens = &pen,
                         .n_pens = 1,
                         .span_us = self->span_us,
                         .width = FB_FIGURE_WIDTH,
                         .height = fb_figure_get_height (self),
                         .scale = 1,
                         .cursor_x = -1,
                         .markers = self->markers };
  FbRect plot = measure_plot (&chart, context);
  int indent = MAX (GUTTER - (int) plot.x, 0);

  chart.width -= indent;
  plot.width -= indent;
  cairo_save (cr);
  cairo_translate (cr, indent, 0);
  for (guint i = 0; i < self->bands->len; i++)
    draw_band (self, cr, &g_array_index (self->bands, FbFigureBand, i), plot, pen);
  fb_trend_chart_draw (&chart, cr, context);
  draw_flags (self, cr, plot);
  cairo_restore (cr);
  if (self->type == FB_BOOL)
    name_states (cr, pen);
}
