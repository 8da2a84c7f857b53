/* Messages from the control thread to a session's own thread, delivered in the order sent. */
#pragma once

#include "engine/session/fb-session-private.h"

typedef struct FbOutbox FbOutbox;

/* [interface] Messages that arrive after fb_outbox_free() are dropped. */
FbOutbox *fb_outbox_new (FbSession *session);
void fb_outbox_free (FbOutbox *self);

/* [control] */
void fb_outbox_send_edit (FbOutbox *self, const char *resolved);
void fb_outbox_send_event (FbOutbox *self, const FbEvent *event);

/* [control] Takes @snapshots. */
void fb_outbox_send_snapshots (FbOutbox *self, GPtrArray *snapshots);

/* [study] */
void fb_outbox_send_progress (FbOutbox *self, GTask *task, GVariant *progress);

/* [control] Takes @problems, @alarms, and the arrays in @values. */
void fb_outbox_send_state (FbOutbox *self, const FbStatus *status, GArray *problems, GArray *alarms,
                           const FbValues *values);

/* [control] Ends @task with @error, or else with @output. Takes all three. The threads of the history
 * and of studies may call it too. */
void fb_outbox_send_answer (FbOutbox *self, GTask *task, gpointer output, GDestroyNotify free_output,
                            GError *error);

/* [any] Whether the interface has fallen behind, so that values had better wait. */
gboolean fb_outbox_is_backed_up (FbOutbox *self);
