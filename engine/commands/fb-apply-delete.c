/* `delete` and `drop`. */
#include "engine/commands/fb-apply-private.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-pipes.h"

#include <glib/gi18n-lib.h>

static const FbItem *
find_module_using (FbApply *self, const FbItem *variable)
{
  for (guint i = 0; i < variable->n_users; i++)
    if (fb_model_get (self->model, variable->users[i])->kind == FB_ITEM_MODULE)
      return fb_model_get (self->model, variable->users[i]);
  return NULL;
}

static gboolean
delete_item (FbApply *self, const FbItem *item, GError **error)
{
  const FbItem *user = item->kind == FB_ITEM_VARIABLE ? find_module_using (self, item) : NULL;

  if (user != NULL)
    return fb_refuse (error, _ ("“%s” is in use by %s. Disconnect or delete that first."), item->name,
                      user->name);
  if (item->kind == FB_ITEM_VARIABLE || item->kind == FB_ITEM_ALARM)
    fb_wires_move_readers (self, (FbRef){ item->id }, (FbRef){ 0 });
  for (int i = 0; i < item->n_bindings; i++)
    if (item->kind == FB_ITEM_MODULE)
      fb_wires_release_port (self, item->id, i);
    else
      fb_wires_cancel (self, item, i);
  fb_edit_remove (self->edit, item->id);
  return TRUE;
}

static void
add_contents (const FbModel *model, const FbTree *tree, FbId id, GArray *ids, GHashTable *seen)
{
  const GArray *children = fb_tree_get_children (tree, id);

  for (guint i = 0; i < children->len; i++)
    {
      const FbItem *child = fb_model_get (model, g_array_index (children, FbId, i));

      if (child->scope != FB_SCOPE_PART && g_hash_table_add (seen, GUINT_TO_POINTER (child->id)))
        {
          g_array_append_val (ids, child->id);
          add_contents (model, tree, child->id, ids, seen);
        }
    }
}

/* The items named, and after them all that is in those among them. */
static GArray *
list_doomed (FbApply *self, const FbCommand *command, GError **error)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (FbId));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (FbTree) tree = NULL;

  for (int i = 0; i < command->n_args; i++)
    {
      const FbItem *item = fb_apply_require (self, command->args[i], error);

      if (item == NULL)
        return NULL;
      g_array_append_val (ids, item->id);
    }
  for (int i = 0; i < command->n_args; i++)
    {
      const FbItem *item = fb_model_get (self->model, g_array_index (ids, FbId, i));

      if (!fb_item_is_container (item))
        continue;
      if (tree == NULL)
        tree = fb_tree_new (self->model);
      add_contents (self->model, tree, item->id, ids, seen);
    }
  return g_steal_pointer (&ids);
}

static gboolean
check_unused (FbApply *self, const FbItem *composite, GError **error)
{
  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    if (item->scope != FB_SCOPE_PART && fb_model_get_composite (self->model, item) == composite)
      return fb_refuse (error, _ ("“%s” is in use by %s. Delete that first."), composite->name, item->name);
  return TRUE;
}

/* Users go before what they use. */
typedef enum
{
  TURN_USERS,
  TURN_NODES,
  TURN_VARIABLES,
  TURN_CONTAINERS,
  N_TURNS
} Turn;

static Turn
get_turn (const FbItem *item)
{
  if (item->kind == FB_ITEM_SHEET || item->kind == FB_ITEM_COMPOSITE)
    return TURN_CONTAINERS;
  return item->kind == FB_ITEM_VARIABLE     ? TURN_VARIABLES
         : fb_item_is_automatic_node (item) ? TURN_NODES
                                            : TURN_USERS;
}

/* A variable that another sheet reads outlives its own, and so does an automatic Node with an end there.
 * Returns whether @item does. */
static gboolean
rescue (FbApply *self, const FbItem *item)
{
  g_autoptr (GArray) ends =
      fb_item_is_automatic_node (item) ? fb_model_list_ends (self->model, fb_node_get_joint (item)) : NULL;
  FbItem *kept;

  if (ends != NULL ? ends->len == 0
                   : item->kind != FB_ITEM_VARIABLE || find_module_using (self, item) == NULL)
    return FALSE;
  kept = fb_edit_touch (self->edit, item->id);
  kept->parent = 0;
  kept->x = kept->y = NAN;
  if (ends != NULL)
    g_array_append_val (self->disturbed_nodes, kept->id);
  return TRUE;
}

gboolean
fb_apply_delete (FbApply *self, const FbCommand *command, GError **error)
{
  g_autoptr (GArray) ids = list_doomed (self, command, error);

  for (Turn turn = 0; ids != NULL && turn < N_TURNS; turn++)
    for (guint i = 0; i < ids->len; i++)
      {
        const FbItem *item = fb_model_get (self->model, g_array_index (ids, FbId, i));

        if (item == NULL || get_turn (item) != turn)
          continue;
        if (item->kind == FB_ITEM_COMPOSITE && !check_unused (self, item, error))
          return FALSE;
        if ((i < (guint) command->n_args || !rescue (self, item)) && !delete_item (self, item, error))
          return FALSE;
      }
  return ids != NULL;
}

gboolean
fb_apply_drop (FbApply *self, const FbCommand *command, GError **error)
{
  for (int i = 0; i < command->n_args; i++)
    {
      const FbItem *item;
      gint64 id;

      if (!fb_read_integer ("drop", command->args[i], 1, FB_MAX_ID, &id, error))
        return FALSE;
      item = fb_model_get (self->model, (FbId) id);
      if (item == NULL)
        return fb_refuse (error, _ ("Nothing has the id “%s”. To remove by name, use delete."),
                          command->args[i]);
      for (int b = 0; b < item->n_bindings; b++)
        fb_wires_cancel (self, item, b);
      fb_edit_remove (self->edit, item->id);
    }
  return TRUE;
}
