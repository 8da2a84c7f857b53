#pragma once

#include "engine/runtime/fb-runtime.h"

/* Computes the outputs of the next frame from the values as they are now, and advances no state. The frame
 * computes them again when it runs. It is for a copy of the plant, which has no frame thread. */
void fb_runtime_preview (FbRuntime *self);
