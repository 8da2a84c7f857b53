#include "engine/runtime/fb-netlist.h"

#include "engine/model/fb-offer.h"
#include "engine/runtime/fb-block.h"

#define LOOK_AHEAD 8

typedef struct
{
  FbNetWire *at;
  guint n, capacity;
} Wires;

/* The part that stands for a port of its instance. */
typedef struct
{
  FbId instance, part;
  int port;
} Gate;

/* Until it is resolved, a wire has in `holder` and `writer` the FbRef that it leads to next. */
static void
add_wire (Wires *wires, FbRef to, int port)
{
  if (wires->n == wires->capacity)
    wires->at = g_renew (FbNetWire, wires->at, wires->capacity *= 2);
  wires->at[wires->n++] = (FbNetWire){ to.id, to.port, (guint16) port };
}

static FbRef
get_next (const FbNetWire *wire)
{
  return (FbRef){ wire->holder, wire->writer };
}

/* A variable leads to its writer, or to what its instance's port is wired to. */
static FbRef
find_next (const FbModel *model, const FbItem *variable, GArray *gates)
{
  const FbItem *instance = variable->variable.role != 0 ? fb_model_get (model, variable->parent) : NULL;
  int port =
      instance != NULL ? fb_shape_find (instance->module.shape, fb_name_get_local (variable->name)) : -1;

  if (port < 0)
    return variable->variable.writer;
  g_array_append_vals (gates, &(Gate){ instance->id, variable->id, port }, 1);
  return variable->variable.role != FB_OUTPUT ? instance->bindings[port].to : variable->variable.writer;
}

static void
list_item (const FbModel *model, const FbItem *item, FbNetItem *entry, Wires *wires, GArray *gates)
{
  if (item->scope == FB_SCOPE_MEMBER || item->kind > FB_ITEM_MODULE)
    return;
  entry->stamp = fb_block_stamp (model, item);
  entry->is_part = item->scope == FB_SCOPE_PART;
  entry->is_variable = item->kind == FB_ITEM_VARIABLE;
  if (entry->is_variable)
    add_wire (wires, find_next (model, item, gates), 0);
  else if (fb_item_is_instance (item))
    for (int p = 0; p < item->n_bindings; p++)
      add_wire (wires, (FbRef){ 0, item->module.shape->keys[p] }, p); /* its gate will fill in the part */
  else
    {
      entry->shape = item->module.shape;
      entry->step_us = item->module.step_us;
      entry->is_held = fb_model_holds (model, item);
      for (int p = 0; p < item->n_bindings; p++)
        if (item->bindings[p].to.id != 0 && entry->shape->ports[p].role != FB_OUTPUT)
          add_wire (wires, item->bindings[p].to, p);
    }
}

/* The walk fetches items early, and this their bindings. */
static void
look_ahead (const FbModel *model, FbId id)
{
  const FbItem *item = fb_model_get (model, id + LOOK_AHEAD);

  for (int p = 0; item != NULL && p < item->n_bindings; p += 2)
    __builtin_prefetch (&item->bindings[p]);
}

static FbRef
step_in (const FbNetlist *self, FbRef port)
{
  const FbNetWire *wires = fb_netlist_get_wires (self, port.id);

  for (guint p = 0; p < fb_netlist_count_wires (self, port.id); p++)
    if (get_next (&wires[p]).port == port.port)
      return (FbRef){ get_next (&wires[p]).id };
  return (FbRef){ 0 };
}

/* As fb_model_follow(), and on to the writer of a tag, but with no looking up of names. */
static FbRef
follow (const FbNetlist *self, FbRef variable)
{
  while (variable.id != 0 && self->items[variable.id].shape == NULL)
    {
      const FbNetWire *own = fb_netlist_get_wires (self, variable.id);

      if (!self->items[variable.id].is_variable)
        variable = step_in (self, variable);
      else if (own->holder != 0 && own->holder != variable.id)
        variable = get_next (own);
      else
        break;
    }
  return variable;
}

static void
hold (const FbNetlist *self, FbRef variable, FbNetWire *wire)
{
  const FbNetItem *holder = &self->items[variable.id];
  int port = holder->shape != NULL ? fb_shape_find_key (holder->shape, variable.port) : -1;
  gboolean writes = port >= 0 && holder->shape->ports[port].role == FB_OUTPUT && !holder->is_held;

  *wire = (FbNetWire){ port >= 0 || holder->is_variable ? variable.id : 0, writes ? variable.id : 0,
                       wire->port, (guint16) MAX (port, 0) };
}

/* Variables are on the way of other wires, so they come last, and first only skip to their ends. */
static void
resolve (FbNetlist *self)
{
  for (FbId id = 1; id < self->n_ids; id++)
    {
      FbNetWire *wires = self->wires + self->items[id].first_wire;

      for (guint i = 0; self->items[id].shape != NULL && i < fb_netlist_count_wires (self, id); i++)
        hold (self, follow (self, get_next (&wires[i])), &wires[i]);
      if (self->items[id].is_variable)
        {
          FbRef end = follow (self, (FbRef){ id });

          *wires = (FbNetWire){ end.id, end.port };
        }
    }
  for (FbId id = 1; id < self->n_ids; id++)
    if (self->items[id].is_variable)
      hold (self, get_next (fb_netlist_get_wires (self, id)), self->wires + self->items[id].first_wire);
}

FbNetlist *
fb_netlist_new (const FbModel *model)
{
  FbNetlist *self = g_new (FbNetlist, 1);
  FbId n_ids = fb_model_get_next_id (model);
  Wires wires = { g_new (FbNetWire, 2 * (gsize) n_ids), 0, 2 * n_ids };
  g_autoptr (GArray) gates = g_array_new (FALSE, FALSE, sizeof (Gate));
  const FbItem *next = fb_model_next (model, NULL);

  *self = (FbNetlist){ n_ids, g_new (FbNetItem, n_ids + 1) };
  for (FbId id = 0; id <= n_ids; id++)
    {
      self->items[id] = (FbNetItem){ .first_wire = wires.n };
      if (next != NULL && next->id == id)
        {
          look_ahead (model, id);
          list_item (model, next, &self->items[id], &wires, gates);
          next = fb_model_next (model, next);
        }
    }
  self->wires = wires.at;
  for (guint i = 0; i < gates->len; i++)
    {
      const Gate *gate = &g_array_index (gates, Gate, i);

      self->wires[self->items[gate->instance].first_wire + (guint) gate->port].holder = gate->part;
    }
  resolve (self);
  return self;
}

void
fb_netlist_free (FbNetlist *self)
{
  g_free (self->items);
  g_free (self->wires);
  g_free (self);
}
