/* The HTTP API for scripts. See docs/api.md. It belongs to the server's network thread. */
#pragma once

#include "engine/session/fb-site.h"

#include <libsoup/soup.h>

#define FB_API_PATH "/api/v1/"

typedef struct FbApi FbApi;

/* It keeps a reference to @site. */
FbApi *fb_api_new (FbSite *site);

/* Drops the requests that are not answered yet. Call it before the SoupServer is disconnected. */
void fb_api_free (FbApi *self);

/* Call it from the SoupServer's handler, with the whole body read and @user authenticated. It answers any
 * path and method, if only with 404 or 405. It pauses @message until the plant has answered, and lets go of
 * it if the client goes away. */
void fb_api_handle (FbApi *self, SoupServerMessage *message, const FbUser *user);

/* Sets @status, and the body {"reason": …} that every refusal has. */
void fb_api_refuse (SoupServerMessage *message, guint status, const char *reason);
