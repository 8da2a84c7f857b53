#pragma once

#include "engine/query/fb-catalog.h"
#include "engine/session/fb-session.h"

/* The one catalog of the session's replica. It is current in every handler of model-changed that is
 * connected after the first call. */
const FbCatalog *fb_session_get_catalog (FbSession *session);
