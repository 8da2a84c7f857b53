/* The blocks and wires of a model. Wires are routed only where someone looks, and again only where
 * something has moved. Blocks, pins and nets are good until the scene next changes. */
#pragma once

#include "canvas/diagram/fb-diagram-block.h"
#include "canvas/diagram/fb-net.h"

typedef struct FbScene FbScene;

/* Of @sheet, which may be a composite, or 0 for the main sheet. @model must outlive the scene. Items with no
 * position wait for fb_scene_lay_out(). */
FbScene *fb_scene_new (const FbModel *model, FbId sheet, gboolean with_notes);
void fb_scene_free (FbScene *self);

const FbModel *fb_scene_get_model (const FbScene *self);
FbId fb_scene_get_sheet (const FbScene *self);

/* Follows an edit of the model. Call it before anything else reads the scene. */
void fb_scene_update (FbScene *self, const FbChanges *changes);

/* Finds places for the items that wait for one. Returns: (transfer full): their IDs. */
GArray *fb_scene_lay_out (FbScene *self);

/* Shows a block at @origin, whatever the model says, until all are released. */
void fb_scene_hold (FbScene *self, FbId id, FbPoint origin);
void fb_scene_release (FbScene *self);

/* Leaves out the wire to @input, which the user has pulled off, and puts back the last one. */
void fb_scene_lift (FbScene *self, FbRef input);

/* Routes the wires that may show in @area. Returns FALSE if it stopped at @deadline_us, on the
 * monotonic clock, with some left. @changed: (optional): grows to cover the new wires. */
gboolean fb_scene_route (FbScene *self, FbRect area, gint64 deadline_us, FbRect *changed);

/* The way that a wire between two pins would take. They need not be in the scene.
 * Returns: (transfer full). */
FbNet *fb_scene_sketch_wire (const FbScene *self, const FbPin *output, const FbPin *input);

/* These return NULL if there is none. A net is there once it has been routed. */
const FbDiagramBlock *fb_scene_get_block (const FbScene *self, FbId id);
const FbPin *fb_scene_get_pin (const FbScene *self, FbRef port);
const FbNet *fb_scene_get_net (const FbScene *self, FbRef source);

/* Whether an input's source is too far off, or feeds too many, for a wire to be readable. Such an
 * input shows the name of its source instead. */
gboolean fb_scene_is_remote (const FbScene *self, const FbPin *input);

/* Return: (transfer container): the FbDiagramBlock, from back to front, or the FbNet that meet @area. */
GPtrArray *fb_scene_find_blocks (const FbScene *self, FbRect area);
GPtrArray *fb_scene_find_nets (const FbScene *self, FbRect area);

/* Of all blocks; empty if there are none. */
FbRect fb_scene_get_extent (const FbScene *self);
gboolean fb_scene_is_empty (const FbScene *self);

/* The shift, in whole grid steps, that takes @wanted to a place nearby that is clear of blocks. */
FbPoint fb_scene_find_room (const FbScene *self, FbRect wanted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbScene, fb_scene_free)
