/* The algorithms that a model's modules can use: the standard ones, and those of the libraries where its
 * plant runs. A session emits "libraries-changed" when those of its replica change. */
#pragma once

#include "engine/libraries/fb-datasheet.h"
#include "engine/libraries/fb-library-set.h"
#include "engine/model/fb-model.h"

/* On a `module` line: the key of its datasheet, and that the plant lacks its code. */
#define FB_DATASHEET_KEY ".datasheet"
#define FB_MISSING_KEY ".missing"

/* Those of this process, unless the model is a replica. @self may be NULL. It is good until the next
 * "libraries-changed", but the algorithms in it are never freed. */
const FbLibrarySet *fb_model_get_libraries (const FbModel *self);

/* For a replica. Takes @libraries. */
void fb_model_set_libraries (FbModel *self, FbLibrarySet *libraries);

/* In any letter case: one on offer, or else one that a module still has. @self may be NULL. Returns NULL if
 * there is none. */
const FbAlgorithm *fb_model_find_algorithm (const FbModel *self, const char *name);

/* NULL unless its algorithm is a library's. */
const FbDatasheet *fb_shape_get_datasheet (const FbShape *self);

/* The algorithm that a module of @shape should have now: its library's latest, or else its own, as missing.
 */
const FbAlgorithm *fb_model_find_successor (const FbModel *self, const FbShape *shape);

/* Whether it holds its outputs: it is disabled, or its algorithm has no code here. A view asks
 * fb_algorithm_is_missing() instead. */
gboolean fb_module_is_held (const FbItem *module);

/* The same where the plant runs, so also for a replica, which has no code of its own. */
gboolean fb_model_holds (const FbModel *self, const FbItem *module);
