/* What each module costs. Timing every frame would slow it, so each stage and each update is timed once after
 * each request, when it next runs. */
#pragma once

#include "engine/runtime/fb-runtime.h"

/* @cost is in seconds of processor for a simulated second. Modules that run together share theirs equally. */
typedef void (*FbCostFunc) (FbId module, double cost, gpointer user_data);

/* [control] Gives what has been timed since the plan was made, perhaps in several parts for one module, and
 * asks for new timings. Of the last two, it takes the shorter, since one may have been interrupted. */
void fb_runtime_take_costs (FbRuntime *self, FbCostFunc func, gpointer user_data);
