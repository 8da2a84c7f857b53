/* Tunes one PID, with no further input. */
#pragma once

#include "ui/tuning/fb-tune-view.h"

#define FB_TYPE_PID_WINDOW (fb_pid_window_get_type ())
G_DECLARE_FINAL_TYPE (FbPidWindow, fb_pid_window, FB, PID_WINDOW, FbTuneView)

/* It starts at once. fb_tune_find_pid() must find one for @item. */
void fb_pid_window_present (GtkWindow *parent, FbSession *session, const FbItem *item);
