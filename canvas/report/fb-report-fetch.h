/* Gathers a lesson's report from a session, without waiting for it. */
#pragma once

#include "canvas/report/fb-document.h"
#include "engine/session/fb-session.h"

/* Of the result with that @number, or with 0 of the run as it stands. */
void fb_report_fetch (FbSession *session, guint number, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer user_data);

/* Returns: (transfer full). */
FbDocument *fb_report_fetch_finish (GAsyncResult *result, GError **error);
