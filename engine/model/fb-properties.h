/* The settings of panels, instruments, symbols, alarms and trends, which the model keeps as text.
 *
 * A value that starts with @ *mentions* an item or a port, and follows its name. A mention of something
 * that is not there is broken, and is mended when that comes back. Text that is to start with @ has two. */
#pragma once

#include "engine/model/fb-model.h"

#define FB_MAX_PROPERTIES 128
#define FB_MAX_PROPERTY_BYTES (1536 << 10) /* of one item together, so that its line can be read again */

/* The second word of `instrument` and of `alarm`. */
#define FB_TYPE_KEY "type"
#define FB_TAG_KEY "tag"

/* @key is in lower case. Returns NULL if it has none. */
const char *fb_item_get_property (const FbItem *self, const char *key);

/* An empty @value takes it away. */
void fb_item_set_property (FbItem *self, const char *key, const char *value);

/* The NAME or MODULE.port that @value mentions, or NULL. @value may be NULL. */
const char *fb_get_mention (const char *value);

/* The item that @value mentions, or whose port it does; or NULL. */
const FbItem *fb_model_find_mentioned (const FbModel *self, const char *value);

/* The variable with a live value that @value mentions; or none. */
FbRef fb_model_resolve_mention (const FbModel *self, const char *value);

/* The property that is the second word on the line of an item of @kind, or NULL. */
const char *fb_kind_get_word_key (FbItemKind kind);
