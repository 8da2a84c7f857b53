/* The stations at a plant, and what each is told: only what its role may know, and values only as often as it
 * has asked. It belongs to the control thread. */
#pragma once

#include "engine/session/fb-engine.h"
#include "engine/session/fb-outbox.h"

typedef struct FbAudience FbAudience;
typedef struct FbListener FbListener;

FbAudience *fb_audience_new (FbEngine *engine, const char *title);

/* With the listeners that are left. It does not use the engine, which may be gone. */
void fb_audience_free (FbAudience *self);

/* The number of this opening of the plant; see FbSeen. */
guint64 fb_audience_get_plant (const FbAudience *self);

/* Sends the welcome. */
FbListener *fb_audience_add (FbAudience *self, const FbUser *user, FbOutbox *outbox);
void fb_audience_remove (FbAudience *self, FbListener *listener);

/* FB_REQUEST_SUBSCRIBE or FB_REQUEST_SELECT. */
void fb_audience_take_request (FbAudience *self, FbListener *listener, const FbRequest *request);

/* ---- From the engine's hooks ---- */

void fb_audience_take_edit (FbAudience *self, const FbEdit *edit);
void fb_audience_take_event (FbAudience *self, const FbEvent *event);
void fb_audience_take_row (FbAudience *self, gint64 time_us, const FbReading *readings);

/* ---- Telling ---- */

/* Sends the libraries, if they are not as they were last sent. */
void fb_audience_tell_libraries (FbAudience *self);

/* The plant may have changed. @target_us is that of FbStatus. */
void fb_audience_stir (FbAudience *self, gint64 target_us);

/* Sends the events and the state to those whose turn has come, and to @asker, which may be NULL. Returns when
 * the next turn is, on the monotonic clock, or FB_NEVER. */
gint64 fb_audience_tell (FbAudience *self, FbListener *asker);

/* The same, as if each one's turn had come. */
void fb_audience_tell_all (FbAudience *self);

/* Before an answer that must not pass them. */
void fb_listener_send_events (FbListener *self);
