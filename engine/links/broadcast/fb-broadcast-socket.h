/* The sockets of a broadcast, for a unicast, multicast or broadcast address. Any thread. */
#pragma once

#include <gio/gio.h>

#define FB_BROADCAST_PORT 7438
#define FB_BROADCAST_ENDPOINT "127.0.0.1:" G_STRINGIFY (FB_BROADCAST_PORT)

/* In both, @interface is a name such as eth0, or NULL. It matters only to multicast, as do @hops. */

/* Returns: (transfer full): a socket that blocks. */
GSocket *fb_broadcast_open_sender (GInetSocketAddress *to, const char *interface, guint hops, GError **error);

/* Returns: (transfer full): a socket that does not block. */
GSocket *fb_broadcast_open_listener (const char *endpoint, const char *interface, GCancellable *cancellable,
                                     GError **error);
