#include "engine/session/server/fb-server.h"
#include "engine/session/remote/fb-remote-session.h"
#include "engine/session/remote/fb-wire.h"
#include "engine/session/server/fb-callers.h"
#include "engine/session/server/fb-listener.h"

#include <glib/gi18n-lib.h>

#define REST_MS 100

/* With the connections at their limits, the usual 1,024 descriptors of a process are enough. */
const FbServerLimits fb_server_usual_limits = {
  .patience_ms = 10000,
  .reading_patience_ms = 30000,
  .slow_down_ms = 2000,
  .connections = 400,
  .user_connections = 128,
  .strangers = 256,
  .address_strangers = 128,
  .request_bytes = FB_MAX_REQUEST_BYTES,
  .operator_bytes = 4 << 20,
  .held_bytes = 256 << 20,
  .backlog_bytes = 64 << 20,
  .waiting = 4096,
};

struct FbServer
{
  FbSite *site;
  FbServerLimits limits;
  GSocket *listener;
  FbCertificate *certificate;
  char *url, *fingerprint;

  GMainContext *context;
  GThread *thread;
  int is_stopping, n_stations; /* atomic */

  /* The thread's own. */
  FbGate *gate;
  FbCallers *callers;
  GSource *source;
};

static gboolean listen_on (gpointer data);

/* Takes @source, which may be NULL. */
static void
wait_for (FbServer *self, GSource *source, GSourceFunc func)
{
  if (self->source != NULL)
    {
      g_source_destroy (self->source);
      g_source_unref (self->source);
    }
  self->source = source;
  if (source != NULL)
    {
      g_source_set_callback (source, func, self, NULL);
      g_source_attach (source, self->context);
    }
}

static gboolean
on_knock (GSocket *listener, GIOCondition condition, gpointer data)
{
  FbServer *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GSocket) socket = g_socket_accept (listener, NULL, &error);

  /* With no descriptor free, the listener stays ready, and the thread would spin. */
  if (socket != NULL)
    fb_callers_add (self->callers, socket);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
    wait_for (self, g_timeout_source_new (REST_MS), listen_on);
  return G_SOURCE_CONTINUE;
}

static gboolean
listen_on (gpointer data)
{
  FbServer *self = data;

  wait_for (self, g_socket_create_source (self->listener, G_IO_IN, NULL), G_SOURCE_FUNC (on_knock));
  return G_SOURCE_REMOVE;
}

static gpointer
serve (gpointer data)
{
  FbServer *self = data;

  g_main_context_push_thread_default (self->context);
  self->callers =
      fb_callers_new (self->site, self->gate, self->certificate, &self->limits, &self->n_stations);
  listen_on (self);
  while (!g_atomic_int_get (&self->is_stopping))
    g_main_context_iteration (self->context, TRUE);
  wait_for (self, NULL, NULL);
  g_socket_close (self->listener, NULL);
  fb_callers_free (self->callers);
  g_main_context_pop_thread_default (self->context);
  return NULL;
}

static gboolean
set_up_tls (FbServer *self, const FbServerOptions *options, GError **error)
{
  if (options->key != NULL && options->certificate == NULL)
    return fb_refuse (error, _ ("A key needs its certificate."));
  if (!options->wants_tls && options->certificate == NULL && fb_listener_is_loopback (self->listener))
    return TRUE;
  if (!g_tls_backend_supports_tls (g_tls_backend_get_default ()))
    return fb_refuse (error, _ ("This computer lacks TLS. Install the package glib-networking."));
  self->certificate = options->certificate != NULL
                          ? fb_certificate_load (options->certificate, options->key, error)
                          : fb_certificate_load_own (error);
  if (self->certificate == NULL)
    return FALSE;
  self->fingerprint = fb_certificate_dup_fingerprint (self->certificate->shown);
  return TRUE;
}

FbServer *
fb_server_start (FbSite *site, const FbServerOptions *options, GError **error)
{
  g_autoptr (FbServer) self = g_new0 (FbServer, 1);

  self->site = fb_site_ref (site);
  self->limits = options->limits != NULL ? *options->limits : fb_server_usual_limits;
  self->context = g_main_context_new ();
  self->listener = fb_listener_open (options->listen, error);
  if (self->listener == NULL || !set_up_tls (self, options, error))
    return NULL;
  self->gate =
      fb_gate_new (fb_site_get_path (site), self->certificate != NULL, self->limits.slow_down_ms, error);
  if (self->gate == NULL)
    return NULL;
  self->url = fb_listener_dup_url (self->listener, options->listen, self->certificate != NULL);
  self->thread = g_thread_try_new ("network", serve, self, error);
  return self->thread != NULL ? g_steal_pointer (&self) : NULL;
}

void
fb_server_free (FbServer *self)
{
  if (self->thread != NULL)
    {
      g_atomic_int_set (&self->is_stopping, TRUE);
      g_main_context_wakeup (self->context);
      g_thread_join (self->thread);
    }
  g_main_context_unref (self->context);
  g_clear_pointer (&self->gate, fb_gate_free);
  g_clear_pointer (&self->certificate, fb_certificate_free);
  g_clear_object (&self->listener);
  g_free (self->url);
  g_free (self->fingerprint);
  fb_site_unref (self->site);
  g_free (self);
}

const char *
fb_server_get_url (const FbServer *self)
{
  return self->url;
}

const char *
fb_server_get_fingerprint (const FbServer *self)
{
  return self->fingerprint;
}

guint
fb_server_count_stations (const FbServer *self)
{
  return g_atomic_int_get (&self->n_stations);
}
