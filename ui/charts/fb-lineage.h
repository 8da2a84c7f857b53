/* What a chart knows of the run: its branches, and the events that led to the present one. Needs no GTK. */
#pragma once

#include "engine/session/fb-session.h"

typedef struct FbLineage FbLineage;

/* @changed is called when it has learnt of another branch. It keeps @session alive. */
FbLineage *fb_lineage_new (FbSession *session, FbWatchFunc changed, gpointer user_data);
void fb_lineage_free (FbLineage *self);

gboolean fb_lineage_is_loading (const FbLineage *self);

/* Of FbBranchInfo. The end of the present one may be out of date. */
const GArray *fb_lineage_get_branches (const FbLineage *self);

/* The alarms, faults, operations and edits of the plant, from about the last FB_SESSION_EVENTS events, as far
 * as they are among @kinds, a sum of 1 << FbEventKind. What the instructor did never is. Returns: (transfer
 * full): of FbMarker, which borrow their text. */
GArray *fb_lineage_list_markers (const FbLineage *self, guint kinds);
