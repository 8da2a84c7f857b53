#include "engine/links/modbus/fb-modbus-point.h"

#include <float.h>
#include <math.h>
#include <modbus.h>

typedef union
{
  float real;
  guint32 bits;
} Float;

static const struct
{
  guint size;
  double least, most;
} formats[] = {
  [FB_MODBUS_INT16] = { 1, G_MININT16, G_MAXINT16 }, [FB_MODBUS_UINT16] = { 1, 0, G_MAXUINT16 },
  [FB_MODBUS_INT32] = { 2, G_MININT32, G_MAXINT32 }, [FB_MODBUS_UINT32] = { 2, 0, G_MAXUINT32 },
  [FB_MODBUS_FLOAT32] = { 2, -FLT_MAX, FLT_MAX },
};

gboolean
fb_modbus_table_has_bits (FbModbusTable table)
{
  return table == FB_MODBUS_COIL || table == FB_MODBUS_DISCRETE;
}

gboolean
fb_modbus_table_is_writable (FbModbusTable table)
{
  return table == FB_MODBUS_COIL || table == FB_MODBUS_HOLDING;
}

guint
fb_modbus_table_get_most_read (FbModbusTable table)
{
  return fb_modbus_table_has_bits (table) ? MODBUS_MAX_READ_BITS : MODBUS_MAX_READ_REGISTERS;
}

guint
fb_modbus_table_get_most_written (FbModbusTable table)
{
  return fb_modbus_table_has_bits (table) ? MODBUS_MAX_WRITE_BITS : MODBUS_MAX_WRITE_REGISTERS;
}

guint
fb_modbus_point_get_size (const FbModbusPoint *self)
{
  return fb_modbus_table_has_bits (self->table) ? 1 : formats[self->format].size;
}

guint
fb_modbus_point_get_end (const FbModbusPoint *self)
{
  return self->address + fb_modbus_point_get_size (self);
}

static guint32
to_bits (const FbModbusPoint *self, double value)
{
  double raw = (value - self->offset) / self->scale;

  raw = CLAMP (raw, formats[self->format].least, formats[self->format].most);
  if (self->format == FB_MODBUS_FLOAT32)
    return (Float){ .real = (float) raw }.bits;
  return isnan (raw) ? 0 : (guint32) llround (raw);
}

void
fb_modbus_point_encode (const FbModbusPoint *self, double value, guint16 *cells)
{
  guint32 bits = fb_modbus_table_has_bits (self->table) ? value != 0 : to_bits (self, value);

  if (fb_modbus_point_get_size (self) == 1)
    cells[0] = bits & 0xffff;
  else
    {
      cells[self->is_low_first ? 1 : 0] = bits >> 16;
      cells[self->is_low_first ? 0 : 1] = bits & 0xffff;
    }
}

static double
from_bits (FbModbusFormat format, guint32 bits)
{
  switch (format)
    {
    case FB_MODBUS_INT16:
      return (gint16) bits;
    case FB_MODBUS_INT32:
      return (gint32) bits;
    case FB_MODBUS_FLOAT32:
      return (Float){ .bits = bits }.real;
    default:
      return bits;
    }
}

double
fb_modbus_point_decode (const FbModbusPoint *self, const guint16 *cells)
{
  guint32 bits = cells[0];

  if (fb_modbus_table_has_bits (self->table))
    return bits != 0;
  if (fb_modbus_point_get_size (self) == 2)
    bits = self->is_low_first ? (guint32) cells[1] << 16 | bits : bits << 16 | cells[1];
  return from_bits (self->format, bits) * self->scale + self->offset;
}
