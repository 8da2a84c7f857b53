/* Tunes any coefficients, for several loops, in a test of the user's own. */
#pragma once

#include "ui/tuning/fb-tune-view.h"

#define FB_TYPE_TUNE_WINDOW (fb_tune_window_get_type ())
G_DECLARE_FINAL_TYPE (FbTuneWindow, fb_tune_window, FB, TUNE_WINDOW, FbTuneView)

/* That of @parent, which keeps its form when it is closed. Returns: (transfer none). */
FbTuneWindow *fb_tune_window_get (GtkWindow *parent, FbSession *session);

/* Fills the form for @pid, with the bounds and the test of @found unless that is NULL. */
void fb_tune_window_propose (FbTuneWindow *self, const FbItem *pid, const FbTuneResult *found);
