/* A value's place in the tables of Modbus, and its form there. A *cell* is a register or a bit. Any thread.
 */
#pragma once

#include <glib.h>

#define FB_MODBUS_TABLE_SIZE 65536

typedef enum
{
  FB_MODBUS_COIL,
  FB_MODBUS_DISCRETE,
  FB_MODBUS_INPUT,
  FB_MODBUS_HOLDING,
} FbModbusTable;

typedef enum
{
  FB_MODBUS_INT16,
  FB_MODBUS_UINT16,
  FB_MODBUS_INT32,
  FB_MODBUS_UINT32,
  FB_MODBUS_FLOAT32,
} FbModbusFormat;

typedef struct
{
  guint entry; /* an index of the spec's entries */
  FbModbusTable table;
  guint address;

  /* For registers. The value is what they hold, times `scale`, plus `offset`. */
  FbModbusFormat format;
  gboolean is_low_first;
  double scale, offset;
} FbModbusPoint;

gboolean fb_modbus_table_has_bits (FbModbusTable table);
gboolean fb_modbus_table_is_writable (FbModbusTable table);

/* Cells in one request. */
guint fb_modbus_table_get_most_read (FbModbusTable table);
guint fb_modbus_table_get_most_written (FbModbusTable table);

/* 1 or 2 cells. */
guint fb_modbus_point_get_size (const FbModbusPoint *self);

/* The address after its last. */
guint fb_modbus_point_get_end (const FbModbusPoint *self);

/* A value that does not fit becomes the nearest that does. */
void fb_modbus_point_encode (const FbModbusPoint *self, double value, guint16 *cells);
double fb_modbus_point_decode (const FbModbusPoint *self, const guint16 *cells);
