#pragma once

#include <glib.h>

/* Takes each --without-library out of @words. Returns: (transfer full): what they name. */
GStrv fb_cli_take_without (char **words);

/* Says on standard error which were refused, and which crashed the program the last time. */
void fb_cli_load_libraries (GStrv without);
