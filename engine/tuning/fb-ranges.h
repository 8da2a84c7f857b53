/* The coefficients that a search may vary, each within bounds. */
#pragma once

#include "engine/model/fb-model.h"

#define FB_RANGES_TYPE "a(sdd)"
#define FB_MAX_RANGES 32

typedef struct
{
  char *tag; /* MODULE.port, or a variable with no writer */
  double low, high;
} FbRange;

/* Returns: (transfer full): an empty array of FbRange, which frees their tags. */
GArray *fb_ranges_new (void);
void fb_ranges_add (GArray *self, const char *tag, double low, double high);

/* Adds "TAG=LOW:HIGH". A bound may be a duration, such as 2min. */
gboolean fb_ranges_parse (GArray *self, const char *text, GError **error);

/* The first returns a floating reference, and the second a new array. */
GVariant *fb_ranges_encode (const GArray *self);
GArray *fb_ranges_decode (GVariant *variant);

/* Refuses too few or too many, bounds that are not finite or not in order, a variable that is named twice,
 * and one that `set` would not give both its bounds. It leaves @model as it was. */
gboolean fb_ranges_check (const GArray *self, FbModel *model, GError **error);

/* Appends a line `set TAG VALUE` for each, with numbers that read back exactly. */
void fb_ranges_print (const GArray *self, const double *values, GString *text);

/* The value at @fraction, from 0 to 1, of the way from low to high, and the inverse. The scale is logarithmic
 * if the bounds have one sign and are a factor of 10 or more apart. Both clamp. */
double fb_range_get_value (const FbRange *self, double fraction);
double fb_range_get_fraction (const FbRange *self, double value);

/* The same, for drawing points. Bounds that hold 0 say nothing of the size of the answer, so there half of
 * the way is linear, and the other half is shared among five decades. */
double fb_range_spread (const FbRange *self, double fraction);
double fb_range_unspread (const FbRange *self, double value);

/* @value to @n_digits significant digits, but within the bounds. */
double fb_range_round (const FbRange *self, double value, int n_digits);
