#include "ui/timeline/fb-strip.h"

#include "widgets-lib/fb-axis.h"
#include "widgets-lib/fb-text.h"

#include <glib/gi18n-lib.h>

#define MARGIN 12
#define LEAST_SPAN_US G_TIME_SPAN_MINUTE
#define FIT_PARTS 8
#define COLUMN_WIDTH 8 /* at most; it is at least half that */
#define BLOCK_COLUMNS 64
#define REACH 3
#define WIDEST_FORK_GAP 11

void
fb_strip_clear (FbStrip *self)
{
  g_clear_pointer (&self->branches, g_array_unref);
  g_clear_pointer (&self->marks, g_array_unref);
  g_clear_pointer (&self->answer, g_variant_unref);
}

void
fb_strip_set_answer (FbStrip *self, GVariant *answer)
{
  g_autoptr (GVariant) branches = NULL, marks = NULL;

  fb_strip_clear (self);
  if (answer != NULL)
    {
      /* The labels point into its bytes, which last as long as it does. */
      self->answer = g_variant_ref_sink (answer);
      g_variant_get_data (answer);
      branches = g_variant_get_child_value (answer, 0);
      marks = g_variant_get_child_value (answer, 1);
    }
  self->branches = fb_branches_new (branches);
  self->marks = g_array_new (FALSE, FALSE, sizeof (FbStripMark));
  for (gsize i = 0; marks != NULL && i < g_variant_n_children (marks); i++)
    {
      FbStripMark mark;

      g_variant_get_child (marks, i, "(uxxuu&s)", &mark.lane, &mark.first_us, &mark.last_us, &mark.count,
                           &mark.priority, &mark.label);
      g_array_append_val (self->marks, mark);
    }
}

/* ---- Time ---- */

const char *
fb_lane_get_label (FbLane lane)
{
  static const char *const labels[] = { N_ ("Alarms"), N_ ("Trainee"), N_ ("Malfunctions"), N_ ("Bookmarks"),
                                        N_ ("Branches") };

  return _ (labels[lane]);
}

FbRect
fb_strip_get_plot (const FbStrip *self)
{
  double names = 0;

  for (FbLane lane = 0; lane <= FB_N_LANES; lane++)
    names = fmax (names, ceil (fb_text_estimate (fb_lane_get_label (lane), (FbFont){ 11 })));
  return (FbRect){ names + 2 * MARGIN, FB_STRIP_AXIS_HEIGHT, MAX (self->width - names - 3 * MARGIN, 1),
                   FB_STRIP_HEIGHT - FB_STRIP_AXIS_HEIGHT };
}

static double
locate (const FbStrip *self, FbRect plot, gint64 time_us)
{
  return plot.x + (double) (time_us - self->from_us) / (double) self->span_us * plot.width;
}

double
fb_strip_get_x (const FbStrip *self, gint64 time_us)
{
  return locate (self, fb_strip_get_plot (self), time_us);
}

gint64
fb_strip_get_time_us (const FbStrip *self, double x, gint64 step_us)
{
  FbRect plot = fb_strip_get_plot (self);
  double pixel_us = (double) self->span_us / plot.width;
  gint64 round_us = (fb_time_axis_get_step (pixel_us / 2) + step_us - 1) / step_us * step_us;

  return llround (((double) self->from_us + CLAMP (x - plot.x, 0, plot.width) * pixel_us) /
                  (double) round_us) *
         round_us;
}

void
fb_strip_get_extent (const FbStrip *self, gint64 *start_us, gint64 *end_us)
{
  const FbBranchInfo *tip = fb_branches_find (self->branches, self->branch);

  *start_us = tip != NULL ? fb_branches_get_root (self->branches, tip)->start_us : self->now_us;
  *end_us = tip != NULL ? MAX (tip->end_us, self->now_us) : self->now_us;
}

void
fb_strip_fit (FbStrip *self)
{
  FbFork forks[FB_STRIP_MOST_FORKS];
  gint64 end_us, part_us;

  fb_strip_get_extent (self, &self->from_us, &end_us);
  for (int i = fb_strip_list_forks (self, forks); i-- > 0;)
    end_us = MAX (end_us, forks[i].branch->end_us);
  part_us = fb_time_axis_get_step ((double) MAX (end_us - self->from_us, LEAST_SPAN_US) / FIT_PARTS);
  self->span_us = MAX (((end_us - self->from_us) / part_us + 1) * part_us, LEAST_SPAN_US);
}

GVariant *
fb_strip_make_request (const FbStrip *self)
{
  double widest_us = (double) self->span_us / fb_strip_get_plot (self).width * COLUMN_WIDTH;
  gint64 column_us = (gint64) exp2 (floor (log2 (CLAMP (widest_us, 1, 1e15))));
  gint64 block_us = column_us * BLOCK_COLUMNS;

  return g_variant_new ("(xxx)", self->from_us / block_us * block_us,
                        ((self->from_us + self->span_us) / block_us + 1) * block_us, column_us);
}

/* ---- Marks ---- */

GArray *
fb_strip_merge_marks (const FbStrip *self, FbLane lane)
{
  GArray *merged = g_array_new (FALSE, FALSE, sizeof (FbStripMark));
  double room_us = (double) self->span_us / fb_strip_get_plot (self).width * (FB_STRIP_MARK_WIDTH + 1);

  for (guint i = 0; i < self->marks->len; i++)
    {
      const FbStripMark *mark = &g_array_index (self->marks, FbStripMark, i);
      FbStripMark *last = merged->len > 0 ? &g_array_index (merged, FbStripMark, merged->len - 1) : NULL;

      if (mark->lane != lane || mark->last_us < self->from_us ||
          mark->first_us > self->from_us + self->span_us)
        continue;
      if (last == NULL || (double) (mark->first_us - last->first_us) >= room_us)
        {
          g_array_append_vals (merged, mark, 1);
          continue;
        }
      last->last_us = mark->last_us;
      last->count += mark->count;
      last->priority = MIN (last->priority, mark->priority);
    }
  return merged;
}

gboolean
fb_strip_find_mark (const FbStrip *self, FbPoint point, FbStripMark *mark)
{
  FbRect plot = fb_strip_get_plot (self);
  double lane = floor ((point.y - plot.y) / FB_STRIP_LANE_HEIGHT),
         nearest = FB_STRIP_MARK_WIDTH / 2.0 + REACH;
  g_autoptr (GArray) marks =
      lane >= 0 && lane < FB_N_LANES ? fb_strip_merge_marks (self, (FbLane) lane) : NULL;
  gboolean is_found = FALSE;

  for (guint i = 0; marks != NULL && i < marks->len; i++)
    {
      double distance = fabs (locate (self, plot, g_array_index (marks, FbStripMark, i).first_us) - point.x);

      if (distance > nearest)
        continue;
      nearest = distance;
      *mark = g_array_index (marks, FbStripMark, i);
      is_found = TRUE;
    }
  return is_found;
}

/* ---- Forks ---- */

static int
compare_forks (gconstpointer a, gconstpointer b)
{
  return ((const FbFork *) a)->branch < ((const FbFork *) b)->branch ? -1 : 1;
}

static gboolean
is_listed (const FbFork *forks, int count, const FbBranchInfo *branch)
{
  while (count-- > 0)
    if (forks[count].branch == branch)
      return TRUE;
  return FALSE;
}

int
fb_strip_list_forks (const FbStrip *self, FbFork forks[FB_STRIP_MOST_FORKS])
{
  const FbBranchInfo *tip = fb_branches_find (self->branches, self->branch), *root;
  const double room = FB_STRIP_HEIGHT - FB_STRIP_FORKS_TOP;
  gint64 until_us;
  int count = 0;

  if (tip == NULL)
    return 0;
  root = fb_branches_get_root (self->branches, tip);
  until_us = MAX (tip->end_us, self->now_us);
  for (const FbBranchInfo *branch = tip; branch != NULL && count < FB_STRIP_MOST_FORKS;
       branch = fb_branches_find (self->branches, branch->parent))
    {
      forks[count++] = (FbFork){ branch, 0, until_us };
      until_us = branch->start_us;
    }
  for (guint i = self->branches->len; i-- > 0 && count < FB_STRIP_MOST_FORKS;)
    {
      const FbBranchInfo *branch = &g_array_index (self->branches, FbBranchInfo, i);

      if (!is_listed (forks, count, branch) && fb_branches_get_root (self->branches, branch) == root)
        forks[count++] = (FbFork){ branch, 0, -1 };
    }

  qsort (forks, (gsize) count, sizeof *forks, compare_forks);
  for (int i = 0; i < count; i++)
    forks[i].y =
        round (FB_STRIP_FORKS_TOP + room / 2 + (i - (count - 1) / 2.0) * MIN (room / count, WIDEST_FORK_GAP));
  return count;
}

gboolean
fb_strip_find_fork (const FbStrip *self, FbPoint point, FbFork *fork)
{
  FbFork forks[FB_STRIP_MOST_FORKS];
  double nearest = WIDEST_FORK_GAP / 2.0;
  gboolean is_found = FALSE;

  for (int i = fb_strip_list_forks (self, forks); i-- > 0;)
    if (fabs (forks[i].y - point.y) <= nearest &&
        point.x >= fb_strip_get_x (self, forks[i].branch->start_us) - REACH &&
        point.x <= fb_strip_get_x (self, forks[i].branch->end_us) + FB_STRIP_MARK_WIDTH + REACH)
      {
        nearest = fabs (forks[i].y - point.y);
        *fork = forks[i];
        is_found = TRUE;
      }
  return is_found;
}
