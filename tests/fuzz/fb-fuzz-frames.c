/* What the peers of links send. The first byte says which kind the rest is for. */
#include "engine/links/broadcast/fb-reception.h"
#include "engine/links/modbus/fb-modbus-request.h"
#include "engine/links/rfm/protocol/fb-rfm.h"
#include "tests/fuzz/fb-fuzz.h"

enum
{
  MODBUS,
  BROADCAST,
  MEMORY,
  N_KINDS
};

/* ---- Modbus: a stream of requests ---- */

static void
read_requests (const guint8 *data, gsize size)
{
  for (int length; (length = fb_modbus_request_measure (data, size)) > 0;
       data += length, size -= (gsize) length)
    {
      g_autofree guint8 *alone = g_memdup2 (data, (gsize) length);
      FbModbusRequest request;

      g_assert_cmpuint ((gsize) length, <=, MIN (size, MODBUS_TCP_MAX_ADU_LENGTH));
      if (fb_modbus_request_parse (&request, alone, (gsize) length) != 0)
        continue;
      g_assert_cmpuint (request.read.count + request.write.count, >, 0);
      g_assert_cmpuint (request.read.count, <=, fb_modbus_table_get_most_read (request.table));
      g_assert_cmpuint (request.write.count, <=, fb_modbus_table_get_most_written (request.table));
    }
}

/* ---- Broadcast: datagrams, each after a byte of its size and one of tenths of a second ---- */

static void
on_entry (const FbDatagramHead *head, FbDatagramEntry entry, gboolean is_news, gpointer data)
{
  fb_datagram_encode (fb_datagram_decode (entry.bits, FALSE), TRUE);
}

static void
read_datagrams (const guint8 *data, gsize size)
{
  g_autoptr (FbReception) reception = fb_reception_new (on_entry, NULL);
  gint64 now_us = 1;

  for (gsize at = 0; at + 2 + (at < size ? data[at] : 0) <= size; at += 2U + data[at])
    {
      g_autofree guint8 *alone = g_memdup2 (data + at + 2, data[at]);

      now_us += data[at + 1] * 100000;
      fb_reception_take (reception, alone, data[at], now_us);
    }
  g_assert_cmpuint (fb_reception_get_state (reception)->n_known, <=, size / FB_DATAGRAM_ENTRY_SIZE);
}

/* ---- Reflective memory: all its contents, which another computer writes once both ends are open ---- */

typedef struct
{
  FbRfmMemory parent;
  guint8 *bytes;
} Memory;

static void
read_memory (FbRfmMemory *self, size_t offset, void *data, size_t size)
{
  g_assert_true (offset <= self->size && size <= self->size - offset);
  if (size > 0)
    memcpy (data, ((Memory *) self)->bytes + offset, size);
}

static void
write_memory (FbRfmMemory *self, size_t offset, const void *data, size_t size)
{
  g_assert_true (offset <= self->size && size <= self->size - offset);
  memcpy (((Memory *) self)->bytes + offset, data, size);
}

static void
ring_bell (FbRfmMemory *self, size_t bell)
{
  g_assert_cmpuint (bell + sizeof (guint32), <=, self->size);
}

static bool
is_sound (FbRfmMemory *self)
{
  return true;
}

static Memory
make_memory (guint8 *bytes, gsize size)
{
  return (Memory){ { size, read_memory, write_memory, ring_bell, .is_sound = is_sound }, bytes };
}

static void
use_memory (const guint8 *data, gsize size)
{
  g_autofree guint8 *bytes = g_memdup2 (data, size);
  Memory memory = make_memory (bytes, size);
  FbRfmRecord record = { .count = 1 };
  FbRfmRing writer, reader;
  FbRfmReceiver receiver;
  FbRfmSender sender;
  FbRfmLayout layout;

  fb_rfm_may_prepare (&memory.parent);
  if (fb_rfm_layout_read (&layout, &memory.parent) != FB_RFM_OK || bytes == NULL)
    return;
  fb_rfm_ring_open_writer (&writer, &memory.parent, &layout, layout.nodes, FB_RFM_TO_NODE);
  fb_rfm_ring_open_reader (&reader, &memory.parent, &layout, layout.nodes, FB_RFM_TO_NODE);
  fb_rfm_sender_open (&sender, &memory.parent, &layout, layout.nodes);
  fb_rfm_receiver_open (&receiver, &memory.parent, &layout, layout.nodes, FB_RFM_NEW);
  record.command = FB_RFM_START;
  fb_rfm_sender_post (&sender, &record);

  memcpy (bytes, data, size);
  fb_rfm_ring_put (&writer, &record);
  for (guint n = 0; fb_rfm_ring_take (&reader, &record); n++)
    g_assert_true (n < layout.slots && record.count <= layout.values);
  if (fb_rfm_receiver_poll (&receiver, &record))
    g_assert_true (record.count <= layout.values && record.command >= 1 && record.command <= G_MAXUINT8);
  fb_rfm_sender_poll (&sender, 0);
  g_assert_cmpuint (fb_rfm_sender_get_state (&sender), <=, FB_RFM_STOPPED);
}

static void
run (const guint8 *data, gsize size, const char *text)
{
  static void (*const readers[N_KINDS]) (const guint8 *, gsize) = { read_requests, read_datagrams,
                                                                    use_memory };

  if (size > 0)
    readers[data[0] % N_KINDS](data + 1, size - 1);
}

/* ---- Seeds ---- */

static GBytes *
make_datagrams (void)
{
  GByteArray *seed = g_byte_array_append (g_byte_array_new (), &(guint8){ BROADCAST }, 1);

  for (guint32 i = 0; i < 4; i++)
    {
      guint8 bytes[2 + FB_DATAGRAM_HEAD_SIZE + 2 * FB_DATAGRAM_ENTRY_SIZE] = { sizeof bytes - 2, 4 };

      fb_datagram_write (bytes + 2, &(FbDatagramHead){ i == 0, 2, i / 3, 2 * i, 1000 * i, 3 },
                         (FbDatagramEntry[]){ { 1, i }, { 2 + i % 2, 7 } });
      g_byte_array_append (seed, bytes, sizeof bytes);
    }
  return g_byte_array_free_to_bytes (seed);
}

static GBytes *
make_contents (const FbRfmLayout *layout)
{
  gsize size = fb_rfm_layout_size (layout);
  guint8 *seed = g_malloc0 (1 + size);
  Memory memory = make_memory (seed + 1, size);
  FbRfmRecord record = { .count = 2, .values = { 1, NAN } };
  FbRfmSender sender;
  FbRfmRing ring;

  seed[0] = MEMORY;
  g_assert_cmpint (fb_rfm_layout_prepare (layout, &memory.parent), ==, FB_RFM_OK);
  fb_rfm_ring_open_writer (&ring, &memory.parent, layout, layout->nodes, FB_RFM_TO_NODE);
  g_assert_true (fb_rfm_ring_put (&ring, &record) && fb_rfm_ring_put (&ring, &record));
  fb_rfm_sender_open (&sender, &memory.parent, layout, layout->nodes);
  record.command = FB_RFM_LOAD_PARAMETERS;
  fb_rfm_sender_post (&sender, &record);
  return g_bytes_new_take (seed, 1 + size);
}

static void
sow (GPtrArray *seeds, GPtrArray *lines)
{
  /* From the length on. */
  static const guint8 requests[][16] = {
    { 6, 1, 1, 0, 0, 0, 9 },
    { 6, 1, 3, 0, 0, 0, 2 },
    { 6, 1, 5, 0, 1, 0xff, 0 },
    { 6, 1, 6, 0, 1, 0, 7 },
    { 9, 1, 15, 0, 0, 0, 9, 2, 0xff, 1 },
    { 11, 1, 16, 0, 0, 0, 2, 4, 0x3f, 0x80, 0, 0 },
    { 8, 1, 22, 0, 1, 0, 0xf2, 0, 0x25 },
    { 13, 1, 23, 0, 0, 0, 2, 0, 4, 0, 1, 2, 0, 7 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (requests); i++)
    {
      GByteArray *seed = g_byte_array_append (g_byte_array_new (), (guint8[]){ MODBUS, 0, 1, 0, 0, 0 }, 6);

      g_ptr_array_add (
          seeds, g_byte_array_free_to_bytes (g_byte_array_append (seed, requests[i], 1U + requests[i][0])));
    }
  g_ptr_array_add (seeds, make_datagrams ());
  g_ptr_array_add (seeds, make_contents (&(FbRfmLayout){ 1, 2, 2 }));
  g_ptr_array_add (seeds, make_contents (&(FbRfmLayout){ 2, 4, 3 }));
}

const FbFuzzTarget fb_fuzz_frames = { "frames", run, sow };
