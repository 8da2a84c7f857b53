/* An instructor's commands in words. Needs no GTK. All return: (transfer full). */
#pragma once

#include "engine/model/fb-model.h"

/* What @command does once any trigger has fired, such as "LI-101A drifts by 2 mm a second". One that has no
 * words is returned as it is. */
char *fb_upset_dup_effect (const FbModel *model, const char *command);

/* What it waits for, such as "When LI-101 > 50"; NULL if it has no trigger. */
char *fb_upset_dup_trigger (const char *command);

/* Appends such as ", after a delay of 10 s", if the malfunction that @command gives has one. */
void fb_upset_append_delay (GString *text, const char *command);

/* Both of those, and its delay. */
char *fb_upset_tell (const FbModel *model, const char *command);

/* What an effect of a named malfunction does at full severity. */
char *fb_effect_tell (const FbModel *model, const FbItem *effect);
