/* Small dense matrices, stored by rows: reading them from options, and the exponential. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

typedef struct
{
  int n_rows, n_columns; /* both 0 if the option is empty */
  double *cells;
} FbMatrix;

/* [control] Reads finite numbers, with a semicolon or a new line between rows, into the zeroed @self.
 * @name is the option's. Returns false, having refused; @self must still be cleared. Either way, the
 * setup is left pointing within the option. */
bool fb_matrix_parse (FbMatrix *self, FbSetup *setup, int option, const char *name);

void fb_matrix_clear (FbMatrix *self);

/* [frame] Sets @change to exp(@system · 2^@n_halvings) − I, from @n_terms of the series. All three
 * matrices are @size by @size. */
void fb_matrix_expm1 (int size, const double *system, int n_terms, int n_halvings, double *change,
                      double *scratch);
