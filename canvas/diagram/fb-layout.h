/* Automatic layout of the blocks that have no position. */
#pragma once

#include "canvas/diagram/fb-scene.h"

/* Adds a block that has found its place to the scene. */
typedef void (*FbPlaceFunc) (FbDiagramBlock *block, gpointer user_data);

/* Moves @blocks, which are in order of ID, to where they read from left to right and are clear of each
 * other and of those in @scene, which may be NULL. Calls @place for each. */
void fb_lay_out (const FbScene *scene, GPtrArray *blocks, FbPlaceFunc place, gpointer user_data);
