/* The questions about links. They are not commands, so no file, trigger or replay can start a link. */
#pragma once

#include "engine/links/fb-link-status.h"

/* No request. The answer is an array of FB_LINK_STATUS_TYPE, one for each link of the model, in order of ID:
 * see fb_link_statuses_unpack(). It changes while the plant is frozen too, so ask on a timer. */
#define FB_ASK_LINKS "links"

/* For an engineer. "(u)": the ID of a link, or 0 for all. The answer is that of FB_ASK_LINKS. A link that
 * cannot open is started all the same, and shows why as FB_LINK_FAILED. */
#define FB_ASK_START_LINKS "start-links"
#define FB_ASK_STOP_LINKS "stop-links"

/* For an engineer, to a started link whose kind `sends_controls`. The answer is "()".
 *   u   the link's ID
 *   u   the index of a peer, or FB_ALL_PEERS
 *   u   the command, from 1 to 255
 *   ad  its parameters, FB_MAX_CONTROL_PARAMETERS at most */
#define FB_ASK_LINK_CONTROL "link-control"
#define FB_LINK_CONTROL_TYPE "(uuuad)"
