/* The page shown while no project is open. It uses the window's actions. */
#pragma once

#include "ui/fb-user-state.h"

#include <adwaita.h>

#define FB_TYPE_WELCOME (fb_welcome_get_type ())
G_DECLARE_FINAL_TYPE (FbWelcome, fb_welcome, FB, WELCOME, AdwBin)

void fb_welcome_show_recent (FbWelcome *self, FbUserState *user_state);
