/* The blocks and wires of one sheet. Blocks, pins and nets are good until the scene next changes.
 *
 * A small sheet is routed whole after each edit, so its wires depend on the model alone. A large one is
 * routed only where someone looks, and again only where something has moved. */
#pragma once

#include "canvas/diagram/fb-diagram-block.h"
#include "canvas/diagram/fb-net.h"
#include "engine/runtime/fb-order.h"

/* How far the connector of a remote input may lie outside its block's bounds. */
#define FB_REMOTE_REACH 130

/* And its badges, or the glow of a selection. */
#define FB_BLOCK_HALO 12

typedef struct FbScene FbScene;

/* Of @sheet, which may be a composite, or 0 for the main sheet. @model must outlive the scene. Items with no
 * position wait for fb_scene_lay_out(). */
FbScene *fb_scene_new (const FbModel *model, FbId sheet, gboolean with_notes);
void fb_scene_free (FbScene *self);

const FbModel *fb_scene_get_model (const FbScene *self);
FbId fb_scene_get_sheet (const FbScene *self);

/* Follows an edit of the model. Call it before anything else reads the scene. */
void fb_scene_update (FbScene *self, const FbChanges *changes);

/* Finds places for the items that wait for one. Returns whether there were any. */
gboolean fb_scene_lay_out (FbScene *self);

/* The blocks whose items have no position. Returns: (transfer container). */
GPtrArray *fb_scene_list_unstored (const FbScene *self);

/* The areas that look different since the last call. Returns: (transfer full): of FbRect. */
GArray *fb_scene_take_damage (FbScene *self);

/* Marks the modules that are in algebraic loops and, @with_numbers, gives each its place in the order. On
 * a composite's page, they are those of @instance. It walks the whole model. */
void fb_scene_mark_turns (FbScene *self, FbId instance, gboolean with_numbers);
void fb_scene_clear_turns (FbScene *self);
FbTurn fb_scene_get_turn (const FbScene *self, FbId id);

/* Shows a block at @origin, whatever the model says, until all are released. Wires do not make way for
 * a module that has none, so that it can be dropped on one. */
void fb_scene_hold (FbScene *self, FbId id, FbPoint origin);
void fb_scene_release (FbScene *self);

/* Likewise for the wire to @input, unless @way is blocked. Returns whether it was not. */
gboolean fb_scene_bend (FbScene *self, FbRef input, const GArray *way);

/* Leaves out the wire to @input, which the user has pulled off, and puts back the last one. */
void fb_scene_lift (FbScene *self, FbRef input);

/* Routes the wires that may show in @area. Returns FALSE if it stopped at @deadline_us, on the
 * monotonic clock, with some left. */
gboolean fb_scene_route (FbScene *self, FbRect area, gint64 deadline_us);
gboolean fb_scene_is_small (const FbScene *self);

/* The way that a wire between two pins would take. They need not be in the scene.
 * Returns: (transfer full). */
FbNet *fb_scene_sketch_wire (const FbScene *self, const FbPin *output, const FbPin *input);

/* These return NULL if there is none. A net is there once it has been routed. */
const FbDiagramBlock *fb_scene_get_block (const FbScene *self, FbId id);
const FbPin *fb_scene_get_pin (const FbScene *self, FbRef port);
const FbNet *fb_scene_get_net (const FbScene *self, FbRef source);

/* The whole way of the wire to @input, as FbPoint; or NULL. Returns: (transfer full). */
GArray *fb_scene_trace (const FbScene *self, FbRef input);

/* Whether an input's source is on another sheet, too far off, or feeds too many for a wire to be readable.
 * Such an input has a connector instead. */
gboolean fb_scene_is_remote (const FbScene *self, const FbPin *input);

/* The connector of a remote input, or of an output that other sheets read. It is empty for other pins. */
FbRect fb_scene_get_link (const FbScene *self, const FbPin *pin);

/* Return: (transfer container): the FbDiagramBlock, from back to front, or the FbNet that meet @area. */
GPtrArray *fb_scene_find_blocks (const FbScene *self, FbRect area);
GPtrArray *fb_scene_find_nets (const FbScene *self, FbRect area);

/* Of all blocks; empty if there are none. */
FbRect fb_scene_get_extent (const FbScene *self);
gboolean fb_scene_is_empty (const FbScene *self);

/* The shift, in whole grid steps, that takes @wanted to a place nearby that is clear of blocks.
 * @ignored: (nullable): a set of IDs. With one, even an empty one, wires are ignored too. */
FbPoint fb_scene_find_room (const FbScene *self, FbRect wanted, GHashTable *ignored);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbScene, fb_scene_free)
