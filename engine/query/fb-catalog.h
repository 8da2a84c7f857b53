/* The index of all that can be found in a model by its words. It belongs to the model's thread. */
#pragma once

#include "engine/model/fb-model.h"
#include "engine/query/fb-search.h"

typedef struct
{
  FbRef subject; /* an item, with no port; or an output that has no tag */
  char *key;     /* see fb_search_make_key() */
} FbEntry;

typedef struct FbCatalog FbCatalog;

/* @model must outlive it. */
FbCatalog *fb_catalog_new (const FbModel *model);
void fb_catalog_free (FbCatalog *self);

const FbModel *fb_catalog_get_model (const FbCatalog *self);

/* Call it after each edit. It costs what the edit touched. */
void fb_catalog_update (FbCatalog *self, const FbChanges *changes);

/* The items whose entries an edit may have changed: its own, and the tags that their outputs write.
 * Returns: (transfer full): a set of IDs. */
GHashTable *fb_changes_list_affected (const FbChanges *changes);

/* The entries of one item, itself first, up to one with no key. Never NULL. */
const FbEntry *fb_catalog_get_entries (const FbCatalog *self, FbId id);

typedef struct
{
  int score;
  FbRef subject;                /* as in FbEntry; or none, for an algorithm */
  const FbAlgorithm *algorithm; /* or NULL */
} FbHit;

/* The best @limit of the entries and the algorithms, best first. @n_found is how many match in all.
 * Returns: (transfer full): of FbHit. */
GArray *fb_catalog_find (const FbCatalog *self, const FbSearch *search, guint limit, guint *n_found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbCatalog, fb_catalog_free)
