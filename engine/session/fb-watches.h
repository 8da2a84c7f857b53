/* A session's watches, joined into one subscription, and the values that have come for them. */
#pragma once

#include "engine/session/fb-session-private.h"

FbWatches *fb_watches_new (FbSession *session);
void fb_watches_free (FbWatches *self);

FbWatch *fb_watches_add (FbWatches *self, FbWatchFunc changed, FbSampleFunc sample, gpointer user_data);

/* Sends the subscription now if it has changed. It goes by itself when the main loop is next free. */
void fb_watches_flush (FbWatches *self);

/* Sends it in any case. */
void fb_watches_subscribe (FbWatches *self);

FbReading fb_watches_read (FbWatches *self, FbRef variable);
void fb_watches_take (FbWatches *self, const FbValues *values);
void fb_watches_mark_stale (FbWatches *self);
