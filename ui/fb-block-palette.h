/* What can be put on a diagram, in groups and with a search. Rows are dragged as FB_TYPE_BLOCK_DRAG.
 *
 * Signals:
 *   chosen (const char *block)   a double click or Enter; @block is what a drag would have given
 */
#pragma once

#include <adwaita.h>

#define FB_TYPE_BLOCK_PALETTE (fb_block_palette_get_type ())
G_DECLARE_FINAL_TYPE (FbBlockPalette, fb_block_palette, FB, BLOCK_PALETTE, AdwBin)

/* Puts the focus in the search, ready for a new word. */
void fb_block_palette_search (FbBlockPalette *self);
