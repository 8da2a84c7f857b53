/* What the console answers to `help`. */
#pragma once

#include "engine/model/fb-model.h"

/* @topic is empty, a command or an algorithm. Returns: (transfer full) (nullable): NULL for any other. */
char *fb_console_dup_help (const FbModel *model, const char *topic);
