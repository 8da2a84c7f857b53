/* What the window knows of a session's panels, kept once for all views. It is current in every handler of
 * model-changed that is connected after the first call. */
#pragma once

#include "engine/session/fb-session.h"

typedef struct FbPanelTypes FbPanelTypes; /* see canvas/panel/fb-panel-types.h */

FbPanelTypes *fb_session_get_panel_types (FbSession *session);

/* What is wrong with the panels, instruments, symbols and alarms.
 * Returns: (transfer none): of FbProblem, in order of ID; good until the next edit. */
const GArray *fb_session_get_panel_problems (FbSession *session);

/* The same for one item. Returns: (transfer none): NULL-ended. */
const char *const *fb_session_get_item_problems (FbSession *session, const FbItem *item);
