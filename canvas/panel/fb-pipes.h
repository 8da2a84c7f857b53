/* Laying and reshaping pipes. A route is a GArray of FbPoint on the panel, each level with the last or
 * straight above or below it. Needs no GTK. */
#pragma once

#include "canvas/panel/fb-panel-scene.h"

/* Returns: (transfer full): of FbJoint. */
GArray *fb_piece_list_nozzles (const FbPiece *self);

/* Returns: (transfer full). */
GArray *fb_piece_dup_route (const FbPiece *pipe);

/* The nozzle within @reach of @point; else a place on a pipe other than @except; else on the grid. */
FbJoint fb_find_joint (const FbPanelScene *scene, FbPoint point, double reach, FbId except);

/* Returns: (transfer full): a route that leaves each end in its way. */
GArray *fb_route_join (FbJoint from, FbJoint to);

/* A grip is 2i for the corner i, or 2i + 1 for the middle of the straight after it. */
FbPoint fb_route_get_grip (const GArray *route, guint grip);

/* An end stays where it is unless it is the grip. Returns: (transfer full). */
GArray *fb_route_pull (const GArray *route, guint grip, FbPoint point);

/* The box of a pipe along @route. Returns: (transfer full): its `points`. */
char *fb_route_lay (const GArray *route, FbPanelPlace *place);

/* Holds a piece at @place, and with it the ends of the pipes that were on its nozzles, but for those that are
 * locked or in the set @except. */
void fb_panel_scene_tow (FbPanelScene *scene, FbId id, FbPanelPlace place, GHashTable *except);
