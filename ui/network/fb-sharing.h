/* The server of a project that is open in the window. It is started and stopped on another thread.
 *
 * Signals:
 *   changed ()
 *   stations-changed ()   their number
 */
#pragma once

#include "engine/session/fb-session.h"
#include "engine/session/server/fb-server.h"

#define FB_TYPE_SHARING (fb_sharing_get_type ())
G_DECLARE_FINAL_TYPE (FbSharing, fb_sharing, FB, SHARING, GObject)

typedef struct
{
  gboolean to_network; /* else it is for this computer only */
  gboolean wants_tls;  /* on this computer too */
  guint port;          /* 0 picks a free one */
} FbShareChoice;

/* @memo is from fb_sharing_dup_memo(), or NULL. Returns NULL if @session has no site to serve. */
FbSharing *fb_sharing_new (FbSession *session, const char *memo);
FbSession *fb_sharing_get_session (FbSharing *self);

/* The last choice; and the same as text: (transfer full). */
FbShareChoice fb_sharing_get_choice (FbSharing *self);
char *fb_sharing_dup_memo (FbSharing *self);

/* These do nothing while it is busy with either. */
void fb_sharing_start (FbSharing *self, FbShareChoice choice);
void fb_sharing_stop (FbSharing *self);
gboolean fb_sharing_is_busy (FbSharing *self);

/* NULL unless it is serving. */
const FbServer *fb_sharing_get_server (FbSharing *self);
guint fb_sharing_count_stations (FbSharing *self);

/* Why the last start failed, or NULL. */
const GError *fb_sharing_get_error (FbSharing *self);

/* Stops for good. Calls @func once there is no server, which may be at once. */
typedef void (*FbSharingClosedFunc) (FbSession *session, gpointer user_data);
void fb_sharing_close (FbSharing *self, FbSharingClosedFunc func, gpointer user_data);
