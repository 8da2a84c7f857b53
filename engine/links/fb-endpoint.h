/* The HOST:PORT of a link, and its sockets. Any thread. */
#pragma once

#include <gio/gio.h>

/* @text is HOST:PORT, HOST, or a PORT of loopback. Port 0, which picks a free one, is only for a socket that
 * @listens. This does no I/O. */
gboolean fb_endpoint_check (const char *text, gboolean listens, GError **error);

/* Prefers IPv4. Returns: (transfer full). */
GInetSocketAddress *fb_endpoint_resolve (const char *text, guint16 default_port, GCancellable *cancellable,
                                         GError **error);

/* Returns: (transfer full): a socket of the family of @address, which blocks. */
GSocket *fb_endpoint_new_socket (GInetSocketAddress *address, GSocketType type, GError **error);

/* For a datagram socket, @may_reuse lets other programs bind the same port. */
gboolean fb_endpoint_bind (GSocket *socket, GInetSocketAddress *address, gboolean may_reuse, GError **error);

/* These return HOST:PORT. Returns: (transfer full). */
char *fb_endpoint_print (GInetSocketAddress *address);
char *fb_endpoint_print_bound (GSocket *socket);
