/* `rename`, and all that follows a name. */
#include "engine/commands/fb-apply-private.h"

#include <glib/gi18n-lib.h>

/* The names of what is inside @item start with its own. */
static gboolean
rename_with_inside (FbApply *self, const FbTree *tree, const FbItem *item, const char *name, GError **error)
{
  const GArray *inside = fb_tree_get_children (tree, item->id);

  if (!fb_edit_rename (self->edit, item->id, name, error))
    return FALSE;
  for (guint i = 0; i < inside->len; i++)
    {
      const FbItem *child = fb_model_get (self->model, g_array_index (inside, FbId, i));

      if (child != NULL && !rename_with_inside (self, tree, child, fb_name_get_local (child->name), error))
        return FALSE;
    }
  return TRUE;
}

/* Gives @instance the shape of @algorithm, whose ports are its own under other names. */
static gboolean
relabel_ports (FbApply *self, const FbItem *instance, const FbAlgorithm *algorithm, GError **error)
{
  const FbShape *old = instance->module.shape, *shape = fb_shape_get (algorithm, 0, NULL, error);
  const char *waiting[FB_MAX_PORTS];

  if (shape == NULL)
    return FALSE;
  for (int p = 0; p < shape->n_ports; p++)
    {
      waiting[p] = fb_wires_get_waiting (self, fb_module_get_port (instance, p));
      fb_wires_cancel (self, instance, p);
    }
  fb_edit_rebind (self->edit, instance->id, shape,
                  g_memdup2 (instance->bindings, sizeof (FbBinding) * (gsize) shape->n_ports),
                  shape->n_ports);
  for (int p = 0; p < shape->n_ports; p++)
    {
      if (old->keys[p] != shape->keys[p])
        fb_wires_move_readers (self, (FbRef){ instance->id, old->keys[p] }, fb_module_get_port (instance, p));
      if (waiting[p] != NULL && !fb_wire (self, instance->id, p, waiting[p], error))
        return FALSE;
    }
  return TRUE;
}

/* @item is @composite, or a member of it. Parts keep their IDs, and so their state; ports keep their wires.
 */
static gboolean
rename_in_definition (FbApply *self, const FbItem *composite, const FbItem *item, const char *name,
                      GError **error)
{
  g_autoptr (FbTree) tree = fb_tree_new (self->model);
  g_autofree char *old_name = g_strdup (item->name);
  const GArray *instances = fb_tree_get_instances (tree, composite->name);
  const FbAlgorithm *algorithm;

  if (!fb_apply_refresh_instances (self, tree, composite, error) ||
      !rename_with_inside (self, tree, item, name, error))
    return FALSE;
  algorithm = fb_composite_describe_members (self->model, composite,
                                             fb_tree_get_children (tree, composite->id), error);

  for (guint i = 0; algorithm != NULL && i < instances->len; i++)
    {
      const FbItem *instance = fb_model_get (self->model, g_array_index (instances, FbId, i));
      const FbItem *part = item != composite ? fb_model_find_inside (self->model, instance, old_name) : NULL;
      const FbItem *stale = fb_model_find_inside (self->model, instance, name);

      /* A part whose member this edit deleted still has the name. */
      if (part != NULL && stale != NULL && stale != part)
        fb_parts_remove (self, tree, stale->id);
      if (part != NULL && !rename_with_inside (self, tree, part, fb_name_get_local (name), error))
        return FALSE;
      if (instance != NULL && instance->scope != FB_SCOPE_PART &&
          instance->module.shape->algorithm != algorithm && !relabel_ports (self, instance, algorithm, error))
        return FALSE;
    }
  return algorithm != NULL;
}

static gboolean
rename_item (FbApply *self, const FbItem *item, const char *name, GError **error)
{
  g_autoptr (FbTree) tree = NULL;
  gboolean is_renamed;

  if (item->kind == FB_ITEM_COMPOSITE)
    is_renamed =
        fb_apply_check_composite_name (name, error) && rename_in_definition (self, item, item, name, error);
  else if (item->scope == FB_SCOPE_MEMBER)
    is_renamed = rename_in_definition (self, fb_model_get (self->model, item->parent), item, name, error);
  else if (fb_item_is_instance (item))
    is_renamed = rename_with_inside (self, tree = fb_tree_new (self->model), item, name, error);
  else
    is_renamed = fb_edit_rename (self->edit, item->id, name, error);
  return is_renamed && fb_wires_arrive (self, item->name, error);
}

/* `rename A.out TAG` */
static gboolean
give_tag (FbApply *self, const char *port_word, const char *tag, GError **error)
{
  const FbItem *module;
  int port = fb_apply_find_port (self, port_word, FALSE, &module, error);
  const FbPort *described = port >= 0 ? &module->module.shape->ports[port] : NULL;
  FbItem *variable;

  if (described == NULL)
    return FALSE;
  if (module->bindings[port].to.id != 0 && module->bindings[port].to.port == 0)
    return rename_item (self, fb_model_get (self->model, module->bindings[port].to.id), tag, error);
  if (module->bindings[port].to.id != 0)
    {
      g_autofree char *source = fb_model_dup_tag (self->model, module->bindings[port].to);

      return fb_refuse (error, _ ("“%s” is wired to %s. Rename that."), port_word, source);
    }

  tag = fb_apply_qualify (self, module, tag);
  variable = fb_edit_add (self->edit, FB_ITEM_VARIABLE, 0, tag, error);
  if (variable == NULL)
    return FALSE;
  variable->variable.type = described->type;
  variable->variable.value = module->bindings[port].value;
  variable->variable.unit = g_strdup (described->unit);
  return fb_wire (self, module->id, port, tag, error) && fb_wires_arrive (self, tag, error);
}

/* In each instance, those who show the part of @tag come to show that of @output. */
static void
take_from_parts (FbApply *self, const FbItem *tag, FbRef output)
{
  g_autoptr (FbTree) tree = fb_tree_new (self->model);
  const GArray *instances = fb_tree_get_instances (tree, fb_model_get (self->model, tag->parent)->name);

  for (guint i = 0; i < instances->len; i++)
    {
      FbId instance = g_array_index (instances, FbId, i);
      FbRef from = fb_model_map_into (self->model, instance, (FbRef){ tag->id }),
            to = fb_model_map_into (self->model, instance, output);

      if (from.id != 0 && to.id != 0)
        {
          fb_wires_move_readers (self, from, to);
          fb_parts_remove (self, tree, from.id);
        }
    }
}

/* `rename TAG A.out` */
static gboolean
take_tag (FbApply *self, const FbItem *item, const char *port_word, GError **error)
{
  const FbItem *module;
  int port = fb_apply_find_port (self, port_word, FALSE, &module, error);

  if (port < 0)
    return FALSE;
  if (item->kind != FB_ITEM_VARIABLE ||
      !fb_ref_equal (item->variable.writer, fb_module_get_port (module, port)))
    return fb_refuse (error, _ ("“%s” does not write %s. A name has no dot."), port_word, item->name);
  if (item->scope == FB_SCOPE_MEMBER)
    take_from_parts (self, item, fb_module_get_port (module, port));
  fb_edit_bind (self->edit, module->id, port, (FbRef){ 0 });
  fb_wires_move_readers (self, (FbRef){ item->id }, fb_module_get_port (module, port));
  fb_edit_remove (self->edit, item->id);
  return TRUE;
}

static gboolean
change_name (FbApply *self, const FbCommand *command, GError **error)
{
  const char *from = command->args[0], *to = command->args[1];
  const FbItem *item;

  if (strchr (from, '.') != NULL)
    return give_tag (self, from, to, error);
  item = fb_apply_require (self, from, error);
  if (item == NULL)
    return FALSE;
  if (item->kind == FB_ITEM_VARIABLE && item->variable.writer.id != 0 && strchr (to, '.') != NULL)
    return take_tag (self, item, fb_apply_qualify (self, item, to), error);
  return rename_item (self, item, to, error);
}

gboolean
fb_apply_rename (FbApply *self, const FbCommand *command, GError **error)
{
  g_autoptr (GArray) mentions = fb_mentions_take (self);

  if (!change_name (self, command, error))
    return FALSE;
  fb_mentions_follow (self, mentions, command->args[1]);
  g_clear_pointer (&self->streams, g_hash_table_unref);
  return TRUE;
}
