#include "ui/charts/fb-measurer.h"

#include "engine/session/fb-session-history.h"

/* A question about a stretch also gives the value at its start. So the first is about the stretch between the
 * cursors, and the second about the instant of the later one. */
struct FbMeasurer
{
  FbSession *session;
  const FbPens *pens;
  FbMeasuredFunc measured;
  gpointer user_data;

  gint64 wanted_us[2];
  gboolean is_outdated;
  GCancellable *asking;
  FbMeasures measures;
  gboolean has_stretch;
};

static void on_answer (GObject *session, GAsyncResult *result, gpointer user_data);

static int
get_earlier (const FbMeasurer *self)
{
  return self->measures.cursors_us[1] < self->measures.cursors_us[0];
}

static void
ask (FbMeasurer *self, gint64 from_us, gint64 to_us)
{
  fb_session_read_past (self->session, fb_pens_get_variables (self->pens), fb_pens_count (self->pens),
                        &(FbPastQuery){ FB_PAST_STATISTICS, from_us, to_us }, self->asking, on_answer, self);
}

static void
start (FbMeasurer *self)
{
  const gint64 *cursors_us = memcpy (self->measures.cursors_us, self->wanted_us, sizeof self->wanted_us);

  self->is_outdated = self->has_stretch = FALSE;
  self->asking = g_cancellable_new ();
  ask (self, cursors_us[get_earlier (self)], cursors_us[!get_earlier (self)] + 1);
}

static void
take (FbMeasurer *self, int pen, const FbTrace *trace, int cursor)
{
  double *values = self->measures.values[pen];
  gboolean is_known = trace != NULL && !(trace->start.reading.quality & FB_QUALITY_UNKNOWN);

  values[FB_MEASURE_A + cursor] = is_known ? fb_sample_get_value (&trace->start)
                                           : fb_series_get_value (fb_pens_get (self->pens)[pen]->series,
                                                                  self->measures.cursors_us[cursor]);
  values[FB_MEASURE_DIFFERENCE] = values[FB_MEASURE_B] - values[FB_MEASURE_A];
  if (self->has_stretch)
    return;
  values[FB_MEASURE_MIN] = trace != NULL ? trace->statistics.min : NAN;
  values[FB_MEASURE_MAX] = trace != NULL ? trace->statistics.max : NAN;
  values[FB_MEASURE_MEAN] = trace != NULL ? trace->statistics.mean : NAN;
}

static void
on_answer (GObject *session, GAsyncResult *result, gpointer user_data)
{
  FbMeasurer *self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (FbPast) past = fb_session_read_past_finish (FB_SESSION (session), result, &error);
  gint64 later_us;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  for (int i = 0; i < fb_pens_count (self->pens); i++)
    take (self, i,
          past != NULL && (guint) i < past->n_traces &&
                  fb_ref_equal (past->traces[i].variable, fb_pens_get_variables (self->pens)[i])
              ? &past->traces[i]
              : NULL,
          get_earlier (self) ^ self->has_stretch);

  later_us = self->measures.cursors_us[!get_earlier (self)];
  if (!self->has_stretch)
    {
      self->has_stretch = TRUE;
      ask (self, later_us, later_us + 1);
      return;
    }

  g_clear_object (&self->asking);
  self->measured (&self->measures, self->user_data);
  if (self->is_outdated)
    start (self);
}

static void
stop (FbMeasurer *self)
{
  g_cancellable_cancel (self->asking);
  g_clear_object (&self->asking);
}

void
fb_measurer_set_cursors (FbMeasurer *self, const gint64 *cursors_us)
{
  if (cursors_us == NULL || fb_pens_count (self->pens) == 0)
    {
      stop (self);
      self->measured (NULL, self->user_data);
      return;
    }

  memcpy (self->wanted_us, cursors_us, sizeof self->wanted_us);
  self->is_outdated = TRUE;
  if (self->asking == NULL)
    start (self);
}

FbMeasurer *
fb_measurer_new (FbSession *session, const FbPens *pens, FbMeasuredFunc measured, gpointer user_data)
{
  return g_memdup2 (&(FbMeasurer){ session, pens, measured, user_data }, sizeof (FbMeasurer));
}

void
fb_measurer_free (FbMeasurer *self)
{
  stop (self);
  g_free (self);
}
