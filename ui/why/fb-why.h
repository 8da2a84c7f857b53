/* Why?: a window that explains the last change of a signal. It names malfunctions, so it is for an instructor
 * or an engineer. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_WHY_WINDOW (fb_why_window_get_type ())
G_DECLARE_FINAL_TYPE (FbWhyWindow, fb_why_window, FB, WHY_WINDOW, AdwWindow)

/* The window of @parent has one, which is used again. It needs that window's actions win.show-workspace,
 * win.show-item and win.submit. */
void fb_why_present (GtkWidget *parent, FbSession *session, FbRef variable_or_alarm);
