/* The model's first trend, live, with its legend. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_TREND_PANE (fb_trend_pane_get_type ())
G_DECLARE_FINAL_TYPE (FbTrendPane, fb_trend_pane, FB, TREND_PANE, AdwBin)

GtkWidget *fb_trend_pane_new (FbSession *session);

/* Its controls for the tab bar. */
GtkWidget *fb_trend_pane_get_tools (FbTrendPane *self);

/* Asks the engine for a pen, and for a trend if there is none. A refusal is a toast. */
void fb_trend_pane_add_tag (FbTrendPane *self, const char *tag);
