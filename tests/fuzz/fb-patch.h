/* Changes to the rows of a project and its history, and to what is in their blobs. Each is a line:
 *
 *   TABLE ROW COLUMN PLACE VALUE
 *
 * ROW counts from 0, and the COLUMN "-" deletes it. PLACE is "-" for the whole cell; in a GVariant, the
 * indexes that lead to a member, with points between; and in any other blob, an offset. An array takes a new
 * length. Checksums are made right again. */
#pragma once

#include <glib.h>

void fb_patch_project (const char *path, const char *patches);

/* The same for a snapshot alone, with lines of PLACE VALUE. Returns: (transfer full). */
GBytes *fb_patch_state (GBytes *state, const char *patches);
void fb_patch_list_state_places (GBytes *state, GPtrArray *lines);

/* Adds a line with no value for each cell of the history, or else of the project, and for its members. */
void fb_patch_list_places (const char *path, gboolean of_history, GPtrArray *lines);
