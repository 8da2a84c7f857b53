/* Serves a site to stations and scripts, on a network thread of its own. See docs/server.md. */
#pragma once

#include "engine/session/fb-site.h"

typedef struct FbServer FbServer;

typedef struct
{
  const char *listen; /* HOST:PORT, in which port 0 picks a free one; NULL is loopback and the usual port */
  gboolean wants_tls; /* on loopback too */

  /* PEM files. With no certificate, one is made on first use and kept in the user's data folder. */
  const char *certificate, *key;
} FbServerOptions;

/* It is listening when this returns. It keeps a reference to @site. */
FbServer *fb_server_start (FbSite *site, const FbServerOptions *options, GError **error);

/* Cuts off every station, and waits for the thread. */
void fb_server_free (FbServer *self);

/* What a station is to connect to. */
const char *fb_server_get_url (const FbServer *self);

/* Of its certificate; NULL without TLS. */
const char *fb_server_get_fingerprint (const FbServer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbServer, fb_server_free)
