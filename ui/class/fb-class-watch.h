/* Keeps up with the class, for all the views of one session. A crew's plant sends nothing to a station that
 * is elsewhere, so this asks again and again, for as long as the answer can change.
 *
 * Signals:
 *   changed ()   after each answer, and when the class's page comes or goes
 */
#pragma once

#include "engine/session/fb-ask-class.h"
#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

#define FB_TYPE_CLASS_WATCH (fb_class_watch_get_type ())
G_DECLARE_FINAL_TYPE (FbClassWatch, fb_class_watch, FB, CLASS_WATCH, GObject)

/* The one of @session, which it keeps alive. Returns: (transfer full). */
FbClassWatch *fb_class_watch_obtain (FbSession *session);

FbSession *fb_class_watch_get_session (FbClassWatch *self);

/* NULL until the first answer. */
const FbClassOverview *fb_class_watch_get_overview (FbClassWatch *self);

/* The last that was seen of a class under way, or NULL. It outlasts the class, until it is forgotten. */
const FbClassOverview *fb_class_watch_get_last (FbClassWatch *self);
void fb_class_watch_forget (FbClassWatch *self);

/* Of the class under way. NULL if it has no such plant. */
const FbClassPlant *fb_class_watch_get_plant (FbClassWatch *self, guint number);

/* Whether @user has a station at this plant or at a crew's. This station counts. */
gboolean fb_class_watch_is_connected (FbClassWatch *self, const char *user);

/* While the class's page is shown, it asks more often. */
gboolean fb_class_watch_is_shown (FbClassWatch *self);
void fb_class_watch_set_shown (FbClassWatch *self, gboolean is_shown);

/* @refusal is NULL if all went well. */
typedef void (*FbClassDoneFunc) (GtkWidget *from, const char *refusal);

/* Asks one of the questions that do something to the class. @done is called if @from is still on a window.
 * With no @done, a refusal goes to its win.toast. */
void fb_class_watch_order (FbClassWatch *self, const char *kind, GVariant *request, gpointer from,
                           FbClassDoneFunc done);

/* The title of the lesson that @overview names. Returns: (transfer none). */
const char *fb_class_watch_get_title (FbClassWatch *self, const FbClassOverview *overview);
