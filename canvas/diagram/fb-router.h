/* Finds right-angled ways for wires. */
#pragma once

#include "canvas/diagram/fb-diagram-block.h"
#include "canvas/diagram/fb-index.h"
#include "canvas/diagram/fb-net.h"

typedef struct
{
  const FbPin *pin;
  GArray *way; /* as laid by hand, or NULL */
} FbSink;

/* Joins @sinks, of FbSink, to @source, round @blocks and clear of @nets. Only a pin that another block
 * covers or walls in gets a wire that crosses one. Returns: (transfer full). */
FbNet *fb_route_net (const FbIndex *blocks, const FbIndex *nets, const FbPin *source, GArray *sinks);
