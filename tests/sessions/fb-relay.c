#include "tests/sessions/fb-relay.h"

#include <gio/gio.h>

struct FbRelay
{
  GSocket *listener, *ends[2]; /* the station's, and the server's */
  int server_port;
  char *url;
  GThread *thread;

  GMutex lock;
  FbRelayMode mode;
  gboolean is_done;
  gsize n_bytes;
};

static GSocket *
new_socket (void)
{
  return g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
}

static void
hang_up (FbRelay *self)
{
  g_clear_object (&self->ends[0]);
  g_clear_object (&self->ends[1]);
}

static void
take_call (FbRelay *self)
{
  g_autoptr (GSocketAddress) server =
      g_inet_socket_address_new_from_string ("127.0.0.1", (guint) self->server_port);

  self->ends[0] = g_socket_accept (self->listener, NULL, NULL);
  self->ends[1] = new_socket ();
  if (self->ends[0] == NULL || self->mode == FB_RELAY_CUT ||
      !g_socket_connect (self->ends[1], server, NULL, NULL))
    hang_up (self);
}

static void
pass_on (FbRelay *self, int from)
{
  char buffer[4096];
  gssize n;

  if (self->ends[from] == NULL || g_socket_condition_check (self->ends[from], G_IO_IN) == 0)
    return;
  n = g_socket_receive (self->ends[from], buffer, sizeof buffer, NULL, NULL);
  if (n <= 0 || g_socket_send (self->ends[1 - from], buffer, (gsize) n, NULL, NULL) != n)
    hang_up (self);
  else if (from == 1)
    self->n_bytes += (gsize) n;
}

static gpointer
run_thread (gpointer data)
{
  FbRelay *self = data;

  for (gboolean is_done = FALSE; !is_done; g_usleep (500))
    {
      g_mutex_lock (&self->lock);
      if (self->ends[0] == NULL && g_socket_condition_check (self->listener, G_IO_IN) != 0)
        take_call (self);
      if (self->mode != FB_RELAY_SILENT)
        pass_on (self, 0);
      if (self->mode == FB_RELAY_OPEN)
        pass_on (self, 1);
      is_done = self->is_done;
      g_mutex_unlock (&self->lock);
    }
  return NULL;
}

FbRelay *
fb_relay_new (const char *server_url)
{
  FbRelay *self = g_new0 (FbRelay, 1);
  g_autoptr (GSocketAddress) any = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) bound = NULL;

  g_assert_true (g_uri_split_network (server_url, G_URI_FLAGS_NONE, NULL, NULL, &self->server_port, NULL));
  self->listener = new_socket ();
  g_assert_true (g_socket_bind (self->listener, any, FALSE, NULL) && g_socket_listen (self->listener, NULL));
  bound = g_socket_get_local_address (self->listener, NULL);
  self->url =
      g_strdup_printf ("http://127.0.0.1:%u", g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));
  g_mutex_init (&self->lock);
  self->thread = g_thread_new ("relay", run_thread, self);
  return self;
}

void
fb_relay_free (FbRelay *self)
{
  g_mutex_lock (&self->lock);
  self->is_done = TRUE;
  g_mutex_unlock (&self->lock);
  g_thread_join (self->thread);
  hang_up (self);
  g_object_unref (self->listener);
  g_mutex_clear (&self->lock);
  g_free (self->url);
  g_free (self);
}

const char *
fb_relay_get_url (FbRelay *self)
{
  return self->url;
}

void
fb_relay_set_mode (FbRelay *self, FbRelayMode mode)
{
  g_mutex_lock (&self->lock);
  self->mode = mode;
  if (mode == FB_RELAY_CUT)
    hang_up (self);
  g_mutex_unlock (&self->lock);
}

gsize
fb_relay_count_bytes (FbRelay *self)
{
  gsize n_bytes;

  g_mutex_lock (&self->lock);
  n_bytes = self->n_bytes;
  g_mutex_unlock (&self->lock);
  return n_bytes;
}
