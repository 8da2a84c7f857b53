/* An engine with a small plant and several users, for tests: no file, no clock and no threads. */
#pragma once

#include "engine/session/fb-engine.h"

typedef struct
{
  FbEngine *engine;
  GPtrArray *events; /* of FbEvent, all that were logged */
  FbUser *by_role[FB_N_USER_ROLES];
  FbUser *observer, *operator, * instructor, *ann; /* the same, as Obi, Oscar, Ida and Ann */
  FbUser *ben;                                     /* a second engineer */
  FbUser *stoker;                                  /* an operator of the subsystem Boiler */
  guint64 seen; /* what the next texts were made on; at first FB_SEEN_ALL */
  FbSubmitFlags flags;
  int line; /* of the last refusal */
} FbRoom;

/* Its malfunction, its lesson and its snapshot all have "Secret" in their names. */
FbRoom *fb_room_new (void);
void fb_room_free (FbRoom *self);

gboolean fb_room_try (FbRoom *self, const FbUser *user, const char *text, GError **error);
void fb_room_do (FbRoom *self, const FbUser *user, const char *text);

/* Fails the test unless it is refused with @code and all of @words, which | parts, and changes nothing. */
void fb_room_assert_refused (FbRoom *self, const FbUser *user, const char *text, FbError code,
                             const char *words);

/* The model, the snapshots, the run, its branches, the undo state and the length of the log, as text.
 * Returns: (transfer full). */
char *fb_room_describe (FbRoom *self);

double fb_room_get (FbRoom *self, const char *tag);
const FbItem *fb_room_find (FbRoom *self, const char *name);

/* The last with just that @text. It fails the test if there is none. */
const FbEvent *fb_room_find_event (FbRoom *self, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbRoom, fb_room_free)
