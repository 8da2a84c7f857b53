#include "engine/session/fb-studies.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GThread *thread;
  FbStudy *study;
  guint serial;
  FbOutbox *outbox;
  GCancellable *stop;
  int has_ended;
} Running;

static void
on_progress (GVariant *progress, gpointer data)
{
  Running *self = data;

  if (!fb_outbox_is_backed_up (self->outbox))
    fb_outbox_send (self->outbox, fb_message_new ((FbMessage){ FB_MESSAGE_PROGRESS, self->serial,
                                                               .variant = g_variant_ref (progress) }));
}

static gpointer
run_thread (gpointer data)
{
  Running *self = data;
  FbMessage answer = { 0 };

  answer.variant = fb_study_run (self->study, self->stop, on_progress, self, &answer.error);
  fb_study_free (self->study);
  g_atomic_int_set (&self->has_ended, TRUE);
  fb_outbox_answer (self->outbox, self->serial, answer);
  return NULL;
}

static void
running_free (gpointer data)
{
  Running *self = data;

  g_cancellable_cancel (self->stop);
  g_thread_join (self->thread);
  g_object_unref (self->stop);
  fb_outbox_unref (self->outbox);
  g_free (self);
}

gboolean
fb_studies_check_room (GQueue *studies, FbOutbox *outbox, GError **error)
{
  guint n_own = 0;

  for (guint n = studies->length; n > 0; n--)
    {
      Running *earlier = g_queue_pop_head (studies);

      if (g_atomic_int_get (&earlier->has_ended))
        running_free (earlier);
      else
        {
          n_own += earlier->outbox == outbox;
          g_queue_push_tail (studies, earlier);
        }
    }
  return n_own < FB_MAX_STUDIES ||
         fb_refuse (error, _ ("This station has %d studies under way. Wait for one to end."), FB_MAX_STUDIES);
}

void
fb_studies_start (GQueue *studies, FbStudy *study, const FbRequest *request, FbOutbox *outbox)
{
  Running *self = g_new (Running, 1);

  *self =
      (Running){ NULL, study, request->serial, fb_outbox_ref (outbox),
                 request->cancellable != NULL ? g_object_ref (request->cancellable) : g_cancellable_new () };
  self->thread = g_thread_new ("study", run_thread, self);
  g_queue_push_tail (studies, self);
}

void
fb_studies_stop (GQueue *studies)
{
  g_queue_clear_full (studies, running_free);
}
