/* Pipes, as the model has them. A pipe is the binding of an *end*, which is a fluid input, to a *nozzle*: a
 * fluid output, or a variable of the type fluid. See fb-equipment.h. */
#pragma once

#include "engine/model/fb-model.h"

#define FB_NODE "Node"
#define FB_NODE_AUTO "auto" /* its option, which is "yes" if `pipe` made it */

gboolean fb_item_is_node (const FbItem *self);

/* A Node that `pipe` made, and that has no position. It goes with its pipes, and is no block on a diagram. */
gboolean fb_item_is_automatic_node (const FbItem *self);

/* Whether @node only joins pipes: it has no draw, no tag and no reader. Instruments and alarms may still
 * mention it. */
gboolean fb_node_is_plain (const FbModel *model, const FbItem *node);

/* The variable to which the pipes of @node lead. */
FbRef fb_node_get_joint (const FbItem *node);

/* The ends that are piped to @nozzle itself, by ID and port. Returns: (transfer full): of FbRef, each a port
 * as from fb_module_get_port(). */
GArray *fb_model_list_ends (const FbModel *self, FbRef nozzle);

/* The automatic Node that the end @port of @module is piped to, or NULL. */
const FbItem *fb_end_get_automatic_node (const FbModel *model, const FbItem *module, int port);

/* The automatic Nodes, not among @ids, to which at least two ends of those lead; with @wholly, only those
 * that nothing else uses. Returns: (transfer full): of FbId. */
GArray *fb_model_list_inner_nodes (const FbModel *self, const FbId *ids, guint n_ids, gboolean wholly);

typedef struct
{
  FbRef variable;
  int sign; /* 1 or −1 */
} FbFlowTerm;

/* The flow from the pipe into @module at its end @port is the sum of these. Equipment has one term. An
 * instance has one for each end inside it, whose variables are those of parts; so one that is itself a member
 * has none. Returns: (transfer full): of FbFlowTerm. */
GArray *fb_end_list_flows (const FbModel *model, const FbItem *module, int port);

/* The place of the end @port among those of @shape. The ends 2k and 2k + 1 are those of path k. */
int fb_shape_number_end (const FbShape *shape, int port);

/* The port of the end that has the place @number, or -1. */
int fb_shape_find_end (const FbShape *shape, int number);
