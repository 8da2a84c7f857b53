#include "engine/session/server/fb-gate.h"
#include "engine/store/fb-users.h"

#include <glib/gi18n-lib.h>

#define N_TALLIES 1021
#define FORGET_US G_TIME_SPAN_MINUTE
#define N_DOUBLINGS 4 /* from the first delay to the longest */

typedef struct
{
  guint n_failures;
  gint64 last_us;
} Tally;

struct FbGate
{
  FbUsers *users;
  gboolean has_tls;
  guint slow_down_ms;

  /* Addresses may share a tally. That does no harm, since a right token never waits. */
  Tally tallies[N_TALLIES];
};

FbGate *
fb_gate_new (const char *path, gboolean has_tls, guint slow_down_ms, GError **error)
{
  FbUsers *users = fb_users_open (path, error);
  FbGate *self;

  if (users == NULL)
    return NULL;
  self = g_new0 (FbGate, 1);
  self->users = users;
  self->has_tls = has_tls;
  self->slow_down_ms = slow_down_ms;
  return self;
}

void
fb_gate_free (FbGate *self)
{
  fb_users_free (self->users);
  g_free (self);
}

/* Returns how long the answer is to wait. */
static guint
count_failure (FbGate *self, GInetAddress *address)
{
  g_autofree char *name = g_inet_address_to_string (address);
  Tally *tally = &self->tallies[g_str_hash (name) % N_TALLIES];
  const guint most = FB_GATE_FREE_FAILURES + 1 + N_DOUBLINGS;
  gint64 now_us = g_get_monotonic_time ();

  if (now_us - tally->last_us > FORGET_US)
    tally->n_failures = 0;
  tally->last_us = now_us;
  tally->n_failures = MIN (tally->n_failures + 1, most);
  return tally->n_failures > FB_GATE_FREE_FAILURES ? self->slow_down_ms >> (most - tally->n_failures) : 0;
}

/* Browsers name the page that makes a request. Stations and scripts name none, or the server itself. */
static gboolean
is_foreign (FbGate *self, SoupMessageHeaders *headers)
{
  const char *origin = soup_message_headers_get_list (headers, "Origin");
  const char *host = soup_message_headers_get_one (headers, "Host");
  g_autofree char *own = g_strconcat (self->has_tls ? "https://" : "http://", host, NULL);

  return origin != NULL && (host == NULL || g_ascii_strcasecmp (origin, own) != 0);
}

static const char *
find_token (SoupMessageHeaders *headers)
{
  static const char scheme[] = "Bearer ";
  const char *value = soup_message_headers_get_one (headers, "Authorization");

  if (value == NULL || g_ascii_strncasecmp (value, scheme, strlen (scheme)) != 0)
    return NULL;
  value += strlen (scheme);
  return value + strspn (value, " ");
}

FbUser *
fb_gate_admit (FbGate *self, SoupMessageHeaders *headers, GInetAddress *address, FbDenial *denial)
{
  const char *token = find_token (headers);
  FbUser *user;

  if (is_foreign (self, headers))
    {
      *denial = (FbDenial){ SOUP_STATUS_FORBIDDEN, _ ("Pages of other sites may not use this server.") };
      return NULL;
    }
  user = fb_users_find (self->users, token != NULL ? token : "");
  if (user != NULL)
    return user;

  *denial = (FbDenial){ SOUP_STATUS_UNAUTHORIZED, .delay_ms = count_failure (self, address) };
  if (fb_users_count (self->users) == 0)
    denial->reason = _ ("This project has no users yet. Add one on the server: "
                        "flyball-cli user add PROJECT NAME --role ROLE");
  else if (token == NULL)
    denial->reason = _ ("Give a token, in the header “Authorization: Bearer TOKEN”.");
  else
    denial->reason = _ ("The server does not know this token.");
  return NULL;
}

gboolean
fb_gate_poll (FbGate *self)
{
  return fb_users_poll (self->users);
}

gboolean
fb_gate_knows (FbGate *self, const FbUser *user)
{
  return fb_users_has (self->users, user);
}
