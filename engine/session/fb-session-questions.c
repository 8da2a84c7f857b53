#include "engine/session/fb-session-questions.h"

#include "engine/session/fb-session-private.h"

#define REST_MS 200

struct FbInquiry
{
  FbSession *session;
  char *kind;
  GVariant *request, *answer;
  FbAnswerFunc func;
  gpointer user_data;

  GCancellable *cancellable;
  gboolean is_busy, is_stale;
  guint rest;
};

void
fb_session_ask (FbSession *self, const char *kind, GVariant *request, GCancellable *cancellable,
                GAsyncReadyCallback callback, gpointer user_data)
{
  fb_calls_ask (
      fb_session_get_calls (self),
      (FbRequest){ FB_REQUEST_QUESTION, .text = g_strdup (kind),
                   .variant = g_variant_ref_sink (request != NULL ? request : g_variant_new ("()")) },
      g_task_new (self, cancellable, callback, user_data), NULL, NULL);
}

GVariant *
fb_session_ask_finish (FbSession *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void renew (FbInquiry *self);

static void
on_rested (gpointer data)
{
  FbInquiry *self = data;

  self->rest = 0;
  self->is_busy = FALSE;
  if (self->is_stale)
    renew (self);
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_session_ask_finish (FB_SESSION (session), result, &error);
  FbInquiry *self = data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  self->rest = g_timeout_add_once (REST_MS, on_rested, self);
  if (answer == NULL || (self->answer != NULL && g_variant_equal (answer, self->answer)))
    return;
  g_clear_pointer (&self->answer, g_variant_unref);
  self->answer = g_variant_ref (answer);

  /* The next comparison would serialise it, and so free the strings that a view has borrowed. */
  g_variant_get_data (answer);
  self->func (answer, self->user_data);
}

static void
set_stale (FbInquiry *self, gboolean is_stale)
{
  fb_calls_put_off (fb_session_get_calls (self->session), is_stale - self->is_stale);
  self->is_stale = is_stale;
}

static void
renew (FbInquiry *self)
{
  set_stale (self, self->is_busy);
  if (self->is_busy)
    return;
  self->is_busy = TRUE;
  fb_session_ask (self->session, self->kind, self->request, self->cancellable, on_answered, self);
}

FbInquiry *
fb_inquiry_new (FbSession *session, const char *kind, GVariant *request, FbAnswerFunc func,
                gpointer user_data)
{
  static const char *const signals[] = { "status-changed", "model-changed", "event-logged", "rejoined" };
  FbInquiry *self = g_new (FbInquiry, 1);

  *self = (FbInquiry){ g_object_ref (session),
                       g_strdup (kind),
                       request != NULL ? g_variant_ref_sink (request) : NULL,
                       NULL,
                       func,
                       user_data,
                       g_cancellable_new () };
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_swapped (session, signals[i], G_CALLBACK (renew), self);
  renew (self);
  return self;
}

void
fb_inquiry_free (FbInquiry *self)
{
  g_signal_handlers_disconnect_by_data (self->session, self);
  set_stale (self, FALSE);
  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->rest, g_source_remove);
  g_clear_pointer (&self->request, g_variant_unref);
  g_clear_pointer (&self->answer, g_variant_unref);
  g_object_unref (self->cancellable);
  g_object_unref (self->session);
  g_free (self->kind);
  g_free (self);
}
