/* A network that a test can break: it passes one connection at a time on to a server on loopback. */
#pragma once

#include <glib.h>

typedef struct FbRelay FbRelay;

typedef enum
{
  FB_RELAY_OPEN,
  FB_RELAY_SILENT,  /* it keeps what it is given, and passes that on when it opens again */
  FB_RELAY_ONE_WAY, /* the same, but only for what the server sends */
  FB_RELAY_CUT,     /* it closes each connection */
} FbRelayMode;

FbRelay *fb_relay_new (const char *server_url);
void fb_relay_free (FbRelay *self);

const char *fb_relay_get_url (FbRelay *self);

/* It holds when this returns. */
void fb_relay_set_mode (FbRelay *self, FbRelayMode mode);

/* That the server has sent through it. */
gsize fb_relay_count_bytes (FbRelay *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbRelay, fb_relay_free)
