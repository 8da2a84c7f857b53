#include "tests/server/fb-fake.h"
#include "engine/session/fb-ask-api.h"

#include <sys/socket.h>

void
fb_fake_free (FbFake *self)
{
  fb_client_free (self->client);
  fb_wire_free (self->wire);
  g_free (self);
}

/* Its mask is 0. */
void
fb_add_frame (GByteArray *frames, guint8 first, const void *payload, guint16 size)
{
  guint8 header[8] = { first, 0x80 | MIN (size, 126), size < 126 ? 0 : size >> 8,
                       size < 126 ? 0 : size & 0xff };

  g_byte_array_append (frames, header, size < 126 ? 6 : 8);
  g_byte_array_append (frames, payload, size);
}

gboolean
fb_fake_send_frame (FbFake *self, guint8 first, const void *payload, guint16 size)
{
  g_autoptr (GByteArray) frame = g_byte_array_new ();

  fb_add_frame (frame, first, payload, size);
  return fb_client_send (self->client, frame->data, frame->len);
}

gboolean
fb_fake_send_piece (FbFake *self, guint8 mark, const void *bytes, gsize size)
{
  guint8 piece[FB_LINE_HEADER_BYTES + FB_LINE_PIECE_BYTES] = { mark };

  memcpy (piece + 5, &(guint32){ GUINT32_TO_LE (self->heard_stamp) }, 4);
  memcpy (piece + FB_LINE_HEADER_BYTES, bytes, size);
  return fb_fake_send_frame (self, FINAL | BINARY, piece, FB_LINE_HEADER_BYTES + size);
}

gboolean
fb_fake_ask (FbFake *self, FbRequest fields)
{
  g_autoptr (FbRequest) request = fb_request_new (fields);
  g_autoptr (GBytes) packet = NULL;
  const guint8 *bytes;
  gsize size;

  request->serial = ++self->serial;
  request->seen.revision = G_MAXUINT64;
  packet = fb_wire_pack_request (self->wire, request);
  for (bytes = g_bytes_get_data (packet, &size); size > FB_LINE_PIECE_BYTES; size -= FB_LINE_PIECE_BYTES)
    {
      fb_fake_send_piece (self, PIECE, bytes, FB_LINE_PIECE_BYTES);
      bytes += FB_LINE_PIECE_BYTES;
    }
  return fb_fake_send_piece (self, LAST_PIECE, bytes, size);
}

gboolean
fb_fake_submit (FbFake *self, const char *text)
{
  return fb_fake_ask (self, (FbRequest){ FB_REQUEST_SUBMIT, .text = g_strdup (text) });
}

gboolean
fb_fake_ask_model (FbFake *self)
{
  return fb_fake_ask (self, (FbRequest){ FB_REQUEST_QUESTION, .text = g_strdup (FB_ASK_MODEL),
                                         .variant = g_variant_ref_sink (g_variant_new ("()")) });
}

int
fb_fake_hear_piece (FbFake *self, GByteArray *packet)
{
  guint8 header[2], piece[G_MAXUINT16];
  gsize size;

  if (!fb_client_receive (self->client, header, 2) || header[0] != (FINAL | BINARY))
    return -1;
  size = header[1];
  if (size == 126 && fb_client_receive (self->client, header, 2))
    size = header[0] << 8 | header[1];
  if (!fb_client_receive (self->client, piece, size))
    return -1;
  memcpy (&self->heard_stamp, piece + 1, 4);
  self->heard_stamp = GUINT32_FROM_LE (self->heard_stamp);
  if (packet != NULL)
    g_byte_array_append (packet, piece + FB_LINE_HEADER_BYTES, size - FB_LINE_HEADER_BYTES);
  return piece[0];
}

/* Returns NULL if the connection ends first. */
static FbMessage *
receive_any (FbFake *self)
{
  g_autoptr (GByteArray) packet = g_byte_array_new ();
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;
  FbMessage *message;

  for (int mark; (mark = fb_fake_hear_piece (self, packet)) != LAST_PIECE;)
    if (mark < 0)
      return NULL;
  bytes = g_bytes_new (packet->data, packet->len);
  message = fb_wire_unpack_message (self->wire, bytes, &error);
  g_assert_no_error (error);
  return message;
}

FbMessage *
fb_fake_receive (FbFake *self, FbMessageKind kind)
{
  FbMessage *message;

  while ((message = receive_any (self)) != NULL && message->kind != kind)
    fb_message_free (message);
  return message;
}

/* On a busy computer a command can be late, and then it is given again. */
void
fb_fake_command (FbFake *self, const char *text)
{
  for (;;)
    {
      g_autoptr (FbMessage) answer =
          fb_fake_submit (self, text) ? fb_fake_receive (self, FB_MESSAGE_ANSWER) : NULL;

      g_assert_nonnull (answer);
      if (answer->error == NULL)
        return;
      g_assert_error (answer->error, FB_ERROR, FB_ERROR_OFFLINE);
    }
}

FbFake *
fb_fake_join (FbStage *stage, const char *token)
{
  FbFake *self = g_new0 (FbFake, 1);
  g_autoptr (FbMessage) welcome = NULL;

  self->client = fb_client_new (stage->port);
  self->wire = fb_wire_new ();
  g_socket_set_option (self->client->socket, SOL_SOCKET, SO_RCVBUF, 65536, NULL);
  if (fb_server_get_fingerprint (stage->server) != NULL)
    fb_client_start_tls (self->client);
  fb_client_begin (self->client, "GET " FB_WIRE_PATH, token,
                   UPGRADE PROTOCOL "Sec-WebSocket-Extensions: permessage-deflate\r\n");
  g_assert_cmpuint (fb_client_read_answer (self->client), ==, 101);
  welcome = fb_fake_receive (self, FB_MESSAGE_WELCOME);
  g_assert_nonnull (welcome);
  return self;
}
