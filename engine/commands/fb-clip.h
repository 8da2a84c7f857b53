/* Copy and paste, as command text. */
#pragma once

#include "engine/model/fb-model.h"

/* The commands that make the items @ids, and the named variables that their modules write.
 * Returns: (transfer full). */
char *fb_clip_copy (const FbModel *model, const FbId *ids, guint n_ids);

/* The edit that adds @clip to @model, with its top left corner at @x, @y. Names that are taken get
 * a number. A wire from outside the clip is kept if @model has its source, and dropped if not.
 *
 * @names: (out) (transfer full): the names of the items that the edit makes.
 * Returns: (transfer full): the edit, or NULL if @clip is not var, module and note commands. */
char *fb_clip_paste (const FbModel *model, const char *clip, double x, double y, GStrv *names,
                     GError **error);
