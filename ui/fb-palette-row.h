/* A row of the palette: a block, or the heading of a group. */
#pragma once

#include "engine/model/fb-item.h"
#include "engine/query/fb-search.h"

#include <gtk/gtk.h>

#define FB_TYPE_PALETTE_ROW (fb_palette_row_get_type ())
G_DECLARE_FINAL_TYPE (FbPaletteRow, fb_palette_row, FB, PALETTE_ROW, GtkListBoxRow)

struct _FbPaletteRow
{
  GtkListBoxRow parent_instance;

  FbPaletteRow *heading; /* itself, if it is one */
  int order;             /* a heading's among headings, and a block's in its group */
  int score;             /* in the last search; 0 if it did not match */

  gboolean is_open; /* of a heading */
  GtkImage *arrow;

  char *block; /* what a drag gives; NULL for a heading */
  FbId composite;
  char *key, *help_key;
};

FbPaletteRow *fb_palette_row_new_heading (const char *group);
void fb_palette_row_set_open (FbPaletteRow *self, gboolean is_open);

FbPaletteRow *fb_palette_row_new (FbPaletteRow *heading, const FbAlgorithm *algorithm, const char *block,
                                  const char *title);

/* Sets `score`. A match in the help alone counts for least. */
void fb_palette_row_match (FbPaletteRow *self, const FbSearch *search);
