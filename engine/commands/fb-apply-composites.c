/* Definitions of composites, and how a change of one reaches its instances. */
#include "engine/algorithms/fb-registry.h"
#include "engine/commands/fb-apply-private.h"
#include "engine/model/fb-rules.h"

#include <glib/gi18n-lib.h>

#define MAX_PARTS 1000000 /* of one instance */

gboolean
fb_apply_check_composite_name (const char *name, GError **error)
{
  return fb_library_set_find (fb_model_get_libraries (NULL), name) == NULL ||
         fb_refuse (error, _ ("“%s” is an algorithm of the library. Give the composite another name."), name);
}

static gboolean
is_in_use (const FbModel *model, const FbAlgorithm *algorithm)
{
  for (const FbItem *item = NULL; algorithm != NULL && (item = fb_model_next (model, item));)
    if (item->kind == FB_ITEM_MODULE && item->module.shape->algorithm == algorithm)
      return TRUE;
  return FALSE;
}

gboolean
fb_apply_composite (FbApply *self, const FbCommand *command, GError **error)
{
  /* One that was stored may be older than the library's algorithm. */
  if ((!self->has_id || is_in_use (self->model, fb_registry_find (command->args[0]))) &&
      !fb_apply_check_composite_name (command->args[0], error))
    return FALSE;
  return fb_apply_plain (self, command, error);
}

const FbAlgorithm *
fb_apply_describe (FbApply *self, const FbItem *composite, GError **error)
{
  const FbAlgorithm *algorithm = g_hash_table_lookup (self->descriptors, GUINT_TO_POINTER (composite->id));

  if (algorithm == NULL && (algorithm = fb_composite_describe (self->model, composite, error)))
    g_hash_table_insert (self->descriptors, GUINT_TO_POINTER (composite->id), (gpointer) algorithm);
  return algorithm;
}

static gboolean
refresh (FbApply *self, const FbItem *instance, const FbAlgorithm *algorithm, GError **error)
{
  const FbShape *shape = algorithm != NULL ? fb_shape_get (algorithm, 0, NULL, error) : NULL;

  if (shape != NULL && instance->scope != FB_SCOPE_PART)
    fb_apply_reshape (self, instance, shape, FALSE);
  return shape != NULL;
}

gboolean
fb_apply_refresh_for (FbApply *self, const char *tag, GError **error)
{
  const char *dot = strchr (tag, '.');
  g_autofree char *name = dot != NULL ? g_strndup (tag, (gsize) (dot - tag)) : NULL;
  const FbItem *item = name != NULL ? fb_model_find (self->model, name) : NULL;
  const FbItem *composite = item != NULL ? fb_model_get_composite (self->model, item) : NULL;

  if (composite == NULL || fb_shape_find (item->module.shape, dot + 1) >= 0)
    return TRUE;
  return refresh (self, item, fb_apply_describe (self, composite, error), error);
}

gboolean
fb_apply_refresh_instances (FbApply *self, const FbTree *tree, const FbItem *composite, GError **error)
{
  const GArray *instances = fb_tree_get_instances (tree, composite->name);
  const FbAlgorithm *algorithm = fb_composite_describe_members (
      self->model, composite, fb_tree_get_children (tree, composite->id), error);

  for (int p = 0; algorithm != NULL && p < algorithm->n_ports; p++)
    if (fb_is_module_key (algorithm->ports[p].name))
      return fb_refuse (
          error, _ ("“%s” is an attribute of every module, so it cannot name a port. Choose another name."),
          algorithm->ports[p].name);
  for (guint i = 0; algorithm != NULL && i < instances->len; i++)
    if (!refresh (self, fb_model_get (self->model, g_array_index (instances, FbId, i)), algorithm, error))
      return FALSE;
  return algorithm != NULL;
}

/* ---- Nesting ---- */

typedef struct
{
  guint64 n_parts;
  int depth; /* 0 while it is being measured */
} Size;

static const Size *
measure (FbApply *self, const FbTree *tree, const FbItem *composite, int above, GHashTable *sizes,
         GError **error)
{
  const GArray *members = fb_tree_get_children (tree, composite->id);
  Size *size = g_hash_table_lookup (sizes, composite);
  int depth = 1;

  if (size != NULL && size->depth == 0)
    fb_refuse (error, _ ("“%s” would contain itself. Use another composite inside it."), composite->name);
  if (size != NULL)
    return size->depth > 0 ? size : NULL;

  size = g_new0 (Size, 1);
  g_hash_table_insert (sizes, (gpointer) composite, size);
  for (guint i = 0; above < FB_MAX_DEPTH && i < members->len; i++)
    {
      const FbItem *inner =
          fb_model_get_composite (self->model, fb_model_get (self->model, g_array_index (members, FbId, i)));
      const Size *inner_size =
          inner != NULL ? measure (self, tree, inner, above + 1, sizes, error) : &(Size){ 0 };

      if (inner_size == NULL)
        return NULL;
      size->n_parts += 1 + inner_size->n_parts;
      depth = MAX (depth, 1 + inner_size->depth);
    }
  size->depth = depth;
  if (above + depth <= FB_MAX_DEPTH && size->n_parts <= MAX_PARTS)
    return size;
  fb_refuse (
      error,
      _ ("“%s” is nested too deeply. Composites go %d deep at most, and an instance has %d parts at most."),
      composite->name, FB_MAX_DEPTH, MAX_PARTS);
  return NULL;
}

static gboolean
check_nesting (FbApply *self, const FbTree *tree, GError **error)
{
  g_autoptr (GHashTable) sizes = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (const FbItem *item = NULL; (item = fb_model_next_of (self->model, FB_ITEM_COMPOSITE, item));)
    if (measure (self, tree, item, 0, sizes, error) == NULL)
      return FALSE;
  return TRUE;
}

/* Before any part is made, so that the refusal is quick. */
static gboolean
check_n_parts (FbApply *self, const FbTree *tree, GError **error)
{
  g_autoptr (GHashTable) sizes = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  guint64 n_items = 0;

  for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
    {
      const FbItem *composite =
          item->scope == FB_SCOPE_PLANT ? fb_model_get_composite (self->model, item) : NULL;
      const Size *size = composite != NULL ? measure (self, tree, composite, 0, sizes, error) : &(Size){ 0 };

      if (size == NULL)
        return FALSE;
      n_items += (item->scope != FB_SCOPE_PART) + size->n_parts;
    }
  return fb_check_n_items (n_items, error);
}

/* ---- Settling ---- */

/* The composite that the item @id is, or is or was a member of; or NULL. */
static const FbItem *
find_definition (FbApply *self, FbId id)
{
  const FbItem *item = fb_model_get (self->model, id);

  if (item == NULL)
    item = fb_edit_get_old (self->edit, id);
  if (item == NULL || (item->kind != FB_ITEM_COMPOSITE && item->scope != FB_SCOPE_MEMBER))
    return NULL;
  return fb_model_get (self->model, item->kind == FB_ITEM_COMPOSITE ? id : item->parent);
}

static gboolean
concerns_composites (FbApply *self)
{
  FbId id;
  int line;

  for (guint i = 0; (id = fb_edit_get_touched (self->edit, i, &line)); i++)
    {
      const FbItem *states[] = { fb_model_get (self->model, id), fb_edit_get_old (self->edit, id) };

      for (guint s = 0; s < G_N_ELEMENTS (states); s++)
        if (states[s] != NULL && (states[s]->scope != FB_SCOPE_PLANT ||
                                  states[s]->kind == FB_ITEM_COMPOSITE || fb_item_is_instance (states[s])))
          return TRUE;
    }
  return g_hash_table_size (self->bookings) > 0;
}

/* Touches the outermost instance round @item, whose update reaches all that is inside it. */
static void
touch_outermost (FbApply *self, const FbItem *item)
{
  while (item != NULL && item->scope == FB_SCOPE_PART)
    item = fb_model_get (self->model, item->parent);
  if (item != NULL && item->scope == FB_SCOPE_PLANT && item->kind == FB_ITEM_MODULE)
    fb_edit_touch (self->edit, item->id);
}

/* What this touches joins the end of the list, so a change spreads to the composites that use it. */
static gboolean
settle_definitions (FbApply *self, const FbTree *tree, GError **error)
{
  g_autoptr (GHashTable) settled = g_hash_table_new (NULL, NULL);
  FbId id;
  int line;

  for (guint i = 0; (id = fb_edit_get_touched (self->edit, i, &line)); i++)
    {
      const FbItem *composite = find_definition (self, id), *old = fb_edit_get_old (self->edit, id);
      const GArray *instances = composite != NULL ? fb_tree_get_instances (tree, composite->name) : NULL;

      fb_apply_blame (self, line);
      if (old != NULL && old->scope == FB_SCOPE_PART)
        touch_outermost (self, old);
      if (composite == NULL || !g_hash_table_add (settled, (gpointer) composite))
        continue;
      if ((g_hash_table_size (settled) == 1 && !check_nesting (self, tree, error)) ||
          !fb_apply_refresh_instances (self, tree, composite, error))
        return FALSE;
      for (guint n = 0; n < instances->len; n++)
        touch_outermost (self, fb_model_get (self->model, g_array_index (instances, FbId, n)));
    }
  return TRUE;
}

gboolean
fb_apply_settle_composites (FbApply *self, GError **error)
{
  g_autoptr (FbTree) tree = concerns_composites (self) ? fb_tree_new (self->model) : NULL;
  FbId id;
  int line;

  if (tree == NULL)
    return TRUE;
  if (!settle_definitions (self, tree, error) || !check_n_parts (self, tree, error))
    return FALSE;

  /* Parts that are to go do so first, since others may want their names. */
  for (int is_gone = TRUE; is_gone >= FALSE; is_gone--)
    for (guint i = 0; (id = fb_edit_get_touched (self->edit, i, &line)); i++)
      {
        const FbItem *item = fb_model_get (self->model, id);

        fb_apply_blame (self, line);
        if ((is_gone ? item == NULL : item != NULL && item->scope == FB_SCOPE_PLANT) &&
            !fb_parts_update (self, tree, id, error))
          return FALSE;
      }
  g_hash_table_remove_all (self->bookings);
  self->has_updated_parts = TRUE;
  return TRUE;
}
