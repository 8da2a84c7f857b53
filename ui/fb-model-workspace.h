/* Where a model is built: the palette, the diagram, the inspector and the panes below. */
#pragma once

#include "ui/panes/fb-panes.h"

#define FB_TYPE_MODEL_WORKSPACE (fb_model_workspace_get_type ())
G_DECLARE_FINAL_TYPE (FbModelWorkspace, fb_model_workspace, FB, MODEL_WORKSPACE, AdwBin)

/* @session may be NULL. */
void fb_model_workspace_set_session (FbModelWorkspace *self, FbSession *session);

/* Shows an item on the diagram and in the inspector. */
void fb_model_workspace_show_item (FbModelWorkspace *self, FbId id);

void fb_model_workspace_search (FbModelWorkspace *self);

FbPanes *fb_model_workspace_get_panes (FbModelWorkspace *self);
