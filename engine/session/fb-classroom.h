/* Which plants a site has, and who is at which. It is all that the threads of the visits and of the class
 * share, under one lock, which is never held for long. */
#pragma once

#include "engine/session/fb-class-roll.h"
#include "engine/session/fb-worker.h"

typedef struct FbClassroom FbClassroom;

/* @own is the project's own plant, and must outlive it. */
FbClassroom *fb_classroom_new (FbWorker *own);
void fb_classroom_free (FbClassroom *self);

/* ---- Guests. Each belongs to the thread of its visit. ---- */

typedef struct FbGuest FbGuest;

/* @summons is made ready, from any thread, when the guest has become due at another plant. */
FbGuest *fb_guest_new (FbClassroom *room, const FbUser *user, FbVisitKind kind, GSource *summons);

/* The plant that it was at may be closed from then on, so it must have no seat there. */
void fb_guest_free (FbGuest *self);

/* Goes to the plant where it is due, on the same condition, and takes a seat there. */
FbSeat *fb_guest_sit (FbGuest *self, FbOutbox *outbox);

gboolean fb_guest_must_move (FbGuest *self);

/* Whether it is at a crew's plant. */
gboolean fb_guest_is_away (const FbGuest *self);

/* Makes it due at @plant. */
gboolean fb_guest_aim (FbGuest *self, guint plant, GError **error);

/* The answer to FB_ASK_CLASS. Returns: (transfer floating). */
GVariant *fb_guest_survey (FbGuest *self);

/* ---- The class ---- */

/* [any] Goes on to the phase @to, or refuses with the reason if it is not in the phase @from. */
gboolean fb_classroom_turn (FbClassroom *self, FbClassPhase from, FbClassPhase to, GError **error);

/* [any] No class starts from now on. Returns whether there is none now. */
gboolean fb_classroom_shut (FbClassroom *self);

/* [class] How @plant stands: the first part of a glance. */
void fb_classroom_post (FbClassroom *self, guint plant, GVariant *state);

/* [class] Puts the class under way, and summons the crews. @workers has a plant for each, whose state has
 * been posted. They and @roll must last until it is dismissed. */
void fb_classroom_admit (FbClassroom *self, const FbRoll *roll, FbWorker *const *workers);

/* [class] Has the class ending, summons all to the project's own plant, and waits until they have gone. */
void fb_classroom_dismiss (FbClassroom *self);

/* Sets the refusal of a plant that is not in the class. Returns FALSE. */
gboolean fb_classroom_refuse_plant (guint plant, GError **error);

/* @user as they work at a crew's plant, where nobody is more than an instructor. Returns: (transfer full). */
FbUser *fb_classroom_cast_user (const FbUser *user);
