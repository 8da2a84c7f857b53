/* Chooses what each set of a broadcast holds. One thread. */
#pragma once

#include "engine/links/broadcast/fb-datagram.h"

typedef struct _FbRotation FbRotation;

/* Each of @n_entries will be in at least one of any @n_sets sets in a row. */
FbRotation *fb_rotation_new (guint n_entries, guint n_sets);
void fb_rotation_free (FbRotation *self);

/* Copies to @chosen those of @entries that have changed since the last call, and then a share of the others.
 * Returns how many that is. The first set has them all. */
guint fb_rotation_choose (FbRotation *self, const FbDatagramEntry *entries, FbDatagramEntry *chosen);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbRotation, fb_rotation_free)
