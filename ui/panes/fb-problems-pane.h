/* What is wrong now, and below that advice about the model. Each row leads to its block. */
#pragma once

#include "ui/panes/fb-table-pane.h"

#define FB_TYPE_PROBLEMS_PANE (fb_problems_pane_get_type ())
G_DECLARE_FINAL_TYPE (FbProblemsPane, fb_problems_pane, FB, PROBLEMS_PANE, FbTablePane)

GtkWidget *fb_problems_pane_new (FbSession *session);
