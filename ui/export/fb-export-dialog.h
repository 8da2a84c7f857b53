#pragma once

#include "engine/model/fb-tree.h"
#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* Asks what to export and where, and does it on a copy of the model. Uses win.toast (s) of @parent. */
void fb_export_dialog_present (GtkWindow *parent, FbSession *session, FbPage current);
