#include "engine/session/fb-studies.h"

typedef struct
{
  GThread *thread;
  FbStudy *study;
  GTask *task;
  FbOutbox *outbox;
  GCancellable *stop; /* not the caller's, since closing the project must not cancel that */
  int has_ended;
} Running;

static void
pass_on_cancel (GCancellable *cancellable, gpointer stop)
{
  g_cancellable_cancel (stop);
}

static void
on_progress (GVariant *progress, gpointer data)
{
  Running *self = data;

  if (!fb_outbox_is_backed_up (self->outbox))
    fb_outbox_send_progress (self->outbox, self->task, progress);
}

static gpointer
run_thread (gpointer data)
{
  Running *self = data;
  GCancellable *cancellable = g_task_get_cancellable (self->task);
  gulong handler = cancellable != NULL
                       ? g_cancellable_connect (cancellable, G_CALLBACK (pass_on_cancel), self->stop, NULL)
                       : 0;
  GError *error = NULL;
  GVariant *result = fb_study_run (self->study, self->stop, on_progress, self, &error);

  g_cancellable_disconnect (cancellable, handler);
  fb_study_free (self->study);
  g_atomic_int_set (&self->has_ended, TRUE);
  fb_outbox_send_answer (self->outbox, self->task, result, (GDestroyNotify) g_variant_unref, error);
  return NULL;
}

static void
running_free (gpointer data)
{
  Running *self = data;

  g_cancellable_cancel (self->stop);
  g_thread_join (self->thread);
  g_object_unref (self->stop);
  g_free (self);
}

void
fb_studies_start (GQueue *studies, FbStudy *study, GTask *task, FbOutbox *outbox)
{
  Running *self = g_new (Running, 1);

  for (guint n = studies->length; n > 0; n--)
    {
      Running *earlier = g_queue_pop_head (studies);

      if (g_atomic_int_get (&earlier->has_ended))
        running_free (earlier);
      else
        g_queue_push_tail (studies, earlier);
    }
  *self = (Running){ NULL, study, task, outbox, g_cancellable_new () };
  self->thread = g_thread_new ("study", run_thread, self);
  g_queue_push_tail (studies, self);
}

void
fb_studies_stop (GQueue *studies)
{
  g_queue_clear_full (studies, running_free);
}
