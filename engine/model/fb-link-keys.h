/* What the model knows of links and their maps. The other keys are the business of engine/links/.
 *
 *   link NAME KIND key=value…
 *   map LINK TAG WORD… key=value… number=N name=NAME
 *
 * A map is an item whose parent is its link, so `edit` and `delete` take its name. */
#pragma once

#include "engine/model/fb-properties.h"

#define FB_LINK_KIND_KEY "kind"
#define FB_MAP_NUMBER_KEY "number"
#define FB_MAP_WORDS_KEY "at" /* the plain words after the tag, with spaces between: at="holding 0" */

#define FB_MAX_MAP_NUMBER 1000000

/* Whether items of @kind have the property @key whatever the kind of their link. */
gboolean fb_link_key_is_common (FbItemKind kind, const char *key);

guint32 fb_map_get_number (const FbItem *map);

/* Returns: (transfer full): it is empty for a link. */
GStrv fb_map_dup_words (const FbItem *map);
