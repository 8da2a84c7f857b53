/* The maps of a link as CSV. The columns are `number`, `tag`, the map keys of its kind, and `desc`. Any
 * thread.
 */
#pragma once

#include "engine/exchange/fb-proposal.h"

#include <gio/gio.h>

/* Returns: (transfer full): in order of number. */
char *fb_map_list_print (const FbModel *model, const FbItem *link);

/* Replaces @file with it, whole or not at all. See fb_csv_save() for @encoding. */
gboolean fb_map_list_save (const FbModel *model, const FbItem *link, GFile *file, const char *encoding,
                           GError **error);

/* The edit that makes the rows of @text the maps of @link, in place of those that it has. @model is left as
 * it was; at a station, give it a copy from fb_model_new_from_text(). The place of a finding is its line. The
 * text of a file comes from fb_csv_load(). Returns: (transfer full): NULL if it is no list of maps at all. */
FbProposal *fb_map_list_propose (const char *text, FbModel *model, FbId link, GError **error);
