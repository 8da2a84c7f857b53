#include "ui/ahead/fb-lookout.h"

#include "engine/session/fb-session-study.h"

#define LEAST_REST_MS 500
#define REST_PER_WORK 9

struct FbLookout
{
  FbSession *session;
  GVariant *request;
  FbLookoutFunc func;
  gpointer user_data;

  FbStatus seen;
  gboolean is_stale;
  GCancellable *cancellable; /* while it looks */
  gint64 began_us;
  guint rest_timer;
};

static void look_if_stale (FbLookout *self);

static void
on_rested (gpointer data)
{
  FbLookout *self = data;

  self->rest_timer = 0;
  look_if_stale (self);
}

static void
rest (FbLookout *self)
{
  gint64 work_ms = (g_get_monotonic_time () - self->began_us) / 1000;

  g_clear_object (&self->cancellable);
  self->rest_timer =
      g_timeout_add_once ((guint) MAX (REST_PER_WORK * work_ms, LEAST_REST_MS), on_rested, self);
}

static void
on_looked (GObject *session, GAsyncResult *answer, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) variant = fb_session_study_finish (FB_SESSION (session), answer, &error);
  g_autoptr (FbAheadResult) result = variant ? fb_ahead_result_decode (variant) : NULL;
  FbLookout *self = data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  rest (self);
  self->func (result, error, self->user_data);
}

static void
look_if_stale (FbLookout *self)
{
  if (!self->is_stale || self->cancellable || self->rest_timer)
    return;
  self->is_stale = FALSE;
  self->cancellable = g_cancellable_new ();
  self->began_us = g_get_monotonic_time ();
  fb_session_study (self->session, FB_STUDY_AHEAD, self->request, self->cancellable, NULL, on_looked, self);
}

static void
on_plant_changed (FbLookout *self)
{
  self->is_stale = TRUE;
  look_if_stale (self);
}

static void
on_status_changed (FbLookout *self)
{
  const FbStatus *status = fb_session_get_status (self->session);
  gboolean has_jumped = status->branch != self->seen.branch || status->time_us < self->seen.time_us;
  gboolean has_moved =
      status->time_us != self->seen.time_us || status->is_replaying != self->seen.is_replaying;

  self->seen = *status;
  if (has_jumped && self->cancellable)
    {
      g_cancellable_cancel (self->cancellable);
      rest (self);
    }
  if (has_jumped || has_moved)
    on_plant_changed (self);
}

FbLookout *
fb_lookout_new (FbSession *session, const FbAheadRequest *request, FbLookoutFunc func, gpointer user_data)
{
  FbLookout *self = g_new (FbLookout, 1);

  *self = (FbLookout){ g_object_ref (session), g_variant_ref_sink (fb_ahead_request_encode (request)), func,
                       user_data, *fb_session_get_status (session) };
  g_signal_connect_swapped (session, "status-changed", G_CALLBACK (on_status_changed), self);
  g_signal_connect_swapped (session, "event-logged", G_CALLBACK (on_plant_changed), self);
  g_signal_connect_swapped (session, "model-changed", G_CALLBACK (on_plant_changed), self);
  g_signal_connect_swapped (session, "rejoined", G_CALLBACK (on_plant_changed), self);
  on_plant_changed (self);
  return self;
}

void
fb_lookout_free (FbLookout *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->rest_timer, g_source_remove);
  g_signal_handlers_disconnect_by_data (self->session, self);
  g_object_unref (self->session);
  g_variant_unref (self->request);
  g_free (self);
}
