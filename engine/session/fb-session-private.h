/* What the parts of a session share, and what an implementation gives it. All is for the session's own
 * thread. */
#pragma once

#include "engine/session/fb-message.h"
#include "engine/study/fb-study.h"

typedef struct FbCalls FbCalls;
typedef struct FbWatches FbWatches;

/* ---- For implementations ---- */

/* Takes @task. Once the first welcome is in the replica, that returns the session; or else the error of an
 * FB_MESSAGE_LOST. Till then it holds the caller's reference to the session. */
void fb_session_begin (FbSession *self, const char *place, guint period_ms, GTask *task);

/* An FbMessageFunc. */
void fb_session_take_message (FbMessage *message, gpointer self);

/* ---- fb-session.c ---- */

FbCalls *fb_session_get_calls (FbSession *self);
FbWatches *fb_session_get_watches (FbSession *self);
FbSeen fb_session_get_seen (FbSession *self);

/* ---- fb-session-calls.c ---- */

FbCalls *fb_calls_new (FbSession *session);
void fb_calls_free (FbCalls *self);

/* Numbers the request with these @fields, and sends it. In an outage it is dropped. */
void fb_calls_notify (FbCalls *self, FbRequest fields);

/* The same for one that is answered. It takes @task, which returns the error, or else the answer's text,
 * past, events or variant. @progress may be NULL. */
void fb_calls_ask (FbCalls *self, FbRequest fields, GTask *task, FbProgressFunc progress, gpointer user_data);

/* FB_MESSAGE_ANSWER or FB_MESSAGE_PROGRESS. */
void fb_calls_take (FbCalls *self, FbMessage *message);

/* Ends all that wait for an answer, since none will come. */
void fb_calls_abandon (FbCalls *self);

/* Counts the questions that are due but not asked yet. @n_more may be negative. */
void fb_calls_put_off (FbCalls *self, int n_more);

/* Refuses a file that has none. */
const char *fb_session_require_path (GFile *file, GError **error);
