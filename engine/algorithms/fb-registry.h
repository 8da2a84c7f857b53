/* The algorithms that modules can use. Any thread. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

/* In the palette's order, with each group together. */
int fb_registry_count (void);
const FbAlgorithm *fb_registry_get (int index);

/* In any letter case. Returns NULL if there is none. */
const FbAlgorithm *fb_registry_find (const char *name);
