/* Asks how severely and when to inject a named malfunction. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

void fb_inject_dialog_present (GtkWindow *parent, FbSession *session, const FbItem *malfunction);
