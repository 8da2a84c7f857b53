/* A table of the variables, with their live values. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_VARIABLES_PANE (fb_variables_pane_get_type ())
G_DECLARE_FINAL_TYPE (FbVariablesPane, fb_variables_pane, FB, VARIABLES_PANE, AdwBin)

GtkWidget *fb_variables_pane_new (FbSession *session);

/* Its controls for the tab bar. */
GtkWidget *fb_variables_pane_get_tools (FbVariablesPane *self);
