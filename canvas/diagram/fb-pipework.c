#include "canvas/diagram/fb-pipework.h"

#include "canvas/diagram/fb-labels.h"
#include "engine/model/fb-composite.h"

gboolean
fb_variable_is_outlet (const FbModel *model, const FbItem *variable)
{
  gboolean is_outlet =
      variable->variable.type == FB_FLUID && variable->variable.role == FB_INPUT && variable->n_users > 0;

  for (guint u = 0; is_outlet && u < variable->n_users; u++)
    is_outlet = fb_pipe_is_fed_by (model, fb_model_get (model, variable->users[u]), (FbRef){ variable->id });
  return is_outlet;
}

FbEnd
fb_module_get_end (const FbModel *model, const FbItem *module, int port)
{
  const FbShape *shape = module->module.shape;

  if (shape->ports[port].type != FB_FLUID)
    return FB_END_NONE;
  if (shape->ports[port].role == FB_OUTPUT)
    return FB_END_NOZZLE;
  if (fb_item_is_instance (module))
    {
      const FbItem *composite = fb_model_get_composite (model, module);
      const FbItem *inner =
          composite ? fb_model_find_inside (model, composite, shape->ports[port].name) : NULL;

      return inner && fb_variable_is_outlet (model, inner) ? FB_END_OUTLET : FB_END_INLET;
    }
  return fb_shape_number_end (shape, port) % 2 ? FB_END_OUTLET : FB_END_INLET;
}

gboolean
fb_item_is_bare_node (const FbItem *item)
{
  if (!isnan (item->x) || !fb_item_is_node (item))
    return FALSE;

  for (int p = 0; p < item->n_bindings; p++)
    {
      const FbPort *port = &item->module.shape->ports[p];

      if (item->bindings[p].to.id ? port->role != FB_OUTPUT || port->type == FB_FLUID
                                  : port->role == FB_INPUT && item->bindings[p].value != port->preset)
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_end_of (const FbItem *item, int port, FbRef pipe)
{
  return item->kind == FB_ITEM_MODULE && item->scope != FB_SCOPE_PART &&
         fb_ref_equal (item->bindings[port].to, pipe) && fb_port_is_end (&item->module.shape->ports[port]);
}

/* The item that shows the nozzle, or NULL. */
static const FbItem *
get_vessel (const FbModel *model, FbRef pipe)
{
  const FbItem *vessel = fb_model_get (model, fb_source_of (model, pipe).id);

  return fb_item_is_bare_node (vessel) ? NULL : vessel;
}

/* Among ends, the root is the one from which the others divide or on which they meet, so that the layout can
 * tell from each of them and the root alone which comes first. */
FbRef
fb_pipe_find_root (const FbModel *model, FbRef pipe, FbId sheet, guint *n_ends)
{
  const FbItem *owner = fb_model_get (model, pipe.id), *vessel = get_vessel (model, pipe);
  FbRef inlet = { 0 }, outlet = { 0 };
  gboolean outlets_meet = FALSE;

  *n_ends = 0;
  for (guint u = 0; u < owner->n_users; u++)
    {
      const FbItem *user = fb_model_get (model, owner->users[u]);

      for (int p = 0; user->parent == sheet && p < user->n_bindings; p++)
        if (is_end_of (user, p, pipe))
          {
            FbRef *first = fb_module_get_end (model, user, p) == FB_END_OUTLET ? &outlet : &inlet;

            outlets_meet |= first == &outlet && outlet.id && outlet.id != user->id;
            if (!first->id || user->id < first->id)
              *first = fb_module_get_port (user, p);
            ++*n_ends;
          }
    }

  if (vessel && vessel->parent == sheet)
    {
      *n_ends += owner->kind == FB_ITEM_VARIABLE && owner->variable.role == FB_OUTPUT;
      return fb_source_of (model, pipe);
    }
  *n_ends -= *n_ends > 0;
  return inlet.id && (outlets_meet || !outlet.id) ? inlet : outlet;
}

GPtrArray *
fb_pipe_list_elsewhere (const FbModel *model, FbRef pipe, FbId sheet)
{
  g_autoptr (GPtrArray) readers = fb_list_readers_elsewhere (model, pipe, sheet, NULL);
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  const FbItem *vessel = get_vessel (model, pipe);

  if (vessel && vessel->parent != sheet)
    g_ptr_array_add (items, (gpointer) vessel);
  for (guint i = 0; readers && i < readers->len; i++)
    {
      const FbItem *reader = readers->pdata[i];
      gboolean is_piped = FALSE;

      for (int p = 0; p < reader->n_bindings; p++)
        is_piped |= is_end_of (reader, p, pipe);
      if (is_piped && reader != vessel)
        g_ptr_array_add (items, (gpointer) reader);
    }
  return items->len > 0 ? g_steal_pointer (&items) : NULL;
}

gboolean
fb_pipe_is_fed_by (const FbModel *model, const FbItem *item, FbRef pipe)
{
  for (int p = 0; p < item->n_bindings; p++)
    if (is_end_of (item, p, pipe) && fb_module_get_end (model, item, p) == FB_END_OUTLET)
      return TRUE;
  return FALSE;
}

FbRef
fb_pipe_get_reading (const FbModel *model, FbRef pipe, const char *name)
{
  const FbItem *vessel = fb_model_get (model, fb_source_of (model, pipe).id);

  return fb_item_is_node (vessel)
             ? fb_module_get_variable (vessel, fb_shape_find (vessel->module.shape, name))
             : (FbRef){ 0 };
}

FbRef
fb_pipe_get_pressure (const FbModel *model, FbRef pipe)
{
  FbRef pressure = fb_pipe_get_reading (model, pipe, "p");

  return pressure.id ? pressure : pipe;
}
