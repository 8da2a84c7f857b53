/* Where a model is built: the sheet tree, the palette, the pages, the inspector and the panes below. */
#pragma once

#include "ui/fb-page-tabs.h"
#include "ui/panes/fb-panes.h"

#define FB_TYPE_MODEL_WORKSPACE (fb_model_workspace_get_type ())
G_DECLARE_FINAL_TYPE (FbModelWorkspace, fb_model_workspace, FB, MODEL_WORKSPACE, AdwBin)

/* @session may be NULL. @pages is as for fb_page_tabs_set_session(). */
void fb_model_workspace_set_session (FbModelWorkspace *self, FbSession *session, const char *pages);

/* The rest need a session. */

void fb_model_workspace_open_page (FbModelWorkspace *self, FbPage page);

/* Opens its inside. One that is a member has the live values of the instance in front, if there is one. */
void fb_model_workspace_open_instance (FbModelWorkspace *self, const FbItem *instance);

/* Opens a sheet, a composite, a panel or a symbol. Anything else is shown in the inspector, and on its page
 * if it has one. */
void fb_model_workspace_show_item (FbModelWorkspace *self, const FbItem *item);

void fb_model_workspace_focus_palette (FbModelWorkspace *self);
void fb_model_workspace_focus_sheets (FbModelWorkspace *self);

FbPageTabs *fb_model_workspace_get_tabs (FbModelWorkspace *self);
FbPanes *fb_model_workspace_get_panes (FbModelWorkspace *self);

/* The one in front. */
FbPageView *fb_model_workspace_get_view (FbModelWorkspace *self);
