#include "engine/links/broadcast/fb-datagram.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define MAGIC 0x466c7962 /* "Flyb" */
#define VERSION 1
#define FLAG_MORE 1
#define PACKET_HEADERS_SIZE (40 + 8)

typedef union
{
  float real;
  guint32 bits;
} Float;

static void
put (guint8 *bytes, guint size, guint64 value)
{
  for (guint i = size; i-- > 0; value >>= 8)
    bytes[i] = value & 0xff;
}

static guint64
get (const guint8 *bytes, guint size)
{
  guint64 value = 0;

  for (guint i = 0; i < size; i++)
    value = value << 8 | bytes[i];
  return value;
}

static gsize
get_offset (guint index)
{
  return FB_DATAGRAM_HEAD_SIZE + (gsize) index * FB_DATAGRAM_ENTRY_SIZE;
}

guint
fb_datagram_get_room (guint mtu)
{
  return (mtu - PACKET_HEADERS_SIZE - FB_DATAGRAM_HEAD_SIZE) / FB_DATAGRAM_ENTRY_SIZE;
}

gsize
fb_datagram_write (guint8 *bytes, const FbDatagramHead *head, const FbDatagramEntry *entries)
{
  put (bytes, 4, MAGIC);
  put (bytes + 4, 1, VERSION);
  put (bytes + 5, 1, head->has_more ? FLAG_MORE : 0);
  put (bytes + 6, 2, head->n_entries);
  put (bytes + 8, 4, head->sender);
  put (bytes + 12, 4, head->sequence);
  put (bytes + 16, 8, (guint64) head->time_us);
  put (bytes + 24, 4, head->n_mapped);
  put (bytes + 28, 4, 0);
  for (guint i = 0; i < head->n_entries; i++)
    {
      put (bytes + get_offset (i), 4, entries[i].id);
      put (bytes + get_offset (i) + 4, 4, entries[i].bits);
    }
  return get_offset (head->n_entries);
}

gboolean
fb_datagram_read_head (const guint8 *bytes, gsize size, FbDatagramHead *head)
{
  if (size < FB_DATAGRAM_HEAD_SIZE || get (bytes, 4) != MAGIC || bytes[4] != VERSION)
    return FALSE;
  *head = (FbDatagramHead){
    .has_more = (bytes[5] & FLAG_MORE) != 0,
    .n_entries = get (bytes + 6, 2),
    .sender = get (bytes + 8, 4),
    .sequence = get (bytes + 12, 4),
    .time_us = (gint64) get (bytes + 16, 8),
    .n_mapped = get (bytes + 24, 4),
  };
  return size == get_offset (head->n_entries);
}

FbDatagramEntry
fb_datagram_read_entry (const guint8 *bytes, guint index)
{
  return (FbDatagramEntry){ get (bytes + get_offset (index), 4), get (bytes + get_offset (index) + 4, 4) };
}

guint32
fb_datagram_encode (double value, gboolean is_integer)
{
  if (is_integer)
    return isnan (value) ? 0 : (guint32) (gint32) CLAMP (round (value), G_MININT32, G_MAXINT32);
  return (Float){ .real = (float) CLAMP (value, -FLT_MAX, FLT_MAX) }.bits;
}

double
fb_datagram_decode (guint32 bits, gboolean is_integer)
{
  return is_integer ? (double) (gint32) bits : (double) (Float){ .bits = bits }.real;
}
