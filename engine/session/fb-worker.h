/* The control thread of one plant. Any thread may take a seat at it. It serves the requests of each seat in
 * order, and sends what happens to the seat's outbox. */
#pragma once

#include "engine/history/fb-history.h"
#include "engine/session/fb-outbox.h"
#include "engine/session/fb-site.h"

typedef struct FbWorker FbWorker;
typedef struct FbSeat FbSeat;

/* Opens a project, frozen, and starts its threads. It blocks. With no @title, it has the project's name. */
FbWorker *fb_worker_open (const char *path, const char *title, FbHistoryLimits limits, GError **error);

/* The last reference closes the project if it is open, and waits for that. Each seat holds one. */
FbWorker *fb_worker_ref (FbWorker *self);
void fb_worker_unref (FbWorker *self);

/* It keeps a reference to @outbox. */
FbSeat *fb_seat_new (FbWorker *worker, const FbUser *user, FbVisitKind kind, FbOutbox *outbox);

/* Its requests that have not begun are refused, and the buttons that it holds down are lifted. */
void fb_seat_free (FbSeat *self);

/* Takes @request, which is not FB_REQUEST_CANCEL. Its cancellable, if it has one, stops a search, a study or
 * an `advance`. While one seat's `advance` runs, the others are served all but commands. */
void fb_seat_ask (FbSeat *self, FbRequest *request);

/* Whether, from @user, it stops an `advance` that is before it. */
gboolean fb_request_interrupts (const FbRequest *self, const FbUser *user);

/* How many of its requests that get no answer have not been served yet. */
guint fb_seat_count_notices (FbSeat *self);
