#pragma once

#include "engine/model/fb-model.h"

/* Finds the variable that a column of this @name measures. Historians write LT_101 or "LT 101" for LT-101,
 * and often add .PV. */
gboolean fb_find_column_tag (const FbModel *model, const char *name, FbRef *variable);
