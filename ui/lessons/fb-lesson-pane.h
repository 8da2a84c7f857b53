/* Lessons and named malfunctions, as the rest of the window sees them. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* For the instructor: choosing, editing and starting a lesson, the live score, and past results. It scrolls
 * by itself, and suits a side pane 340 wide. */
GtkWidget *fb_lesson_pane_new (FbSession *session);

/* For a bar: a button with which a trainee takes a lesson alone. It is hidden while the project has no
 * lesson.
 */
GtkWidget *fb_trainee_lessons_new (FbSession *session);

/* Each opens its editor on the item @id, which may be a part of one; or with 0 on the first that there is. */
void fb_lesson_editor_present (GtkWidget *parent, FbSession *session, FbId id);
void fb_malfunction_editor_present (GtkWidget *parent, FbSession *session, FbId id);
