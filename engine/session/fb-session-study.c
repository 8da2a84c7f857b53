#include "engine/session/fb-session-study.h"

#include "engine/session/fb-session-private.h"

typedef struct
{
  FbProgressFunc func;
  gpointer user_data;
} Progress;

void
fb_session_study (FbSession *self, const char *kind, GVariant *request, GCancellable *cancellable,
                  FbProgressFunc progress, GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);

  g_task_set_task_data (task, g_memdup2 (&(Progress){ progress, user_data }, sizeof (Progress)), g_free);
  FB_SESSION_GET_CLASS (self)->study (self, kind, g_variant_ref_sink (request), task);
}

GVariant *
fb_session_study_finish (FbSession *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
fb_session_take_progress (GTask *task, GVariant *progress)
{
  const Progress *listener = g_task_get_task_data (task);

  if (listener->func != NULL && !g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    listener->func (progress, listener->user_data);
}
