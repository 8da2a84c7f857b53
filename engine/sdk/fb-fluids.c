#include "engine/sdk/flyball-sdk.h"

const char *const fb_fluid_names[] = { "water", "air", "gas", "oil", NULL };
