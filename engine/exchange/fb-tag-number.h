/* Numbers in a table, whose decimal mark depends on where it was saved. */
#pragma once

#include <glib.h>

/* What the numbers of one file show of its habits. */
typedef struct
{
  char separator;
  gboolean has_points, has_commas; /* as what can only be a decimal mark */
} FbNotation;

/* Call this for every number of the file before any is read. */
void fb_notation_learn (FbNotation *self, const char *cell);

/* Refuses what could be read in two ways. A refusal quotes @cell and names @column. */
gboolean fb_notation_read (const FbNotation *self, const char *column, const char *cell, double *value,
                           GError **error);
