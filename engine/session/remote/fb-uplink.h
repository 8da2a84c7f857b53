/* A station's connection to its server, which is made again whenever it is lost. The work is done on a
 * network thread that all uplinks share; any one thread may make the calls. */
#pragma once

#include "engine/session/fb-outbox.h"

typedef struct FbUplink FbUplink;

/* It sends the server's messages to @outbox, and FB_MESSAGE_LOST for each new reason why there are none. With
 * FB_ERROR_UNTRUSTED, its `text` is the fingerprint that was found. After FB_ERROR_UNKNOWN_USER it gives up.
 */
FbUplink *fb_uplink_new (const char *url, const char *token, const char *fingerprint, FbOutbox *outbox);

/* It does not wait. */
void fb_uplink_free (FbUplink *self);

/* Takes @request. @n_losses is how many FB_MESSAGE_LOST the caller has had. If another is on its way, the
 * request is dropped, so that nothing that was meant for one connection goes on the next. */
void fb_uplink_send (FbUplink *self, FbRequest *request, guint n_losses);
