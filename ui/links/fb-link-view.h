/* One link: its state, and tabs for its maps, its settings and its activity. It uses the actions links.start,
 * links.stop and links.delete. */
#pragma once

#include "ui/links/fb-link-monitor.h"

#include <gtk/gtk.h>

#define FB_TYPE_LINK_VIEW (fb_link_view_get_type ())
G_DECLARE_FINAL_TYPE (FbLinkView, fb_link_view, FB, LINK_VIEW, GtkBox)

FbLinkView *fb_link_view_new (FbLinkMonitor *monitor, const FbItem *link);

/* Whether it was made for @link, with the kind that that has now. */
gboolean fb_link_view_fits (FbLinkView *self, const FbItem *link);

/* Shows the tab "maps", "settings" or "activity". */
void fb_link_view_show_tab (FbLinkView *self, const char *name);
const char *fb_link_view_get_tab (FbLinkView *self);

void fb_link_view_reveal_map (FbLinkView *self, FbId map);

/* Sends what is typed in its form. */
void fb_link_view_flush (FbLinkView *self);
