/* Files for a test, in a folder that is removed when the test ends. */
#pragma once

#include <glib.h>

/* Good until the test ends. */
const char *fb_scratch_path (const char *name);
const char *fb_scratch_write (const char *name, const char *text);

/* Returns: (transfer full). */
GBytes *fb_scratch_read (const char *path);
