/* What a tab holds: the diagram of one page, or a panel or a symbol, under the bar that goes with it. */
#pragma once

#include "canvas/diagram/fb-diagram-view.h"
#include "canvas/panel/fb-panel-view.h"
#include "engine/model/fb-tree.h"

#include <adwaita.h>

#define FB_TYPE_PAGE_VIEW (fb_page_view_get_type ())
G_DECLARE_FINAL_TYPE (FbPageView, fb_page_view, FB, PAGE_VIEW, AdwBin)

FbPageView *fb_page_view_new (const FbModel *model, FbPage page);

/* Until it has a session it costs nothing. @session may be NULL. */
void fb_page_view_set_session (FbPageView *self, FbSession *session);

/* Takes the names and the number of instances from the model again. The page must exist. */
void fb_page_view_refresh (FbPageView *self);

FbPage fb_page_view_get_page (FbPageView *self);

/* An FbDiagramView or an FbPanelView. */
FbSurface *fb_page_view_get_surface (FbPageView *self);

/* Returns: (transfer full): of FbId. */
GArray *fb_page_view_dup_selection (FbPageView *self);

/* Selects what is drawn for the item @id, and scrolls to it. */
void fb_page_view_reveal (FbPageView *self, FbId id);

/* Adds what a row of the palette gives. */
void fb_page_view_add (FbPageView *self, const char *block);

/* Activates one of the surface's actions, if it has that, such as "zoom-fit". */
void fb_page_view_activate (FbPageView *self, const char *name);
