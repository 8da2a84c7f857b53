/* The maps of one link, with a column for each key of its kind. Its tools add, delete, import and export
 * them. */
#pragma once

#include "ui/panes/fb-table-pane.h"

#define FB_TYPE_MAP_TABLE (fb_map_table_get_type ())
G_DECLARE_FINAL_TYPE (FbMapTable, fb_map_table, FB, MAP_TABLE, FbTablePane)

/* @link has a known kind, which the table keeps for life. */
FbTablePane *fb_map_table_new (FbSession *session, const FbItem *link);
