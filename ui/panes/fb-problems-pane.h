/* What is wrong now. Each row leads to its block. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_PROBLEMS_PANE (fb_problems_pane_get_type ())
G_DECLARE_FINAL_TYPE (FbProblemsPane, fb_problems_pane, FB, PROBLEMS_PANE, AdwBin)

GtkWidget *fb_problems_pane_new (FbSession *session);
