/* Takes typed commands, and shows what came of them. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_CONSOLE_PANE (fb_console_pane_get_type ())
G_DECLARE_FINAL_TYPE (FbConsolePane, fb_console_pane, FB, CONSOLE_PANE, AdwBin)

GtkWidget *fb_console_pane_new (FbSession *session);
