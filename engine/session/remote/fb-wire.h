/* Requests and messages as bytes: see docs/protocol.md. Each end of a connection has one FbWire, which
 * remembers what has passed, so that only changes need be sent. */
#pragma once

#include "engine/session/fb-message.h"

/* The WebSocket's path and its subprotocol. */
#define FB_WIRE_PATH "/api/v1/session"
#define FB_WIRE_PROTOCOL "flyball.1"
#define FB_DEFAULT_PORT 7437

#define FB_MAX_REQUEST_BYTES (64 << 20)
#define FB_MAX_MESSAGE_BYTES (1 << 30)

/* For one station. */
#define FB_MAX_REMOTE_WATCHED 100000
#define FB_MAX_REMOTE_SAMPLED 2000

typedef struct FbWire FbWire;

FbWire *fb_wire_new (void);
void fb_wire_free (FbWire *self);

/* ---- At a station ---- */

GBytes *fb_wire_pack_request (FbWire *self, const FbRequest *request);
FbMessage *fb_wire_unpack_message (FbWire *self, GBytes *bytes, GError **error);

/* ---- At the server ---- */

/* Any bytes are safe to give it. */
FbRequest *fb_wire_unpack_request (FbWire *self, GBytes *bytes, GError **error);

/* Returns NULL if the message would tell the station nothing new. */
GBytes *fb_wire_pack_message (FbWire *self, const FbMessage *message);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbWire, fb_wire_free)
