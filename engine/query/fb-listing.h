/* The rows of a table of variables or of modules: sorted, filtered, and kept so through edits. */
#pragma once

#include "engine/query/fb-catalog.h"
#include "engine/query/fb-property.h"

/* A row must meet all that is not NULL or 0. */
typedef struct
{
  const char *text;
  const char *system;
  const char *type;
  const char *algorithm; /* only with this are the members of composites listed */
  FbFlags flags;         /* any of them */
} FbFilter;

typedef struct FbListing FbListing;

/* Leaves @value if it does not know it. */
typedef void (*FbReadFunc) (FbRef variable, double *value, gpointer user_data);

/* @kind is FB_ITEM_VARIABLE or FB_ITEM_MODULE. @read, which may be NULL, gives the values to sort by. */
FbListing *fb_listing_new (const FbCatalog *catalog, FbItemKind kind, FbReadFunc read, gpointer user_data);
void fb_listing_free (FbListing *self);

/* These three only take note. With FB_PROPERTY_NONE, rows are in order of ID. Empty cells come last. */
void fb_listing_set_filter (FbListing *self, const FbFilter *filter);
void fb_listing_set_sort (FbListing *self, FbProperty property, gboolean descending);
void fb_listing_note_changes (FbListing *self, const FbChanges *changes);

/* Catches up with what was noted. Only the rows that an edit touched are sorted and filtered again.
 * Returns: (transfer none): the subjects, of FbRef. */
const GArray *fb_listing_refresh (FbListing *self);

/* As of the last refresh: how many rows there are with no filter, and fb_property_get_number() for every
 * property. */
guint fb_listing_count_all (const FbListing *self);
double fb_listing_get_number (const FbListing *self, FbRef subject, FbProperty property);

/* The subsystems that are named in @model, or the algorithms that are used, sorted.
 * Returns: (transfer full). */
GStrv fb_model_list_choices (const FbModel *model, FbProperty property);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbListing, fb_listing_free)
