#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* It shows while the project cannot be written. @session may be NULL. */
GtkWidget *fb_storage_banner_new (FbSession *session);
