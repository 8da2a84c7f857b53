/* Serves a site to stations and scripts, on a network thread of its own. See docs/server.md. */
#pragma once

#include "engine/session/fb-site.h"

typedef struct FbServer FbServer;

/* What clients may cost. */
typedef struct
{
  guint patience_ms;         /* with a client that should be sending */
  guint reading_patience_ms; /* with one that should be reading */
  guint slow_down_ms;        /* the longest that the answer to a wrong token is held back */

  guint connections, user_connections; /* of users */
  guint strangers, address_strangers;  /* connections that have shown no right token */

  gsize request_bytes;  /* of a body or a packet from an instructor or an engineer */
  gsize operator_bytes; /* the same, from the other roles */
  gsize held_bytes;     /* of all HTTP bodies and answers together */

  gsize backlog_bytes; /* that one station has not read, besides the largest message */
  guint waiting;       /* requests of one station */
} FbServerLimits;

extern const FbServerLimits fb_server_usual_limits;

typedef struct
{
  const char *listen; /* HOST:PORT, in which port 0 picks a free one; NULL is loopback and the usual port */
  gboolean wants_tls; /* on loopback too */

  /* PEM files, which imply TLS. With no certificate, one is made on first use and kept in the user's data
   * folder. With no key, that is in the certificate's file. */
  const char *certificate, *key;

  const FbServerLimits *limits; /* NULL for the usual ones */
} FbServerOptions;

/* It is listening when this returns. It keeps a reference to @site. */
FbServer *fb_server_start (FbSite *site, const FbServerOptions *options, GError **error);

/* Cuts off every station, and waits for the thread. */
void fb_server_free (FbServer *self);

/* What a station is to connect to. */
const char *fb_server_get_url (const FbServer *self);

/* Of its certificate; NULL without TLS. */
const char *fb_server_get_fingerprint (const FbServer *self);

/* Those that are connected, at any plant of the site. Any thread may ask. */
guint fb_server_count_stations (const FbServer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbServer, fb_server_free)
