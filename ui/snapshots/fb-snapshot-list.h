/* A project's snapshots, to take, restore, revise and delete.
 *
 * Signals:
 *   find-steady ()   its button was pressed
 */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_SNAPSHOT_LIST (fb_snapshot_list_get_type ())
G_DECLARE_FINAL_TYPE (FbSnapshotList, fb_snapshot_list, FB, SNAPSHOT_LIST, AdwBin)

GtkWidget *fb_snapshot_list_new (FbSession *session);

/* @base, counted up until no snapshot has that name. Returns: (transfer full). */
char *fb_snapshots_make_name (FbSession *session, const char *base);

/* Refuses a name that a snapshot has. */
gboolean fb_snapshots_check_name (FbSession *session, const char *name, GError **error);
