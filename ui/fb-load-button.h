/* The header's sign of how busy the frames are. It opens the list of what costs most. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* Only an instructor or an engineer sees it. */
GtkWidget *fb_load_button_new (FbSession *session);
