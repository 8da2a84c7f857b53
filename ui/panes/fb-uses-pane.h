/* Where Used: a tree of the writers and readers of one variable or module, and of theirs in turn. */
#pragma once

#include "ui/panes/fb-table-pane.h"

#define FB_TYPE_USES_PANE (fb_uses_pane_get_type ())
G_DECLARE_FINAL_TYPE (FbUsesPane, fb_uses_pane, FB, USES_PANE, FbTablePane)

GtkWidget *fb_uses_pane_new (FbSession *session);

/* @name is a tag or a module's name. Any other gets a toast. */
void fb_uses_pane_show (FbUsesPane *self, const char *name);
