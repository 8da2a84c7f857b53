/* What is at a point of a scene. Each finds the nearest or the front one, or nothing. */
#pragma once

#include "canvas/diagram/fb-scene.h"

/* A frame is hit only on its heading and its edge. */
const FbDiagramBlock *fb_hit_block (const FbScene *scene, FbPoint point);
const FbPin *fb_hit_pin (const FbScene *scene, FbPoint point, double reach);

/* The output whose live value or tag is there. */
const FbPin *fb_hit_label (const FbScene *scene, FbPoint point);

/* The pin whose connector is there. */
const FbPin *fb_hit_link (const FbScene *scene, FbPoint point);

/* The input that the wire there feeds. */
const FbPin *fb_hit_wire (const FbScene *scene, FbPoint point, double reach);

/* Whether another block, or its name, lies where an output's live value would be. */
gboolean fb_label_is_covered (const FbScene *scene, const FbPin *output);
