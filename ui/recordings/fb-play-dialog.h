#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* Asks for a recording and the variables to play it into. It also lists what is playing, to be stopped. */
void fb_play_dialog_present (GtkWindow *parent, FbSession *session);
