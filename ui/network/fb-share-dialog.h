/* Starts and stops the sharing of a project, and shows how to reach it and who has. */
#pragma once

#include "ui/network/fb-sharing.h"

#include <adwaita.h>

#define FB_TYPE_SHARE_DIALOG (fb_share_dialog_get_type ())
G_DECLARE_FINAL_TYPE (FbShareDialog, fb_share_dialog, FB, SHARE_DIALOG, AdwWindow)

/* A window has at most one. */
void fb_share_dialog_present (GtkWindow *parent, FbSharing *sharing);

/* Returns a dialog whose response "stop" agrees to cut off the stations, or NULL if there are none. */
GtkWidget *fb_ask_to_cut_off (GtkWindow *parent, FbSharing *sharing);
