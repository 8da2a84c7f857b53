/* A further Operate workspace, for another monitor. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_OPERATE_WINDOW (fb_operate_window_get_type ())
G_DECLARE_FINAL_TYPE (FbOperateWindow, fb_operate_window, FB, OPERATE_WINDOW, AdwApplicationWindow)

/* It shares the actions of @owner that drive the run, and its win.new-window. */
GtkWindow *fb_operate_window_new (GtkApplicationWindow *owner, FbSession *session);

/* Destroys all that show @session. */
void fb_operate_windows_close (GtkApplication *application, FbSession *session);
