/* A row of the palette: a block, an instrument, or the heading of a group. */
#pragma once

#include "engine/model/fb-model.h"
#include "engine/query/fb-search.h"
#include "widgets-lib/instruments/fb-instrument-type.h"

#include <gtk/gtk.h>

#define FB_TYPE_PALETTE_ROW (fb_palette_row_get_type ())
G_DECLARE_FINAL_TYPE (FbPaletteRow, fb_palette_row, FB, PALETTE_ROW, GtkListBoxRow)

struct _FbPaletteRow
{
  GtkListBoxRow parent_instance;

  FbPaletteRow *heading; /* itself, if it is one */
  int order;             /* a heading's among headings, and a block's in its group */
  int score;             /* in the last search; 0 if it did not match */

  gboolean is_open, is_for_panels; /* of a heading */
  int n_rows;
  GtkImage *arrow;

  char *block; /* what a drag gives; NULL for a heading */
  FbId item;   /* a composite or a symbol; or 0 */
  char *key, *help_key;
  gboolean is_from_library;
};

FbPaletteRow *fb_palette_row_new_heading (const char *group);
void fb_palette_row_set_open (FbPaletteRow *self, gboolean is_open);

FbPaletteRow *fb_palette_row_new (FbPaletteRow *heading, const FbAlgorithm *algorithm, const char *block,
                                  const char *title);

/* For an algorithm of one of the libraries of @model. */
FbPaletteRow *fb_palette_row_new_from_library (FbPaletteRow *heading, const FbAlgorithm *algorithm,
                                               const FbModel *model);

/* @type must outlive it. */
FbPaletteRow *fb_palette_row_new_instrument (FbPaletteRow *heading, const FbInstrumentType *type);

/* Sets `score`. A match in the help alone counts for least. */
void fb_palette_row_match (FbPaletteRow *self, const FbSearch *search);
