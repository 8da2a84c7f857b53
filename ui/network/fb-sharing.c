#include "ui/network/fb-sharing.h"

#include "engine/session/fb-local-session.h"
#include "engine/session/remote/fb-wire.h"

#define MEMO_TYPE "(bbq)"

/* The session tells only of the stations at its own plant, so the server is asked. */
#define COUNT_PERIOD_MS 300

struct _FbSharing
{
  GObject parent_instance;

  FbSession *session;
  FbShareChoice choice;
  FbServer *server;
  GError *error;
  gboolean is_busy;
  guint counter;    /* a source */
  guint n_stations; /* as anyone last counted them */
  gboolean has_news;

  FbSharingClosedFunc closed;
  gpointer closed_data;
};

G_DEFINE_FINAL_TYPE (FbSharing, fb_sharing, G_TYPE_OBJECT)

static guint changed_signal, stations_changed_signal;

/* [pool] The choice stands while it is busy, and so does the session. */
static void
start_server (GTask *task, gpointer source, gpointer site, GCancellable *cancellable)
{
  const FbShareChoice *choice = &FB_SHARING (source)->choice;
  g_autofree char *listen =
      g_strdup_printf ("%s:%u", choice->to_network ? "0.0.0.0" : "127.0.0.1", choice->port);
  GError *error = NULL;
  FbServer *server =
      fb_server_start (site, &(FbServerOptions){ .listen = listen, .wants_tls = choice->wants_tls }, &error);

  if (server)
    g_task_return_pointer (task, server, NULL);
  else
    g_task_return_error (task, error);
}

/* [pool] */
static void
stop_server (GTask *task, gpointer source, gpointer server, GCancellable *cancellable)
{
  fb_server_free (server);
  g_task_return_pointer (task, NULL, NULL);
}

static gboolean
count_again (gpointer data)
{
  FbSharing *self = data;

  fb_sharing_count_stations (self);
  if (self->has_news)
    {
      self->has_news = FALSE;
      g_signal_emit (self, stations_changed_signal, 0);
    }
  return G_SOURCE_CONTINUE;
}

static void
go_on_closing (FbSharing *self)
{
  fb_sharing_stop (self);
  if (!self->is_busy)
    self->closed (self->session, self->closed_data);
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer unused)
{
  FbSharing *self = FB_SHARING (source);

  self->is_busy = FALSE;
  self->server = g_task_propagate_pointer (G_TASK (result), &self->error);
  if (self->server)
    self->counter = g_timeout_add (COUNT_PERIOD_MS, count_again, self);
  if (self->closed)
    go_on_closing (self);
  else
    g_signal_emit (self, changed_signal, 0);
}

static void
begin (FbSharing *self, GTaskThreadFunc work, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_done, NULL);

  self->is_busy = TRUE;
  g_clear_error (&self->error);
  g_task_set_task_data (task, data, NULL);
  g_task_run_in_thread (task, work);
  g_signal_emit (self, changed_signal, 0);
}

static void
fb_sharing_finalize (GObject *object)
{
  FbSharing *self = FB_SHARING (object);

  g_warn_if_fail (!self->server);
  g_clear_object (&self->session);
  g_clear_error (&self->error);
  G_OBJECT_CLASS (fb_sharing_parent_class)->finalize (object);
}

static void
fb_sharing_class_init (FbSharingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_sharing_finalize;
  changed_signal =
      g_signal_new ("changed", FB_TYPE_SHARING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  stations_changed_signal = g_signal_new ("stations-changed", FB_TYPE_SHARING, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 0);
}

static void
fb_sharing_init (FbSharing *self)
{
  self->choice.port = FB_DEFAULT_PORT;
}

FbSharing *
fb_sharing_new (FbSession *session, const char *memo)
{
  g_autoptr (GVariant) choice =
      memo ? g_variant_parse (G_VARIANT_TYPE (MEMO_TYPE), memo, NULL, NULL, NULL) : NULL;
  FbSharing *self;
  guint16 port;

  if (!fb_session_get_site (session))
    return NULL;
  self = g_object_new (FB_TYPE_SHARING, NULL);
  self->session = g_object_ref (session);
  if (choice)
    {
      g_variant_get (choice, MEMO_TYPE, &self->choice.to_network, &self->choice.wants_tls, &port);
      self->choice.port = port;
    }
  return self;
}

FbSession *
fb_sharing_get_session (FbSharing *self)
{
  return self->session;
}

FbShareChoice
fb_sharing_get_choice (FbSharing *self)
{
  return self->choice;
}

char *
fb_sharing_dup_memo (FbSharing *self)
{
  g_autoptr (GVariant) choice = g_variant_ref_sink (
      g_variant_new (MEMO_TYPE, self->choice.to_network, self->choice.wants_tls, self->choice.port));

  return g_variant_print (choice, FALSE);
}

void
fb_sharing_start (FbSharing *self, FbShareChoice choice)
{
  if (self->is_busy || self->server || self->closed)
    return;
  self->choice = choice;
  begin (self, start_server, fb_session_get_site (self->session));
}

void
fb_sharing_stop (FbSharing *self)
{
  g_clear_handle_id (&self->counter, g_source_remove);
  if (self->server)
    begin (self, stop_server, g_steal_pointer (&self->server));
}

gboolean
fb_sharing_is_busy (FbSharing *self)
{
  return self->is_busy;
}

const FbServer *
fb_sharing_get_server (FbSharing *self)
{
  return self->server;
}

guint
fb_sharing_count_stations (FbSharing *self)
{
  guint n = self->server ? fb_server_count_stations (self->server) : 0;

  self->has_news |= n != self->n_stations;
  self->n_stations = n;
  return n;
}

const GError *
fb_sharing_get_error (FbSharing *self)
{
  return self->error;
}

void
fb_sharing_close (FbSharing *self, FbSharingClosedFunc func, gpointer user_data)
{
  self->closed = func;
  self->closed_data = user_data;
  go_on_closing (self);
}
