/* The command text for gestures on a diagram. A port is its module's ID and its key. */
#pragma once

#include "canvas/diagram/fb-scene.h"

/* Wires @variable to an input or a coefficient; or, if @port is an output, has it write @variable. */
void fb_append_wire (GString *text, const FbModel *model, FbRef variable, FbRef port);
void fb_append_disconnect (GString *text, const FbModel *model, FbRef port);

/* Whether that wire would be accepted; if not, @error says why. */
gboolean fb_check_wire (const FbModel *model, FbRef variable, FbRef port, GError **error);

/* Deletes @ids, first taking their variables off whatever stays. */
void fb_append_deletion (GString *text, const FbModel *model, const FbId *ids, guint n_ids);

/* Stores where the scene shows @ids. */
void fb_append_positions (GString *text, const FbScene *scene, const FbId *ids, guint n_ids);

/* Adds an item with its middle at @centre or, to @avoid others, as near as is clear. @algorithm is
 * for a module. Returns: (transfer full): its name. */
char *fb_append_addition (GString *text, const FbScene *scene, FbItemKind kind, const FbAlgorithm *algorithm,
                          FbPoint centre, gboolean avoid);

/* The block that such an item would have, with its middle at @centre. Returns: (transfer full). */
FbDiagramBlock *fb_preview_addition (const FbModel *model, FbItemKind kind, const FbAlgorithm *algorithm,
                                     FbPoint centre);
