/* Sends the commands that move about in the run, in order and one at a time. A seek that is still waiting
 * gives way to the next, so a drag asks no faster than the engine answers. Needs no GTK. */
#pragma once

#include "engine/session/fb-session.h"

typedef struct FbSeeker FbSeeker;

/* A command has been answered. @refusal is NULL if it was carried out. */
typedef void (*FbSeekerFunc) (const char *refusal, gpointer user_data);

/* It keeps @session alive. */
FbSeeker *fb_seeker_new (FbSession *session, FbSeekerFunc func, gpointer user_data);
void fb_seeker_free (FbSeeker *self);

void fb_seeker_seek (FbSeeker *self, guint branch, gint64 time_us);

/* Any other command text. */
void fb_seeker_send (FbSeeker *self, const char *text);

/* Where the plant is on its way to, or else is. */
gint64 fb_seeker_get_time_us (const FbSeeker *self);
gboolean fb_seeker_is_busy (const FbSeeker *self);
