#include "ui/timeline/fb-strip.h"
#include "widgets-lib/fb-axis.h"
#include "widgets-lib/fb-format.h"
#include "widgets-lib/fb-painter.h"
#include "widgets-lib/fb-palette.h"
#include "widgets-lib/instruments/fb-face.h"

#define FONT ((FbFont){ 11 })
#define SMALL_FONT ((FbFont){ 8.5, TRUE })
#define NAME_MARGIN 12
#define TICK_ROOM 84
#define RADIUS (FB_STRIP_MARK_WIDTH / 2.0)
#define NARROWEST_LABEL 44
#define BEND 9

typedef struct
{
  const FbStrip *strip;
  FbPainter painter;
  FbRect plot;
  FbColour playhead;
} Frame;

/* Cairo's coordinates are bounded, so what is far out of view is brought near. */
static double
get_x (const Frame *frame, gint64 time_us)
{
  double x = floor (fb_strip_get_x (frame->strip, time_us));

  return CLAMP (x, -100, frame->strip->width + 100);
}

static void
fill (const Frame *frame, FbRect box, FbColour colour)
{
  fb_set_colour (frame->painter.cr, colour);
  cairo_rectangle (frame->painter.cr, box.x, box.y, box.width, box.height);
  cairo_fill (frame->painter.cr);
}

static FbColour
tint (const Frame *frame, double alpha)
{
  return fb_colour_fade (frame->painter.theme->ink, alpha);
}

/* The lanes are darker as far as the present lineage goes. */
static void
draw_lanes (const Frame *frame)
{
  gint64 start_us, end_us;
  double left, right;

  fb_strip_get_extent (frame->strip, &start_us, &end_us);
  left = fmax (get_x (frame, start_us), frame->plot.x);
  right = fmin (get_x (frame, end_us), frame->plot.x + frame->plot.width);
  for (FbLane lane = 0; lane <= FB_N_LANES; lane++)
    {
      double top = frame->plot.y + lane * FB_STRIP_LANE_HEIGHT;
      double height = lane < FB_N_LANES ? FB_STRIP_LANE_HEIGHT - 1 : FB_STRIP_HEIGHT - top;

      fb_painter_write (&frame->painter, frame->painter.theme->faint_ink, fb_lane_get_label (lane), FONT,
                        (FbRect){ NAME_MARGIN, top, frame->plot.x - NAME_MARGIN, height }, FB_ALIGN_LEFT);
      if (lane == FB_N_LANES)
        break;
      fill (frame, (FbRect){ frame->plot.x, top, frame->plot.width, height }, tint (frame, 0.025));
      fill (frame, (FbRect){ left, top, MAX (right - left, 0), height }, tint (frame, 0.05));
    }
}

/* No label is written under @flag. */
static void
draw_axis (const Frame *frame, FbRect flag)
{
  const FbStrip *strip = frame->strip;
  gint64 step_us = fb_time_axis_get_step ((double) strip->span_us / frame->plot.width * TICK_ROOM);

  for (gint64 time_us = (strip->from_us + step_us - 1) / step_us * step_us;
       time_us <= strip->from_us + strip->span_us; time_us += step_us)
    {
      g_autofree char *label = fb_format_clock (time_us, fb_time_axis_get_decimals (step_us));
      double x = get_x (frame, time_us), width = fb_text_estimate (label, FONT);
      FbRect box = { x - width / 2, 1, width, frame->plot.y - 4 };

      fill (frame, (FbRect){ x, frame->plot.y - 3, 1, FB_STRIP_FORKS_TOP + 2 - frame->plot.y },
            tint (frame, 0.12));
      if (box.x + width <= strip->width && !fb_rect_meets (box, fb_rect_grow (flag, 3)))
        fb_painter_write (&frame->painter, frame->painter.theme->faint_ink, label, FONT, box,
                          FB_ALIGN_CENTRE);
    }
}

/* ---- Marks ---- */

static void
add_polygon (cairo_t *cr, FbPoint centre, const FbPoint *corners, int n_corners)
{
  for (int i = 0; i < n_corners; i++)
    cairo_line_to (cr, centre.x + corners[i].x * RADIUS, centre.y + corners[i].y * RADIUS);
  cairo_close_path (cr);
}

/* Alarms have the shapes that they have on panels. */
static void
add_shape (cairo_t *cr, const FbStripMark *mark, FbPoint centre)
{
  static const FbPoint alarms[][4] = {
    { { -0.8, -0.8 }, { 0.8, -0.8 }, { 0.8, 0.8 }, { -0.8, 0.8 } },
    { { 0, -1 }, { 1, 0.8 }, { 0, 0.8 }, { -1, 0.8 } },
    { { 0, 1 }, { 1, -0.8 }, { 0, -0.8 }, { -1, -0.8 } },
    { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } },
  };
  static const FbPoint bolt[] = { { 0.5, -1.3 }, { -0.9, 0.3 }, { -0.15, 0.3 },
                                  { -0.5, 1.3 }, { 0.9, -0.3 }, { 0.15, -0.3 } };
  static const FbPoint ribbon[] = { { -0.7, -1 }, { 0.7, -1 }, { 0.7, 1.1 }, { 0, 0.4 }, { -0.7, 1.1 } };

  cairo_new_path (cr);
  if (mark->lane == FB_LANE_ALARMS)
    add_polygon (cr, centre, alarms[CLAMP (mark->priority, 1, G_N_ELEMENTS (alarms)) - 1], 4);
  else if (mark->lane == FB_LANE_ACTIONS)
    cairo_arc (cr, centre.x, centre.y, RADIUS - 1, 0, 2 * G_PI);
  else if (mark->lane == FB_LANE_UPSETS)
    add_polygon (cr, centre, bolt, G_N_ELEMENTS (bolt));
  else
    add_polygon (cr, centre, ribbon, G_N_ELEMENTS (ribbon));
}

static char *
make_label (const FbStripMark *mark)
{
  if (mark->count == 1)
    return g_strdup (mark->label);
  return *mark->label != '\0' ? g_strdup_printf ("%s +%u", mark->label, mark->count - 1)
                              : g_strdup_printf ("%u", mark->count);
}

/* Its words if there is room before @right, or else how many it stands for. */
static void
draw_label (const Frame *frame, const FbStripMark *mark, FbPoint centre, double right, FbColour colour)
{
  FbRect box = { centre.x + RADIUS + 3, centre.y - 7.5, right - centre.x - RADIUS - 3, 15 };
  FbStripMark shown = *mark;
  g_autofree char *label = NULL;

  if (box.width < NARROWEST_LABEL)
    shown.label = "";
  label = make_label (&shown);
  if (*label != '\0' && (*shown.label != '\0' || fb_text_estimate (label, FONT) <= box.width))
    fb_painter_write (&frame->painter, colour, label, FONT, box, FB_ALIGN_LEFT);
}

/* In a replay, what is yet to come is pale. */
static void
draw_marks (const Frame *frame, FbLane lane)
{
  const FbTheme *theme = frame->painter.theme;
  const FbColour colours[FB_N_LANES] = { 0, theme->accent, theme->composite_outline, theme->lit };
  g_autoptr (GArray) marks = fb_strip_merge_marks (frame->strip, lane);
  cairo_t *cr = frame->painter.cr;

  for (guint i = 0; i < marks->len; i++)
    {
      const FbStripMark *mark = &g_array_index (marks, FbStripMark, i);
      FbPoint centre = { get_x (frame, mark->first_us) + 0.5,
                         frame->plot.y + (lane + 0.5) * FB_STRIP_LANE_HEIGHT - 0.5 };
      FbColour colour = lane == FB_LANE_ALARMS ? fb_alarm_get_colour ((int) mark->priority) : colours[lane];
      double alpha = mark->first_us > frame->strip->now_us ? 0.5 : 1;

      add_shape (cr, mark, centre);
      cairo_set_line_width (cr, 1);
      cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
      fb_painter_finish (&frame->painter, fb_colour_fade (colour, alpha),
                         lane == FB_LANE_ALARMS ? tint (frame, 0.6 * alpha) : fb_colour_fade (colour, alpha));
      draw_label (frame, mark, centre,
                  i + 1 < marks->len ? get_x (frame, mark[1].first_us) - RADIUS - 2
                                     : frame->plot.x + frame->plot.width,
                  alpha < 1 ? tint (frame, 0.6) : theme->ink);
    }
}

/* ---- Branches ---- */

/* From @top, on its parent's line, it bends into its own. */
static void
stroke_fork (const Frame *frame, const FbFork *fork, double top, gint64 until_us, FbColour colour,
             double width)
{
  cairo_t *cr = frame->painter.cr;
  double left = get_x (frame, fork->branch->start_us), right = get_x (frame, until_us);
  double bend = MIN (BEND, right - left);

  cairo_move_to (cr, left, top);
  cairo_curve_to (cr, left + bend / 2, top, left + bend / 2, fork->y, left + bend, fork->y);
  cairo_line_to (cr, right, fork->y);
  fb_set_colour (cr, colour);
  cairo_set_line_width (cr, width);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_stroke (cr);
}

static double
find_parent_y (const FbFork *forks, int index)
{
  for (int i = 0; i < index; i++)
    if (forks[i].branch->id == forks[index].branch->parent)
      return forks[i].y;
  return forks[index].y;
}

static void
draw_forks (const Frame *frame)
{
  const FbTheme *theme = frame->painter.theme;
  FbFork forks[FB_STRIP_MOST_FORKS];
  int count = fb_strip_list_forks (frame->strip, forks);

  for (int i = 0; i < count; i++)
    {
      gint64 end_us = MAX (forks[i].branch->end_us, forks[i].shared_us);
      g_autofree char *number = g_strdup_printf ("%u", forks[i].branch->id);

      stroke_fork (frame, &forks[i], find_parent_y (forks, i), end_us, theme->frame_outline, 2);
      fb_painter_write (
          &frame->painter, forks[i].branch->id == frame->strip->branch ? theme->value : theme->faint_ink,
          number, SMALL_FONT, (FbRect){ get_x (frame, end_us) + 5, forks[i].y - 6, 40, 12 }, FB_ALIGN_LEFT);
    }
  for (int i = 0; i < count; i++)
    if (forks[i].shared_us >= 0)
      stroke_fork (frame, &forks[i], find_parent_y (forks, i), forks[i].shared_us, theme->accent, 4);
}

/* ---- The whole ---- */

void
fb_strip_draw (const FbStrip *self, cairo_t *cr, gboolean dark)
{
  const FbTheme *theme = fb_theme_get (dark);
  Frame frame = {
    self, { cr, theme, 1, 1 }, fb_strip_get_plot (self), self->is_replaying ? theme->ink : theme->value
  };
  g_autofree char *clock = fb_format_clock (self->now_us, 1);
  double x = get_x (&frame, self->now_us), width = ceil (fb_text_estimate (clock, FONT)) + 10;
  gboolean shows_now = self->now_us >= self->from_us && self->now_us <= self->from_us + self->span_us;
  FbRect flag = { MIN (round (x - width / 2), self->width - width - 2), 2, shows_now ? width : 0, 15 };

  cairo_save (cr);
  draw_lanes (&frame);
  draw_axis (&frame, flag);

  cairo_save (cr);
  cairo_rectangle (cr, frame.plot.x - RADIUS - 1, 0, self->width, FB_STRIP_HEIGHT);
  cairo_clip (cr);
  for (FbLane lane = 0; lane < FB_N_LANES; lane++)
    draw_marks (&frame, lane);
  draw_forks (&frame);
  cairo_restore (cr);

  if (shows_now)
    {
      fill (&frame, (FbRect){ x, flag.y, 1, FB_STRIP_HEIGHT - flag.y }, frame.playhead);
      fb_painter_set_line (&frame.painter, frame.playhead, 1);
      fb_painter_add_box (&frame.painter, flag, 4);
      fb_painter_finish (&frame.painter, frame.playhead, frame.playhead);
      fb_painter_write (&frame.painter, theme->paper, clock, FONT, flag, FB_ALIGN_CENTRE);
    }
  cairo_restore (cr);
}
