/* What the console answers to `help`. */
#pragma once

#include <glib.h>

/* @topic is empty, a command or an algorithm. Returns: (transfer full) (nullable): NULL for any other. */
char *fb_console_dup_help (const char *topic);
