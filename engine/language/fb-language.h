/* The language of messages. It changes no file format and no protocol. */
#pragma once

#include <glib.h>

/* Sets the locale and finds the translations, in the build folder if the program runs from there. Call it
 * before any thread starts. @language is a code such as "zh_CN"; NULL or "" follows the environment. */
void fb_language_start (const char *language);

/* The code of the language that is in use: "en" if there is no translation. */
const char *fb_language_get_code (void);

/* Returns: (transfer full) (nullable): the path of an example's script in that language, if there is one. */
char *fb_language_find_example (const char *file_name);
