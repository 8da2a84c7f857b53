/* How two states of a variable differ in what a tag list has. */
#pragma once

#include "engine/model/fb-item.h"

/* Appends to @line the key=value words with which `edit` makes @old like @new, and to @story the same for a
 * reader. With no @old, they are those of a declaration. Returns whether there are any. */
gboolean fb_variable_append_change (const FbItem *old, const FbItem *new, GString *line, GString *story);

/* The value as it is typed: true or false for a bool. Returns: (transfer full). */
char *fb_variable_dup_value (const FbItem *variable);

/* What to say if the change from @old to @new overwrites a value that belongs to the run; else NULL. Each may
 * be any item, or NULL. Returns: (transfer full). */
char *fb_variable_dup_live_warning (const FbItem *old, const FbItem *new);
