#include "engine/runtime/fb-netlist.h"

#include "engine/model/fb-composite.h"
#include "engine/model/fb-offer.h"
#include "engine/runtime/fb-block.h"

#define LOOK_AHEAD 8

typedef struct
{
  FbNetWire *at;
  guint n, capacity;
} Wires;

/* Until it is resolved, a wire has its variable in `holder` and `writer`. */
static void
add_wire (Wires *wires, FbRef to, int port)
{
  if (wires->n == wires->capacity)
    wires->at = g_renew (FbNetWire, wires->at, wires->capacity *= 2);
  wires->at[wires->n++] = (FbNetWire){ to.id, to.port, (guint16) port };
}

static void
list_item (const FbModel *model, const FbItem *item, FbNetItem *entry, Wires *wires)
{
  entry->is_variable = item->kind == FB_ITEM_VARIABLE && item->scope != FB_SCOPE_MEMBER;
  if (entry->is_variable)
    add_wire (wires, (FbRef){ item->id }, 0);
  else if (fb_item_computes (item))
    {
      entry->shape = item->module.shape;
      entry->step_us = item->module.step_us;
      entry->is_part = item->scope == FB_SCOPE_PART;
      entry->is_held = fb_model_holds (model, item);
      for (int p = 0; p < item->n_bindings; p++)
        if (item->bindings[p].to.id != 0 && entry->shape->ports[p].role != FB_OUTPUT)
          add_wire (wires, item->bindings[p].to, p);
    }
  else
    return;
  entry->stamp = fb_block_stamp (model, item);
}

/* The walk fetches items early, and this their bindings. */
static void
look_ahead (const FbModel *model, FbId id)
{
  const FbItem *item = fb_model_get (model, id + LOOK_AHEAD);

  for (int p = 0; item != NULL && p < item->n_bindings; p += 2)
    __builtin_prefetch (&item->bindings[p]);
}

static void
hold_in_port (const FbNetlist *self, FbRef variable, FbNetWire *wire)
{
  const FbShape *shape = self->items[variable.id].shape;
  int port = shape != NULL ? fb_shape_find_key (shape, variable.port) : -1;

  wire->holder = port >= 0 ? variable.id : 0;
  wire->holder_port = (guint16) MAX (port, 0);
  wire->writer = port >= 0 && shape->ports[port].role == FB_OUTPUT && !self->items[variable.id].is_held
                     ? variable.id
                     : 0;
}

/* The long way, through composites and to the writer of a tag. */
static void
follow (const FbNetlist *self, const FbModel *model, FbRef named, FbNetWire *wire)
{
  FbRef variable = fb_model_follow (model, named);
  FbRef writer =
      self->items[variable.id].is_variable ? fb_model_get (model, variable.id)->variable.writer : variable;

  if (writer.id != 0)
    hold_in_port (self, writer, wire);
  else
    *wire = (FbNetWire){ variable.id, 0, wire->port };
}

/* Variables come first, so that their readers have only to copy. */
static void
resolve (FbNetlist *self, const FbModel *model)
{
  for (FbId id = 1; id < self->n_ids; id++)
    if (self->items[id].is_variable)
      follow (self, model, (FbRef){ id }, &self->wires[self->items[id].first_wire]);

  for (FbId id = 1; id < self->n_ids; id++)
    for (guint i = self->items[id].first_wire;
         !self->items[id].is_variable && i < self->items[id + 1].first_wire; i++)
      {
        FbNetWire *wire = &self->wires[i];
        FbRef to = { wire->holder, wire->writer };

        if (self->items[to.id].shape != NULL)
          hold_in_port (self, to, wire);
        else if (self->items[to.id].is_variable)
          {
            const FbNetWire *own = fb_netlist_get_wires (self, to.id);

            *wire = (FbNetWire){ own->holder, own->writer, wire->port, own->holder_port };
          }
        else
          follow (self, model, to, wire);
      }
}

FbNetlist *
fb_netlist_new (const FbModel *model)
{
  FbNetlist *self = g_new (FbNetlist, 1);
  FbId n_ids = fb_model_get_next_id (model);
  Wires wires = { g_new (FbNetWire, 2 * (gsize) n_ids), 0, 2 * n_ids };
  const FbItem *next = fb_model_next (model, NULL);

  *self = (FbNetlist){ n_ids, g_new (FbNetItem, n_ids + 1) };
  for (FbId id = 0; id <= n_ids; id++)
    {
      self->items[id] = (FbNetItem){ .first_wire = wires.n };
      if (next != NULL && next->id == id)
        {
          look_ahead (model, id);
          list_item (model, next, &self->items[id], &wires);
          next = fb_model_next (model, next);
        }
    }
  self->wires = wires.at;
  resolve (self, model);
  return self;
}

void
fb_netlist_free (FbNetlist *self)
{
  g_free (self->items);
  g_free (self->wires);
  g_free (self);
}
