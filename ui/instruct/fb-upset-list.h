/* All that is overridden, failed or armed, in words, each with a way to clear it. A refusal goes to
 * win.toast. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

#define FB_TYPE_UPSET_LIST (fb_upset_list_get_type ())
G_DECLARE_FINAL_TYPE (FbUpsetList, fb_upset_list, FB, UPSET_LIST, GtkBox)

GtkWidget *fb_upset_list_new (FbSession *session);
