/* Where an exercise is run: the operator's displays, the instructor's tools beside them, and the timeline. */
#pragma once

#include "ui/operate/fb-operate-workspace.h"

#define FB_TYPE_INSTRUCT_WORKSPACE (fb_instruct_workspace_get_type ())
G_DECLARE_FINAL_TYPE (FbInstructWorkspace, fb_instruct_workspace, FB, INSTRUCT_WORKSPACE, GtkBox)

/* It serves @session for life. */
GtkWidget *fb_instruct_workspace_new (FbSession *session);

/* Puts the page of the class in place of the plant. */
void fb_instruct_workspace_show_class (FbInstructWorkspace *self);

/* Brings the plant back, if it is not shown. */
FbOperateWorkspace *fb_instruct_workspace_get_panels (FbInstructWorkspace *self);
