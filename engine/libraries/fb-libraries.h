/* The users' libraries in this process. Any thread but the frame thread. See docs/libraries.md.
 *
 * A library is loaded from a private copy, and its code stays mapped until the program ends. So a pointer to
 * an algorithm or an entry is good for ever. */
#pragma once

#include "engine/libraries/fb-crash-note.h"
#include "engine/libraries/fb-library-set.h"

#define FB_LIBRARY_PATH "FLYBALL_LIBRARY_PATH"

/* Those of FB_LIBRARY_PATH, and last the user's own. Returns: (transfer full). */
GStrv fb_libraries_list_folders (void);

/* Loads what is in those folders. Call it once, as the program starts; until then there are no libraries. It
 * withholds each that has a crash note, and each that is named in @without, which may be NULL. */
void fb_libraries_start (const char *const *without);

/* Whether @word names the file at @path: by its path, by its name with or without "lib" and ".so", or as
 * "all". */
gboolean fb_library_file_is_named (const char *path, const char *word);

/* Those of the libraries that are withheld for a crash. One that has been rebuilt since is not.
 * Returns: (transfer full): of FbCrashNote. */
GPtrArray *fb_crash_notes_list (void);

/* Loads a library that was withheld, and clears its crash note. */
void fb_libraries_admit (const char *path);

/* Looks at the folders now, and loads what has changed. Returns whether there is a new set. */
gboolean fb_libraries_rescan (void);

/* Loads one file, wherever it is, and whether or not it has a crash note. Returns it as it is in the present
 * set, or NULL with a message that does not name the file. */
const FbLibrary *fb_libraries_load_file (const char *path, GError **error);

/* The present set. It is never NULL, and never freed. */
const FbLibrarySet *fb_libraries_get (void);

/* While anyone listens, a thread watches the folders. @func is called after each new set, on any thread, and
 * may only wake another. It is not called once fb_libraries_unlisten() has returned. */
typedef void (*FbLibrariesFunc) (gpointer user_data);
void fb_libraries_listen (FbLibrariesFunc func, gpointer user_data);
void fb_libraries_unlisten (FbLibrariesFunc func, gpointer user_data);
