/* A sparse system of equations whose pattern is a graph, solved by KLU.
 *
 * Other pivots would give other bits, so they are chosen once, from the pattern alone: down the diagonal,
 * in the order that fills in least. That is stable for a matrix whose diagonal dominates. */
#pragma once

#include <glib.h>

typedef struct FbSparse FbSparse;

typedef struct
{
  int row, column;
} FbSparseEntry;

/* [control] It has the diagonal, and each of @entries with its mirror image. They may repeat. */
FbSparse *fb_sparse_new (int n, const FbSparseEntry *entries, int n_entries);
void fb_sparse_free (FbSparse *self);

/* [control] Where the value of an entry is kept. */
double *fb_sparse_find (FbSparse *self, int row, int column);

/* [frame] None of these allocates. */
void fb_sparse_clear (FbSparse *self);
gboolean fb_sparse_factor (FbSparse *self);
void fb_sparse_solve (FbSparse *self, double *values);
