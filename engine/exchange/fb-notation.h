/* Numbers in a table, whose decimal mark depends on where it was saved. */
#pragma once

#include <glib.h>

/* What the numbers of one file show of its habits. */
typedef struct
{
  char separator;
  gboolean has_points, has_commas; /* as what can only be a decimal mark */
} FbNotation;

/* A number by itself, as far as it can be read without the rest of its file. */
typedef struct
{
  double value;     /* finite */
  char mark;        /* the decimal mark that it has, or that its thousands separators imply; or 0 */
  gboolean is_open; /* as in 1.250: if the mark sets off thousands, it is 1000 times `value` */
} FbNumeral;

/* For measurements, which nobody can correct by hand: it takes thousands separators, and is quick. */
gboolean fb_numeral_parse (const char *cell, FbNumeral *numeral);

/* Call this for every number of the file before any is read. */
void fb_notation_learn (FbNotation *self, const char *cell);

/* Refuses what could be read in two ways. A refusal quotes @cell and names @column. */
gboolean fb_notation_read (const FbNotation *self, const char *column, const char *cell, double *value,
                           GError **error);
