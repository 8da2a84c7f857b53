/* A card that takes a lesson on a copy of the plant, by the model answer and by doing nothing, and shows both
 * scores. An edit of the model takes them away. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

GtkWidget *fb_lesson_check_new (FbSession *session, FbId lesson);
