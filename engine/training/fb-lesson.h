/* Whether the malfunctions and lessons of a model are ready to be used. */
#pragma once

#include "engine/model/fb-training-keys.h"

/* Refuses an item for training that lacks something, or names what is not there. It does not look inside a
 * malfunction or a lesson. */
gboolean fb_training_check_item (const FbModel *model, const FbItem *item, GError **error);

/* The same with all that is in @holder. */
gboolean fb_training_check_whole (const FbModel *model, const FbItem *holder, GError **error);

/* Those of @kind in @holder, in order of ID. Returns: (transfer container): of FbItem. */
GPtrArray *fb_training_list_inside (const FbModel *model, const FbItem *holder, FbItemKind kind);
