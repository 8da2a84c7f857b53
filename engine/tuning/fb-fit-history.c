#include "engine/tuning/fb-fit-history.h"

#include "engine/runtime/fb-plan.h"

#include <glib/gi18n-lib.h>

#define MAX_ROWS 100000

/* Returns whether it has any value. */
static gboolean
sample_trace (const FbTrace *trace, gint64 first_us, gint64 every_us, guint n_rows, double *values)
{
  const FbSample *in_force = &trace->start;
  gboolean has_value = FALSE;
  guint next = 0;

  for (guint row = 0; row < n_rows; row++)
    {
      while (trace->samples != NULL && next < trace->samples->len &&
             g_array_index (trace->samples, FbSample, next).time_us <= first_us + row * every_us)
        in_force = &g_array_index (trace->samples, FbSample, next++);
      values[row] = fb_sample_get_value (in_force);
      has_value |= !isnan (values[row]);
    }
  return has_value;
}

static FbRecording *
sample_past (const FbPast *past, const FbModel *model, gint64 first_us, gint64 every_us, guint n_rows)
{
  g_autofree double *values = g_new (double, n_rows);
  g_autoptr (FbRecording) self = NULL;
  gboolean has_value = FALSE;

  for (guint row = 0; row < n_rows; row++)
    values[row] = (double) (row * every_us) / 1e6;
  self = fb_recording_new (_ ("History"), values, n_rows);
  for (guint i = 0; i < past->n_traces; i++)
    {
      g_autofree char *tag = fb_model_dup_tag (model, past->traces[i].variable);
      FbVariableInfo info = { 0 };

      fb_model_describe (model, past->traces[i].variable, &info);
      has_value |= sample_trace (&past->traces[i], first_us, every_us, n_rows, values);
      fb_recording_add_column (self, tag != NULL ? tag : "", info.unit, values);
    }
  return has_value ? g_steal_pointer (&self) : NULL;
}

gint64
fb_past_get_first_row_us (const FbModel *model, gint64 from_us)
{
  return fb_round_up (CLAMP (from_us, 0, FB_MAX_TIME_US), fb_model_get_settings (model)->step_us);
}

FbRecording *
fb_recording_new_from_past (const FbPast *past, const FbModel *model, gint64 from_us, gint64 to_us,
                            GError **error)
{
  gint64 step_us = fb_model_get_settings (model)->step_us;
  gint64 first_us = fb_past_get_first_row_us (model, from_us);
  gint64 span_us = MIN (MIN (to_us, past->end_us), FB_MAX_TIME_US) - first_us;
  FbRecording *self = NULL;

  if (past->until_us < first_us + span_us)
    {
      fb_refuse (error, _ ("That stretch has too many samples. Choose a shorter one, or fewer tags."));
      return NULL;
    }
  if (span_us > 0)
    {
      gint64 every_us = fb_round_up (1 + (span_us - 1) / MAX_ROWS, step_us);

      self = sample_past (past, model, first_us, every_us, (guint) (1 + (span_us - 1) / every_us));
    }
  if (self == NULL)
    fb_refuse (error, _ ("The history has nothing of those tags in that stretch."));
  return self;
}
