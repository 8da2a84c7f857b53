/* The kind `modbus-server`: its keys, and its connections. No socket blocks, and each client in turn gets one
 * answer. */
#include "engine/links/fb-endpoint.h"
#include "engine/links/modbus/fb-modbus-answer.h"
#include "engine/links/modbus/fb-modbus-map.h"
#include "engine/links/modbus/fb-modbus-request.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#define DEFAULT_PORT 5020
#define MAX_CLIENTS 256
#define BUFFER_SIZE (16 << 10)
#define REST_US (100 * G_TIME_SPAN_MILLISECOND)

enum
{
  KEY_CLIENTS = FB_MODBUS_N_KEYS,
};

typedef struct
{
  GSocket *socket;
  gint64 answered_us; /* 0 if it never was */
  gsize size;
  guint8 bytes[MODBUS_TCP_MAX_ADU_LENGTH];
} Client;

typedef struct
{
  FbLinkPort *port;
  FbModbusAnswerer *answerer;
  GSocket *listener;
  GPtrArray *clients; /* the oldest first */
  guint most_clients;
  gint64 rest_end_us;
} Server;

static void
client_free (gpointer data)
{
  Client *client = data;

  g_object_unref (client->socket);
  g_free (client);
}

/* Connections that a restarted PLC left behind must not keep it out. */
static void
displace_idlest (Server *self)
{
  Client *idlest = self->clients->pdata[0];

  for (guint i = 1; i < self->clients->len; i++)
    if (((Client *) self->clients->pdata[i])->answered_us < idlest->answered_us)
      idlest = self->clients->pdata[i];
  g_ptr_array_remove (self->clients, idlest);
  fb_link_port_count (self->port, FB_MODBUS_COUNT_DISPLACED, 1);
  fb_link_port_complain (self->port,
                         _ ("There were too many clients, so the most idle one was disconnected."));
}

static void
admit (Server *self)
{
  g_autoptr (GError) error = NULL;
  GSocket *socket = g_socket_accept (self->listener, NULL, &error);
  Client *client;

  if (socket == NULL)
    {
      /* With no descriptor free, the listener stays ready, and the thread would spin. */
      self->rest_end_us = g_get_monotonic_time () + REST_US;
      if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
        fb_link_port_complain (self->port, "%s", error->message);
      return;
    }
  if (self->clients->len == self->most_clients)
    displace_idlest (self);

  g_socket_set_blocking (socket, FALSE);
  g_socket_set_keepalive (socket, TRUE);
  g_socket_set_option (socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
  g_socket_set_option (socket, SOL_SOCKET, SO_SNDBUF, BUFFER_SIZE, NULL);
  client = g_new0 (Client, 1);
  client->socket = socket;
  g_ptr_array_add (self->clients, client);
  fb_link_port_count (self->port, FB_MODBUS_COUNT_CONNECTIONS, 1);
}

static gboolean
has_request (const Client *client)
{
  return fb_modbus_request_measure (client->bytes, client->size) != 0;
}

/* These two return FALSE if the connection is to end. */

static gboolean
receive (Client *client)
{
  g_autoptr (GError) error = NULL;
  gssize n_read = g_socket_receive (client->socket, (char *) client->bytes + client->size,
                                    sizeof client->bytes - client->size, NULL, &error);

  client->size += MAX (n_read, 0);
  return n_read > 0 || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);
}

static gboolean
answer (Server *self, Client *client)
{
  int size = fb_modbus_request_measure (client->bytes, client->size);

  if (size < 0)
    {
      fb_link_port_count (self->port, FB_MODBUS_COUNT_RUBBISH, 1);
      fb_link_port_complain (self->port, _ ("A client sent what is not Modbus TCP, and was disconnected."));
      return FALSE;
    }
  if (!fb_modbus_answer (self->answerer, client->socket, client->bytes, size))
    return FALSE;
  client->answered_us = g_get_monotonic_time ();
  client->size -= size;
  memmove (client->bytes, client->bytes + size, client->size);
  return TRUE;
}

/* Returns FALSE once the link is stopped. */
static gboolean
serve_round (Server *self)
{
  GPollFD fds[MAX_CLIENTS + 1];
  guint n_clients = self->clients->len;
  gboolean rests = g_get_monotonic_time () < self->rest_end_us;

  /* A client that does not read its replies is not read from either. */
  for (guint i = 0; i < n_clients; i++)
    {
      Client *client = self->clients->pdata[i];

      fds[i] = (GPollFD){ g_socket_get_fd (client->socket), has_request (client) ? G_IO_OUT : G_IO_IN };
    }
  fds[n_clients] = (GPollFD){ g_socket_get_fd (self->listener), rests ? 0 : G_IO_IN };
  if (!fb_link_port_wait (self->port, fds, n_clients + 1, FB_LINK_WAKE_NONE, rests ? self->rest_end_us : -1))
    return FALSE;

  for (guint i = n_clients; i-- > 0;)
    {
      Client *client = self->clients->pdata[i];

      if (fds[i].revents != 0 && !(has_request (client) ? answer (self, client) : receive (client)))
        g_ptr_array_remove_index (self->clients, i);
    }
  if (fds[n_clients].revents != 0)
    admit (self);
  return TRUE;
}

static GSocket *
open_listener (FbLinkPort *port, const char *endpoint, GError **error)
{
  g_autoptr (GInetSocketAddress) address =
      fb_endpoint_resolve (endpoint, DEFAULT_PORT, fb_link_port_get_cancellable (port), error);
  g_autoptr (GSocket) socket =
      address != NULL ? fb_endpoint_new_socket (address, G_SOCKET_TYPE_STREAM, error) : NULL;
  g_autofree char *place = NULL;

  if (socket == NULL)
    return NULL;
  g_socket_set_blocking (socket, FALSE);
  g_socket_set_listen_backlog (socket, MAX_CLIENTS);
  if (!fb_endpoint_bind (socket, address, TRUE, error) || !g_socket_listen (socket, error))
    return NULL;
  place = fb_endpoint_print_bound (socket);
  fb_link_port_set_open (port, place);
  return g_steal_pointer (&socket);
}

static gboolean
run (FbLinkPort *port, const FbLinkSpec *spec, GError **error)
{
  g_autoptr (GSocket) listener = open_listener (port, spec->values[FB_MODBUS_KEY_ENDPOINT].text, error);
  g_autoptr (FbModbusAnswerer) answerer = fb_modbus_answerer_new (port, spec);
  g_autoptr (GPtrArray) clients = g_ptr_array_new_with_free_func (client_free);
  Server server = { port, answerer, listener, clients, (guint) spec->values[KEY_CLIENTS].number };

  while (listener != NULL && serve_round (&server))
    continue;
  return listener != NULL;
}

static gboolean
check (FbLinkSpec *spec, GError **error)
{
  fb_link_spec_add_peer (spec, _ ("Clients"));
  for (FbLinkEntry *entry = spec->entries; entry < spec->entries + spec->n_entries; entry++)
    if (entry->is_writable &&
        fb_modbus_table_is_writable ((FbModbusTable) entry->values[FB_MODBUS_MAP_TABLE].number))
      entry->direction |= FB_LINK_IN;
  return fb_endpoint_check (spec->values[FB_MODBUS_KEY_ENDPOINT].text, TRUE, error) &&
         fb_modbus_map_check (spec, error);
}

const FbLinkKind fb_modbus_server_kind = {
  .name = "modbus-server",
  .title = N_ ("Modbus Server"),
  .help = N_ ("Lets a PLC or a SCADA system read and write tags over Modbus TCP"),
  .keys =
      (const FbLinkKey[]){
          { "listen", N_ ("Listen On"),
            N_ ("HOST:PORT. Modbus has no authentication, so whoever can reach it can write"),
            FB_LINK_KEY_TEXT, .preset = "127.0.0.1:" G_STRINGIFY (DEFAULT_PORT) },
          { "unit", N_ ("Unit ID"), N_ ("The one that it answers to; with none, it answers to all"),
            FB_LINK_KEY_INTEGER, .most = 255 },
          FB_MODBUS_ORDER_KEY,
          [KEY_CLIENTS] = { "clients", N_ ("Most Clients"),
                            N_ ("Beyond this many, a new client takes the place of the most idle"),
                            FB_LINK_KEY_INTEGER, .preset = "32", .least = 1, .most = MAX_CLIENTS },
          FB_LINK_TIMEOUT_KEY ("5s"),
          { NULL },
      },
  .map_keys = (const FbLinkKey[]){ FB_MODBUS_MAP_KEYS, { NULL } },
  .counters = {
      [FB_MODBUS_COUNT_CONNECTIONS] = N_ ("Connections"),
      [FB_MODBUS_COUNT_EXCEPTIONS] = N_ ("Exceptions"),
      [FB_MODBUS_COUNT_RUBBISH] = N_ ("Not Modbus"),
      [FB_MODBUS_COUNT_DISPLACED] = N_ ("Displaced clients"),
  },
  .check = check,
  .run = run,
  .get_span = fb_modbus_entry_get_span,
  .uses_key = fb_modbus_entry_uses_key,
};
