/* Work on a copy of the plant, while the live plant runs on. */
#pragma once

#include "engine/session/fb-session.h"
#include "engine/study/fb-study.h"

/* Copies the plant after the commands that have gone to the engine, and runs the study of that @kind, such as
 * FB_STUDY_STEADY, on a thread of its own. It sinks a floating @request.
 *
 * @progress may be NULL. It is called on the session's thread with @user_data, and never after @callback.
 * Once
 * @cancellable is cancelled or the project is closed, the study ends with G_IO_ERROR_CANCELLED. */
void fb_session_study (FbSession *self, const char *kind, GVariant *request, GCancellable *cancellable,
                       FbProgressFunc progress, GAsyncReadyCallback callback, gpointer user_data);

/* Returns: (transfer full): the result. */
GVariant *fb_session_study_finish (FbSession *self, GAsyncResult *result, GError **error);
