#pragma once

#include "engine/model/fb-model.h"

/* One to three edit commands that use the names in @model. Many are refused, which is a test too.
 * Returns: (transfer full). */
char *fb_random_edit (GRand *rand, const FbModel *model);

/* A `record` of every output and named variable. Returns: (transfer full). */
char *fb_record_all (const FbModel *model);
