#include "engine/session/fb-errand.h"

typedef struct
{
  FbErrandFunc func;
  gpointer user_data;
} Call;

struct FbErrand
{
  FbOutbox *outbox;
  FbSeat *seat;
  GQueue calls; /* commands and questions are answered in order */
  guint last_serial;
  GError *refusal;
};

static void
on_message (FbMessage *taken, gpointer data)
{
  g_autoptr (FbMessage) message = taken;
  FbErrand *self = data;
  g_autofree Call *call = message->kind == FB_MESSAGE_ANSWER ? g_queue_pop_head (&self->calls) : NULL;

  if (call != NULL && call->func != NULL)
    call->func (message->variant, message->error, call->user_data);
  else if (self->refusal == NULL)
    self->refusal = g_steal_pointer (&message->error);
}

FbErrand *
fb_errand_new (FbWorker *worker, const FbUser *user)
{
  FbErrand *self = g_new0 (FbErrand, 1);

  self->outbox = fb_outbox_new (on_message, self);
  self->seat = fb_seat_new (worker, user, FB_VISIT_BRIEF, self->outbox);
  return self;
}

void
fb_errand_free (FbErrand *self)
{
  fb_outbox_close (self->outbox);
  fb_seat_free (self->seat);
  g_queue_clear_full (&self->calls, g_free);
  g_clear_error (&self->refusal);
  g_free (self);
}

static void
send_request (FbErrand *self, FbRequest fields, Call call)
{
  fields.serial = ++self->last_serial;
  g_queue_push_tail (&self->calls, g_memdup2 (&call, sizeof call));
  fb_seat_ask (self->seat, fb_request_new (fields));
}

void
fb_errand_submit (FbErrand *self, const char *text, FbErrandFunc func, gpointer user_data)
{
  send_request (self, (FbRequest){ FB_REQUEST_SUBMIT, .text = g_strdup (text) }, (Call){ func, user_data });
}

void
fb_errand_ask (FbErrand *self, const char *kind, GVariant *request, FbErrandFunc func, gpointer user_data)
{
  send_request (
      self,
      (FbRequest){ FB_REQUEST_QUESTION, .text = g_strdup (kind), .variant = g_variant_ref_sink (request) },
      (Call){ func, user_data });
}

gboolean
fb_errand_wait (FbErrand *self, GError **error)
{
  while (self->calls.length > 0)
    g_main_context_iteration (g_main_context_get_thread_default (), TRUE);
  if (self->refusal == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->refusal));
  return FALSE;
}
