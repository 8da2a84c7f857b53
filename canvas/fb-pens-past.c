/* The pens hold what is in view and a margin, in columns about as wide as a pixel. One question is under way
 * at a time, so a drag asks no faster than the history answers. */
#include "canvas/fb-pens-private.h"
#include "engine/session/fb-session-history.h"

#define MARGIN_PARTS 4 /* a quarter of the span on either side */
#define MOST_COLUMNS 2600
#define WORN_DELAY_MS 700

gboolean
fb_pens_want_record (const FbPens *self)
{
  return self->branch != 0 || (!self->follows && fb_session_get_status (self->session)->is_replaying);
}

static FbStretch
get_wanted (const FbPens *self)
{
  gint64 from_us = self->follows ? MAX (self->now_us - self->span_us, 0) : self->from_us;

  return (FbStretch){ from_us, from_us + self->span_us, MAX ((double) self->span_us / self->n_columns, 1),
                      fb_pens_want_record (self) };
}

static gboolean
lacks_past (const FbPens *self)
{
  FbStretch wanted = get_wanted (self);

  return self->is_void || wanted.is_record != self->held.is_record || wanted.from_us < self->held.from_us ||
         wanted.to_us > self->held.to_us || wanted.column_us < self->held.column_us * 0.7 ||
         (self->follows && !wanted.is_record && self->held.to_us < G_MAXINT64);
}

/* The history has only changes, so the last value is repeated a step before the next. */
static void
hold (FbSeries *series, const FbRun *last, gint64 until_us)
{
  if (last->last_us >= 0 && last->last_us < until_us)
    fb_series_append (series, until_us, last->last);
}

static void
add_past (FbSeries *series, const FbTrace *trace, gint64 from_us, gint64 to_us, gint64 step_us)
{
  FbRun last = { .last_us = -1 };

  if (!(trace->start.reading.quality & FB_QUALITY_UNKNOWN) && from_us < to_us)
    {
      last = (FbRun){ .last_us = from_us, .last = fb_sample_get_value (&trace->start) };
      fb_series_append (series, from_us, last.last);
    }
  for (guint i = 0; i < trace->columns->len; i++)
    {
      const FbPastColumn *column = &g_array_index (trace->columns, FbPastColumn, i);

      if (column->first_us >= to_us)
        break;
      hold (series, &last, column->first_us - step_us);
      last = (FbRun){ column->first_us, column->last_us, column->first,  column->last,
                      column->min,      column->max,     column->has_bad };
      fb_series_append_run (series, &last);
    }
  hold (series, &last, to_us - 1);
}

static void
add_live (FbSeries *series, const FbSeries *live, FbStretch stretch)
{
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (FbRun));

  fb_series_summarise (live, stretch.from_us, stretch.to_us, stretch.column_us, runs);
  for (guint i = 0; i < runs->len; i++)
    if (g_array_index (runs, FbRun, i).first_us >= stretch.from_us)
      fb_series_append_run (series, &g_array_index (runs, FbRun, i));
}

/* @past is NULL if the history gave no answer. */
static void
take_past (FbPens *self, const FbPast *past)
{
  gint64 end_us = past != NULL ? MIN (past->end_us, self->asked.to_us) : self->asked.from_us;

  self->held = self->asked;
  if (!self->asked.is_record && (self->follows || self->asked.to_us >= self->now_us))
    self->held.to_us = G_MAXINT64;

  for (int i = 0; i < self->set.count; i++)
    {
      FbPen *pen = self->set.pens[i];
      const FbPen *live = self->set.live[i];
      FbStretch rest = { end_us, self->held.to_us, self->held.column_us };
      FbRun whole;

      if (past != NULL && !past->traces[i].is_recorded && fb_series_get_whole (live->series, &whole))
        rest.from_us = MIN (end_us, MAX (whole.first_us, self->asked.from_us));

      fb_series_free (pen->series);
      pen->series = fb_series_new ();
      if (past != NULL)
        add_past (pen->series, &past->traces[i], self->asked.from_us, rest.from_us, self->set.steps_us[i]);
      add_live (pen->series, live->series, rest);
      pen->last_us = live->last_us >= end_us ? live->last_us : -1;
      pen->interval_us = live->interval_us;
    }
  fb_pens_show_present (self);
}

static void
on_answer (GObject *session, GAsyncResult *result, gpointer user_data)
{
  FbPens *self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (FbPast) past = fb_session_read_past_finish (FB_SESSION (session), result, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_clear_object (&self->asking);
  if (g_error_matches (error, FB_ERROR, FB_ERROR_OFFLINE))
    return;
  take_past (self, past);
  fb_pens_fill (self);
  self->changed (FALSE, self->user_data);
}

static void
ask (gpointer user_data)
{
  FbPens *self = user_data;
  const FbStatus *status = fb_session_get_status (self->session);
  FbStretch stretch = get_wanted (self);
  FbPastQuery query = { FB_PAST_COLUMNS, .branch = self->branch };

  stretch.from_us = MAX (stretch.from_us - self->span_us / MARGIN_PARTS, 0);
  stretch.to_us += self->span_us / MARGIN_PARTS;

  /* In a replay, and after a crash, the history goes on past the clock. */
  if (!stretch.is_record && (status->is_replaying || (!status->running && status->target_us < 0)))
    stretch.to_us = MAX (MIN (stretch.to_us, status->time_us), stretch.from_us + 1);

  query.from_us = stretch.from_us;
  query.to_us = stretch.to_us;
  query.limit = (guint) ((double) (stretch.to_us - stretch.from_us) / stretch.column_us) + 2;

  self->timer = 0;
  self->asked = stretch;
  self->is_void = self->is_worn = FALSE;
  self->n_added = 0;
  self->asking = g_cancellable_new ();
  fb_session_read_past (self->session, self->set.variables, self->set.count, &query, self->asking, on_answer,
                        self);
}

void
fb_pens_fill (FbPens *self)
{
  if (self->asking != NULL || self->set.count == 0 || fb_session_get_outage (self->session))
    return;

  if (lacks_past (self))
    {
      g_clear_handle_id (&self->timer, g_source_remove);
      ask (self);
    }
  else if (self->is_worn && self->timer == 0)
    self->timer = g_timeout_add_once (WORN_DELAY_MS, ask, self);
}

void
fb_pens_stop_filling (FbPens *self)
{
  g_cancellable_cancel (self->asking);
  g_clear_object (&self->asking);
  g_clear_handle_id (&self->timer, g_source_remove);
}

void
fb_pens_refill (FbPens *self)
{
  fb_pens_stop_filling (self);
  self->is_void = TRUE;
  fb_pens_fill (self);
}

static void
want (FbPens *self, gboolean follows, gint64 from_us, gint64 span_us, int n_columns)
{
  self->follows = follows;
  self->from_us = CLAMP (from_us, 0, FB_MAX_TIME_US);
  self->span_us = CLAMP (span_us, 1, FB_MAX_TIME_US);
  self->n_columns = CLAMP (n_columns, 1, MOST_COLUMNS);
  fb_pens_fill (self);
}

void
fb_pens_follow (FbPens *self, gint64 span_us, int n_columns)
{
  want (self, TRUE, 0, span_us, n_columns);
}

void
fb_pens_look_at (FbPens *self, gint64 from_us, gint64 span_us, int n_columns)
{
  want (self, FALSE, from_us, span_us, n_columns);
}

void
fb_pens_set_branch (FbPens *self, guint branch)
{
  if (branch == self->branch)
    return;
  self->branch = branch;
  for (int i = 0; i < self->set.count; i++)
    {
      fb_series_truncate (self->set.pens[i]->series, 0);
      fb_series_truncate (self->set.live[i]->series, 0);
    }
  fb_pens_refill (self);
}

gboolean
fb_pens_is_loading (const FbPens *self)
{
  return self->asking != NULL || self->timer != 0;
}
