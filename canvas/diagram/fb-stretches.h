/* The parts of a net that is a pipe, and the flow in each. */
#pragma once

#include "canvas/diagram/fb-net.h"

/* A straight part, between corners and tees. */
typedef struct
{
  FbPoint from, to; /* `to` is on the side of the sinks */
  double flow;
  guint branch;
} FbStretch;

/* The part from one tee or port to the next. */
typedef struct
{
  FbRef sink;     /* of its branch */
  guint n_beyond; /* how many sinks it leads to */
} FbLeg;

/* @outflows: (nullable): for each branch, the flow that leaves at its sink.
 * Returns: (transfer full): of FbStretch. */
GArray *fb_net_divide (const FbNet *self, const double *outflows);

/* The leg that is nearest to @point; there must be one. @stretch: (out) (optional): its nearest part. */
FbLeg fb_net_find_leg (const FbNet *self, FbPoint point, FbStretch *stretch);

/* Return: (transfer full): its way as FbPoint, and the sinks that it leads to as FbRef, its own first. They
 * are empty if the net has no such leg. */
GArray *fb_net_trace_leg (const FbNet *self, FbLeg leg);
GArray *fb_net_list_beyond (const FbNet *self, FbLeg leg);

/* Where the two cross, as FbPoint. Returns: (transfer full). */
GArray *fb_net_list_crossings (const FbNet *self, const FbNet *other);

/* Its point that is nearest to @point. */
FbPoint fb_stretch_get_foot (const FbStretch *self, FbPoint point);

/* How far from `from` its arrows are. They keep clear of @crossings, where one would hide the gap and make
 * two pipes read as joined. @crossings: (nullable): of FbPoint. Returns: (transfer full): of double. */
GArray *fb_stretch_place_arrows (const FbStretch *self, const GArray *crossings);
