/* Keeps asking how a session's links are doing, for all the views that show it. It rests while none is
 * started.
 *
 * Signals:
 *   changed ()
 */
#pragma once

#include "engine/links/fb-link-status.h"
#include "engine/session/fb-session.h"

#define FB_TYPE_LINK_MONITOR (fb_link_monitor_get_type ())
G_DECLARE_FINAL_TYPE (FbLinkMonitor, fb_link_monitor, FB, LINK_MONITOR, GObject)

/* Returns: (transfer full): the session's one monitor, which keeps it alive. */
FbLinkMonitor *fb_link_monitor_ref_for (FbSession *session);

FbSession *fb_link_monitor_get_session (FbLinkMonitor *self);

/* Of FbLinkStatus. It is empty while the engine cannot be asked. */
const GPtrArray *fb_link_monitor_list (FbLinkMonitor *self);

/* Returns NULL if it is not known. */
const FbLinkStatus *fb_link_monitor_find (FbLinkMonitor *self, FbId link);

guint fb_link_monitor_count (FbLinkMonitor *self, FbLinkPhase phase);
guint fb_link_monitor_count_started (FbLinkMonitor *self);

/* Asks now, after the questions that have gone to the engine. */
void fb_link_monitor_renew (FbLinkMonitor *self);
