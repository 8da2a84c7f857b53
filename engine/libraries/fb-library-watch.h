/* Between the loader and the thread that watches its folders. */
#pragma once

#include "engine/libraries/fb-libraries.h"

/* Like fb_libraries_rescan(), but it leaves a file until two calls have found it the same. Returns whether it
 * left any. */
gboolean fb_libraries_poll (void);

/* There are folders to watch from now on. */
void fb_library_watch_allow (void);

/* Calls those who listen. */
void fb_library_watch_announce (void);
