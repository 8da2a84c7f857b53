/* The one wrapper round muparser. */
#pragma once

#include <glib.h>

typedef struct FbEvaluator FbEvaluator;

/* [any but frame] @spelling is valid for muparser, and reads each of v0 to v(@n_names − 1) and c0 to
 * c(@n_numbers − 1). Returns NULL if it is too long. */
FbEvaluator *fb_evaluator_new (const char *spelling, guint n_names, guint n_numbers);

void fb_evaluator_free (FbEvaluator *self);

/* The values of v0… and then of c0…, which the caller must all set. */
double *fb_evaluator_get_cells (FbEvaluator *self);

/* [frame] Does not allocate. */
double fb_evaluator_run (FbEvaluator *self);
