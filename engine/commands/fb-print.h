/* Models and edits as command text. */
#pragma once

#include "engine/model/fb-edit.h"

/* The script that makes @model, with its IDs. Returns: (transfer full). */
char *fb_print_model (const FbModel *model);

/* Appends the line that declares @item in any model, with no ID. */
void fb_print_item (const FbModel *model, const FbItem *item, GString *text);

/* The resolved form of a finished edit: it drops each item that changed, and declares it again with its
 * ID. It needs no live value, so it does the same to every copy of the model. The inverse does it the
 * other way. Both are empty if nothing changed. Returns: (transfer full). */
char *fb_print_edit (const FbEdit *edit);
char *fb_print_inverse (const FbEdit *edit);
