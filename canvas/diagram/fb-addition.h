/* The edits that add a block to a diagram, and that put one into a wire or a pipe. */
#pragma once

#include "canvas/diagram/fb-scene.h"

/* What can be added is named by a word: that of an algorithm or a composite, or one of these. */
#define FB_ADD_VARIABLE "var"
#define FB_ADD_NOTE "note"
#define FB_ADD_FRAME "note frame"
#define FB_ADD_INPUT "var input"
#define FB_ADD_PARAMETER "var parameter"
#define FB_ADD_OUTPUT "var output"

/* The item that @word stands for, with a free name, as it would be in @scene. It has no ID.
 * Returns: (transfer full): NULL if there is no such thing. */
FbItem *fb_addition_new (const FbScene *scene, const char *word);

/* Its block, with the middle at @centre. Returns: (transfer full). */
FbDiagramBlock *fb_addition_preview (const FbScene *scene, const FbItem *item, FbPoint centre);

/* Declares it where @block is. */
void fb_append_addition (GString *text, const FbScene *scene, const FbItem *item,
                         const FbDiagramBlock *block);

/* The input whose wire or pipe @block lies on and would fit into, or NULL. @block need not be in the scene.
 */
const FbPin *fb_find_splice (const FbScene *scene, const FbDiagramBlock *block);

/* Puts @module, which is at @block, into the wire or the pipe to @input: in line with it, facing its way, and
 * with the blocks beyond moved on if there is no room. */
void fb_append_splice (GString *text, const FbScene *scene, const FbItem *module, const FbDiagramBlock *block,
                       const FbPin *input);
