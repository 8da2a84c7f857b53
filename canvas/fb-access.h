/* What the person at this station may do. A view asks so as not to offer what the engine would refuse. */
#pragma once

#include "engine/session/fb-session.h"

static inline gboolean
fb_station_has_role (FbSession *session, FbUserRole least)
{
  return fb_session_get_user (session)->role >= least;
}

/* Whether what takes the role @least can be done now. In an outage, one can only look. */
static inline gboolean
fb_station_can_act (FbSession *session, FbUserRole least)
{
  return fb_station_has_role (session, least) && (least == FB_OBSERVER || !fb_session_get_outage (session));
}

/* Whether the plant takes operations from here now: not in an outage, nor a trainee's in a replay. A change
 * comes with `status-changed`. */
gboolean fb_station_can_operate (FbSession *session, GError **error);

/* The same for `write`, `press` and `lift` of one variable. */
gboolean fb_station_can_write (FbSession *session, FbRef variable, GError **error);

/* The same for `ack`, `shelve` and `unshelve`. */
gboolean fb_station_can_handle (FbSession *session, FbId alarm);
