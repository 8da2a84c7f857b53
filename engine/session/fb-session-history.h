/* What a session can tell of the past: the history of variables, and the whole stored event log.
 *
 * A question is answered after the commands that have gone to the engine. Once its @cancellable is
 * cancelled, it ends with G_IO_ERROR_CANCELLED. */
#pragma once

#include "engine/history/fb-past.h"
#include "engine/session/fb-session.h"
#include "engine/store/fb-event-filter.h"

/* The answer has every frame up to its `end_us`, on the disk yet or not. A watch that had its variables
 * before this call gets samples from no later than that, so the two meet with no hole.
 *
 * When the status has another `branch`, cancel and ask again. */
void fb_session_read_past (FbSession *self, const FbRef *variables, guint n_variables,
                           const FbPastQuery *query, GCancellable *cancellable, GAsyncReadyCallback callback,
                           gpointer user_data);

/* Returns: (transfer full). */
FbPast *fb_session_read_past_finish (FbSession *self, GAsyncResult *result, GError **error);

/* The newest @limit stored events that pass @filter. Those that `event-logged` announces after @callback
 * are not among them. */
void fb_session_find_events (FbSession *self, const FbEventFilter *filter, guint limit,
                             GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);

/* Returns: (transfer full): of FbEvent, oldest first. */
GPtrArray *fb_session_find_events_finish (FbSession *self, GAsyncResult *result, GError **error);
