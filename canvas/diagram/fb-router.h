/* Finds right-angled ways for wires. */
#pragma once

#include "canvas/diagram/fb-diagram-block.h"
#include "canvas/diagram/fb-index.h"
#include "canvas/diagram/fb-net.h"

/* Joins the pins @sinks to @source, round @blocks and clear of @nets. Only a pin that another block
 * covers or walls in gets a wire that crosses one. Returns: (transfer full). */
FbNet *fb_route_net (const FbIndex *blocks, const FbIndex *nets, const FbPin *source, GPtrArray *sinks);
