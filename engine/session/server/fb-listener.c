#include "engine/session/server/fb-listener.h"
#include "engine/session/remote/fb-wire.h"

#include <glib/gi18n-lib.h>
#include <ifaddrs.h>
#include <net/if.h>

#define LOOPBACK "127.0.0.1"
#define BACKLOG 512

static int
compare_families (gconstpointer a, gconstpointer b)
{
  return (g_inet_address_get_family ((GInetAddress *) a) == G_SOCKET_FAMILY_IPV6) -
         (g_inet_address_get_family ((GInetAddress *) b) == G_SOCKET_FAMILY_IPV6);
}

/* Digits alone are a port with no host. */
static gboolean
is_host (const char *text)
{
  return text[strspn (text, "0123456789")] != '\0' && strchr (text, '/') == NULL &&
         g_utf8_validate (text, -1, NULL);
}

static GNetworkAddress *
parse (const char *listen, GError **error)
{
  g_autoptr (GSocketConnectable) parsed =
      g_network_address_parse (listen != NULL ? listen : LOOPBACK, FB_DEFAULT_PORT, NULL);
  g_autofree char *shown = NULL;

  if (parsed != NULL && is_host (g_network_address_get_hostname (G_NETWORK_ADDRESS (parsed))))
    return G_NETWORK_ADDRESS (g_steal_pointer (&parsed));
  shown = g_utf8_make_valid (listen, -1);
  fb_refuse (error, _ ("“%s” is not HOST:PORT. Give such as 127.0.0.1:%d, or 0.0.0.0:%d for every network."),
             shown, FB_DEFAULT_PORT, FB_DEFAULT_PORT);
  return NULL;
}

static GInetAddress *
resolve (const char *host, GError **error)
{
  GInetAddress *address = g_inet_address_new_from_string (host);
  g_autoptr (GResolver) resolver = NULL;
  GList *found;

  if (address != NULL)
    return address;
  resolver = g_resolver_get_default ();
  found = g_list_sort (g_resolver_lookup_by_name (resolver, host, NULL, NULL), compare_families);
  if (found == NULL)
    fb_refuse (error, _ ("No computer called “%s” was found."), host);
  else
    address = g_object_ref (found->data);
  g_resolver_free_addresses (found);
  return address;
}

GSocket *
fb_listener_open (const char *listen, GError **error)
{
  g_autoptr (GNetworkAddress) parsed = parse (listen, error);
  const char *host = parsed != NULL ? g_network_address_get_hostname (parsed) : NULL;
  g_autoptr (GInetAddress) address = host != NULL ? resolve (host, error) : NULL;
  g_autoptr (GSocketAddress) place = NULL;
  g_autoptr (GSocket) socket = NULL;
  g_autoptr (GError) cause = NULL;
  guint port;

  if (address == NULL)
    return NULL;
  port = g_network_address_get_port (parsed);
  place = g_inet_socket_address_new (address, port);
  socket =
      g_socket_new (g_inet_address_get_family (address), G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, &cause);
  if (socket != NULL)
    {
      g_socket_set_blocking (socket, FALSE);
      g_socket_set_listen_backlog (socket, BACKLOG);
      if (g_socket_bind (socket, place, TRUE, &cause) && g_socket_listen (socket, &cause))
        return g_steal_pointer (&socket);
    }

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
    g_set_error (error, FB_ERROR, FB_ERROR_IN_USE,
                 _ ("Port %u of %s is in use. Stop the program that has it, or choose another port."), port,
                 host);
  else
    fb_refuse (error, _ ("The server cannot listen on port %u of %s. %s"), port, host, cause->message);
  return NULL;
}

gboolean
fb_listener_is_loopback (GSocket *socket)
{
  g_autoptr (GSocketAddress) place = g_socket_get_local_address (socket, NULL);

  return g_inet_address_get_is_loopback (g_inet_socket_address_get_address (G_INET_SOCKET_ADDRESS (place)));
}

static void
add_addresses (GPtrArray *addresses, const struct ifaddrs *interfaces, int family)
{
  for (const struct ifaddrs *i = interfaces; i != NULL; i = i->ifa_next)
    if (i->ifa_addr != NULL && i->ifa_addr->sa_family == family && (i->ifa_flags & IFF_RUNNING) != 0)
      {
        g_autoptr (GSocketAddress) place =
            g_socket_address_new_from_native (i->ifa_addr, sizeof (struct sockaddr_storage));
        GInetAddress *address = g_inet_socket_address_get_address (G_INET_SOCKET_ADDRESS (place));

        if (!g_inet_address_get_is_loopback (address) && !g_inet_address_get_is_link_local (address))
          g_ptr_array_add (addresses, g_object_ref (address));
      }
}

GPtrArray *
fb_list_own_addresses (void)
{
  GPtrArray *addresses = g_ptr_array_new_with_free_func (g_object_unref);
  struct ifaddrs *interfaces;

  if (getifaddrs (&interfaces) == 0)
    {
      add_addresses (addresses, interfaces, AF_INET);
      add_addresses (addresses, interfaces, AF_INET6);
      freeifaddrs (interfaces);
    }
  return addresses;
}

/* A socket for every address of IPv6 takes those of IPv4 too. */
static char *
dup_public_host (GSocketFamily family)
{
  g_autoptr (GPtrArray) own = fb_list_own_addresses ();

  if (own->len > 0 && (family == G_SOCKET_FAMILY_IPV6 || g_inet_address_get_family (own->pdata[0]) == family))
    return g_inet_address_to_string (own->pdata[0]);
  return g_strdup (LOOPBACK);
}

char *
fb_listener_dup_url (GSocket *socket, const char *listen, gboolean has_tls)
{
  g_autoptr (GNetworkAddress) parsed = parse (listen, NULL);
  g_autoptr (GSocketAddress) place = g_socket_get_local_address (socket, NULL);
  GInetSocketAddress *bound = G_INET_SOCKET_ADDRESS (place);
  GInetAddress *address = g_inet_socket_address_get_address (bound);
  g_autofree char *host = NULL;

  /* A name for loopback may mean another address to a station, which then refuses plain HTTP. */
  if (g_inet_address_get_is_any (address))
    host = dup_public_host (g_inet_address_get_family (address));
  else if (has_tls)
    host = g_strdup (g_network_address_get_hostname (parsed));
  else
    host = g_inet_address_to_string (address);
  return g_uri_join (G_URI_FLAGS_NONE, has_tls ? "https" : "http", NULL, host,
                     g_inet_socket_address_get_port (bound), "", NULL, NULL);
}
