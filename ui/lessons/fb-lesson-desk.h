/* Where a lesson is taken: first its choice, briefing and start, then its score. It asks the engine nothing.
 *
 * Signals:
 *   started ()   the plant runs a lesson that was started here
 */
#pragma once

#include "engine/session/fb-session.h"
#include "engine/training/fb-score.h"

#include <gtk/gtk.h>

GtkWidget *fb_lesson_desk_new (FbSession *session, gboolean is_for_trainee);

/* @score is the run's, or NULL if it has no lesson. */
void fb_lesson_desk_show (GtkWidget *desk, const FbScore *score);

/* Whether that lesson was started here. */
gboolean fb_lesson_desk_is_own (GtkWidget *desk);
