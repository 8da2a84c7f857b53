/* The wires from one output to its readers: a tree of right-angled branches. */
#pragma once

#include "engine/model/fb-item.h"
#include "widgets-lib/fb-geometry.h"

typedef struct
{
  FbRef sink;     /* the port that it feeds */
  GArray *points; /* of FbPoint: from that port back to the source, or to a point on an earlier branch */
} FbNetBranch;

typedef struct
{
  FbRect bounds;
  FbRef source;
  FbPoint start;
  GArray *branches; /* of FbNetBranch */
  gboolean is_pipe;
} FbNet;

FbNet *fb_net_new (FbRef source, FbPoint start);
void fb_net_free (FbNet *self);

/* Takes @points. */
void fb_net_add_branch (FbNet *self, FbRef sink, GArray *points);

/* The first branch that passes through @area, or NULL. */
const FbNetBranch *fb_net_find_branch (const FbNet *self, FbRect area);

/* The whole way from @sink to the source, as FbPoint; empty if the net does not feed it.
 * Returns: (transfer full). */
GArray *fb_net_trace (const FbNet *self, FbRef sink);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbNet, fb_net_free)

static inline const FbNetBranch *
fb_net_get_branch (const FbNet *self, guint index)
{
  return &g_array_index (self->branches, FbNetBranch, index);
}

static inline FbPoint
fb_branch_get_point (const FbNetBranch *self, guint index)
{
  return g_array_index (self->points, FbPoint, index);
}
