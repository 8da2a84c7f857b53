/* The users of the project. An engineer adds and removes them, and an instructor sees the list. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_USERS_DIALOG (fb_users_dialog_get_type ())
G_DECLARE_FINAL_TYPE (FbUsersDialog, fb_users_dialog, FB, USERS_DIALOG, AdwWindow)

/* A window has at most one. */
void fb_users_dialog_present (GtkWindow *parent, FbSession *session);
