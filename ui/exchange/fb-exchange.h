/* Bringing other files into the open project, and writing its tags. Each asks for the files, and reports
 * through @parent's action win.toast. What comes in is shown first, and is one undoable edit. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

void fb_exchange_import_tags (GtkWindow *parent, FbSession *session);
void fb_exchange_export_tags (GtkWindow *parent, FbSession *session);
void fb_exchange_merge (GtkWindow *parent, FbSession *session);
void fb_exchange_import_library (GtkWindow *parent, FbSession *session);

void fb_exchange_import_maps (GtkWindow *parent, FbSession *session, FbId link);
void fb_exchange_export_maps (GtkWindow *parent, FbSession *session, const FbItem *link);
