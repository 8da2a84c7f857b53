#include "engine/links/modbus/fb-modbus-answer.h"

#include "engine/links/modbus/fb-modbus-map.h"
#include "engine/links/modbus/fb-modbus-request.h"

struct _FbModbusAnswerer
{
  FbLinkPort *port;
  const FbLinkSpec *spec;
  GArray *map;
  modbus_t *modbus;
  FbLinkWrite writes[MODBUS_MAX_WRITE_BITS];

  /* libmodbus makes its reply from these. Only the cells of the present request mean anything. */
  guint16 registers[FB_MODBUS_TABLE_SIZE];
  guint8 bits[FB_MODBUS_TABLE_SIZE];
};

FbModbusAnswerer *
fb_modbus_answerer_new (FbLinkPort *port, const FbLinkSpec *spec)
{
  FbModbusAnswerer *self = g_new0 (FbModbusAnswerer, 1);

  self->port = port;
  self->spec = spec;
  self->map = fb_modbus_map_new (spec, FB_LINK_IN | FB_LINK_OUT);
  self->modbus = modbus_new_tcp (NULL, 0);
  return self;
}

void
fb_modbus_answerer_free (FbModbusAnswerer *self)
{
  modbus_free (self->modbus);
  g_array_unref (self->map);
  g_free (self);
}

/* The functions below return 0, or an exception. */

static guint
find (FbModbusAnswerer *self, FbModbusTable table, FbModbusRange range, FbModbusSpan *span)
{
  if (range.count == 0 || fb_modbus_map_find (self->map, table, range.first, range.count, span))
    return 0;
  if (range.count == 1)
    fb_link_port_complain (self->port, _ ("A client asked for %s %u, which is not mapped."),
                           fb_modbus_tables[table], range.first);
  else
    fb_link_port_complain (self->port, _ ("A client asked for %s %u to %u, which are not all mapped."),
                           fb_modbus_tables[table], range.first, range.first + range.count - 1);
  return MODBUS_EXCEPTION_ILLEGAL_DATA_ADDRESS;
}

static guint
decode_write (FbModbusAnswerer *self, FbModbusRequest *request, const FbModbusPoint *point,
              FbLinkWrite *write)
{
  const FbLinkEntry *entry = &self->spec->entries[point->entry];
  FbModbusRange range = request->write;
  guint16 present[2];

  if (!entry->is_writable)
    {
      fb_link_port_complain (self->port, _ ("A client tried to write %s, which has no station flag."),
                             entry->tag);
      return MODBUS_EXCEPTION_ILLEGAL_DATA_ADDRESS;
    }
  if (point->address < range.first || fb_modbus_point_get_end (point) > range.first + range.count)
    {
      fb_link_port_complain (self->port, _ ("A client tried to write half of %s."), entry->tag);
      return MODBUS_EXCEPTION_ILLEGAL_DATA_ADDRESS;
    }
  if (request->kept_bits != 0)
    {
      fb_modbus_point_encode (point, fb_link_port_read (self->port)->readings[point->entry].value, present);
      request->cells[0] |= present[0] & request->kept_bits;
    }

  *write = (FbLinkWrite){ point->entry,
                          fb_modbus_point_decode (point, request->cells + point->address - range.first) };
  if (fb_link_entry_accepts (entry, write->value))
    return 0;
  fb_link_port_complain (self->port, _ ("A client tried to write a value that %s cannot take."), entry->tag);
  return MODBUS_EXCEPTION_ILLEGAL_DATA_VALUE;
}

static guint
write_span (FbModbusAnswerer *self, FbModbusRequest *request, const FbModbusSpan *span)
{
  for (guint i = 0; i < span->n_points; i++)
    {
      guint exception = decode_write (self, request, &span->points[i], &self->writes[i]);

      if (exception != 0)
        return exception;
    }
  if (!fb_link_port_write (self->port, self->writes, span->n_points))
    return MODBUS_EXCEPTION_SLAVE_OR_SERVER_FAILURE;

  /* The reply promises that any later read has the new values. */
  while (!fb_link_port_settle (self->port))
    if (fb_link_port_is_stopped (self->port))
      return MODBUS_EXCEPTION_SLAVE_OR_SERVER_FAILURE;
  return 0;
}

static void
read_span (FbModbusAnswerer *self, const FbModbusSpan *span)
{
  const FbLinkSet *set = fb_link_port_read (self->port);

  for (const FbModbusPoint *point = span->points; point < span->points + span->n_points; point++)
    {
      fb_modbus_point_encode (point, set->readings[point->entry].value, self->registers + point->address);
      self->bits[point->address] = self->registers[point->address] != 0;
    }
}

/* Over TCP, units 0 and 255 mean the device that has the connection. */
static gboolean
is_own_unit (const FbModbusAnswerer *self, guint unit)
{
  FbLinkValue own = self->spec->values[FB_MODBUS_KEY_UNIT];

  return own.text == NULL || unit == own.number || unit == 0 || unit == MODBUS_TCP_SLAVE;
}

static guint
carry_out (FbModbusAnswerer *self, const guint8 *bytes, gsize size)
{
  FbModbusRequest request;
  FbModbusSpan written = { 0 }, read = { 0 };
  guint exception = fb_modbus_request_parse (&request, bytes, size);

  if (!is_own_unit (self, request.unit))
    {
      fb_link_port_complain (self->port, _ ("A client asked for unit %u, which this is not."), request.unit);
      return MODBUS_EXCEPTION_GATEWAY_TARGET;
    }
  if (exception != 0)
    {
      fb_link_port_complain (self->port, _ ("A client sent a request that is malformed or not supported."));
      return exception;
    }

  fb_link_port_hear (self->port, 0);
  exception = find (self, request.table, request.read, &read);
  if (exception == 0)
    exception = find (self, request.table, request.write, &written);
  if (exception == 0 && written.n_points > 0)
    exception = write_span (self, &request, &written);
  if (exception == 0 && read.n_points > 0)
    read_span (self, &read);
  return exception;
}

gboolean
fb_modbus_answer (FbModbusAnswerer *self, GSocket *socket, const guint8 *bytes, gsize size)
{
  modbus_mapping_t tables = {
    .nb_bits = FB_MODBUS_TABLE_SIZE,
    .nb_input_bits = FB_MODBUS_TABLE_SIZE,
    .nb_input_registers = FB_MODBUS_TABLE_SIZE,
    .nb_registers = FB_MODBUS_TABLE_SIZE,
    .tab_bits = self->bits,
    .tab_input_bits = self->bits,
    .tab_input_registers = self->registers,
    .tab_registers = self->registers,
  };
  gint64 began_us = g_get_monotonic_time ();
  guint exception = carry_out (self, bytes, size);
  int n_sent;

  fb_link_port_note_traffic (self->port, FB_LINK_IN, size);
  if (exception != 0)
    fb_link_port_count (self->port, FB_MODBUS_COUNT_EXCEPTIONS, 1);
  modbus_set_socket (self->modbus, g_socket_get_fd (socket));
  n_sent = exception != 0 ? modbus_reply_exception (self->modbus, bytes, exception)
                          : modbus_reply (self->modbus, bytes, (int) size, &tables);
  if (n_sent <= 0)
    return FALSE;
  fb_link_port_note_traffic (self->port, FB_LINK_OUT, n_sent);
  fb_link_port_note_latency (self->port, g_get_monotonic_time () - began_us);
  return TRUE;
}
