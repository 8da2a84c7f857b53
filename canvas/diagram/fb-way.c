/* Within this file a way is its "lines": the y of each level segment and the x of each upright one. */
#include "canvas/diagram/fb-way.h"

#define MOST_LINES 63
#define FARTHEST 8000
#define STUB (2 * FB_GRID_STEP)
#define SOURCE_STUB (8 * FB_GRID_STEP) /* clear of the live value */

static double *
line_at (GArray *lines, guint index)
{
  return &g_array_index (lines, double, index);
}

static GArray *
join_lines (GArray *lines, FbPoint input, FbPoint source)
{
  GArray *way = g_array_new (FALSE, FALSE, sizeof (FbPoint));

  /* Where a segment has no length, those on either side of it are one. */
  for (guint i = 0; i + 2 < lines->len;)
    if (*line_at (lines, i) == *line_at (lines, i + 2))
      {
        g_array_remove_range (lines, i + 1, 2);
        i = 0;
      }
    else
      i++;

  g_array_append_val (way, input);
  for (guint i = 1; i < lines->len; i++)
    {
      FbPoint corner = { *line_at (lines, i % 2 ? i : i - 1), *line_at (lines, i % 2 ? i - 1 : i) };

      if (!fb_point_equal (corner, input) && !fb_point_equal (corner, source))
        g_array_append_val (way, corner);
    }
  return g_array_append_val (way, source);
}

/* @index: (out) (optional): the line of the segment that ends at the point @end. */
static GArray *
split_way (const GArray *way, guint end, guint *index)
{
  const FbPoint *points = (FbPoint *) way->data;
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (double));

  g_array_append_val (lines, points[0].y);
  for (guint i = 1; i < way->len; i++)
    {
      gboolean is_level = points[i].y == points[i - 1].y;

      if (is_level != (lines->len % 2 == 1) && !fb_point_equal (points[i], points[i - 1]))
        g_array_append_vals (lines, is_level ? &points[i].y : &points[i].x, 1);
      if (i == end && index)
        *index = lines->len - 1;
    }
  if (lines->len % 2 == 0)
    g_array_append_val (lines, points[way->len - 1].y);
  return lines;
}

static char *
dup_prefix (FbRef port)
{
  return g_strconcat (port.port ? g_quark_to_string (port.port) : "in", ":", NULL);
}

static GArray *
read_numbers (const char *text, FbPoint input, FbPoint source)
{
  g_auto (GStrv) numbers = g_strsplit (text, ",", MOST_LINES);
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (double));

  g_array_append_val (lines, input.y);
  for (int i = 0; numbers[i]; i++)
    {
      gint64 offset;

      if (!g_ascii_string_to_signed (numbers[i], 10, -FARTHEST, FARTHEST, &offset, NULL))
        return NULL;
      g_array_append_vals (lines, &(double){ fb_snap ((double) offset) + (i % 2 ? input.y : input.x) }, 1);
    }
  g_array_append_val (lines, source.y);
  return lines->len % 2 ? join_lines (lines, input, source) : NULL;
}

GArray *
fb_way_read (const char *route, const FbPin *input, FbPoint source)
{
  g_auto (GStrv) words = route ? g_strsplit (route, " ", -1) : NULL;
  g_autofree char *prefix = route ? dup_prefix (input->port) : NULL;

  for (int i = 0; words && words[i]; i++)
    if (g_str_has_prefix (words[i], prefix))
      return read_numbers (words[i] + strlen (prefix), input->at, source);
  return NULL;
}

char *
fb_way_write (const char *route, FbRef port, const GArray *way)
{
  g_auto (GStrv) words = g_strsplit (route ? route : "", " ", -1);
  g_autofree char *prefix = dup_prefix (port);
  g_autoptr (GArray) lines = way ? split_way (way, 0, NULL) : NULL;
  GString *text = g_string_new (NULL);

  for (int i = 0; words[i]; i++)
    if (!g_str_has_prefix (words[i], prefix))
      g_string_append_printf (text, "%s ", words[i]);
  for (guint i = 1; lines && i + 1 < lines->len; i++)
    {
      FbPoint input = g_array_index (way, FbPoint, 0);

      g_string_append_printf (text, "%s%ld", i == 1 ? prefix : ",",
                              lround (*line_at (lines, i) - (i % 2 ? input.x : input.y)));
    }
  return g_strstrip (g_string_free (text, FALSE));
}

guint
fb_way_find_segment (const GArray *way, FbPoint point)
{
  const FbPoint *points = (FbPoint *) way->data;
  double least = INFINITY;
  guint nearest = 1;

  for (guint i = 1; i < way->len; i++)
    {
      FbRect run = fb_rect_around (points[i - 1], points[i], 0);
      FbPoint foot = { CLAMP (point.x, run.x, run.x + run.width),
                       CLAMP (point.y, run.y, run.y + run.height) };

      if (fb_point_distance (point, foot) < least)
        {
          least = fb_point_distance (point, foot);
          nearest = i;
        }
    }
  return nearest;
}

/* The x of a new corner on the way from @pin to @next, short of @grip. */
static double
place_stub (FbPoint pin, FbPoint next, FbPoint grip, double length)
{
  return pin.x + copysign (CLAMP (fb_snap (fabs (grip.x - pin.x)) - FB_GRID_STEP, FB_GRID_STEP, length),
                           next.x - pin.x);
}

GArray *
fb_way_bend (const GArray *way, FbPoint grip, FbPoint to)
{
  const FbPoint *points = (FbPoint *) way->data;
  FbPoint input = points[0], source = points[way->len - 1];
  guint index = 0;
  g_autoptr (GArray) lines = split_way (way, fb_way_find_segment (way, grip), &index);

  if (index == lines->len - 1)
    g_array_append_vals (
        lines, (double[]){ place_stub (source, points[way->len - 2], grip, SOURCE_STUB), source.y }, 2);
  if (index == 0)
    {
      g_array_prepend_vals (lines, (double[]){ input.y, place_stub (input, points[1], grip, STUB) }, 2);
      index = 2;
    }
  *line_at (lines, index) = fb_snap (index % 2 ? to.x : to.y);
  return join_lines (lines, input, source);
}
