#include "engine/session/remote/fb-uplink.h"

#include "engine/session/remote/fb-line.h"
#include "engine/session/remote/fb-remote-session.h"
#include "engine/session/remote/fb-wire.h"

#include <glib/gi18n-lib.h>

#define PATIENCE_MS 2500
#define ATTEMPT_MS 8000
#define RETRY_AFTER_MS 500

/* All but the first four are the network thread's. */
struct FbUplink
{
  char *url, *token, *fingerprint;
  FbOutbox *outbox;

  SoupSession *soup;
  GSource *timer;
  gboolean is_freed;

  /* During an attempt. */
  SoupMessage *handshake;
  GCancellable *cancellable;
  char *found_fingerprint;

  FbLine *line;
  FbWire *wire;
  char *reason; /* of the last loss, until the next connection */
  guint n_losses;
};

typedef struct
{
  FbUplink *uplink;
  FbRequest *request;
  guint n_losses;
} Errand;

static gpointer
run_thread (gpointer context)
{
  g_main_context_push_thread_default (context);
  for (;;)
    g_main_context_iteration (context, TRUE);
  return NULL;
}

static gpointer
start_thread (gpointer unused)
{
  GMainContext *context = g_main_context_new ();

  g_thread_unref (g_thread_new ("uplink", run_thread, context));
  return context;
}

/* Returns: (transfer full). Calls with no delay are made in order. */
static GSource *
call_after (guint delay_ms, GSourceFunc func, gpointer data)
{
  static GOnce thread = G_ONCE_INIT;
  GSource *source = delay_ms > 0 ? g_timeout_source_new (delay_ms) : g_idle_source_new ();

  g_source_set_priority (source, G_PRIORITY_DEFAULT);
  g_source_set_callback (source, func, data, NULL);
  g_source_attach (source, g_once (&thread, start_thread, NULL));
  return source;
}

static void
clear_timer (FbUplink *self)
{
  if (self->timer != NULL)
    g_source_destroy (self->timer);
  g_clear_pointer (&self->timer, g_source_unref);
}

static void
hang_up (FbUplink *self)
{
  clear_timer (self);
  g_clear_pointer (&self->line, fb_line_free);
  g_clear_pointer (&self->wire, fb_wire_free);
}

static void
destroy (FbUplink *self)
{
  g_free (self->url);
  g_free (self->token);
  g_free (self->fingerprint);
  fb_outbox_unref (self->outbox);
  g_clear_object (&self->soup);
  g_free (self->found_fingerprint);
  g_free (self->reason);
  g_free (self);
}

static gboolean attempt (gpointer data);

/* Takes @error. */
static void
lose (FbUplink *self, GError *error)
{
  hang_up (self);
  if (error->code != FB_ERROR_UNKNOWN_USER)
    self->timer = call_after (RETRY_AFTER_MS, attempt, self);
  if (g_strcmp0 (self->reason, error->message) == 0)
    {
      g_error_free (error);
      return;
    }
  g_free (self->reason);
  self->reason = g_strdup (error->message);
  self->n_losses++;
  fb_outbox_send (self->outbox,
                  fb_message_new ((FbMessage){ FB_MESSAGE_LOST, .error = error,
                                               .text = error->code == FB_ERROR_UNTRUSTED
                                                           ? g_ref_string_new (self->found_fingerprint)
                                                           : NULL }));
}

/* ---- While it is connected ---- */

/* Whatever the reason, the next attempt will give a better one. */
static void
on_ended (const GError *reason, gpointer data)
{
  lose (data, g_error_new (FB_ERROR, FB_ERROR_OFFLINE, _ ("The connection to the server is lost.")));
}

static void
on_received (GBytes *packet, gboolean is_late, gpointer data)
{
  FbUplink *self = data;
  GError *error = NULL;
  FbMessage *message = fb_wire_unpack_message (self->wire, packet, &error);

  if (message != NULL)
    fb_outbox_send (self->outbox, message);
  else
    lose (self, error);
}

static void
send_request (FbUplink *self, const FbRequest *request)
{
  g_autoptr (GBytes) packet = fb_wire_pack_request (self->wire, request);

  if (g_bytes_get_size (packet) <= FB_MAX_REQUEST_BYTES)
    fb_line_send (self->line, packet);
  else
    fb_outbox_answer (
        self->outbox, request->serial,
        (FbMessage){ .error = g_error_new (FB_ERROR, FB_ERROR_REFUSED,
                                           _ ("A server takes at most %d MiB at once. Send it in parts."),
                                           FB_MAX_REQUEST_BYTES >> 20) });
}

static gboolean
run_errand (gpointer data)
{
  g_autofree Errand *errand = data;
  g_autoptr (FbRequest) request = errand->request;

  if (errand->uplink->line != NULL && errand->uplink->n_losses == errand->n_losses)
    send_request (errand->uplink, request);
  return G_SOURCE_REMOVE;
}

/* ---- Connecting ---- */

static gboolean
accept_certificate (SoupMessage *message, GTlsCertificate *certificate, GTlsCertificateFlags flags,
                    FbUplink *self)
{
  g_autofree char *found = fb_certificate_dup_fingerprint (certificate);

  if (self->fingerprint != NULL && g_ascii_strcasecmp (found, self->fingerprint) == 0)
    return TRUE;
  g_free (self->found_fingerprint);
  self->found_fingerprint = g_steal_pointer (&found);
  return FALSE;
}

static GError *
explain (FbUplink *self, guint status, const GError *error)
{
  if (self->found_fingerprint != NULL)
    return g_error_new (FB_ERROR, FB_ERROR_UNTRUSTED,
                        self->fingerprint != NULL
                            ? _ ("The certificate of %s is not the one that was trusted.")
                            : _ ("The certificate of %s is not trusted yet."),
                        self->url);
  if (status == SOUP_STATUS_UNAUTHORIZED)
    return g_error_new (FB_ERROR, FB_ERROR_UNKNOWN_USER,
                        _ ("The server does not know this token. Ask an engineer for a new one."));
  if (status == 429 || status == SOUP_STATUS_SERVICE_UNAVAILABLE)
    return g_error_new (FB_ERROR, FB_ERROR_OFFLINE, _ ("%s takes no more connections for now."), self->url);
  if (status != SOUP_STATUS_NONE)
    return g_error_new (FB_ERROR, FB_ERROR_OFFLINE, _ ("%s is not a Flyball server of this version."),
                        self->url);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return g_error_new (FB_ERROR, FB_ERROR_OFFLINE, _ ("%s does not answer."), self->url);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
    return g_error_new (FB_ERROR, FB_ERROR_OFFLINE, _ ("No server is listening at %s."), self->url);
  return g_error_new (FB_ERROR, FB_ERROR_OFFLINE, _ ("%s cannot be reached: %s"), self->url, error->message);
}

static void
on_connected (GObject *soup, GAsyncResult *result, gpointer data)
{
  FbUplink *self = data;
  g_autoptr (SoupMessage) handshake = g_steal_pointer (&self->handshake);
  g_autoptr (GError) error = NULL;
  g_autoptr (SoupWebsocketConnection) connection =
      soup_session_websocket_connect_finish (SOUP_SESSION (soup), result, &error);

  clear_timer (self);
  g_clear_object (&self->cancellable);
  g_signal_handlers_disconnect_by_data (handshake, self);
  if (self->is_freed)
    destroy (self);
  else if (connection == NULL)
    lose (self, explain (self, soup_message_get_status (handshake), error));
  else
    {
      g_clear_pointer (&self->reason, g_free);
      self->wire = fb_wire_new ();
      self->line = fb_line_new (
          connection, &(FbLineSetup){ FB_MAX_MESSAGE_BYTES, PATIENCE_MS, on_received, NULL, on_ended, self });
    }
}

static gboolean
give_up_attempt (gpointer data)
{
  g_cancellable_cancel (((FbUplink *) data)->cancellable);
  return G_SOURCE_REMOVE;
}

static gboolean
attempt (gpointer data)
{
  static const char *const protocols[] = { FB_WIRE_PROTOCOL, NULL };
  FbUplink *self = data;
  g_autofree char *url = g_strconcat (self->url, FB_WIRE_PATH, NULL);
  g_autofree char *credentials = g_strconcat ("Bearer ", self->token, NULL);

  /* With no authorities, each certificate is put to accept_certificate(). A proxy would see the token. */
  if (self->soup == NULL)
    {
      self->soup = soup_session_new_with_options ("tls-database", NULL, "proxy-resolver", NULL, NULL);
      soup_session_remove_feature_by_type (self->soup, SOUP_TYPE_WEBSOCKET_EXTENSION_MANAGER);
    }
  g_clear_pointer (&self->found_fingerprint, g_free);
  self->handshake = soup_message_new (SOUP_METHOD_GET, url);
  soup_message_add_flags (self->handshake, SOUP_MESSAGE_NO_REDIRECT);
  soup_message_headers_append (soup_message_get_request_headers (self->handshake), "Authorization",
                               credentials);
  g_signal_connect (self->handshake, "accept-certificate", G_CALLBACK (accept_certificate), self);

  clear_timer (self);
  self->timer = call_after (ATTEMPT_MS, give_up_attempt, self);
  self->cancellable = g_cancellable_new ();
  soup_session_websocket_connect_async (self->soup, self->handshake, NULL, (char **) protocols,
                                        G_PRIORITY_DEFAULT, self->cancellable, on_connected, self);
  return G_SOURCE_REMOVE;
}

static gboolean
wind_up (gpointer data)
{
  FbUplink *self = data;

  hang_up (self);
  self->is_freed = TRUE;
  if (self->cancellable != NULL)
    g_cancellable_cancel (self->cancellable);
  else
    destroy (self);
  return G_SOURCE_REMOVE;
}

/* ---- For the station's thread ---- */

FbUplink *
fb_uplink_new (const char *url, const char *token, const char *fingerprint, FbOutbox *outbox)
{
  FbUplink *self = g_new (FbUplink, 1);

  *self = (FbUplink){ g_strdup (url), g_strdup (token), g_strdup (fingerprint), fb_outbox_ref (outbox) };
  g_source_unref (call_after (0, attempt, self));
  return self;
}

void
fb_uplink_free (FbUplink *self)
{
  g_source_unref (call_after (0, wind_up, self));
}

void
fb_uplink_send (FbUplink *self, FbRequest *request, guint n_losses)
{
  g_source_unref (
      call_after (0, run_errand, g_memdup2 (&(Errand){ self, request, n_losses }, sizeof (Errand))));
}
