/* A line across the window for as long as a library's file is refused, or until the user closes it. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* @session may be NULL. */
GtkWidget *fb_library_banner_new (FbSession *session);
