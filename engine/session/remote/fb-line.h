/* Either end of a station's WebSocket: packets of any size, a queue that can be measured, and a heartbeat.
 * libsoup has none of these. It belongs to the thread that made it. */
#pragma once

#include <libsoup/soup.h>

/* Of a packet, in one WebSocket message. With the headers it fits one TLS record, which is one write. */
#define FB_LINE_PIECE_BYTES 16000
#define FB_LINE_HEADER_BYTES 9
#define FB_LINE_BEAT_MS 250

/* A packet is late if it begins to arrive this long after the last beat that its sender had heard. */
#define FB_LINE_LATE_MS 3000

typedef struct FbLine FbLine;

typedef struct
{
  gsize most_bytes;  /* of one packet that comes */
  guint patience_ms; /* how long the other end may be silent */

  /* Any of these three may free the line. Nothing is called after `ended`. */
  void (*received) (GBytes *packet, gboolean is_late, gpointer user_data);
  void (*drained) (gpointer user_data); /* a backlog has all gone out; may be NULL */
  void (*ended) (const GError *reason, gpointer user_data);
  gpointer user_data;
} FbLineSetup;

FbLine *fb_line_new (SoupWebsocketConnection *connection, const FbLineSetup *setup);

/* Cuts the connection at once. What has not gone out never will. */
void fb_line_free (FbLine *self);

void fb_line_send (FbLine *self, GBytes *packet);

/* The bytes that wait for the other end to read. */
gsize fb_line_get_backlog (const FbLine *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbLine, fb_line_free)
