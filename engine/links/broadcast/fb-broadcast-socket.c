#include "engine/links/broadcast/fb-broadcast-socket.h"

#include "engine/links/fb-endpoint.h"
#include "engine/model/fb-error.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <net/if.h>
#include <netinet/in.h>

/* A large set comes in one burst. The system may grant less. */
#define BUFFER_SIZE (4 << 20)

static gboolean
choose_interface (GSocket *socket, const char *interface, GError **error)
{
  const struct ip_mreqn request = { .imr_ifindex = (int) if_nametoindex (interface) };

  if (request.imr_ifindex == 0)
    return fb_refuse (error, _ ("This computer has no network interface called “%s”."), interface);
  if (g_socket_get_family (socket) == G_SOCKET_FAMILY_IPV6)
    return g_socket_set_option (socket, IPPROTO_IPV6, IPV6_MULTICAST_IF, request.imr_ifindex, error);
  return setsockopt (g_socket_get_fd (socket), IPPROTO_IP, IP_MULTICAST_IF, &request, sizeof request) == 0 ||
         fb_refuse (error, "%s: %s", interface, g_strerror (errno));
}

GSocket *
fb_broadcast_open_sender (GInetSocketAddress *to, const char *interface, guint hops, GError **error)
{
  g_autoptr (GSocket) socket = fb_endpoint_new_socket (to, G_SOCKET_TYPE_DATAGRAM, error);

  if (socket == NULL)
    return NULL;

  /* A subnet's broadcast address looks like any other. */
  g_socket_set_broadcast (socket, TRUE);
  g_socket_set_multicast_ttl (socket, hops);
  if (interface != NULL && !choose_interface (socket, interface, error))
    return NULL;
  return g_steal_pointer (&socket);
}

GSocket *
fb_broadcast_open_listener (const char *endpoint, const char *interface, GCancellable *cancellable,
                            GError **error)
{
  g_autoptr (GInetSocketAddress) address =
      fb_endpoint_resolve (endpoint, FB_BROADCAST_PORT, cancellable, error);
  g_autoptr (GSocket) socket =
      address != NULL ? fb_endpoint_new_socket (address, G_SOCKET_TYPE_DATAGRAM, error) : NULL;
  GInetAddress *host;
  gboolean is_group;

  if (socket == NULL)
    return NULL;
  host = g_inet_socket_address_get_address (address);
  is_group = g_inet_address_get_is_multicast (host);
  g_socket_set_blocking (socket, FALSE);
  g_socket_set_option (socket, SOL_SOCKET, SO_RCVBUF, BUFFER_SIZE, NULL);

  /* Listeners may share a port only where each can get every datagram. */
  if (!fb_endpoint_bind (socket, address, is_group || g_inet_address_get_is_any (host), error) ||
      (is_group && !g_socket_join_multicast_group (socket, host, FALSE, interface, error)))
    return NULL;
  return g_steal_pointer (&socket);
}
