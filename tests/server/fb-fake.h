/* A station that writes its WebSocket frames by hand, reads only when told to, and never beats by itself. */
#pragma once

#include "engine/session/remote/fb-line.h"
#include "engine/session/remote/fb-wire.h"
#include "tests/server/fb-stage.h"

#define UPGRADE                                                                                              \
  "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"                               \
  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
#define PROTOCOL "Sec-WebSocket-Protocol: " FB_WIRE_PROTOCOL "\r\n"

/* The first byte of a frame, by RFC 6455. */
enum
{
  CONTINUATION = 0,
  TEXT = 1,
  BINARY = 2,
  CLOSE = 8,
  PING = 9,
  COMPRESSED = 0x40,
  FINAL = 0x80,
};

/* The first byte of a message, by docs/protocol.md. */
enum
{
  BEAT,
  PIECE,
  LAST_PIECE,
};

typedef struct
{
  FbClient *client;
  FbWire *wire;
  guint32 heard_stamp;
  guint serial;
} FbFake;

/* It offers compression, and has had its welcome when this returns. */
FbFake *fb_fake_join (FbStage *stage, const char *token);
void fb_fake_free (FbFake *self);

void fb_add_frame (GByteArray *frames, guint8 first, const void *payload, guint16 size);

/* These return FALSE if the connection is broken. */
gboolean fb_fake_send_frame (FbFake *self, guint8 first, const void *payload, guint16 size);
gboolean fb_fake_send_piece (FbFake *self, guint8 mark, const void *bytes, gsize size);
gboolean fb_fake_ask (FbFake *self, FbRequest fields);
gboolean fb_fake_submit (FbFake *self, const char *text);
gboolean fb_fake_ask_model (FbFake *self);

/* Adds it to @packet, which may be NULL. Returns its mark, or -1 if the connection has ended. */
int fb_fake_hear_piece (FbFake *self, GByteArray *packet);

/* The next message of @kind, or NULL if the connection ends first. */
FbMessage *fb_fake_receive (FbFake *self, FbMessageKind kind);

/* Waits until @text is carried out. */
void fb_fake_command (FbFake *self, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbFake, fb_fake_free)
