/* Project files: where new ones go, what they are called, and how a session on one begins. */
#pragma once

#include "engine/session/fb-session.h"

#define FB_PROJECT_SUFFIX ".flyball"
#define FB_SCRIPT_SUFFIX ".fbs"

gboolean fb_file_is_script (GFile *file);

/* Its name without the suffix, and its folder with ~ for the home. Both: (transfer full). */
char *fb_file_dup_title (GFile *file);
char *fb_file_dup_folder (GFile *file);

void fb_project_open (GFile *project, GCancellable *cancellable, GAsyncReadyCallback callback,
                      gpointer user_data);

/* Makes a project in the user's Flyball folder, called @title, with a number if that is taken.
 * @script may be NULL. */
void fb_project_create (const char *title, GFile *script, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data);

/* For both. A session can come even after a cancellation, and must then be closed.
 * @project: (out) (transfer full): its file. Returns: (transfer full). */
FbSession *fb_project_open_finish (GAsyncResult *result, GFile **project, GError **error);
