/* The question that adds a user, and then shows their token. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

void fb_ask_new_user (GtkWindow *parent, FbSession *session);
