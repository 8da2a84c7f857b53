/* Files for a test, in a folder that is removed when the test ends, and those of the source tree. */
#pragma once

#include <glib.h>

/* Good until the test ends. */
const char *fb_scratch_path (const char *name);
const char *fb_scratch_write (const char *name, const char *text);

/* Returns: (transfer full). */
GBytes *fb_scratch_read (const char *path);

/* The text at @path from the top of the source tree. Returns: (transfer full). */
char *fb_read_source (const char *path);

/* The same from data/examples. */
char *fb_read_example (const char *name);
