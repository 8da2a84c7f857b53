/* Opening the history's file. Whatever is found there, the result is a database that works. */
#pragma once

#include "engine/store/fb-store-private.h"

/* Returns: (transfer full): where the history of the project at @project_path is. */
char *fb_history_file_dup_path (const char *project_path);

/* Removes the file, if it is a history. */
void fb_history_file_remove (const char *path);

/* Opens or makes the file. If that cannot be, or after a @failure other than damage, the database is in
 * memory, and @max_bytes may be lowered. A damaged file is begun anew.
 * @notice: (out) (nullable) (transfer full): what the user should be told. */
FbStore *fb_history_file_open (const char *path, const GError *failure, gint64 *max_bytes, char **notice);

/* The bytes that it can still take. */
gint64 fb_history_file_measure_room (FbStore *self, gint64 max_bytes);

#define FB_HISTORY_PAGE_BYTES 8192
