/* Requests of Modbus TCP, from their bytes. libmodbus would wait for the rest of half a request, sleep after
 * a bad one, and change registers unasked, so a server looks at each before that library does. Any thread. */
#pragma once

#include "engine/links/modbus/fb-modbus-point.h"

#include <modbus.h>

typedef struct
{
  guint first, count;
} FbModbusRange;

typedef struct
{
  guint8 unit;
  FbModbusTable table;
  FbModbusRange write, read;            /* a count is 0 if it does no such thing; the write comes first */
  guint16 cells[MODBUS_MAX_WRITE_BITS]; /* to be written: registers, or 0 and 1 */
  guint16 kept_bits;                    /* those of the register that a masked write leaves as they are */
} FbModbusRequest;

/* The size of the request that @bytes start with; 0 if more must come first; -1 if they are not Modbus. */
int fb_modbus_request_measure (const guint8 *bytes, gsize size);

/* @size is as measured. Returns 0, or the exception that is due. The unit is set in either case. */
guint fb_modbus_request_parse (FbModbusRequest *self, const guint8 *bytes, gsize size);
