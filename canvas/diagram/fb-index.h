/* Finds things by where they are. An entry is any struct that begins with its bounds, as an FbRect,
 * which must not change while it is in the index. */
#pragma once

#include "widgets-lib/fb-geometry.h"

typedef struct FbIndex FbIndex;

FbIndex *fb_index_new (void);
void fb_index_free (FbIndex *self);

void fb_index_add (FbIndex *self, gpointer entry);
void fb_index_remove (FbIndex *self, gpointer entry);

/* Returns: (transfer container): the entries that meet @area, each once, in no order. */
GPtrArray *fb_index_find (const FbIndex *self, FbRect area);
