#include "engine/links/fb-endpoint.h"

#include "engine/model/fb-error.h"

#include <glib/gi18n-lib.h>

static gboolean
has_only_digits (const char *text)
{
  return text[strspn (text, "0123456789")] == '\0';
}

static GNetworkAddress *
parse (const char *text, guint16 default_port, GError **error)
{
  g_autofree char *whole = g_strconcat (has_only_digits (text) ? "127.0.0.1:" : "", text, NULL);
  g_autoptr (GSocketConnectable) parsed = g_network_address_parse (whole, default_port, NULL);
  const char *host = parsed != NULL ? g_network_address_get_hostname (G_NETWORK_ADDRESS (parsed)) : "";

  /* To the resolver, a host such as 0 means every network. */
  if (!has_only_digits (host) && strpbrk (host, "/ ") == NULL)
    return G_NETWORK_ADDRESS (g_steal_pointer (&parsed));
  fb_refuse (error, _ ("“%s” is not HOST:PORT. Give such as 127.0.0.1:5020."), text);
  return NULL;
}

gboolean
fb_endpoint_check (const char *text, gboolean listens, GError **error)
{
  g_autoptr (GNetworkAddress) parsed = parse (text, 1, error);

  if (parsed != NULL && !listens && g_network_address_get_port (parsed) == 0)
    return fb_refuse (error,
                      _ ("Nothing can be sent to port 0. Give the port that the other end listens on."));
  return parsed != NULL;
}

static GInetAddress *
look_up (const char *host, GCancellable *cancellable, GError **error)
{
  GInetAddress *address = g_inet_address_new_from_string (host);
  g_autoptr (GResolver) resolver = NULL;
  GList *found;

  if (address != NULL)
    return address;
  resolver = g_resolver_get_default ();
  found = g_resolver_lookup_by_name (resolver, host, cancellable, NULL);
  if (found == NULL)
    {
      fb_refuse (error, _ ("No computer called “%s” was found."), host);
      return NULL;
    }
  address = found->data;
  for (GList *i = found; i != NULL && g_inet_address_get_family (address) != G_SOCKET_FAMILY_IPV4;
       i = i->next)
    if (g_inet_address_get_family (i->data) == G_SOCKET_FAMILY_IPV4)
      address = i->data;
  g_object_ref (address);
  g_resolver_free_addresses (found);
  return address;
}

GInetSocketAddress *
fb_endpoint_resolve (const char *text, guint16 default_port, GCancellable *cancellable, GError **error)
{
  g_autoptr (GNetworkAddress) parsed = parse (text, default_port, error);
  g_autoptr (GInetAddress) host =
      parsed != NULL ? look_up (g_network_address_get_hostname (parsed), cancellable, error) : NULL;

  if (host == NULL)
    return NULL;
  return G_INET_SOCKET_ADDRESS (g_inet_socket_address_new (host, g_network_address_get_port (parsed)));
}

GSocket *
fb_endpoint_new_socket (GInetSocketAddress *address, GSocketType type, GError **error)
{
  return g_socket_new (g_socket_address_get_family (G_SOCKET_ADDRESS (address)), type,
                       G_SOCKET_PROTOCOL_DEFAULT, error);
}

gboolean
fb_endpoint_bind (GSocket *socket, GInetSocketAddress *address, gboolean may_reuse, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *place = fb_endpoint_print (address);

  if (g_socket_bind (socket, G_SOCKET_ADDRESS (address), may_reuse, &cause))
    return TRUE;
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
    return fb_refuse (error, _ ("%s is in use. Stop the program that has it, or choose another port."),
                      place);
  return fb_refuse (error, _ ("Flyball cannot listen on %s. %s"), place, cause->message);
}

char *
fb_endpoint_print (GInetSocketAddress *address)
{
  return g_socket_connectable_to_string (G_SOCKET_CONNECTABLE (address));
}

char *
fb_endpoint_print_bound (GSocket *socket)
{
  g_autoptr (GSocketAddress) bound = g_socket_get_local_address (socket, NULL);

  return bound != NULL ? fb_endpoint_print (G_INET_SOCKET_ADDRESS (bound)) : g_strdup ("");
}
