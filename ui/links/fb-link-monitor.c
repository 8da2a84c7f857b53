#include "ui/links/fb-link-monitor.h"

#include "canvas/fb-access.h"
#include "engine/session/fb-ask-links.h"
#include "engine/session/fb-session-questions.h"

#define SESSION_KEY "fb-link-monitor"
#define PERIOD_MS 500
#define TRAINEE_PERIOD_MS 2000 /* who is not told when a link is started */

struct _FbLinkMonitor
{
  GObject parent_instance;

  FbSession *session;
  GPtrArray *statuses;
  GCancellable *cancellable;
  gboolean is_asking, must_ask_again;
  guint timer;
};

G_DEFINE_FINAL_TYPE (FbLinkMonitor, fb_link_monitor, G_TYPE_OBJECT)

static guint changed_signal;

FbSession *
fb_link_monitor_get_session (FbLinkMonitor *self)
{
  return self->session;
}

const GPtrArray *
fb_link_monitor_list (FbLinkMonitor *self)
{
  return self->statuses;
}

const FbLinkStatus *
fb_link_monitor_find (FbLinkMonitor *self, FbId link)
{
  for (guint i = 0; i < self->statuses->len; i++)
    if (((const FbLinkStatus *) self->statuses->pdata[i])->id == link)
      return self->statuses->pdata[i];
  return NULL;
}

guint
fb_link_monitor_count (FbLinkMonitor *self, FbLinkPhase phase)
{
  guint n = 0;

  for (guint i = 0; i < self->statuses->len; i++)
    n += ((const FbLinkStatus *) self->statuses->pdata[i])->phase == phase;
  return n;
}

guint
fb_link_monitor_count_started (FbLinkMonitor *self)
{
  return self->statuses->len - fb_link_monitor_count (self, FB_LINK_STOPPED);
}

static void
on_rested (gpointer self)
{
  FB_LINK_MONITOR (self)->timer = 0;
  fb_link_monitor_renew (self);
}

static void
on_answered (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) answer = fb_session_ask_finish (FB_SESSION (session), result, &error);
  FbLinkMonitor *self = data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_ptr_array_unref (self->statuses);
  self->statuses = answer ? fb_link_statuses_unpack (answer) : g_ptr_array_new ();
  self->is_asking = FALSE;
  if (self->must_ask_again)
    fb_link_monitor_renew (self);
  else if (fb_link_monitor_count_started (self) > 0)
    self->timer = g_timeout_add_once (PERIOD_MS, on_rested, self);
  else if (self->statuses->len > 0 && !fb_station_has_role (self->session, FB_INSTRUCTOR))
    self->timer = g_timeout_add_once (TRAINEE_PERIOD_MS, on_rested, self);
  g_signal_emit (self, changed_signal, 0);
}

void
fb_link_monitor_renew (FbLinkMonitor *self)
{
  self->must_ask_again = self->is_asking;
  if (self->is_asking)
    return;
  g_clear_handle_id (&self->timer, g_source_remove);
  self->is_asking = TRUE;
  fb_session_ask (self->session, FB_ASK_LINKS, NULL, self->cancellable, on_answered, self);
}

static void
on_model_changed (FbLinkMonitor *self, const FbChanges *changes)
{
  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);

      if ((change->after ? change->after : change->before)->kind == FB_ITEM_LINK)
        {
          fb_link_monitor_renew (self);
          return;
        }
    }
}

/* Such as that another station has started one. */
static void
on_event_logged (FbLinkMonitor *self, const FbEvent *event)
{
  const FbItem *item = fb_model_get (fb_session_get_model (self->session), event->item);

  if (item && item->kind == FB_ITEM_LINK)
    fb_link_monitor_renew (self);
}

static void
fb_link_monitor_finalize (GObject *object)
{
  FbLinkMonitor *self = FB_LINK_MONITOR (object);

  g_object_set_data (G_OBJECT (self->session), SESSION_KEY, NULL);
  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_object_unref (self->cancellable);
  g_ptr_array_unref (self->statuses);
  g_object_unref (self->session);
  G_OBJECT_CLASS (fb_link_monitor_parent_class)->finalize (object);
}

static void
fb_link_monitor_class_init (FbLinkMonitorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_link_monitor_finalize;
  changed_signal =
      g_signal_new ("changed", FB_TYPE_LINK_MONITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fb_link_monitor_init (FbLinkMonitor *self)
{
  self->statuses = g_ptr_array_new ();
  self->cancellable = g_cancellable_new ();
}

FbLinkMonitor *
fb_link_monitor_ref_for (FbSession *session)
{
  FbLinkMonitor *self = g_object_get_data (G_OBJECT (session), SESSION_KEY);

  if (self)
    return g_object_ref (self);
  self = g_object_new (FB_TYPE_LINK_MONITOR, NULL);
  self->session = g_object_ref (session);
  g_object_set_data (G_OBJECT (session), SESSION_KEY, self);
  g_signal_connect_object (session, "model-changed", G_CALLBACK (on_model_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "event-logged", G_CALLBACK (on_event_logged), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "rejoined", G_CALLBACK (fb_link_monitor_renew), self, G_CONNECT_SWAPPED);
  fb_link_monitor_renew (self);
  return self;
}
