#include "widgets-lib/fb-pen.h"

/* A pen joins an axis if all on it would still span this part of it, and leaves at the lesser part. */
#define JOINING_PART 0.2
#define LEAVING_PART 0.06

/* A signal that has settled should look flat, so scales stop closing in at this part of all it has done. */
#define CLOSEST_PART 0.01

/* Nor do they close in on the last digits: they span at least this part of the value. */
#define LEAST_PART 0.01

/* How far past its range, as a part of it, a value may be and still be drawn on the edge. */
#define RANGE_SLACK 0.01

/* In sample intervals. */
#define LONG_SILENCE 4

FbPen *
fb_pen_new (int ink)
{
  FbPen *self = g_new0 (FbPen, 1);

  self->name = g_strdup ("");
  self->low = self->high = NAN;
  self->ink = ink;
  self->series = fb_series_new ();
  self->runs = g_array_new (FALSE, FALSE, sizeof (FbRun));
  self->leader = -1;
  self->last_us = -1;

  return self;
}

void
fb_pen_free (FbPen *self)
{
  g_free (self->name);
  g_free (self->unit);
  fb_series_free (self->series);
  g_array_unref (self->runs);
  g_free (self);
}

void
fb_pen_set_label (FbPen *self, const char *name, const char *unit)
{
  g_free (self->name);
  g_free (self->unit);
  self->name = g_strdup (name);
  self->unit = g_strdup (unit);
}

gboolean
fb_pen_add_sample (FbPen *self, gint64 time_us, double value)
{
  gint64 interval_us = self->last_us >= 0 ? time_us - self->last_us : 0;
  gboolean is_late = self->interval_us > 0 && interval_us > LONG_SILENCE * self->interval_us;
  FbRun whole;

  if (is_late && fb_series_get_whole (self->series, &whole) && whole.last_us + 1 < time_us)
    fb_series_append (self->series, whole.last_us + 1, NAN);
  fb_series_append (self->series, time_us, value);

  self->last_us = time_us;
  if (interval_us > 0)
    self->interval_us = interval_us;
  return !is_late && interval_us >= 0;
}

static gboolean
has_range (const FbPen *self)
{
  return isfinite (self->low) && isfinite (self->high) && self->low < self->high;
}

static void
cover (FbPen *self, double min, double max)
{
  self->min = MIN (self->min, min);
  self->max = MAX (self->max, max);
}

void
fb_pen_look (FbPen *self, gint64 from_us, gint64 to_us, double column_us)
{
  FbRun whole;
  double slack;

  fb_series_summarise (self->series, from_us, to_us, column_us, self->runs);

  self->min = INFINITY;
  self->max = -INFINITY;
  if (isfinite (self->low))
    cover (self, self->low, self->low);
  if (isfinite (self->high))
    cover (self, self->high, self->high);

  for (guint i = 0; i < self->runs->len; i++)
    cover (self, g_array_index (self->runs, FbRun, i).min, g_array_index (self->runs, FbRun, i).max);

  slack = self->high * RANGE_SLACK - self->low * RANGE_SLACK;
  if (has_range (self) && self->min >= self->low - slack && self->max <= self->high + slack)
    {
      self->min = self->low;
      self->max = self->high;
    }
  else if (self->min < self->max && fb_series_get_whole (self->series, &whole))
    {
      double middle = self->min / 2 + self->max / 2;
      double reach = whole.max * (CLOSEST_PART / 2) - whole.min * (CLOSEST_PART / 2);

      cover (self, MAX (middle - reach, whole.min), MIN (middle + reach, whole.max));
    }
}

/* The pens on one axis. */
typedef struct
{
  double min, max;
  double narrowest; /* the least span of those that move */
} Group;

static Group
with_pen (Group group, const FbPen *pen)
{
  group.min = MIN (group.min, pen->min);
  group.max = MAX (group.max, pen->max);
  if (pen->max - pen->min > fabs (pen->max) * LEAST_PART / 10)
    group.narrowest = MIN (group.narrowest, pen->max - pen->min);

  return group;
}

static gboolean
can_join (const FbPen *pen, const FbPen *leader, Group group, gboolean was_there)
{
  Group joined = with_pen (group, pen);

  if (g_strcmp0 (pen->unit, leader->unit) != 0)
    return FALSE;
  if (has_range (pen))
    return pen->low == leader->low && pen->high == leader->high;
  if (has_range (leader) && (pen->min < group.min || pen->max > group.max))
    return FALSE;

  return joined.narrowest >= (joined.max - joined.min) * (was_there ? LEAVING_PART : JOINING_PART);
}

static void
place (FbPen *const *pens, int n_pens, int index, Group *groups, int previous)
{
  FbPen *pen = pens[index];

  if (previous >= 0 && previous < n_pens && pens[previous]->leader == previous &&
      can_join (pen, pens[previous], groups[previous], TRUE))
    pen->leader = previous;

  for (int i = 0; i < n_pens && pen->leader < 0; i++)
    if (pens[i]->leader == i && can_join (pen, pens[i], groups[i], FALSE))
      pen->leader = i;

  if (pen->leader < 0)
    {
      pen->leader = index;
      groups[index] = (Group){ INFINITY, -INFINITY, INFINITY };
    }
  groups[pen->leader] = with_pen (groups[pen->leader], pen);
}

int
fb_pens_share_axes (FbPen *const *pens, int n_pens, FbAxes axes)
{
  int count = 0;
  g_autofree Group *groups = g_new0 (Group, n_pens);
  g_autofree int *previous = g_new0 (int, n_pens);

  for (int i = 0; i < n_pens; i++)
    {
      previous[i] = pens[i]->leader;
      pens[i]->leader = -1;
    }

  for (int i = 0, first = -1; i < n_pens && axes != FB_AXES_AUTOMATIC; i++)
    if (pens[i]->type != FB_BOOL)
      pens[i]->leader = first = axes == FB_AXES_SHARED && first >= 0 ? first : i;

  /* Given ranges first, so that the other pens can join them. */
  for (int i = 0; i < n_pens; i++)
    if (pens[i]->type != FB_BOOL && pens[i]->leader < 0 && has_range (pens[i]))
      place (pens, n_pens, i, groups, previous[i]);
  for (int i = 0; i < n_pens; i++)
    if (pens[i]->type != FB_BOOL && pens[i]->leader < 0)
      place (pens, n_pens, i, groups, previous[i]);

  for (int i = 0; i < n_pens; i++)
    count += pens[i]->leader == i;
  return count;
}

static void
set_axis (FbPen *const *pens, int n_pens, int leader, int divisions)
{
  FbPen *pen = pens[leader];
  Group group = { INFINITY, -INFINITY, INFINITY };
  double lack;

  for (int i = 0; i < n_pens; i++)
    if (pens[i]->leader == leader)
      group = with_pen (group, pens[i]);
  lack = MAX (fabs (group.min), fabs (group.max)) * LEAST_PART - (group.max - group.min);

  if (has_range (pen) && group.min == pen->low && group.max == pen->high)
    fb_axis_set_range (&pen->axis, pen->low, pen->high, divisions);
  else if (group.min > group.max)
    fb_axis_follow (&pen->axis, 0, 1, divisions);
  else if (group.min < group.max && lack > 0)
    fb_axis_follow (&pen->axis, group.min - lack / 2, group.max + lack / 2, divisions);
  else
    fb_axis_follow (&pen->axis, group.min, group.max, divisions);
}

void
fb_pens_set_axes (FbPen *const *pens, int n_pens, int divisions)
{
  for (int i = 0; i < n_pens; i++)
    if (pens[i]->leader == i)
      set_axis (pens, n_pens, i, divisions);
}
