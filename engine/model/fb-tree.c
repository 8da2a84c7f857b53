#include "engine/model/fb-tree.h"

#include "engine/model/fb-composite.h"
#include "engine/model/fb-properties.h"

struct FbTree
{
  GHashTable *children;  /* by ID */
  GHashTable *instances; /* by the composite's name */
  GArray *none;
};

GArray *
fb_model_list_children (const FbModel *self, FbId parent)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (FbId));

  for (const FbItem *item = NULL; (item = fb_model_next (self, item));)
    if (item->parent == parent)
      g_array_append_val (ids, item->id);
  return ids;
}

static void
file_under (GHashTable *table, gconstpointer key, FbId id)
{
  GArray *ids = g_hash_table_lookup (table, key);

  if (ids == NULL)
    {
      ids = g_array_new (FALSE, FALSE, sizeof (FbId));
      g_hash_table_insert (table, (gpointer) key, ids);
    }
  g_array_append_val (ids, id);
}

FbTree *
fb_tree_new (const FbModel *model)
{
  FbTree *self = g_new (FbTree, 1);

  self->children = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  self->instances = fb_name_table_new (NULL, (GDestroyNotify) g_array_unref);
  self->none = g_array_new (FALSE, FALSE, sizeof (FbId));
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      if (item->parent != 0)
        file_under (self->children, GUINT_TO_POINTER (item->parent), item->id);
      if (fb_item_is_instance (item))
        file_under (self->instances, item->module.shape->algorithm->name, item->id);
    }
  return self;
}

void
fb_tree_free (FbTree *self)
{
  g_hash_table_unref (self->children);
  g_hash_table_unref (self->instances);
  g_array_unref (self->none);
  g_free (self);
}

const GArray *
fb_tree_get_children (const FbTree *self, FbId parent)
{
  const GArray *ids = g_hash_table_lookup (self->children, GUINT_TO_POINTER (parent));

  return ids != NULL ? ids : self->none;
}

const GArray *
fb_tree_get_instances (const FbTree *self, const char *composite)
{
  const GArray *ids = g_hash_table_lookup (self->instances, composite);

  return ids != NULL ? ids : self->none;
}

/* The writer stands in for a tag that has no place of its own. */
static const FbItem *
get_drawn (const FbModel *self, const FbItem *item)
{
  gboolean is_label =
      item->kind == FB_ITEM_VARIABLE && item->variable.writer.id != 0 && item->variable.role == 0;

  return is_label ? fb_model_get (self, item->variable.writer.id) : item;
}

const char *
fb_model_get_system (const FbModel *self, const FbItem *item)
{
  const FbItem *watched = item->kind == FB_ITEM_ALARM
                              ? fb_model_find_mentioned (self, fb_item_get_property (item, FB_TAG_KEY))
                              : NULL;

  if (item->system == NULL && watched != NULL)
    item = watched;
  if (item->system == NULL)
    item = get_drawn (self, item);

  /* Bounded, since within an edit a sheet may still be inside itself. */
  for (int depth = 0; item != NULL && item->system == NULL && depth <= 2 * FB_MAX_DEPTH; depth++)
    item = fb_model_get (self, item->parent);
  return item != NULL ? item->system : NULL;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  g_autofree char *key_a = g_utf8_collate_key_for_filename ((*(const FbItem *const *) a)->name, -1);
  g_autofree char *key_b = g_utf8_collate_key_for_filename ((*(const FbItem *const *) b)->name, -1);

  return strcmp (key_a, key_b);
}

static void
add_sheets_under (const GPtrArray *sheets, FbId parent, GArray *ids)
{
  for (guint i = 0; i < sheets->len; i++)
    {
      const FbItem *sheet = g_ptr_array_index (sheets, i);

      if (sheet->parent == parent)
        add_sheets_under (sheets, sheet->id, g_array_append_val (ids, sheet->id));
    }
}

GArray *
fb_model_list_sheets (const FbModel *self)
{
  g_autoptr (GPtrArray) sheets = g_ptr_array_new ();
  GArray *ids = g_array_new (FALSE, TRUE, sizeof (FbId));
  gboolean uses_main = FALSE;

  for (const FbItem *item = NULL; (item = fb_model_next (self, item));)
    if (item->kind == FB_ITEM_SHEET)
      g_ptr_array_add (sheets, (gpointer) item);
    else
      uses_main |= item->parent == 0 && item->kind <= FB_ITEM_NOTE && get_drawn (self, item) == item;
  g_ptr_array_sort (sheets, compare_names);
  add_sheets_under (sheets, 0, g_array_set_size (ids, uses_main || sheets->len == 0 ? 1 : 0));
  return ids;
}

FbPage
fb_model_locate (const FbModel *self, const FbItem *item, FbId *drawn)
{
  const FbItem *shown = get_drawn (self, fb_model_get_member (self, item));

  *drawn = shown->id;
  return (FbPage){ shown->parent, item->scope == FB_SCOPE_PART ? item->parent : 0 };
}

static int
compare_ranks (gconstpointer data_a, gconstpointer data_b)
{
  const FbItem *a = *(const FbItem *const *) data_a, *b = *(const FbItem *const *) data_b;
  guint rank_a = a->module.rank - 1, rank_b = b->module.rank - 1; /* 0 becomes the last */

  return rank_a != rank_b ? (rank_a < rank_b ? -1 : 1) : (int) a->id - (int) b->id;
}

void
fb_sort_by_rank (GPtrArray *modules)
{
  g_ptr_array_sort (modules, compare_ranks);
}

GPtrArray *
fb_model_list_ranked (const FbModel *self, FbId composite)
{
  GPtrArray *modules = g_ptr_array_new ();

  for (const FbItem *item = NULL; (item = fb_model_next (self, item));)
    if (item->kind == FB_ITEM_MODULE &&
        (composite != 0 ? item->parent == composite : item->scope == FB_SCOPE_PLANT))
      g_ptr_array_add (modules, (gpointer) item);
  fb_sort_by_rank (modules);
  return modules;
}

static void
flatten (const FbModel *self, const FbTree *tree, const GPtrArray *modules, GPtrArray *flat)
{
  for (guint i = 0; i < modules->len; i++)
    {
      const FbItem *module = g_ptr_array_index (modules, i);
      const GArray *ids = fb_tree_get_children (tree, module->id);
      g_autoptr (GPtrArray) parts = NULL;

      if (!fb_item_is_instance (module))
        {
          g_ptr_array_add (flat, (gpointer) module);
          continue;
        }
      parts = g_ptr_array_new ();
      for (guint p = 0; p < ids->len; p++)
        if (fb_model_get (self, g_array_index (ids, FbId, p))->kind == FB_ITEM_MODULE)
          g_ptr_array_add (parts, (gpointer) fb_model_get (self, g_array_index (ids, FbId, p)));
      fb_sort_by_rank (parts);
      flatten (self, tree, parts, flat);
    }
}

GPtrArray *
fb_model_list_flat (const FbModel *self)
{
  g_autoptr (FbTree) tree = fb_tree_new (self);
  g_autoptr (GPtrArray) modules = fb_model_list_ranked (self, 0);
  GPtrArray *flat = g_ptr_array_sized_new (modules->len);

  flatten (self, tree, modules, flat);
  return flat;
}
