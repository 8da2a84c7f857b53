#pragma once

#include "engine/model/fb-model.h"
#include "engine/runtime/fb-action.h"

/* The command that gives an override, a malfunction or a trigger, by today's names. Returns: (transfer full).
 */
char *fb_action_print (const FbAction *self, const FbModel *model);
