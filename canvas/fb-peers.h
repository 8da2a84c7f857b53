/* How the other stations at a plant are shown. */
#pragma once

#include "canvas/fb-surface.h"

/* The colour of one of @peers. White can be read on it. */
FbColour fb_peers_get_colour (const GPtrArray *peers, guint index);

/* Outlines what each peer has selected, with their name. */
void fb_peers_paint_selections (FbSurface *surface, GtkSnapshot *snapshot);

/* The role, with any subsystems that it is limited to. Returns: (transfer full). */
char *fb_user_dup_standing (const FbUser *user);
