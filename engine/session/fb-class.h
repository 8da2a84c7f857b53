/* The thread that opens, watches and closes the crews' plants of a site. */
#pragma once

#include "engine/session/fb-classroom.h"

typedef struct FbClass FbClass;

/* For the project at @path, whose plant is @own. It first stores the results of a class that a crash has
 * left, so it may block. */
FbClass *fb_class_new (const char *path, FbWorker *own, FbClassroom *room);

/* Ends a class that is under way, and waits for that. No visit may be left. */
void fb_class_free (FbClass *self);

/* Where an answer goes. */
typedef struct
{
  FbOutbox *outbox;
  guint serial;
} FbReply;

/* [any] These take the requests of fb-ask-class.h. Each refuses at once, or else answers later. */
gboolean fb_class_start (FbClass *self, const FbUser *user, GVariant *request, FbReply reply, GError **error);
gboolean fb_class_give (FbClass *self, const FbUser *user, GVariant *request, FbReply reply, GError **error);
gboolean fb_class_end (FbClass *self, FbReply reply, GError **error);

/* [any] For a classroom that is shut: answers once there is no class. */
void fb_class_close (FbClass *self, FbReply reply);
