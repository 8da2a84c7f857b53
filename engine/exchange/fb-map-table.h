/* A file of maps, as rows of cells under the columns of one kind of link. */
#pragma once

#include "engine/exchange/fb-notation.h"
#include "engine/links/fb-link-kind.h"

/* The kind's map keys follow these. */
enum
{
  FB_MAP_COLUMN_NUMBER,
  FB_MAP_COLUMN_TAG,
  FB_MAP_COLUMN_DESC,
  FB_MAP_COLUMN_KEYS,
};

typedef struct
{
  guint line;
  GStrv cells; /* one for each column, empty where the file has none */
  char *stray; /* a cell to the right of the last heading, or NULL */
} FbMapRow;

typedef struct
{
  const FbLinkKey *keys;
  guint n_columns;
  GArray *rows; /* of FbMapRow */
  FbNotation notation;
  guint heading_line;
  GPtrArray *unknown_headings;
} FbMapTable;

/* It refuses only what is no list of such maps at all. */
FbMapTable *fb_map_table_parse (const char *text, const FbLinkKind *kind, GError **error);
void fb_map_table_free (FbMapTable *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbMapTable, fb_map_table_free)
