/* The tree of sheets, panels, composites, instances and symbols. It uses the window's actions. */
#pragma once

#include "engine/model/fb-tree.h"
#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_SHEET_TREE (fb_sheet_tree_get_type ())
G_DECLARE_FINAL_TYPE (FbSheetTree, fb_sheet_tree, FB, SHEET_TREE, AdwBin)

/* @session may be NULL. */
void fb_sheet_tree_set_session (FbSheetTree *self, FbSession *session);

/* Marks the row of the page that is shown, and brings it into view. */
void fb_sheet_tree_set_page (FbSheetTree *self, FbPage page);
