/* The copies that a class works on. They are in a hidden folder beside the project, which the project's lock
 * guards. A plant is N.flyball, with its history, and N.crew has the name of its crew. All of these block. */
#pragma once

#include "engine/session/fb-class-roll.h"

/* These two return: (transfer full). */
char *fb_class_folder_locate (const char *project_path);
char *fb_class_folder_locate_plant (const char *folder, guint plant);

gboolean fb_class_folder_exists (const char *folder);

/* Makes it, with a copy of the project's model and snapshots for each crew. */
gboolean fb_class_folder_fill (const char *folder, const char *project_path, const FbRoll *roll,
                               GError **error);

/* Is to store @results, which is "av". */
typedef gboolean (*FbKeepFunc) (const char *crew, GVariant *results, gpointer user_data, GError **error);

/* Winds up each plant, which must be closed, gives its results to @keep, and removes the folder. What a later
 * call might still save is left there. A copy that is damaged is an error, but is removed. */
gboolean fb_class_folder_empty (const char *folder, FbKeepFunc keep, gpointer user_data, GError **error);
