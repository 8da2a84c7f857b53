#include "ui/charts/fb-samples-file.h"

#include "engine/exchange/fb-csv.h"
#include "engine/sdk/fb-words.h"
#include "engine/session/fb-session-history.h"

#include <glib/gi18n-lib.h>

#define SAMPLES_AT_ONCE 8000 /* for each variable */

/* The session's thread has it while the history is asked, and another while a piece is written. */
typedef struct
{
  FbRef *variables;
  guint n_variables;
  gint64 from_us, to_us, next_us;
  GFile *file;
  void (*progress) (double, gpointer);
  gpointer user_data;

  GString *header;
  GFileOutputStream *stream;
  gboolean is_new; /* the file */
  FbPast *past;
  GError *error;
} Job;

static void
job_free (gpointer data)
{
  g_autofree Job *self = data;

  g_free (self->variables);
  g_object_unref (self->file);
  g_string_free (self->header, TRUE);
  g_clear_object (&self->stream);
  g_clear_pointer (&self->past, fb_past_free);
}

static void
append_number (GString *text, double value)
{
  char number[FB_NUMBER_SIZE];

  if (!isnan (value))
    g_string_append (text, fb_format_number (number, value));
}

/* A piece after the first has no row for its start, unless something changed then. */
static void
append_rows (const Job *self, GString *text)
{
  const FbPast *past = self->past;
  g_autofree guint *taken = g_new0 (guint, past->n_traces);

  for (gint64 time_us = self->next_us, next_us; time_us < past->until_us; time_us = next_us)
    {
      gboolean has_change = time_us == self->from_us;
      gsize start = text->len;

      next_us = G_MAXINT64;
      append_number (text, (double) time_us / G_USEC_PER_SEC);
      for (guint i = 0; i < past->n_traces; i++)
        {
          const FbSample *samples = (gpointer) past->traces[i].samples->data, *sample;
          guint count = past->traces[i].samples->len;

          while (taken[i] < count && samples[taken[i]].time_us <= time_us)
            taken[i]++;
          if (taken[i] < count)
            next_us = MIN (next_us, samples[taken[i]].time_us);
          sample = taken[i] > 0 ? &samples[taken[i] - 1] : &past->traces[i].start;
          has_change |= sample->time_us == time_us;
          append_number (g_string_append_c (text, ','), fb_sample_get_value (sample));
        }
      g_string_append_c (text, '\n');
      if (!has_change)
        g_string_truncate (text, start);
    }
}

static gboolean
begin_file (Job *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) header = fb_csv_encode (self->header->str, NULL, NULL);

  self->is_new = !g_file_query_exists (self->file, NULL);
  self->stream = g_file_replace (self->file, NULL, FALSE, G_FILE_CREATE_NONE, cancellable, error);
  return self->stream != NULL &&
         g_output_stream_write_all (G_OUTPUT_STREAM (self->stream), g_bytes_get_data (header, NULL),
                                    g_bytes_get_size (header), NULL, cancellable, error);
}

static void
write_piece (GTask *piece, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *self = data;
  g_autoptr (GString) text = g_string_new (NULL);
  GError *error = NULL;

  append_rows (self, text);
  self->next_us = self->past->until_us;
  if ((self->stream != NULL || begin_file (self, cancellable, &error)) &&
      g_output_stream_write_all (G_OUTPUT_STREAM (self->stream), text->str, text->len, NULL, cancellable,
                                 &error) &&
      (self->next_us <= self->to_us ||
       g_output_stream_close (G_OUTPUT_STREAM (self->stream), cancellable, &error)))
    g_task_return_boolean (piece, TRUE);
  else
    g_task_return_error (piece, error);
}

/* A close that is cancelled leaves the file that was there. One that was not there has to be deleted. */
static void
discard (GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
  Job *self = data;
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  g_cancellable_cancel (cancelled);
  if (self->stream != NULL)
    g_output_stream_close (G_OUTPUT_STREAM (self->stream), cancelled, NULL);
  if (self->stream != NULL && self->is_new)
    g_file_delete (self->file, NULL, NULL);
  g_task_return_error (task, g_steal_pointer (&self->error));
}

/* Takes @error. */
static void
fail (GTask *task, GError *error)
{
  ((Job *) g_task_get_task_data (task))->error = error;
  g_task_run_in_thread (task, discard);
}

static void ask (GTask *task);

static void
on_written (GObject *source, GAsyncResult *piece, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Job *self = g_task_get_task_data (task);
  GError *error = NULL;

  g_clear_pointer (&self->past, fb_past_free);
  if (!g_task_propagate_boolean (G_TASK (piece), &error))
    fail (task, error);
  else if (self->next_us > self->to_us)
    g_task_return_boolean (task, TRUE);
  else
    ask (task);
}

static void
on_answer (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data, piece = NULL;
  Job *self = g_task_get_task_data (task);
  GError *error = NULL;

  self->past = fb_session_read_past_finish (FB_SESSION (session), result, &error);
  for (guint i = 0; self->past != NULL && error == NULL && i < self->n_variables; i++)
    {
      const FbTrace *trace = &self->past->traces[i];
      g_autofree char *tag = fb_model_dup_tag (fb_session_get_model (FB_SESSION (session)), trace->variable);

      if (self->stream == NULL && tag != NULL && !trace->is_recorded && trace->samples->len == 0 &&
          (trace->start.reading.quality & FB_QUALITY_UNKNOWN))
        fb_refuse (
            &error,
            _ ("The history does not cover “%s”, so it has no samples to export. Remove that pen first."),
            tag);
    }
  if (error != NULL)
    {
      fail (task, error);
      return;
    }

  piece = g_task_new (NULL, g_task_get_cancellable (task), on_written, g_object_ref (task));
  g_task_set_check_cancellable (piece, FALSE);
  g_task_set_task_data (piece, self, NULL);
  g_task_run_in_thread (piece, write_piece);
}

static void
ask (GTask *task)
{
  Job *self = g_task_get_task_data (task);

  if (self->progress != NULL)
    self->progress ((double) (self->next_us - self->from_us) / (double) (self->to_us + 1 - self->from_us),
                    self->user_data);
  fb_session_read_past (g_task_get_source_object (task), self->variables, self->n_variables,
                        &(FbPastQuery){ FB_PAST_SAMPLES, self->next_us, self->to_us + 1, SAMPLES_AT_ONCE },
                        g_task_get_cancellable (task), on_answer, g_object_ref (task));
}

void
fb_samples_file_write (FbSession *session, const FbRef *variables, guint n_variables, gint64 from_us,
                       gint64 to_us, GFile *file, GCancellable *cancellable,
                       void (*progress) (double, gpointer), GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (session, cancellable, callback, user_data);
  Job job = { g_memdup2 (variables, n_variables * sizeof *variables),
              n_variables,
              from_us,
              MAX (to_us, from_us),
              from_us,
              g_object_ref (file),
              progress,
              user_data,
              g_string_new ("time") };

  for (guint i = 0; i < n_variables; i++)
    {
      g_autofree char *tag = fb_model_dup_tag (fb_session_get_model (session), variables[i]);

      fb_csv_append_text (g_string_append_c (job.header, ','), tag != NULL ? tag : "");
    }
  g_string_append_c (job.header, '\n');
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  ask (task);
}

gboolean
fb_samples_file_write_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
