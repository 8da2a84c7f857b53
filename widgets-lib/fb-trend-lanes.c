/* Each scale has a lane, and so has each bool. If the chart is too low for that, scales take turns in the
 * lanes that fit, and a lane is labelled with its first scale or with that of the emphasised pen.
 * Separate scales stand side by side in one lane, as many as fit. */
#include "widgets-lib/fb-trend-private.h"

#define MARGIN 8
#define GAP 5
#define NARROWEST_NAMED 420 /* below this, names beside the plot would take too much of it */

typedef struct
{
  int pen; /* a bool, or the leader of the scale that is labelled */
  int top, height;
} Lane;

/* The rest of the height is for the scales. */
static int
measure_bool_lane (const FbTrendFrame *frame, int n_bools)
{
  int room = frame->bottom - frame->top;

  if (n_bools == frame->chart->n_pens)
    return MIN (room / MAX (n_bools, 1), 4 * frame->line_height);
  return MIN (room * 3 / 5 / MAX (n_bools, 1), MAX (frame->line_height + 3, room / 14));
}

static FbTrendBand
get_band (const Lane *lane, FbAxis axis, int inset)
{
  /* The halves put lines on the centres of pixels. */
  return (FbTrendBand){ axis, lane->top + inset + 0.5, lane->top + lane->height - inset - 0.5 };
}

/* Fills @lanes and the frame's bands. Returns how many lanes there are. */
static int
arrange (FbTrendFrame *frame, Lane *lanes)
{
  const FbTrendChart *chart = frame->chart;
  int n_bools = 0, n_scales = 0, n_lanes, bool_height, room, height, lines, turn = 0;

  for (int i = 0; i < chart->n_pens; i++)
    n_bools += chart->pens[i]->type == FB_BOOL;
  bool_height = measure_bool_lane (frame, n_bools);
  room = frame->bottom - frame->top - n_bools * bool_height;

  if (!chart->has_given_scales)
    fb_pens_share_axes (chart->pens, chart->n_pens, chart->axes);
  for (int i = 0; i < chart->n_pens; i++)
    n_scales += chart->pens[i]->leader == i;
  n_lanes = MIN (n_scales, chart->axes == FB_AXES_SEPARATE ? 1 : MAX (room / (2 * frame->line_height), 1));
  height = room / MAX (n_lanes, 1);
  lines = height / MAX (frame->line_height, 1);
  if (!chart->has_given_scales)
    fb_pens_set_axes (chart->pens, chart->n_pens, lines >= 22 ? 10 : lines >= 5 ? 4 : 2);

  for (int i = 0; i < chart->n_pens; i++)
    if (chart->pens[i]->leader == i)
      {
        int index = turn % MAX (n_lanes, 1);

        if (turn++ < n_lanes || (chart->emphasised != NULL && chart->emphasised->leader == i))
          lanes[index] = (Lane){ i, frame->top + index * height, height };
        frame->bands[i] = get_band (&lanes[index], chart->pens[i]->axis, MIN (height / 10, GAP));
      }

  for (int i = 0, top = frame->top + room; i < chart->n_pens; i++)
    if (chart->pens[i]->type == FB_BOOL)
      {
        lanes[n_lanes] = (Lane){ i, top, bool_height };
        frame->bands[i] = get_band (&lanes[n_lanes++], (FbAxis){ 0, 1, 1 }, bool_height / 5);
        top += bool_height;
      }
    else
      frame->bands[i] = frame->bands[chart->pens[i]->leader];

  return n_lanes;
}

static gboolean
is_side_by_side (const FbTrendFrame *frame, const Lane *lane)
{
  return frame->chart->axes == FB_AXES_SEPARATE && frame->chart->pens[lane->pen]->type != FB_BOOL;
}

static FbColour
get_ink (const FbTrendFrame *frame, int pen)
{
  return fb_palette_get_ink (frame->chart->pens[pen]->ink, frame->chart->dark).colour;
}

static void
draw_grid (const FbTrendFrame *frame, const FbTrendBand *band)
{
  for (int i = 0; i < fb_axis_count_ticks (&band->axis); i++)
    fb_trend_frame_tint (frame, frame->left - 3,
                         fb_trend_band_get_y (band, fb_axis_get_tick (&band->axis, i)),
                         frame->right - frame->left + 3, 1, 0.11);
}

static void
draw_scale (const FbTrendFrame *frame, const Lane *lane, const FbTrendBand *band, int right, FbColour colour)
{
  int count = fb_axis_count_ticks (&band->axis);
  double half = CLAMP (lane->height / 5.0, frame->line_height * 0.45, frame->line_height * 0.65);
  double spacing = band->axis.step / (band->axis.high - band->axis.low) * (band->bottom - band->top);

  for (int i = 0; i < count; i++)
    {
      double y = fb_trend_band_get_y (band, fb_axis_get_tick (&band->axis, i));

      if (i == 0 || i == count - 1 || spacing >= frame->line_height)
        fb_trend_frame_show_text (frame, right - fb_trend_frame_set_tick (frame, &band->axis, i),
                                  CLAMP (y, lane->top + half, lane->top + lane->height - half), colour);
    }
}

/* The lane's own scale is next to the plot. */
static void
draw_scales (const FbTrendFrame *frame, const Lane *lane, int n_columns, int width)
{
  int column = 1;

  draw_grid (frame, &frame->bands[lane->pen]);
  draw_scale (frame, lane, &frame->bands[lane->pen], frame->left - GAP,
              is_side_by_side (frame, lane) ? get_ink (frame, lane->pen) : frame->theme->faint_ink);
  for (int i = 0; i < frame->chart->n_pens && column < n_columns; i++)
    if (i != lane->pen && frame->chart->pens[i]->leader == i)
      draw_scale (frame, lane, &frame->bands[i], frame->left - GAP - column++ * width, get_ink (frame, i));
}

static gboolean
is_named_in (const FbTrendFrame *frame, const Lane *lane, int pen)
{
  int leader = frame->chart->pens[pen]->leader;

  return pen == lane->pen || leader == lane->pen || (is_side_by_side (frame, lane) && leader >= 0);
}

/* The names of its pens in their inks, and then their unit, as far as there are lines for them. */
static void
draw_names (const FbTrendFrame *frame, const Lane *lane, int width)
{
  const FbTrendChart *chart = frame->chart;
  const char *unit = chart->pens[lane->pen]->type != FB_BOOL ? chart->pens[lane->pen]->unit : NULL;
  int n_lines = 0, most = (lane->height + 3) / frame->line_height;
  double y;

  for (int i = 0; i < chart->n_pens; i++)
    if (is_named_in (frame, lane, i))
      {
        n_lines++;
        if (g_strcmp0 (chart->pens[i]->unit, unit) != 0)
          unit = NULL;
      }
  n_lines = MIN (n_lines + (unit != NULL), most);
  y = lane->top + (lane->height - (n_lines - 1) * frame->line_height) / 2.0;

  for (int i = 0; i < chart->n_pens && n_lines > 0; i++)
    if (is_named_in (frame, lane, i))
      {
        fb_trend_frame_set_text (frame, chart->pens[i]->name, width);
        fb_trend_frame_show_text (frame, MARGIN, y, get_ink (frame, i));
        y += frame->line_height;
        n_lines--;
      }
  if (n_lines > 0)
    {
      fb_trend_frame_set_text (frame, unit, width);
      fb_trend_frame_show_text (frame, MARGIN, y, frame->theme->faint_ink);
    }
}

/* The names and units run on like words, above the plot. Returns how many lines they take. */
static int
flow_names (const FbTrendFrame *frame, gboolean draws)
{
  int x = MARGIN, line = 0, most = frame->right - MARGIN;

  for (int i = 0; i < frame->chart->n_pens; i++)
    {
      const FbPen *pen = frame->chart->pens[i];
      g_autofree char *text = g_strjoin (" ", pen->name, pen->type != FB_BOOL ? pen->unit : NULL, NULL);
      int width = fb_trend_frame_set_text (frame, text, most);

      if (x > MARGIN && x + width > frame->right)
        {
          x = MARGIN;
          line++;
        }
      if (draws)
        fb_trend_frame_show_text (frame, x, 2 + (line + 0.5) * frame->line_height, get_ink (frame, i));
      x += width + 2 * GAP;
    }
  return line + 1;
}

/* Returns whether the lanes are to go without names. */
static gboolean
put_names_above (FbTrendFrame *frame)
{
  int height;

  if (frame->chart->width >= NARROWEST_NAMED)
    return FALSE;
  if (frame->chart->cursors_us != NULL)
    return TRUE; /* the table of measures, which has squeezed it, has them */
  height = flow_names (frame, FALSE) * frame->line_height;
  if (height > (frame->bottom - frame->top) / 3)
    return FALSE;
  flow_names (frame, TRUE);
  frame->top += height;
  return TRUE;
}

void
fb_trend_draw_lanes (FbTrendFrame *frame)
{
  const FbTrendChart *chart = frame->chart;
  g_autofree Lane *lanes = g_new0 (Lane, chart->n_pens);
  gboolean is_bare = put_names_above (frame);
  int n_lanes = arrange (frame, lanes), names = 0, ticks = 0, n_columns = 0;

  for (int i = 0; i < chart->n_pens; i++)
    {
      const FbPen *pen = chart->pens[i];
      int name = fb_trend_frame_set_text (frame, pen->name, chart->width / 5) + 1;

      names = MAX (names, name);
      n_columns += chart->axes == FB_AXES_SEPARATE && pen->leader == i;
      for (int t = 0; pen->leader == i && t < fb_axis_count_ticks (&pen->axis); t++)
        {
          int tick = fb_trend_frame_set_tick (frame, &pen->axis, t);

          ticks = MAX (ticks, MAX (tick, 2 * frame->line_height));
        }
    }
  if (is_bare)
    names = 0;
  ticks += GAP;
  n_columns = MAX (MIN (n_columns, chart->width / 4 / ticks), 1);
  frame->left = MIN (MARGIN + names + n_columns * ticks + GAP, frame->right);

  for (int i = 0; i < n_lanes; i++)
    {
      const FbTrendBand *band = &frame->bands[lanes[i].pen];

      fb_trend_frame_tint (frame, frame->left, band->top, frame->right - frame->left,
                           band->bottom - band->top + 1, 0.04);
      if (names > 0)
        draw_names (frame, &lanes[i], names);
      if (chart->pens[lanes[i].pen]->type != FB_BOOL)
        draw_scales (frame, &lanes[i], n_columns, ticks);
    }
}
