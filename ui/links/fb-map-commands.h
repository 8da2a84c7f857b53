/* The command text that adds and changes maps. It needs no GTK. */
#pragma once

#include "engine/links/fb-link-spec.h"

/* The key that holds the address of a map of @kind, or NULL if it has none. */
const FbLinkKey *fb_link_kind_get_address_key (const FbLinkKind *kind);

/* Maps @tags, of strings, on @link. @words has one for each of the kind's map keys, empty if it is not
 * stated. Addresses run on from the one that is stated, or else from the end of the highest that is taken.
 * Returns: (transfer full) (nullable). */
char *fb_maps_build_addition (const FbModel *model, const FbItem *link, const GPtrArray *tags,
                              const char *const *words, GError **error);

/* Gives @map the @word for @key, one of those of @kind. Returns: (transfer full) (nullable). */
char *fb_map_build_edit (const FbLinkKind *kind, const FbItem *map, const FbLinkKey *key, const char *word,
                         GError **error);
