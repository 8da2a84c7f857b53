/* Keeps a look-ahead fresh while the plant runs or is worked. It rests between two, so as to take at most a
 * tenth of the time of one processor. Needs no GTK. */
#pragma once

#include "engine/session/fb-session.h"
#include "engine/study/fb-ahead.h"

typedef struct FbLookout FbLookout;

/* Exactly one of the first two is NULL. */
typedef void (*FbLookoutFunc) (const FbAheadResult *result, const GError *error, gpointer user_data);

/* It begins at once, and keeps the session alive. */
FbLookout *fb_lookout_new (FbSession *session, const FbAheadRequest *request, FbLookoutFunc func,
                           gpointer user_data);

/* Cancels the study that is under way. */
void fb_lookout_free (FbLookout *self);
