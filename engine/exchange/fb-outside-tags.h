/* A script that reads tags which it does not declare, made whole with a variable that stands in for each. */
#pragma once

#include "engine/commands/fb-script.h"
#include "engine/model/fb-model.h"

/* The model that the edits of @script make, without running it.
 *
 * @outside: a name table, which gets the tag that each stand-in stands for, by the stand-in's name. The two
 * are the same unless the tag is a port or a part, which no variable can be named after.
 * @line: the line that was refused. */
FbModel *fb_model_new_with_stand_ins (const FbScript *script, GHashTable *outside, int *line, GError **error);
