/* The named malfunctions, by subsystem, to search, inject and edit. A search also finds variables to fail.
 * It uses the window's win.fail and win.malfunctions. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

#define FB_TYPE_CATALOGUE_PANE (fb_catalogue_pane_get_type ())
G_DECLARE_FINAL_TYPE (FbCataloguePane, fb_catalogue_pane, FB, CATALOGUE_PANE, GtkBox)

GtkWidget *fb_catalogue_pane_new (FbSession *session);
