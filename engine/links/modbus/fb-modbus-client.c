/* The kind `modbus-client`. Each poll writes one set of the plant's values, and then reads one of the
 * server's. */
#include "engine/links/fb-endpoint.h"
#include "engine/links/fb-link-port.h"
#include "engine/links/modbus/fb-modbus-map.h"

#include <errno.h>
#include <modbus.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/select.h>
#include <sys/socket.h>

#define LAST_UNIT 247

/* For the rates: an address and a count after the header, and the least reply. */
#define REQUEST_SIZE 12
#define REPLY_SIZE 9

enum
{
  KEY_EVERY = FB_MODBUS_N_KEYS,
  KEY_WAIT,
};

enum
{
  MAP_DIRECTION = FB_MODBUS_N_MAP_KEYS,
};

enum
{
  COUNT_POLLS,
  COUNT_EXCEPTIONS,
  COUNT_BAD_VALUES,
};

typedef enum
{
  DONE,
  REFUSED, /* by an exception */
  BROKEN,
} Outcome;

typedef struct
{
  FbLinkPort *port;
  const FbLinkSpec *spec;
  modbus_t *modbus;
  GArray *inward, *outward; /* of FbModbusSpan */
  GArray *writes;           /* of FbLinkWrite */
  guint16 cells[MODBUS_MAX_READ_BITS];
  guint8 bits[MODBUS_MAX_READ_BITS];
} Client;

/* These two return -1 and set errno, as libmodbus does. */

static int
send_cells (Client *self, FbModbusTable table, int first, int count)
{
  /* Some devices know only the functions for one cell. */
  if (table == FB_MODBUS_HOLDING)
    return count == 1 ? modbus_write_register (self->modbus, first, self->cells[0])
                      : modbus_write_registers (self->modbus, first, count, self->cells);
  for (int i = 0; i < count; i++)
    self->bits[i] = self->cells[i];
  return count == 1 ? modbus_write_bit (self->modbus, first, self->bits[0])
                    : modbus_write_bits (self->modbus, first, count, self->bits);
}

static int
fetch_cells (Client *self, FbModbusTable table, int first, int count)
{
  int n_read;

  if (table == FB_MODBUS_HOLDING)
    return modbus_read_registers (self->modbus, first, count, self->cells);
  if (table == FB_MODBUS_INPUT)
    return modbus_read_input_registers (self->modbus, first, count, self->cells);
  n_read = table == FB_MODBUS_COIL ? modbus_read_bits (self->modbus, first, count, self->bits)
                                   : modbus_read_input_bits (self->modbus, first, count, self->bits);
  for (int i = 0; i < n_read; i++)
    self->cells[i] = self->bits[i];
  return n_read;
}

static Outcome
report_failure (Client *self, const FbModbusSpan *span, int cause, GError **error)
{
  const char *server = self->spec->values[FB_MODBUS_KEY_ENDPOINT].text;

  if (cause >= EMBXILFUN && cause <= EMBXGTAR)
    {
      fb_link_port_count (self->port, COUNT_EXCEPTIONS, 1);
      fb_link_port_complain (self->port, _ ("The server refused %s %u to %u, with exception %d: %s."),
                             fb_modbus_tables[span->points->table], span->first,
                             span->first + span->count - 1, cause - MODBUS_ENOBASE, modbus_strerror (cause));
      return REFUSED;
    }

  /* A late reply could pass for the next, so each of these ends the connection. */
  if (cause == ETIMEDOUT)
    fb_refuse (error, _ ("%s did not reply within %s."), server, self->spec->values[KEY_WAIT].text);
  else if (cause >= MODBUS_ENOBASE)
    fb_refuse (error, _ ("The reply of %s is not valid Modbus TCP."), server);
  else
    fb_refuse (error, _ ("The connection to %s is lost: %s"), server, g_strerror (cause));
  return BROKEN;
}

static Outcome
transact (Client *self, const FbModbusSpan *span, FbLinkDirection direction, GError **error)
{
  FbModbusTable table = span->points->table;
  gsize size = fb_modbus_table_has_bits (table) ? (span->count + 7) / 8 : 2 * span->count;
  gboolean sends = direction == FB_LINK_OUT;
  gint64 began_us = g_get_monotonic_time ();

  fb_link_port_note_traffic (self->port, FB_LINK_OUT,
                             REQUEST_SIZE + (sends && span->count > 1 ? 1 + size : 0));
  if ((sends ? send_cells : fetch_cells) (self, table, (int) span->first, (int) span->count) < 0)
    return report_failure (self, span, errno, error);
  fb_link_port_note_traffic (self->port, FB_LINK_IN, sends ? REQUEST_SIZE : REPLY_SIZE + size);
  fb_link_port_note_latency (self->port, g_get_monotonic_time () - began_us);
  return DONE;
}

static Outcome
write_span (Client *self, const FbModbusSpan *span, const FbLinkSet *set, GError **error)
{
  for (const FbModbusPoint *point = span->points; point < span->points + span->n_points; point++)
    fb_modbus_point_encode (point, set->readings[point->entry].value,
                            self->cells + point->address - span->first);
  return transact (self, span, FB_LINK_OUT, error);
}

static void
keep_value (Client *self, FbLinkWrite write)
{
  const FbLinkEntry *entry = &self->spec->entries[write.entry];

  if (entry->is_writable && !fb_link_entry_accepts (entry, write.value))
    {
      fb_link_port_count (self->port, COUNT_BAD_VALUES, 1);
      fb_link_port_complain (self->port, _ ("A value came that %s cannot take."), entry->tag);
      write.value = entry->safe;
    }
  if (fb_link_entry_accepts (entry, write.value))
    g_array_append_val (self->writes, write);
}

static Outcome
read_span (Client *self, const FbModbusSpan *span, GError **error)
{
  Outcome outcome = transact (self, span, FB_LINK_IN, error);

  for (const FbModbusPoint *point = span->points; outcome == DONE && point < span->points + span->n_points;
       point++)
    keep_value (self, (FbLinkWrite){ point->entry, fb_modbus_point_decode (
                                                       point, self->cells + point->address - span->first) });
  return outcome;
}

static gboolean
poll_once (Client *self, GError **error)
{
  const FbLinkSet *set = fb_link_port_read (self->port);
  guint n_done = 0;
  Outcome outcome;

  for (guint i = 0; i < self->outward->len; i++)
    {
      outcome = write_span (self, &g_array_index (self->outward, FbModbusSpan, i), set, error);
      if (outcome == BROKEN)
        return FALSE;
      n_done += outcome == DONE;
    }

  /* Part of a set is no set, and no sign of life either: else its other part would never turn stale. */
  g_array_set_size (self->writes, 0);
  for (guint i = 0; i < self->inward->len; i++, n_done++)
    {
      outcome = read_span (self, &g_array_index (self->inward, FbModbusSpan, i), error);
      if (outcome != DONE)
        return outcome == REFUSED;
    }

  if (n_done > 0)
    fb_link_port_hear (self->port, 0);
  if (self->writes->len > 0)
    fb_link_port_write (self->port, &g_array_index (self->writes, FbLinkWrite, 0), self->writes->len);
  fb_link_port_count (self->port, COUNT_POLLS, 1);
  return TRUE;
}

static gboolean
poll_until_stopped (Client *self, GError **error)
{
  gint64 every_us = fb_link_value_get_us (self->spec->values[KEY_EVERY]), due_us = g_get_monotonic_time ();

  while (fb_link_port_wait (self->port, NULL, 0, FB_LINK_WAKE_NONE, due_us))
    if (g_get_monotonic_time () >= due_us)
      {
        if (!poll_once (self, error))
          return FALSE;
        due_us = MAX (due_us + every_us, g_get_monotonic_time ());
      }
  return TRUE;
}

static GSocket *
connect_to_server (FbLinkPort *port, const FbLinkSpec *spec, GError **error)
{
  GCancellable *cancellable = fb_link_port_get_cancellable (port);
  g_autoptr (GInetSocketAddress) address = fb_endpoint_resolve (spec->values[FB_MODBUS_KEY_ENDPOINT].text,
                                                                MODBUS_TCP_DEFAULT_PORT, cancellable, error);
  g_autoptr (GSocket) socket =
      address != NULL ? fb_endpoint_new_socket (address, G_SOCKET_TYPE_STREAM, error) : NULL;
  g_autofree char *place = NULL;

  if (socket == NULL)
    return NULL;

  /* libmodbus waits with select(). */
  if (g_socket_get_fd (socket) >= FD_SETSIZE)
    {
      fb_refuse (error, "%s", g_strerror (EMFILE));
      return NULL;
    }
  place = fb_endpoint_print (address);
  g_socket_set_timeout (socket, (guint) ceil (spec->values[KEY_WAIT].number));
  g_socket_set_option (socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
  if (!g_socket_connect (socket, G_SOCKET_ADDRESS (address), cancellable, error))
    {
      g_prefix_error (error, _ ("There is no connection to %s. "), place);
      return NULL;
    }
  fb_link_port_set_open (port, place);
  return g_steal_pointer (&socket);
}

/* Ends a wait of libmodbus. */
static void
on_stop (GCancellable *cancellable, gpointer socket)
{
  shutdown (g_socket_get_fd (socket), SHUT_RDWR);
}

static gboolean
use_connection (FbLinkPort *port, const FbLinkSpec *spec, GSocket *socket, GError **error)
{
  g_autoptr (GArray) in_map = fb_modbus_map_new (spec, FB_LINK_IN);
  g_autoptr (GArray) out_map = fb_modbus_map_new (spec, FB_LINK_OUT);
  g_autoptr (GArray) inward = fb_modbus_map_group (in_map, fb_modbus_table_get_most_read);
  g_autoptr (GArray) outward = fb_modbus_map_group (out_map, fb_modbus_table_get_most_written);
  g_autoptr (GArray) writes = g_array_new (FALSE, FALSE, sizeof (FbLinkWrite));
  Client client = { port, spec, modbus_new_tcp (NULL, 0), inward, outward, writes };
  gint64 wait_us = fb_link_value_get_us (spec->values[KEY_WAIT]);
  GCancellable *cancellable = fb_link_port_get_cancellable (port);
  gulong handler = g_cancellable_connect (cancellable, G_CALLBACK (on_stop), socket, NULL);
  gboolean is_done;

  modbus_set_socket (client.modbus, g_socket_get_fd (socket));
  modbus_set_slave (client.modbus, (int) spec->values[FB_MODBUS_KEY_UNIT].number);
  modbus_set_response_timeout (client.modbus, wait_us / G_USEC_PER_SEC, wait_us % G_USEC_PER_SEC);
  modbus_set_byte_timeout (client.modbus, 0, 0); /* so that the wait is for the whole reply */
  is_done = poll_until_stopped (&client, error);
  g_cancellable_disconnect (cancellable, handler);
  modbus_free (client.modbus);
  return is_done;
}

static gboolean
run (FbLinkPort *port, const FbLinkSpec *spec, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GSocket) socket = connect_to_server (port, spec, &cause);

  if ((socket != NULL && use_connection (port, spec, socket, &cause)) || fb_link_port_is_stopped (port))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

static gboolean
check (FbLinkSpec *spec, GError **error)
{
  double unit = spec->values[FB_MODBUS_KEY_UNIT].number;

  if (unit > LAST_UNIT && unit != MODBUS_TCP_SLAVE)
    return fb_refuse (error, _ ("The units from 248 to 254 are reserved. Give from 0 to 247, or 255."));
  if (spec->timeout_us > 0 && spec->timeout_us <= fb_link_value_get_us (spec->values[KEY_EVERY]))
    return fb_refuse (error,
                      _ ("The values would turn stale between polls. Make “timeout” longer than “every”."));
  fb_link_spec_add_peer (spec, _ ("Server"));
  for (FbLinkEntry *entry = spec->entries; entry < spec->entries + spec->n_entries; entry++)
    {
      FbModbusTable table = (FbModbusTable) entry->values[FB_MODBUS_MAP_TABLE].number;

      entry->direction = entry->values[MAP_DIRECTION].number == 0 ? FB_LINK_IN : FB_LINK_OUT;
      if (entry->direction == FB_LINK_OUT && !fb_modbus_table_is_writable (table))
        return fb_link_spec_refuse (
            spec, entry, error,
            _ ("%s cannot be sent to the table “%s”, which is only read. Use “coil” or "
               "“holding”."),
            entry->tag, fb_modbus_tables[table]);
    }
  return fb_endpoint_check (spec->values[FB_MODBUS_KEY_ENDPOINT].text, FALSE, error) &&
         fb_modbus_map_check (spec, error);
}

const FbLinkKind fb_modbus_client_kind = {
  .name = "modbus-client",
  .title = N_ ("Modbus Client"),
  .help = N_ ("Polls a PLC or an I/O module over Modbus TCP"),
  .keys =
      (const FbLinkKey[]){
          { "server", N_ ("Server"), N_ ("HOST:PORT of the device"), FB_LINK_KEY_TEXT,
            .preset = "127.0.0.1:" G_STRINGIFY (MODBUS_TCP_DEFAULT_PORT) },
          { "unit", N_ ("Unit ID"), N_ ("Which device it is, behind a gateway"), FB_LINK_KEY_INTEGER,
            .preset = "1", .most = 255 },
          FB_MODBUS_ORDER_KEY,
          [KEY_EVERY] = { "every", N_ ("Period"), N_ ("The time from one poll to the next"),
                          FB_LINK_KEY_DURATION, .preset = "100ms", .least = 0.001, .most = 3600 },
          [KEY_WAIT] = { "wait", N_ ("Wait for a Reply"), N_ ("After this long, it connects afresh"),
                         FB_LINK_KEY_DURATION, .preset = "1s", .least = 0.001, .most = 3600 },
          FB_LINK_TIMEOUT_KEY ("3s"),
          { NULL },
      },
  .map_keys =
      (const FbLinkKey[]){
          FB_MODBUS_MAP_KEYS,
          [MAP_DIRECTION] = { "direction", N_ ("Direction"), N_ ("In from the device, or out to it"),
                              FB_LINK_KEY_CHOICE, .preset = "in",
                              .choices = (const char *const[]){ "in", "out", NULL } },
          { NULL },
      },
  .counters = {
      [COUNT_POLLS] = N_ ("Polls"),
      [COUNT_EXCEPTIONS] = N_ ("Exceptions"),
      [COUNT_BAD_VALUES] = N_ ("Bad values"),
  },
  .check = check,
  .run = run,
  .get_span = fb_modbus_entry_get_span,
  .uses_key = fb_modbus_entry_uses_key,
};
