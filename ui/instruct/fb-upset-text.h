/* An instructor's commands in words. All return: (transfer full). */
#pragma once

#include "engine/model/fb-model.h"

/* What @command does once any trigger has fired, such as "LI-101A drifts by 2 mm a second". One that has no
 * words is returned as it is. */
char *fb_upset_dup_effect (const FbModel *model, const char *command);

/* What it waits for, such as "When LI-101 > 50"; NULL if it has no trigger. */
char *fb_upset_dup_trigger (const char *command);

/* Such as "45 s" or "2 min 05 s", rounded up to the second. */
char *fb_format_countdown (gint64 left_us);

/* @value as @tag would show it; with no unit if there is no such tag. */
char *fb_format_for_tag (const FbModel *model, const char *tag, double value);
