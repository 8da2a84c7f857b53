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

/* Answers 401 to the waiting requests of each user for whom @is_known is FALSE. Their commands that have not
 * begun are dropped. */
typedef gboolean (*FbApiUserFunc) (const FbUser *user, gpointer user_data);
void fb_api_cut_off (FbApi *self, FbApiUserFunc is_known, gpointer user_data);

/* Sets @status, and the body {"reason": …} that every refusal has. */
void fb_api_refuse (SoupServerMessage *message, guint status, const char *reason);
