/* What is laid over a trend's time: markers of events, the present, the two cursors, and a stretch being
 * chosen. */
#include "widgets-lib/fb-format.h"
#include "widgets-lib/fb-trend-private.h"

#include <glib/gi18n-lib.h>

#define RADIUS 4
#define REACH 6
#define ROOM_FOR_LINE 40 /* markers that are closer on average get no lines, which would hide the curves */
#define MOST_LINES 8
#define MOST_CHARACTERS 120

static double
locate (const FbTrendChart *chart, FbRect plot, gint64 time_us)
{
  double fraction = (double) (time_us - chart->from_us) / (double) chart->span_us;

  return fraction >= 0 && fraction <= 1 ? floor (plot.x + fraction * plot.width) : NAN;
}

/* Each kind has a shape, as well as a colour. */
static void
draw_marker (const FbTrendFrame *frame, const FbMarker *marker, gboolean has_line)
{
  const FbColour colours[] = { frame->theme->faint_ink, frame->theme->accent, frame->theme->fault };
  cairo_t *cr = frame->cr;
  FbMarkerKind kind = marker->kind;
  FbColour colour = fb_colour_fade (colours[kind], marker->is_faint ? 0.45 : 1);
  double x = locate (frame->chart, fb_trend_frame_get_plot (frame), marker->time_us), y = frame->top - RADIUS;

  fb_set_colour (cr, fb_colour_fade (colour, 0.25));
  if (has_line)
    cairo_rectangle (cr, x, frame->top, 1, frame->bottom - frame->top);
  cairo_fill (cr);

  x += 0.5;
  if (kind == FB_MARKER_ALARM)
    {
      cairo_move_to (cr, x - RADIUS - 0.5, y - RADIUS);
      cairo_line_to (cr, x + RADIUS + 0.5, y - RADIUS);
      cairo_line_to (cr, x, y + RADIUS);
      cairo_close_path (cr);
    }
  else if (kind == FB_MARKER_OPERATION)
    cairo_arc (cr, x, y, RADIUS - 0.5, 0, 2 * G_PI);
  else
    cairo_rectangle (cr, x - 2.5, y - 2, 5, 5);
  fb_set_colour (cr, colour);
  cairo_set_line_width (cr, 1.2);
  (marker->is_foreseen ? cairo_stroke : cairo_fill) (cr);
}

/* Fills @places with those of @kind that do not hide each other, and returns how many there are. */
static int
place_markers (const FbTrendFrame *frame, FbMarkerKind kind, const FbMarker **places)
{
  double free_from = 0;
  int count = 0;

  for (guint i = 0; i < frame->chart->markers->len; i++)
    {
      const FbMarker *marker = &g_array_index (frame->chart->markers, FbMarker, i);
      double x = locate (frame->chart, fb_trend_frame_get_plot (frame), marker->time_us);

      if (marker->kind == kind && x >= free_from)
        {
          places[count++] = marker;
          free_from = x + REACH;
        }
    }
  return count;
}

void
fb_trend_draw_markers (const FbTrendFrame *frame)
{
  g_autofree const FbMarker **places = g_new (const FbMarker *, frame->right / REACH + 1);

  for (FbMarkerKind kind = FB_MARKER_EDIT; frame->chart->markers != NULL && kind <= FB_MARKER_ALARM; kind++)
    {
      int count = place_markers (frame, kind, places);

      for (int i = 0; i < count; i++)
        draw_marker (frame, places[i], count * ROOM_FOR_LINE <= frame->right - frame->left);
    }
}

char *
fb_trend_chart_describe_markers (const FbTrendChart *self, FbRect plot, FbPoint point)
{
  g_autoptr (GString) text = g_string_new (NULL);
  int count = 0;

  for (guint i = 0; self->markers != NULL && point.y <= plot.y + RADIUS && i < self->markers->len; i++)
    {
      const FbMarker *marker = &g_array_index (self->markers, FbMarker, i);

      if (fabs (locate (self, plot, marker->time_us) - point.x) <= REACH && count++ < MOST_LINES)
        {
          g_autofree char *clock = fb_format_clock (marker->time_us, 1);
          glong length = g_utf8_strlen (marker->text, -1);
          g_autofree char *start = g_utf8_substring (marker->text, 0, MIN (length, MOST_CHARACTERS));

          g_string_append_printf (text, "\n%s  %s%s", clock, g_strdelimit (start, "\r\n", ' '),
                                  length > MOST_CHARACTERS ? "…" : "");
        }
    }
  if (count > MOST_LINES)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            g_dngettext (GETTEXT_PACKAGE, "and %d more", "and %d more", count - MOST_LINES),
                            count - MOST_LINES);

  return count > 0 ? g_strdup (text->str + 1) : NULL;
}

static void
wash (const FbTrendFrame *frame, double x0, double x1, double alpha)
{
  x0 = floor (CLAMP (x0, frame->left, frame->right));
  x1 = floor (CLAMP (x1, frame->left, frame->right));
  fb_set_colour (frame->cr, fb_colour_fade (frame->theme->accent, alpha));
  cairo_rectangle (frame->cr, x0, frame->top, x1 - x0, frame->bottom - frame->top);
  cairo_fill (frame->cr);
}

/* Writes on a patch at the foot of the plot, from @x if there is room. */
static void
write_at_foot (const FbTrendFrame *frame, const char *text, double x, FbColour ground, FbColour ink)
{
  int width = fb_trend_frame_set_text (frame, text, (frame->right - frame->left) / 2) + 8;

  if (x + width > frame->right)
    x -= width - 1;
  fb_set_colour (frame->cr, ground);
  cairo_rectangle (frame->cr, x, frame->bottom - frame->line_height, width, frame->line_height);
  cairo_fill (frame->cr);
  fb_trend_frame_show_text (frame, x + 4, frame->bottom - frame->line_height / 2.0, ink);
}

static void
draw_key (const FbTrendFrame *frame)
{
  const FbTrendChart *chart = frame->chart;
  g_autoptr (GString) key = g_string_new (NULL);

  if (chart->compared != NULL)
    g_string_printf (key, _ ("Pale: %s"), chart->compared_name);
  if (chart->measured != NULL)
    g_string_append_printf (g_string_append (key, key->len > 0 ? "   " : ""), _ ("Dots: %s"),
                            chart->measured_name);
  if (key->len > 0)
    write_at_foot (frame, key->str, frame->left, fb_colour_fade (frame->theme->plate, 0.85),
                   frame->theme->faint_ink);
}

void
fb_trend_draw_present (const FbTrendFrame *frame)
{
  const FbTrendChart *chart = frame->chart;
  double x = locate (chart, fb_trend_frame_get_plot (frame), chart->now_us);

  draw_key (frame);
  if (chart->now_label == NULL)
    return;
  wash (frame, fb_trend_frame_get_x (frame, chart->now_us), frame->right, 0.06);
  if (isnan (x))
    return;
  fb_set_colour (frame->cr, frame->theme->value);
  cairo_rectangle (frame->cr, x, frame->top, 1, frame->bottom - frame->top);
  cairo_fill (frame->cr);
  write_at_foot (frame, chart->now_label, x, frame->theme->value, frame->theme->paper);
}

void
fb_trend_draw_measures (const FbTrendFrame *frame)
{
  const FbTrendChart *chart = frame->chart;

  wash (frame, chart->band_x[0], chart->band_x[1], 0.2);
  if (chart->cursors_us == NULL)
    return;

  wash (frame, fb_trend_frame_get_x (frame, chart->cursors_us[0]),
        fb_trend_frame_get_x (frame, chart->cursors_us[1]), 0.07);
  for (int i = 0; i < 2; i++)
    {
      double x = locate (chart, fb_trend_frame_get_plot (frame), chart->cursors_us[i]);
      int width = fb_trend_frame_set_text (frame, i == 0 ? "A" : "B", 100) + 6;
      gboolean points_left = (chart->cursors_us[i] < chart->cursors_us[1 - i]) || x + width > chart->width;
      double left = points_left ? x + 1 - width : x;

      if (isnan (x))
        continue;
      fb_set_colour (frame->cr, frame->theme->ink);
      cairo_rectangle (frame->cr, x, frame->top, 1, frame->bottom - frame->top);
      cairo_rectangle (frame->cr, left, frame->top, width, frame->line_height);
      cairo_fill (frame->cr);
      fb_trend_frame_show_text (frame, left + 3, frame->top + frame->line_height / 2.0, frame->theme->paper);
    }
}
