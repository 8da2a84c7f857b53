/* What planning needs of a model, in dense arrays. Each wire is followed once, through tags and composites,
 * so that the later passes chase no pointers. */
#pragma once

#include "engine/model/fb-model.h"

typedef struct
{
  FbId holder;  /* the module or the variable in whose block the value is; 0 if it is nowhere */
  FbId writer;  /* as fb_order_find_writer() */
  guint16 port; /* the reader's */
  guint16 holder_port;
} FbNetWire;

typedef struct
{
  const FbShape *shape; /* NULL unless it is a module that computes */
  guint64 stamp;        /* see fb_block_stamp() */
  gint64 step_us;
  guint first_wire;
  bool is_held, is_part;
  bool is_variable; /* and not a member. It has one wire, to what holds its value, which may be itself */
} FbNetItem;

typedef struct
{
  FbId n_ids;
  FbNetItem *items; /* for each ID */
  FbNetWire *wires; /* those into each item, in order of port */
} FbNetlist;

FbNetlist *fb_netlist_new (const FbModel *model);
void fb_netlist_free (FbNetlist *self);

static inline const FbNetWire *
fb_netlist_get_wires (const FbNetlist *self, FbId id)
{
  return self->wires + self->items[id].first_wire;
}

static inline guint
fb_netlist_count_wires (const FbNetlist *self, FbId id)
{
  return self->items[id + 1].first_wire - self->items[id].first_wire;
}

/* Whether it has a lane in some block. */
static inline gboolean
fb_netlist_has_lane (const FbNetlist *self, FbId id)
{
  return self->items[id].shape != NULL ||
         (self->items[id].is_variable && fb_netlist_get_wires (self, id)->holder == id);
}

/* Whether it is a module that computes and is enabled. */
static inline gboolean
fb_netlist_runs (const FbNetlist *self, FbId id)
{
  return self->items[id].shape != NULL && !self->items[id].is_held;
}
