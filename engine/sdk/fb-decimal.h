/* Quick ways between a double and its decimal text, for the usual sizes. They are exact, so they give just
 * what the C library would; where they cannot, they return FALSE. Large projects spend much of their opening
 * here. */
#pragma once

#include <glib.h>

/* Reads a sign, digits and a point, from @word up to @end. */
gboolean fb_decimal_read (const char *word, const char *end, double *value);

/* As the first of %.15g, %.16g and %.17g that reads back as @value. @text has room for 25 bytes. */
gboolean fb_decimal_print (char *text, double value);
