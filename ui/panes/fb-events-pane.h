/* The event log, with filters over all that is stored, and its export. It uses win.show-item and win.toast.
 */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_EVENTS_PANE (fb_events_pane_get_type ())
G_DECLARE_FINAL_TYPE (FbEventsPane, fb_events_pane, FB, EVENTS_PANE, AdwBin)

GtkWidget *fb_events_pane_new (FbSession *session);
