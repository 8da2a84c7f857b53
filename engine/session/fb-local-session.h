/* A session whose engine runs in this process, on a control thread and a frame thread. */
#pragma once

#include "engine/session/fb-site.h"

#define FB_TYPE_LOCAL_SESSION (fb_local_session_get_type ())
G_DECLARE_FINAL_TYPE (FbLocalSession, fb_local_session, FB, LOCAL_SESSION, FbSession)

/* Opens @project, frozen where it was closed. */
void fb_local_session_open (GFile *project, GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data);

/* Makes @project, which must not exist, and opens it. If there is a @script, which may be a resource,
 * the project gets its model; the tags of its `record` become a trend if it has none.
 * After a refusal, which names the file and the line, there is no project. */
void fb_local_session_create (GFile *project, GFile *script, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data);

/* Another session, for @user, at a project that this process has open. Closing it closes the project. */
void fb_local_session_join (FbSite *site, const FbUser *user, GAsyncReadyCallback callback,
                            gpointer user_data);

/* For all three. Returns: (transfer full). */
FbSession *fb_local_session_open_finish (GAsyncResult *result, GError **error);

/* What a server needs to share the project. NULL if that is open in another process. */
FbSite *fb_session_get_site (FbSession *self);

/* Whether both are at one plant, by whatever way they have come there. */
gboolean fb_session_is_beside (FbSession *self, FbSession *other);
