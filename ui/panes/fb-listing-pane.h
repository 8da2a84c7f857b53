/* The table of the variables, or of the modules. */
#pragma once

#include "ui/panes/fb-table-pane.h"

#define FB_TYPE_LISTING_PANE (fb_listing_pane_get_type ())
G_DECLARE_FINAL_TYPE (FbListingPane, fb_listing_pane, FB, LISTING_PANE, FbTablePane)

GtkWidget *fb_variables_pane_new (FbSession *session);
GtkWidget *fb_modules_pane_new (FbSession *session);

/* Shows the modules of @algorithm, and no others. */
void fb_listing_pane_choose_algorithm (FbListingPane *self, const char *algorithm);
