/* Messages from any thread to the one that made the outbox, delivered in the order sent. */
#pragma once

#include "engine/session/fb-message.h"

typedef struct FbOutbox FbOutbox;

/* @func is called in the thread's default main context. */
FbOutbox *fb_outbox_new (FbMessageFunc func, gpointer user_data);

/* For that same thread. Later messages are dropped. It gives up the caller's reference. */
void fb_outbox_close (FbOutbox *self);

FbOutbox *fb_outbox_ref (FbOutbox *self);
void fb_outbox_unref (FbOutbox *self);

/* Takes @message. */
void fb_outbox_send (FbOutbox *self, FbMessage *message);

/* Sends @fields as the answer to the request @serial. */
void fb_outbox_answer (FbOutbox *self, guint serial, FbMessage fields);

void fb_outbox_set_stalled (FbOutbox *self, gboolean is_stalled);

/* Whether the receiver is stalled or has fallen behind, so that values had better wait. */
gboolean fb_outbox_is_backed_up (FbOutbox *self);
