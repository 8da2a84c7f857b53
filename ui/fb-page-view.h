/* What a tab holds: the diagram of one page and, inside a composite, a bar that says where that is. */
#pragma once

#include "canvas/diagram/fb-diagram-view.h"
#include "engine/model/fb-tree.h"

#include <adwaita.h>

#define FB_TYPE_PAGE_VIEW (fb_page_view_get_type ())
G_DECLARE_FINAL_TYPE (FbPageView, fb_page_view, FB, PAGE_VIEW, AdwBin)

FbPageView *fb_page_view_new (FbPage page);

/* Until it has a session it costs nothing. @session may be NULL. */
void fb_page_view_set_session (FbPageView *self, FbSession *session);

/* Takes the names and the number of instances from the model again. The page must exist. */
void fb_page_view_refresh (FbPageView *self);

FbPage fb_page_view_get_page (FbPageView *self);
FbDiagramView *fb_page_view_get_diagram (FbPageView *self);
