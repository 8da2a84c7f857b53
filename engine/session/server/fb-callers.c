#include "engine/session/server/fb-caller-private.h"

#include <glib/gi18n-lib.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#define CHECK_MS 100

GInetAddress *
fb_caller_get_address (const FbCaller *self)
{
  return g_inet_socket_address_get_address (G_INET_SOCKET_ADDRESS (self->remote));
}

static gboolean
is_served (const FbCaller *caller)
{
  return caller->user != NULL && fb_link_get_meter (caller->link) != NULL;
}

guint
fb_callers_count (const FbCallers *self, const char *name)
{
  guint n = 0;

  for (guint i = 0; i < self->all->len; i++)
    {
      const FbCaller *caller = self->all->pdata[i];

      n += is_served (caller) && (name == NULL || g_str_equal (caller->user->name, name));
    }
  return n;
}

void
fb_callers_check_users (FbCallers *self)
{
  if (!fb_gate_poll (self->gate))
    return;
  for (guint i = 0; i < self->all->len; i++)
    {
      FbCaller *caller = self->all->pdata[i];

      if (is_served (caller) && !fb_gate_knows (self->gate, caller->user))
        fb_caller_deny (caller, (FbDenial){ SOUP_STATUS_UNAUTHORIZED, _ ("This user has been removed.") });
    }
}

static gboolean
on_timer (gpointer data)
{
  FbCallers *self = data;

  fb_callers_check_users (self);
  for (guint i = 0; i < self->all->len; i++)
    {
      FbCaller *caller = self->all->pdata[i];

      fb_link_check (caller->link);
      if (caller->station != NULL)
        fb_station_check (caller->station);
    }
  return G_SOURCE_CONTINUE;
}

static void
on_ended (gpointer data)
{
  FbCaller *caller = data;
  FbCallers *self = caller->callers;

  g_ptr_array_remove (self->all, caller);
  fb_caller_drop_request (caller);
  fb_link_free (caller->link);
  g_object_unref (caller->local);
  g_object_unref (caller->remote);
  g_clear_pointer (&caller->user, fb_user_unref);
  g_free (caller);

  if (self->all->len == 0)
    {
      g_source_destroy (self->timer);
      g_clear_pointer (&self->timer, g_source_unref);
    }
}

/* Of the strangers from @address, or with NULL of all, it keeps only the newest. Refusing the newest instead
 * would let idle connections keep the users out. */
static void
thin_out (FbCallers *self, GInetAddress *address, guint n_kept)
{
  guint n = 0;

  for (guint i = self->all->len; i-- > 0;)
    {
      FbCaller *caller = self->all->pdata[i];

      if (!is_served (caller) && !fb_link_is_cut (caller->link) &&
          (address == NULL || g_inet_address_equal (address, fb_caller_get_address (caller))) && ++n > n_kept)
        fb_link_cut (caller->link);
    }
}

void
fb_callers_add (FbCallers *self, GSocket *socket)
{
  g_autoptr (GSocketAddress) local = g_socket_get_local_address (socket, NULL);
  g_autoptr (GSocketAddress) remote = g_socket_get_remote_address (socket, NULL);
  FbCaller *caller;

  if (local == NULL || remote == NULL)
    return;
  g_socket_set_option (socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
  caller = g_new0 (FbCaller, 1);
  caller->callers = self;
  caller->local = g_steal_pointer (&local);
  caller->remote = g_steal_pointer (&remote);
  caller->link =
      fb_link_new (socket, self->certificate, self->limits->patience_ms,
                   &(FbLinkHooks){ fb_caller_open, on_ended, fb_caller_hear, fb_caller_overdraw, caller });
  g_ptr_array_add (self->all, caller);
  thin_out (self, fb_caller_get_address (caller), self->limits->address_strangers);
  thin_out (self, NULL, self->limits->strangers);

  if (self->timer == NULL)
    {
      self->timer = g_timeout_source_new (CHECK_MS);
      g_source_set_callback (self->timer, on_timer, self, NULL);
      g_source_attach (self->timer, g_main_context_get_thread_default ());
    }
}

FbCallers *
fb_callers_new (FbSite *site, FbGate *gate, const FbCertificate *certificate, const FbServerLimits *limits,
                int *n_stations)
{
  FbCallers *self = g_new (FbCallers, 1);

  *self = (FbCallers){
    site, gate, certificate, limits, n_stations, .api = fb_api_new (site), .all = g_ptr_array_new ()
  };
  self->soup = fb_callers_make_soup (self);
  return self;
}

void
fb_callers_free (FbCallers *self)
{
  GMainContext *context = g_main_context_get_thread_default ();

  for (guint i = 0; i < self->all->len; i++)
    fb_link_cut (((FbCaller *) self->all->pdata[i])->link);
  while (self->all->len > 0 || g_main_context_pending (context))
    g_main_context_iteration (context, TRUE);
  fb_api_free (self->api);
  g_object_unref (self->soup);
  g_ptr_array_unref (self->all);
  g_free (self);
}
