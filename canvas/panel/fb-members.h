/* Several pieces that are resized or turned as one, by a frame round them all. Needs no GTK. */
#pragma once

#include "canvas/panel/fb-panel-scene.h"

/* A piece as it was when the gesture began. */
typedef struct
{
  FbId id;
  FbPanelPlace place;
  GArray *route; /* of a pipe, on its face; else NULL */
} FbMember;

/* The upright box round @ids; empty if there are fewer than two, or one is locked. */
FbRect fb_members_measure (const FbPanelScene *scene, const FbId *ids, guint n_ids);

/* Returns: (transfer full): of FbMember. */
GArray *fb_members_list (const FbPanelScene *scene, const FbId *ids, guint n_ids);

/* Where it is once the frame has gone from @from to @to, which has the same proportions.
 * Returns: (transfer full) (nullable): the `points` of a pipe. */
char *fb_member_follow (const FbMember *self, FbRect from, FbPanelPlace to, FbPanelPlace *place);
