/* Which instruments show what. It follows the model by itself. Needs no GTK. */
#pragma once

#include "engine/model/fb-model.h"

typedef struct FbShowings FbShowings;

FbShowings *fb_showings_new (const FbModel *model);
void fb_showings_free (FbShowings *self);

/* The instruments on panels that show @item, the most direct first: for an alarm, those bound to it, then to
 * its tag, then to the module that writes or reads that. Returns: (transfer container): of FbItem. */
GPtrArray *fb_showings_find (FbShowings *self, const FbItem *item);
