/* What can be put on a diagram, or on a panel, in groups that fold and with a search. Rows are dragged as
 * FB_TYPE_BLOCK_DRAG; a double click or Enter gives the same text to win.add-module or win.add-instrument. */
#pragma once

#include "engine/model/fb-tree.h"
#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_BLOCK_PALETTE (fb_block_palette_get_type ())
G_DECLARE_FINAL_TYPE (FbBlockPalette, fb_block_palette, FB, BLOCK_PALETTE, AdwBin)

/* Whose composites and symbols it lists. @session may be NULL. */
void fb_block_palette_set_session (FbBlockPalette *self, FbSession *session);

/* For a panel or a symbol it lists instruments, with the group that suits its style open; else blocks. */
void fb_block_palette_set_page (FbBlockPalette *self, FbPage page);

/* Puts the focus in the search, ready for a new word. */
void fb_block_palette_search (FbBlockPalette *self);
