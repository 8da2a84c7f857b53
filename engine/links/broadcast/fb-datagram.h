/* The bytes of a broadcast, which docs/broadcast.md describes. Any thread. */
#pragma once

#include <glib.h>

#define FB_DATAGRAM_HEAD_SIZE 32
#define FB_DATAGRAM_ENTRY_SIZE 8
#define FB_DATAGRAM_MAX_SIZE 65536

typedef struct
{
  gboolean has_more; /* the next datagram is of the same set */
  guint16 n_entries;
  guint32 sender; /* drawn at each start */
  guint32 sequence;
  gint64 time_us;
  guint32 n_mapped; /* how many IDs the sender has */
} FbDatagramHead;

typedef struct
{
  guint32 id, bits;
} FbDatagramEntry;

/* How many entries fit a packet of @mtu bytes, with the headers of IPv6 and UDP. */
guint fb_datagram_get_room (guint mtu);

/* Returns the size of the datagram, for which @bytes must have room. */
gsize fb_datagram_write (guint8 *bytes, const FbDatagramHead *head, const FbDatagramEntry *entries);

/* Returns whether @bytes are one whole datagram, of this version. */
gboolean fb_datagram_read_head (const guint8 *bytes, gsize size, FbDatagramHead *head);
FbDatagramEntry fb_datagram_read_entry (const guint8 *bytes, guint index);

/* A value as float32 or int32. One that is too large becomes the nearest that fits. */
guint32 fb_datagram_encode (double value, gboolean is_integer);
double fb_datagram_decode (guint32 bits, gboolean is_integer);
