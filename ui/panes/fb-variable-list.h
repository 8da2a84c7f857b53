/* The named variables and module outputs of a model, in order of ID. Objects exist only for the rows that
 * someone holds, so it is cheap however large the model. */
#pragma once

#include "engine/model/fb-model.h"

#include <gio/gio.h>

#define FB_TYPE_VARIABLE_ROW (fb_variable_row_get_type ())
G_DECLARE_FINAL_TYPE (FbVariableRow, fb_variable_row, FB, VARIABLE_ROW, GObject)

FbRef fb_variable_row_get_variable (FbVariableRow *self);

/* A GListModel of FbVariableRow. */
#define FB_TYPE_VARIABLE_LIST (fb_variable_list_get_type ())
G_DECLARE_FINAL_TYPE (FbVariableList, fb_variable_list, FB, VARIABLE_LIST, GObject)

/* Lists those that have @filter in their tag, description, unit or writer, in any letter case. A row that
 * stays keeps its object. */
void fb_variable_list_fill (FbVariableList *self, const FbModel *model, const char *filter);
