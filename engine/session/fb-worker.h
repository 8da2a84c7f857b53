/* The control thread of a local session. It takes requests in order, and sends what happens back, in
 * order, to the thread that made the session. */
#pragma once

#include "engine/session/fb-session.h"

typedef struct FbWorker FbWorker;

/* Opens a project. It blocks, so call it on a thread of its own. */
FbWorker *fb_worker_open (const char *path, GError **error);

/* Gives @session its replica, and starts the threads. The worker does not keep @session alive. */
void fb_worker_start (FbWorker *self, FbSession *session, const char *title, const char *place);

/* Closes the project if it is open, and waits for that. */
void fb_worker_free (FbWorker *self);

/* Each takes its task or arrays. */
void fb_worker_submit (FbWorker *self, const char *text, FbSubmitFlags flags, GTask *task);
void fb_worker_save_copy (FbWorker *self, const char *path, GTask *task);
void fb_worker_close (FbWorker *self, GTask *task);
void fb_worker_subscribe (FbWorker *self, GArray *watched, GArray *sampled);
void fb_worker_read_past (FbWorker *self, FbPast *past, const FbPastQuery *query, GTask *task);
void fb_worker_find_events (FbWorker *self, FbEventFilter *filter, guint limit, GTask *task);
void fb_worker_ask (FbWorker *self, const char *kind, GVariant *request, GTask *task);
void fb_worker_study (FbWorker *self, const char *kind, GVariant *request, GTask *task);
