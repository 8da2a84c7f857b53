#include "engine/runtime/fb-sparse.h"

#include <stdlib.h>
#include <string.h>
#include <suitesparse/klu.h>

struct FbSparse
{
  int n;
  int *starts, *rows; /* compressed columns */
  double *values;
  klu_common common;
  klu_symbolic *symbolic;
  klu_numeric *numeric;
};

static int
compare_entries (gconstpointer data_a, gconstpointer data_b)
{
  const FbSparseEntry *a = data_a, *b = data_b;

  return a->column != b->column ? a->column - b->column : a->row - b->row;
}

static void
compress (FbSparse *self, GArray *all)
{
  const FbSparseEntry *entries = (const FbSparseEntry *) (gpointer) all->data;
  int n_kept = 0;

  g_array_sort (all, compare_entries);
  self->starts = g_new0 (int, self->n + 1);
  self->rows = g_new (int, all->len);
  self->values = g_new (double, all->len);
  for (guint i = 0; i < all->len; i++)
    if (i == 0 || compare_entries (&entries[i], &entries[i - 1]) != 0)
      {
        self->rows[n_kept] = entries[i].row;
        self->values[n_kept] = entries[i].row == entries[i].column ? (double) all->len : -1;
        self->starts[entries[i].column + 1] = ++n_kept;
      }
}

FbSparse *
fb_sparse_new (int n, const FbSparseEntry *entries, int n_entries)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (FbSparseEntry));
  FbSparse *self = g_new0 (FbSparse, 1);

  self->n = n;
  g_array_append_vals (all, entries, (guint) n_entries);
  for (int i = 0; i < n_entries; i++)
    g_array_append_vals (all, &(FbSparseEntry){ entries[i].column, entries[i].row }, 1);
  for (int i = 0; i < n; i++)
    g_array_append_vals (all, &(FbSparseEntry){ i, i }, 1);
  compress (self, all);

  klu_defaults (&self->common);
  self->common.btf = 0;
  self->common.scale = -1; /* which also skips checking the pattern each time */
  self->symbolic = klu_analyze (n, self->starts, self->rows, &self->common);
  self->numeric = klu_factor (self->starts, self->rows, self->values, self->symbolic, &self->common);
  if (self->numeric == NULL)
    g_error ("KLU could not factor %d equations: status %d", n, self->common.status);
  return self;
}

void
fb_sparse_free (FbSparse *self)
{
  klu_free_numeric (&self->numeric, &self->common);
  klu_free_symbolic (&self->symbolic, &self->common);
  g_free (self->starts);
  g_free (self->rows);
  g_free (self->values);
  g_free (self);
}

static int
compare_rows (const void *a, const void *b)
{
  return *(const int *) a - *(const int *) b;
}

double *
fb_sparse_find (FbSparse *self, int row, int column)
{
  int first = self->starts[column];
  const int *found = bsearch (&row, self->rows + first, (size_t) (self->starts[column + 1] - first),
                              sizeof row, compare_rows);

  return &self->values[found - self->rows];
}

void
fb_sparse_clear (FbSparse *self)
{
  memset (self->values, 0, (size_t) self->starts[self->n] * sizeof (double));
}

gboolean
fb_sparse_factor (FbSparse *self)
{
  return klu_refactor (self->starts, self->rows, self->values, self->symbolic, self->numeric, &self->common);
}

void
fb_sparse_solve (FbSparse *self, double *values)
{
  klu_solve (self->symbolic, self->numeric, self->n, 1, values, &self->common);
}
