/* Where the plant is operated: the alarm banner, the navigation, one display, and faceplates over it. Nothing
 * in it changes the model.
 *
 * For the widgets inside it, it has its own win.open-panel, .open-faceplate and .show-item (u), .trend-tag
 * (s) and .show-alarms. It uses the window's win.toast and win.new-window. */
#pragma once

#include "engine/session/fb-session.h"
#include "ui/operate/fb-audience.h"

#include <adwaita.h>

#define FB_TYPE_OPERATE_WORKSPACE (fb_operate_workspace_get_type ())
G_DECLARE_FINAL_TYPE (FbOperateWorkspace, fb_operate_workspace, FB, OPERATE_WORKSPACE, GtkBox)

/* It serves @session for life, and starts at the first panel. */
FbOperateWorkspace *fb_operate_workspace_new (FbSession *session, FbAudience audience);

void fb_operate_workspace_show_alarms (FbOperateWorkspace *self);

/* Shows a panel or a trend; for any other item, the panel that it is shown on. */
void fb_operate_workspace_show_item (FbOperateWorkspace *self, FbId id);
