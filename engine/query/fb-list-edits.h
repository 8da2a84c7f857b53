/* Commands that change a watch list or the listed order. Each returns command text, or NULL if there is
 * nothing to do or @error is set. */
#pragma once

#include "engine/model/fb-model.h"

/* Adds @tag to the watch list named @list, which is made if need be. */
char *fb_build_watch (const FbModel *model, const char *list, const char *tag, GError **error);

char *fb_build_unwatch (const FbModel *model, FbId list, FbRef variable);

/* Puts @module just before or after @anchor. Parts of one instance move their members; any other part
 * stands for the instance that it is in. */
char *fb_build_reorder (const FbModel *model, FbId module, FbId anchor, gboolean after);

/* Moves @module by one place. */
char *fb_build_shift (const FbModel *model, FbId module, gboolean later);
