/* The run in time: where the instructor goes back, replays and takes over.
 *
 * Both widgets serve @session for life, and ask it nothing while they are hidden. They use the window's
 * action win.toast (s). */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_TIMELINE (fb_timeline_get_type ())
G_DECLARE_FINAL_TYPE (FbTimeline, fb_timeline, FB, TIMELINE, GtkBox)

/* A strip of the run's marks and branches, with its buttons. */
GtkWidget *fb_timeline_new (FbSession *session);

#define FB_TYPE_ACTION_LIST (fb_action_list_get_type ())
G_DECLARE_FINAL_TYPE (FbActionList, fb_action_list, FB, ACTION_LIST, GtkBox)

/* What the trainee did, in words. It scrolls by itself. */
GtkWidget *fb_action_list_new (FbSession *session);
