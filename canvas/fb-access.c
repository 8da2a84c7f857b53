#include "canvas/fb-access.h"

#include "engine/session/fb-permits.h"

gboolean
fb_station_can_operate (FbSession *session, GError **error)
{
  const GError *outage = fb_session_get_outage (session);

  if (!outage)
    return !fb_session_get_status (session)->is_replaying ||
           fb_user_may_take_over (fb_session_get_user (session), error);
  g_propagate_error (error, g_error_copy (outage));
  return FALSE;
}

gboolean
fb_station_can_write (FbSession *session, FbRef variable, GError **error)
{
  return fb_station_can_operate (session, error) &&
         fb_user_may_write (fb_session_get_user (session), fb_session_get_model (session), variable, error);
}

gboolean
fb_station_can_handle (FbSession *session, FbId alarm)
{
  const FbModel *model = fb_session_get_model (session);
  const FbItem *item = fb_model_get (model, alarm);

  return item && fb_station_can_operate (session, NULL) &&
         fb_user_may_handle (fb_session_get_user (session), model, item, NULL);
}
