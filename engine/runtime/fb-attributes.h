/* The model as processes see it. */
#pragma once

#include "engine/runtime/fb-plan.h"
#include "engine/sdk/fb-directory.h"

/* [control] Each live module, instance and named variable, with its cells in @plan. Returns: (transfer full).
 */
FbDirectory *fb_list_attributes (const FbPlan *plan, const FbModel *model);
