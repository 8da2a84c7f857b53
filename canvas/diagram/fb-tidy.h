/* Laying out again what has been placed. */
#pragma once

#include "canvas/diagram/fb-scene.h"

/* The edit that lays out the blocks @ids, or the whole sheet if there are none, so that signals run from left
 * to right. Notes stay. Blocks stay in their frame, which grows if it must; a frame stands for all it holds.
 */
void fb_append_tidying (GString *text, const FbScene *scene, const FbId *ids, guint n_ids);
