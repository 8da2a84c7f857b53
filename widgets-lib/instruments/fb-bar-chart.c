#include "widgets-lib/instruments/fb-bar-chart.h"

#include "widgets-lib/fb-axis.h"
#include "widgets-lib/fb-format.h"

#define AXIS 40
#define FIGURES 20
#define NAMES 30
#define WIDEST 56
#define SMALLEST 20
#define OVERHANG 4 /* of a mark across a track */

static FbRect
get_plot (const FbBarChart *self)
{
  FbRect plot = { self->box.x + AXIS, self->box.y + FIGURES, self->box.width - AXIS - 8,
                  self->box.height - FIGURES - NAMES };

  return self->n_bars > 0 && MIN (plot.width, plot.height) >= SMALLEST ? plot : (FbRect){ 0 };
}

static FbRect
get_column (const FbBarChart *self, int index)
{
  FbRect plot = get_plot (self);
  double width = plot.width / self->n_bars;

  return (FbRect){ plot.x + index * width, plot.y, width, plot.height };
}

/* Where a bar would stand if it covered its whole range. */
static FbRect
get_track (const FbBarChart *self, int index)
{
  FbRect column = get_column (self, index);
  double width = MIN (column.width * 0.56, WIDEST);

  return (FbRect){ column.x + (column.width - width) / 2, column.y, width, column.height };
}

static double
get_y (const FbBar *bar, FbRect track, double value)
{
  double fraction = (value - bar->low) / (bar->high - bar->low);

  return track.y + track.height * (1 - (fraction > 0 ? MIN (fraction, 1) : 0));
}

static gboolean
shares_axis (const FbBarChart *self)
{
  const FbBar *first = self->bars;

  for (const FbBar *bar = first; bar < first + self->n_bars; bar++)
    if (bar->low != first->low || bar->high != first->high || g_strcmp0 (bar->unit, first->unit) != 0)
      return FALSE;
  return first->low < first->high;
}

static void
draw_axis (const FbBarChart *self, const FbFace *face, const FbBar *scale)
{
  const FbTheme *theme = fb_theme_get (face->look->dark);
  FbRect plot = get_plot (self);
  FbAxis axis;

  fb_axis_set_range (&axis, scale->low, scale->high, (int) CLAMP (plot.height / 22, 2, 10));
  for (int i = 0; i < fb_axis_count_ticks (&axis); i++)
    {
      g_autofree char *numeral = fb_axis_format_tick (&axis, i);
      double y = get_y (scale, plot, fb_axis_get_tick (&axis, i));

      fb_face_fill_box (face, (FbRect){ plot.x, y - 0.5, plot.width, 1 }, fb_colour_fade (theme->ink, 0.11));
      fb_face_write (face, numeral, (FbFont){ 10.5 }, (FbRect){ plot.x - AXIS + 2, y - 7, AXIS - 7, 14 },
                     FB_ALIGN_RIGHT, theme->faint_ink);
    }
  fb_face_write (face, scale->unit ? scale->unit : "", (FbFont){ 10.5 },
                 (FbRect){ plot.x - AXIS + 2, self->box.y, AXIS - 7, 13 }, FB_ALIGN_RIGHT, theme->faint_ink);
}

/* Beside the track, if there is room; @side is the end of the text that is next to it. */
static void
write_level (const FbBarChart *self, const FbFace *face, int index, double value, FbAlign side,
             FbColour colour)
{
  const FbBar *bar = &self->bars[index];
  FbRect column = get_column (self, index), track = get_track (self, index);
  double room = track.x - column.x - OVERHANG - 3;
  double y = CLAMP (get_y (bar, track, value), track.y + 7, track.y + track.height - 7);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *size = NULL;
  g_autofree char *text = NULL;

  if (!(value >= bar->low && value <= bar->high))
    return;
  size =
      fb_format_entry (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.4g", fabs (value)), NULL));
  text = g_strconcat (value < 0 ? "−" : "", size, NULL);
  if (fb_text_estimate (text, (FbFont){ 10.5 }) <= room)
    fb_face_write (
        face, text, (FbFont){ 10.5 },
        (FbRect){ side == FB_ALIGN_RIGHT ? column.x : column.x + column.width - room, y - 7, room, 14 }, side,
        colour);
}

void
fb_bar_chart_draw_still (const FbBarChart *self, const FbFace *face)
{
  static const FbBar per_cent = { .unit = "%", .high = 100 };
  const FbTheme *theme = fb_theme_get (face->look->dark);
  gboolean shared;

  if (fb_rect_is_empty (get_plot (self)))
    return;

  shared = shares_axis (self);
  draw_axis (self, face, shared ? self->bars : &per_cent);
  for (int i = 0; i < self->n_bars; i++)
    {
      const FbBar *bar = &self->bars[i];
      FbRect column = get_column (self, i);
      g_autofree char *name = g_strconcat (bar->name ? bar->name : "",
                                           !shared && bar->unit && *bar->unit ? "\n" : NULL, bar->unit, NULL);

      fb_face_fill_box (face, get_track (self, i), fb_colour_fade (theme->ink, 0.05));
      if (!shared)
        {
          write_level (self, face, i, bar->low, FB_ALIGN_RIGHT, theme->faint_ink);
          write_level (self, face, i, bar->high, FB_ALIGN_RIGHT, theme->faint_ink);
        }
      fb_face_write_lines (
          face, name, (FbFont){ 10.5 },
          (FbRect){ column.x + 1, column.y + column.height + 2, column.width - 2, NAMES - 4 },
          FB_ALIGN_CENTRE, theme->ink);
    }
}

static void
draw_level (const FbFace *face, const FbBar *bar, FbRect track, FbRect across, double value, double thickness,
            FbColour colour)
{
  if (value >= MIN (bar->low, bar->high) && value <= MAX (bar->low, bar->high))
    fb_face_fill_box (
        face, (FbRect){ across.x, get_y (bar, track, value) - thickness / 2, across.width, thickness },
        colour);
}

static void
draw_bar (const FbBarChart *self, const FbFace *face, int index)
{
  const FbTheme *theme = fb_theme_get (face->look->dark);
  const FbBar *bar = &self->bars[index];
  FbRect column = get_column (self, index), track = get_track (self, index);
  FbRect mark = fb_rect_grow (track, MIN (OVERHANG, column.width / 8));
  double base = isfinite (bar->reference) ? bar->reference : 0;
  double from = get_y (bar, track, base), to = get_y (bar, track, bar->value),
         middle = track.x + track.width / 2;
  int past = bar->value > bar->high_limit ? 1 : bar->value < bar->low_limit ? -1 : 0;
  FbColour colour = past               ? theme->fault
                    : self->colour     ? self->colour
                    : face->look->dark ? 0x6b9bd0ff
                                       : 0x5585b8ff;
  double sign = MIN (track.width / 3, 5), sign_y = past > 0 ? track.y + track.height - 9 : track.y + 9;

  if (isfinite (bar->value))
    fb_face_fill_box (face, (FbRect){ track.x, MIN (from, to), track.width, fabs (to - from) },
                      fb_colour_fade (colour, bar->state >= FB_LIVE_STALE ? 0.3 : 1));
  draw_level (face, bar, track, mark, bar->low_limit, 1, theme->fault);
  draw_level (face, bar, track, mark, bar->high_limit, 1, theme->fault);
  write_level (self, face, index, bar->low_limit, FB_ALIGN_LEFT, theme->fault);
  write_level (self, face, index, bar->high_limit, FB_ALIGN_LEFT, theme->fault);
  draw_level (face, bar, track, column, bar->reference, 1, theme->ink);
  draw_level (face, bar, track, mark, bar->set_point, 2.5, theme->ink);

  /* A shape, beside the colour, says which limit is passed. */
  if (past)
    {
      fb_face_add_polygon (face,
                           (FbPoint[]){ { middle, sign_y - past * sign },
                                        { middle - sign, sign_y + past * sign * 0.7 },
                                        { middle + sign, sign_y + past * sign * 0.7 } },
                           3);
      fb_face_fill (face,
                    MIN (from, to) < sign_y && sign_y < MAX (from, to) ? theme->on_fault : theme->fault);
    }
  fb_face_draw_state_marker (face, bar->state, fb_rect_centre (track), MIN (16, column.width));
  fb_face_write_number (face, bar->value - base, bar->decimals, (FbFont){ 11.5, TRUE },
                        (FbRect){ column.x + 1, column.y - FIGURES + 2, column.width - 2, FIGURES - 5 },
                        FB_ALIGN_CENTRE, past ? theme->fault : theme->ink);
}

void
fb_bar_chart_draw_live (const FbBarChart *self, const FbFace *face)
{
  for (int i = 0; i < self->n_bars && !fb_rect_is_empty (get_plot (self)); i++)
    draw_bar (self, face, i);
}
