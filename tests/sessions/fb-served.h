/* A project that this process serves on loopback, and stations that join it. */
#pragma once

#include "engine/session/server/fb-server.h"
#include "tests/engine/fb-calls.h"

FbSession *fb_connect (const char *url, const char *token);

typedef struct
{
  FbSession *host; /* the local session that shares it */
  FbServer *server;
} FbServed;

/* Takes @host. */
FbServed *fb_served_new (FbSession *host);
void fb_served_free (FbServed *self);

/* Adds the user, and connects to @url, which may be NULL for the server's own. */
FbSession *fb_served_join (FbServed *self, const char *url, const char *name, FbUserRole role);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbServed, fb_served_free)
