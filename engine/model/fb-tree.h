/* What is in what: sheets, composites and instances, and the order in which modules are listed. */
#pragma once

#include "engine/model/fb-model.h"

/* The IDs of the items whose parent is @parent, in order. With 0, those on the main sheet, the sheets at the
 * top, and all that is on no sheet. It walks the whole model. Returns: (transfer full). */
GArray *fb_model_list_children (const FbModel *self, FbId parent);

/* The same for every parent but 0 in one walk, with each composite's instances. It is of the model as it
 * was when it was made. */
typedef struct FbTree FbTree;

FbTree *fb_tree_new (const FbModel *model);
void fb_tree_free (FbTree *self);

/* These return arrays of FbId, never NULL. Members and parts are among the instances. */
const GArray *fb_tree_get_children (const FbTree *self, FbId parent);
const GArray *fb_tree_get_instances (const FbTree *self, const char *composite);

/* The subsystem of @item: its own, or else that of the nearest thing that it is in, or of an
 * alarm's tag; or NULL. */
const char *fb_model_get_system (const FbModel *self, const FbItem *item);

/* A sheet, or the inside of a composite, as a diagram shows it. */
typedef struct
{
  FbId sheet;    /* 0 for the main sheet; or a composite */
  FbId instance; /* of that composite, whose live values are shown; or 0 */
} FbPage;

/* The IDs of the sheets, each followed by those under it, by name with numbers in their natural order.
 * The main sheet, 0, is first if it has something to draw or there is no other. Returns: (transfer full). */
GArray *fb_model_list_sheets (const FbModel *self);

/* Where @item is drawn, and as which item: a part as its member, and a tag with a writer as that. */
FbPage fb_model_locate (const FbModel *self, const FbItem *item, FbId *drawn);

/* The modules of a composite, or with 0 those of the plant, in the listed order.
 * Returns: (transfer container): of FbItem. */
GPtrArray *fb_model_list_ranked (const FbModel *self, FbId composite);

/* Sorts modules, of FbItem, into the listed order. */
void fb_sort_by_rank (GPtrArray *modules);

/* The modules that compute, in the listed order, with the parts of an instance in its place.
 * Returns: (transfer container): of FbItem. */
GPtrArray *fb_model_list_flat (const FbModel *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbTree, fb_tree_free)
