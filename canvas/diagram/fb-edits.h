/* The command text for gestures on a diagram. A port is its module's ID and its key; a composite's
 * output port is its variable. */
#pragma once

#include "canvas/diagram/fb-scene.h"

/* Wires @variable to an input or a coefficient; or, if @port is an output, has it write @variable. */
void fb_append_wire (GString *text, const FbModel *model, FbRef variable, FbRef port);
void fb_append_disconnect (GString *text, const FbModel *model, FbRef port);

/* Whether that wire would be accepted; if not, @error says why. */
gboolean fb_check_wire (const FbModel *model, FbRef variable, FbRef port, GError **error);

/* Deletes @ids, first taking their variables off whatever stays. */
void fb_append_deletion (GString *text, const FbModel *model, const FbId *ids, guint n_ids);

/* Stores where the scene shows the items that have no position, or @most of them. */
void fb_append_positions (GString *text, const FbScene *scene, guint most);

/* Lays the wire to @port along @way or, if that is NULL, leaves it to the router. */
void fb_append_way (GString *text, const FbModel *model, FbRef port, const GArray *way);

/* Turns the blocks @ids to face the other way. Several also change places, as in a mirror. */
void fb_append_flip (GString *text, const FbScene *scene, const FbId *ids, guint n_ids);

/* Moves a module one place in the listed order: earlier if @step is -1, and later if it is 1. */
void fb_append_reorder (GString *text, const FbModel *model, const FbItem *module, int step);
