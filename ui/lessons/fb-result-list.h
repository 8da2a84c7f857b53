/* The results that the project keeps, by trainee. Each opens to show its objectives, and to take a note. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

GtkWidget *fb_result_list_new (FbSession *session);

/* Asks the engine for them. */
void fb_result_list_reload (GtkWidget *list);
