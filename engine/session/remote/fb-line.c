#include "engine/session/remote/fb-line.h"

#include "engine/model/fb-error.h"

#include <glib/gi18n-lib.h>
#include <sys/socket.h>

/* So that one line does not keep the others waiting. */
#define PIECES_AT_ONCE 64

typedef enum
{
  BEAT,
  PIECE,
  LAST_PIECE,
} Mark;

struct FbLine
{
  SoupWebsocketConnection *connection;
  FbLineSetup setup;
  gboolean has_ended;

  gint64 began_us;
  guint32 heard_stamp;
  guint n_silent_beats;
  gboolean has_spoken; /* since the last beat */
  GSource *beat, *writable;

  GQueue packets; /* of GBytes, to go */
  gsize n_sent;   /* of the first */
  gsize backlog;

  GByteArray *coming; /* NULL between packets */
  gboolean is_late;
  GError *failure;
};

static void
clear_source (GSource **source)
{
  if (*source != NULL)
    g_source_destroy (*source);
  g_clear_pointer (source, g_source_unref);
}

static GSource *
attach (GSource *source, GSourceFunc func, gpointer data, GDestroyNotify notify)
{
  g_source_set_priority (source, G_PRIORITY_DEFAULT);
  g_source_set_callback (source, func, data, notify);
  g_source_attach (source, g_main_context_get_thread_default ());
  return source;
}

static void
stop (FbLine *self)
{
  self->has_ended = TRUE;
  g_signal_handlers_disconnect_by_data (self->connection, self);
  clear_source (&self->beat);
  clear_source (&self->writable);
}

/* The line may be gone when this returns. */
static void
end (FbLine *self, const char *reason)
{
  g_autoptr (GError) error = g_error_new_literal (FB_ERROR, FB_ERROR_OFFLINE, reason);

  stop (self);
  self->setup.ended (error, self->setup.user_data);
}

/* Milliseconds since the line was made. It wraps around. */
static guint32
make_stamp (const FbLine *self)
{
  return (guint32) ((g_get_monotonic_time () - self->began_us) / 1000);
}

/* ---- Sending ---- */

static GPollableOutputStream *
get_output (FbLine *self)
{
  return G_POLLABLE_OUTPUT_STREAM (
      g_io_stream_get_output_stream (soup_websocket_connection_get_io_stream (self->connection)));
}

static gboolean
is_open (FbLine *self)
{
  return !self->has_ended &&
         soup_websocket_connection_get_state (self->connection) == SOUP_WEBSOCKET_STATE_OPEN;
}

/* libsoup's own queue has no bound, so it is given only what the socket has room for. */
static gboolean
has_room (FbLine *self)
{
  return is_open (self) && g_pollable_output_stream_is_writable (get_output (self));
}

static void
send_piece (FbLine *self, Mark mark, const guint8 *data, gsize size)
{
  guint8 piece[FB_LINE_HEADER_BYTES + FB_LINE_PIECE_BYTES];
  guint32 stamps[2] = { GUINT32_TO_LE (make_stamp (self)), GUINT32_TO_LE (self->heard_stamp) };

  piece[0] = (guint8) mark;
  memcpy (piece + 1, stamps, sizeof stamps);
  if (size > 0)
    memcpy (piece + FB_LINE_HEADER_BYTES, data, size);
  self->has_spoken = TRUE;
  soup_websocket_connection_send_binary (self->connection, piece, FB_LINE_HEADER_BYTES + size);
}

static gboolean on_writable (GObject *stream, gpointer data);

static void
feed (FbLine *self)
{
  for (int n = 0; n < PIECES_AT_ONCE && self->packets.length > 0 && has_room (self); n++)
    {
      gsize size;
      const guint8 *data = g_bytes_get_data (g_queue_peek_head (&self->packets), &size);
      gsize piece = MIN (size - self->n_sent, FB_LINE_PIECE_BYTES);

      send_piece (self, self->n_sent + piece == size ? LAST_PIECE : PIECE, data + self->n_sent, piece);
      self->n_sent += piece;
      self->backlog -= piece;
      if (self->n_sent == size)
        {
          g_bytes_unref (g_queue_pop_head (&self->packets));
          self->n_sent = 0;
        }
    }
  if (self->packets.length > 0 && is_open (self))
    self->writable = attach (g_pollable_output_stream_create_source (get_output (self), NULL),
                             G_SOURCE_FUNC (on_writable), self, NULL);
}

static gboolean
on_writable (GObject *stream, gpointer data)
{
  FbLine *self = data;

  clear_source (&self->writable);
  feed (self);
  if (self->packets.length == 0 && self->setup.drained != NULL)
    self->setup.drained (self->setup.user_data);
  return G_SOURCE_REMOVE;
}

void
fb_line_send (FbLine *self, GBytes *packet)
{
  g_queue_push_tail (&self->packets, g_bytes_ref (packet));
  self->backlog += g_bytes_get_size (packet);
  if (self->writable == NULL)
    feed (self);
}

gsize
fb_line_get_backlog (const FbLine *self)
{
  return self->backlog;
}

/* Silence is counted in beats, so that a pause of this process is not blamed on the other end. */
static gboolean
on_beat (gpointer data)
{
  FbLine *self = data;

  if (!is_open (self))
    end (self, self->failure != NULL ? self->failure->message : _ ("The other end closed the connection."));
  else if (++self->n_silent_beats * FB_LINE_BEAT_MS > self->setup.patience_ms)
    end (self, _ ("The other end does not answer."));
  else
    {
      if (!self->has_spoken && has_room (self))
        send_piece (self, BEAT, NULL, 0);
      self->has_spoken = FALSE;
    }
  return G_SOURCE_CONTINUE;
}

/* ---- Receiving ---- */

static void
on_message (SoupWebsocketConnection *connection, int type, GBytes *message, FbLine *self)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (message, &size);
  g_autoptr (GBytes) packet = NULL;
  guint32 stamps[2];

  if (type != SOUP_WEBSOCKET_DATA_BINARY || size < FB_LINE_HEADER_BYTES || data[0] > LAST_PIECE)
    {
      end (self, _ ("The other end sent something that is not in the protocol."));
      return;
    }
  memcpy (stamps, data + 1, sizeof stamps);
  self->heard_stamp = GUINT32_FROM_LE (stamps[0]);
  self->n_silent_beats = 0;
  if (data[0] == BEAT)
    return;

  if (self->coming == NULL)
    {
      self->coming = g_byte_array_new ();
      self->is_late = make_stamp (self) - GUINT32_FROM_LE (stamps[1]) > FB_LINE_LATE_MS;
    }
  if (self->coming->len + size - FB_LINE_HEADER_BYTES > self->setup.most_bytes)
    {
      end (self, _ ("The other end sent more at once than is allowed."));
      return;
    }
  g_byte_array_append (self->coming, data + FB_LINE_HEADER_BYTES, (guint) size - FB_LINE_HEADER_BYTES);
  if (data[0] != LAST_PIECE)
    return;
  packet = g_byte_array_free_to_bytes (g_steal_pointer (&self->coming));
  self->setup.received (packet, self->is_late, self->setup.user_data);
}

static void
on_error (SoupWebsocketConnection *connection, GError *error, FbLine *self)
{
  if (self->failure == NULL)
    self->failure = g_error_copy (error);
}

/* It may come from within a call to send, whose caller must not find the line gone. */
static void
on_closed (SoupWebsocketConnection *connection, FbLine *self)
{
  g_source_set_ready_time (self->beat, 0);
}

/* ---- Making and freeing ---- */

FbLine *
fb_line_new (SoupWebsocketConnection *connection, const FbLineSetup *setup)
{
  FbLine *self = g_new0 (FbLine, 1);

  self->connection = g_object_ref (connection);
  self->setup = *setup;
  self->began_us = g_get_monotonic_time ();
  self->beat = attach (g_timeout_source_new (FB_LINE_BEAT_MS), on_beat, self, NULL);

  /* libsoup refuses a frame of this very size. */
  soup_websocket_connection_set_max_incoming_payload_size (connection,
                                                           FB_LINE_HEADER_BYTES + FB_LINE_PIECE_BYTES + 1);
  g_signal_connect (connection, "message", G_CALLBACK (on_message), self);
  g_signal_connect (connection, "error", G_CALLBACK (on_error), self);
  g_signal_connect (connection, "closed", G_CALLBACK (on_closed), self);
  return self;
}

/* Returns NULL if it has none. libsoup's stream and the one for TLS spell their property differently. */
static GSocket *
find_socket (GIOStream *stream)
{
  static const char *const names[] = { "base-iostream", "base-io-stream" };

  for (guint i = 0; i < G_N_ELEMENTS (names) && !G_IS_SOCKET_CONNECTION (stream); i++)
    if (g_object_class_find_property (G_OBJECT_GET_CLASS (stream), names[i]) != NULL)
      {
        g_autoptr (GIOStream) base = NULL;

        g_object_get (stream, names[i], &base, NULL);
        return find_socket (base);
      }
  return G_IS_SOCKET_CONNECTION (stream) ? g_socket_connection_get_socket (G_SOCKET_CONNECTION (stream))
                                         : NULL;
}

static gboolean
do_nothing (gpointer data)
{
  return G_SOURCE_REMOVE;
}

void
fb_line_free (FbLine *self)
{
  GSocket *socket = find_socket (soup_websocket_connection_get_io_stream (self->connection));

  stop (self);

  /* With no lingering, the system drops what it has not sent. */
  if (socket != NULL && !g_socket_is_closed (socket))
    {
      setsockopt (g_socket_get_fd (socket), SOL_SOCKET, SO_LINGER, &(struct linger){ 1, 0 },
                  sizeof (struct linger));
      g_socket_shutdown (socket, TRUE, TRUE, NULL);
    }

  /* libsoup goes on using the connection after a signal. */
  g_source_unref (attach (g_idle_source_new (), do_nothing, self->connection, g_object_unref));
  g_queue_clear_full (&self->packets, (GDestroyNotify) g_bytes_unref);
  g_clear_pointer (&self->coming, g_byte_array_unref);
  g_clear_error (&self->failure);
  g_free (self);
}
