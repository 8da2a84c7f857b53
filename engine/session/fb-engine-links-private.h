#pragma once

#include "engine/links/fb-link-hub.h"
#include "engine/session/fb-engine-links.h"
#include "engine/session/fb-engine-private.h"

struct FbEngineLinks
{
  FbLinkHub *hub;
  GArray *ids;      /* of the model's links, in order */
  GArray *problems; /* of its maps; NULL until they are needed */
  gboolean is_tending, is_advancing;
  FbLinkNews news;
  guint n_changes;
};

/* Such as "200 (1.5, 2)". Returns: (transfer full). */
char *fb_link_control_print (const FbLinkControl *control);
