#pragma once

#include "engine/model/fb-model.h"
#include "engine/runtime/fb-action.h"

/* The command that gives an override, a malfunction or a trigger, by today's names. Returns: (transfer full).
 */
char *fb_action_print (const FbAction *self, const FbModel *model);

/* The same for a trigger's condition and its command; NULL if it has none. */
char *fb_action_dup_condition (const FbAction *self, const FbModel *model);
char *fb_action_dup_command (const FbAction *self, const FbModel *model);

/* The variables that @condition names, as FbRef. Returns: (transfer full). */
GArray *fb_condition_resolve (const char *condition, const FbModel *model, GError **error);
