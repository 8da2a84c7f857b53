/* An open project, with its plant running, as stations find it. The window of this process and each station
 * across the network pay it a visit. Any thread may use a site; a visit belongs to the thread that made it.
 */
#pragma once

#include "engine/session/fb-message.h"

typedef struct FbSite FbSite;
typedef struct FbVisit FbVisit;

/* Opens the project at @path, frozen. It blocks. */
FbSite *fb_site_open (const char *path, GError **error);

/* The last reference closes the project, and waits for that. Each visit holds one. */
FbSite *fb_site_ref (FbSite *self);
void fb_site_unref (FbSite *self);

const char *fb_site_get_path (const FbSite *self);

typedef enum
{
  FB_VISIT_STATION, /* it gets every kind of message, and is among the others' peers */
  FB_VISIT_BRIEF,   /* it gets only answers, as a script's request needs */
} FbVisitKind;

/* @func gets the messages, in order, in the thread's default main context. It may free the visit. */
FbVisit *fb_visit_new (FbSite *site, const FbUser *user, FbVisitKind kind, FbMessageFunc func,
                       gpointer user_data);

/* Its commands that have not begun are dropped, its studies are cancelled, and no more messages come. */
void fb_visit_free (FbVisit *self);

/* Takes @request. Requests are served in the order given. */
void fb_visit_ask (FbVisit *self, FbRequest *request);

/* How many of its requests the plant has not served or answered yet. */
guint fb_visit_count_waiting (FbVisit *self);

/* While it is stalled, it gets no values or progress that it has not asked for by a command. */
void fb_visit_set_stalled (FbVisit *self, gboolean is_stalled);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbSite, fb_site_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbVisit, fb_visit_free)
