/* Where a server listens, and under what name. */
#pragma once

#include <gio/gio.h>

/* @listen is HOST[:PORT], or NULL for loopback. Returns: (transfer full): a socket that does not block. */
GSocket *fb_listener_open (const char *listen, GError **error);

gboolean fb_listener_is_loopback (GSocket *socket);

/* For the @socket that @listen gave. If that is every address, it names one that other computers can use.
 * Returns: (transfer full). */
char *fb_listener_dup_url (GSocket *socket, const char *listen, gboolean has_tls);

/* This computer's addresses on its networks, IPv4 first. Returns: (transfer full): of GInetAddress. */
GPtrArray *fb_list_own_addresses (void);
