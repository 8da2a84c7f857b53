/* The model's watch lists, one at a time. */
#pragma once

#include "ui/panes/fb-table-pane.h"

#define FB_TYPE_WATCH_PANE (fb_watch_pane_get_type ())
G_DECLARE_FINAL_TYPE (FbWatchPane, fb_watch_pane, FB, WATCH_PANE, FbTablePane)

GtkWidget *fb_watch_pane_new (FbSession *session);

void fb_watch_pane_show_list (FbWatchPane *self, FbId list);

/* Adds a row to the list that is shown, or to a new one if there is none. */
void fb_watch_pane_add_tag (FbWatchPane *self, const char *tag);
