#pragma once

#include "engine/exchange/fb-notation.h"
#include "engine/exchange/fb-tag-list.h"

typedef enum
{
  FB_COLUMN_TAG,
  FB_COLUMN_DESC,
  FB_COLUMN_UNIT,
  FB_COLUMN_TYPE,
  FB_COLUMN_VALUE,
  FB_COLUMN_LOW,
  FB_COLUMN_HIGH,
  FB_COLUMN_SYSTEM,
  FB_COLUMN_FLAGS,
  FB_N_TAG_COLUMNS
} FbTagColumn;

const char *fb_tag_column_name (FbTagColumn column);

/* The FbTagColumn that @cell heads, or -1. */
int fb_tag_column_find (const char *cell);

typedef struct
{
  guint line;
  const char *cells[FB_N_TAG_COLUMNS]; /* NULL where the file has no such column */
  const char *stray;                   /* a cell to the right of the last heading, or NULL */
} FbTagRow;

struct FbTagList
{
  GStringChunk *texts;
  GArray *rows; /* of FbTagRow */
  FbNotation notation;
  FbNotation column_notations[FB_N_TAG_COLUMNS];
  guint heading_line;
  GPtrArray *unknown_headings;
};
