/* The strip across a window that says why the plant cannot be reached. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* It is hidden while there is no outage. */
GtkWidget *fb_outage_banner_new (FbSession *session);
