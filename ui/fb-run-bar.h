/* The header bar's run controls, run state, speed and clock, and who else is there. It uses the window's
 * actions. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_RUN_BAR (fb_run_bar_get_type ())
G_DECLARE_FINAL_TYPE (FbRunBar, fb_run_bar, FB, RUN_BAR, AdwBin)

/* @session may be NULL. */
void fb_run_bar_set_session (FbRunBar *self, FbSession *session);

/* Where the engine runs is left out while another sign says so. */
void fb_run_bar_set_place_visible (FbRunBar *self, gboolean is_visible);
