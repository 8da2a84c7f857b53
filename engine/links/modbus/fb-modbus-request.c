#include "engine/links/modbus/fb-modbus-request.h"

/* Where things are in a request. */
enum
{
  PROTOCOL = 2,
  LENGTH = 4,
  UNIT = 6,
  FUNCTION = 7,
  DATA = 8,
};

#define COIL_ON 0xff00
#define EXCEPTION_BIT 0x80

static guint
get_word (const guint8 *bytes)
{
  return (guint) bytes[0] << 8 | bytes[1];
}

int
fb_modbus_request_measure (const guint8 *bytes, gsize size)
{
  guint whole;

  if (size < UNIT)
    return 0;
  whole = UNIT + get_word (bytes + LENGTH);
  if (get_word (bytes + PROTOCOL) != 0 || whole < DATA || whole > MODBUS_TCP_MAX_ADU_LENGTH)
    return -1;
  if (size < whole)
    return 0;
  return bytes[FUNCTION] & EXCEPTION_BIT ? -1 : (int) whole;
}

static gboolean
parse_range (FbModbusRange *range, const guint8 *data, guint most)
{
  *range = (FbModbusRange){ get_word (data), get_word (data + 2) };
  return range->count >= 1 && range->count <= most;
}

static gboolean
parse_read (FbModbusRequest *self, const guint8 *data, gsize size)
{
  return size == 4 && parse_range (&self->read, data, fb_modbus_table_get_most_read (self->table));
}

static gboolean
parse_single (FbModbusRequest *self, const guint8 *data, gsize size)
{
  guint word;

  if (size != 4)
    return FALSE;
  word = get_word (data + 2);
  self->write = (FbModbusRange){ get_word (data), 1 };
  self->cells[0] = self->table == FB_MODBUS_COIL ? word != 0 : word;
  return self->table != FB_MODBUS_COIL || word == 0 || word == COIL_ON;
}

static gboolean
parse_multiple (FbModbusRequest *self, const guint8 *data, gsize size)
{
  gboolean has_bits = self->table == FB_MODBUS_COIL;
  const guint8 *values;

  if (size < 5 || size != 5U + data[4] ||
      !parse_range (&self->write, data, fb_modbus_table_get_most_written (self->table)) ||
      data[4] != (has_bits ? (self->write.count + 7) / 8 : 2 * self->write.count))
    return FALSE;
  values = data + 5;
  for (guint i = 0; i < self->write.count; i++)
    self->cells[i] = has_bits ? values[i / 8] >> i % 8 & 1U : get_word (values + 2 * i);
  return TRUE;
}

static gboolean
parse_masked (FbModbusRequest *self, const guint8 *data, gsize size)
{
  if (size != 6)
    return FALSE;
  self->write = (FbModbusRange){ get_word (data), 1 };
  self->kept_bits = get_word (data + 2);
  self->cells[0] = get_word (data + 4) & ~self->kept_bits;
  return TRUE;
}

static gboolean
parse_both (FbModbusRequest *self, const guint8 *data, gsize size)
{
  return size > 4 && parse_read (self, data, 4) && parse_multiple (self, data + 4, size - 4);
}

static const struct
{
  guint8 code;
  FbModbusTable table;
  gboolean (*parse) (FbModbusRequest *self, const guint8 *data, gsize size);
} functions[] = {
  { MODBUS_FC_READ_COILS, FB_MODBUS_COIL, parse_read },
  { MODBUS_FC_READ_DISCRETE_INPUTS, FB_MODBUS_DISCRETE, parse_read },
  { MODBUS_FC_READ_HOLDING_REGISTERS, FB_MODBUS_HOLDING, parse_read },
  { MODBUS_FC_READ_INPUT_REGISTERS, FB_MODBUS_INPUT, parse_read },
  { MODBUS_FC_WRITE_SINGLE_COIL, FB_MODBUS_COIL, parse_single },
  { MODBUS_FC_WRITE_SINGLE_REGISTER, FB_MODBUS_HOLDING, parse_single },
  { MODBUS_FC_WRITE_MULTIPLE_COILS, FB_MODBUS_COIL, parse_multiple },
  { MODBUS_FC_WRITE_MULTIPLE_REGISTERS, FB_MODBUS_HOLDING, parse_multiple },
  { MODBUS_FC_MASK_WRITE_REGISTER, FB_MODBUS_HOLDING, parse_masked },
  { MODBUS_FC_WRITE_AND_READ_REGISTERS, FB_MODBUS_HOLDING, parse_both },
};

guint
fb_modbus_request_parse (FbModbusRequest *self, const guint8 *bytes, gsize size)
{
  self->unit = bytes[UNIT];
  self->read = self->write = (FbModbusRange){ 0 };
  self->kept_bits = 0;
  for (guint i = 0; i < G_N_ELEMENTS (functions); i++)
    if (functions[i].code == bytes[FUNCTION])
      {
        self->table = functions[i].table;
        return functions[i].parse (self, bytes + DATA, size - DATA) ? 0 : MODBUS_EXCEPTION_ILLEGAL_DATA_VALUE;
      }
  return MODBUS_EXCEPTION_ILLEGAL_FUNCTION;
}
