/* Find Steady State: its progress, and then the snapshot to keep or what still moves. It searches from the
 * moment that it is made, and closing it cancels that. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_STEADY_DIALOG (fb_steady_dialog_get_type ())
G_DECLARE_FINAL_TYPE (FbSteadyDialog, fb_steady_dialog, FB, STEADY_DIALOG, AdwWindow)

/* It jumps to blocks by the actions of @parent. */
GtkWindow *fb_steady_dialog_new (GtkWindow *parent, FbSession *session);
