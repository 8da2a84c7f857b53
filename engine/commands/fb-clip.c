#include "engine/commands/fb-clip.h"

#include "engine/commands/fb-print.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-pipes.h"
#include "engine/model/fb-properties.h"
#include "engine/model/fb-tree.h"

typedef enum
{
  UNUSED,
  READ,
  CHOSEN,
  WRITTEN,
} Use;

static void
note_use (GHashTable *uses, FbId id, Use use)
{
  if (use > GPOINTER_TO_UINT (g_hash_table_lookup (uses, GUINT_TO_POINTER (id))))
    g_hash_table_insert (uses, GUINT_TO_POINTER (id), GUINT_TO_POINTER (use));
}

static void
print_used (const FbModel *model, GHashTable *uses, Use use, GString *text)
{
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->kind != FB_ITEM_MODULE &&
        GPOINTER_TO_UINT (g_hash_table_lookup (uses, GUINT_TO_POINTER (item->id))) == use)
      fb_print_item (model, item, FB_PRINT_LOOSE | (use != CHOSEN ? FB_PRINT_UNPLACED : 0), text);
}

static void
note_symbol (const FbModel *model, const FbItem *item, GHashTable *symbols)
{
  const FbItem *symbol = item->kind == FB_ITEM_SYMBOL
                             ? item
                             : fb_model_find_mentioned (model, fb_item_get_property (item, FB_TYPE_KEY));

  if (symbol != NULL && symbol->kind == FB_ITEM_SYMBOL)
    g_hash_table_add (symbols, GUINT_TO_POINTER (symbol->id));
}

static gboolean
is_member (const FbItem *item, GHashTable *symbols)
{
  return item->kind == FB_ITEM_INSTRUMENT && g_hash_table_contains (symbols, GUINT_TO_POINTER (item->parent));
}

/* With those that they use, and then the instruments inside. */
static void
print_symbols (const FbModel *model, GHashTable *symbols, GString *text)
{
  for (guint n_known = 0; n_known < g_hash_table_size (symbols);)
    {
      n_known = g_hash_table_size (symbols);
      for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
        if (is_member (item, symbols))
          note_symbol (model, item, symbols);
    }
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (g_hash_table_contains (symbols, GUINT_TO_POINTER (item->id)))
      fb_print_item (model, item, FB_PRINT_NONE, text);
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (is_member (item, symbols))
      fb_print_item (model, item, FB_PRINT_NONE, text);
}

/* So that what is cut and pasted feeds them again. */
static void
print_outside_readers (const FbModel *model, GHashTable *uses, GString *text)
{
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    for (int p = 0; item->kind == FB_ITEM_MODULE && p < item->n_bindings; p++)
      if (GPOINTER_TO_UINT (g_hash_table_lookup (uses, GUINT_TO_POINTER (item->bindings[p].to.id))) ==
              CHOSEN &&
          !g_hash_table_contains (uses, GUINT_TO_POINTER (item->id)) &&
          item->module.shape->ports[p].role != FB_OUTPUT &&
          fb_end_get_automatic_node (model, item, p) == NULL)
        {
          g_autofree char *tag = fb_model_dup_tag (model, item->bindings[p].to);

          g_string_append_printf (text, "connect %s %s.%s\n", fb_name_get_local (tag), item->name,
                                  item->module.shape->ports[p].name);
        }
}

/* The same for the ends that meet those of @module at automatic Nodes, which a cut may take away. */
static void
print_outside_ends (const FbModel *model, GHashTable *uses, const FbItem *module, GHashTable *nodes,
                    GString *text)
{
  for (int p = 0; p < module->n_bindings; p++)
    {
      const FbItem *node = fb_end_get_automatic_node (model, module, p);
      g_autoptr (GArray) ends = NULL;

      if (node == NULL || !g_hash_table_add (nodes, (gpointer) node))
        continue;
      ends = fb_model_list_ends (model, module->bindings[p].to);
      for (guint i = 0; i < ends->len; i++)
        {
          FbRef end = g_array_index (ends, FbRef, i);
          g_autofree char *tag = fb_model_dup_tag (model, end);

          if (!g_hash_table_contains (uses, GUINT_TO_POINTER (end.id)))
            g_string_append_printf (text, "pipe %s.%s %s\n", fb_name_get_local (module->name),
                                    module->module.shape->ports[p].name, tag);
        }
    }
}

char *
fb_clip_copy (const FbModel *model, const FbId *ids, guint n_ids)
{
  g_autoptr (GHashTable) uses = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) composites = g_array_new (FALSE, FALSE, sizeof (FbId));
  g_autoptr (GHashTable) symbols = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) modules = g_ptr_array_new ();
  g_autoptr (GArray) all = fb_model_list_inner_nodes (model, ids, n_ids, FALSE);
  g_autoptr (GHashTable) nodes = g_hash_table_new (NULL, NULL);
  GString *text = g_string_new (NULL);

  g_array_prepend_vals (all, ids, n_ids);
  for (guint i = 0; i < all->len; i++)
    {
      const FbItem *item = fb_model_get (model, g_array_index (all, FbId, i));

      if (item != NULL && (item->kind == FB_ITEM_INSTRUMENT || item->kind == FB_ITEM_SYMBOL))
        note_symbol (model, item, symbols);
      if (item == NULL || (item->kind > FB_ITEM_NOTE && item->kind != FB_ITEM_INSTRUMENT) ||
          item->scope == FB_SCOPE_PART)
        continue;
      note_use (uses, item->id, CHOSEN);
      if (item->kind == FB_ITEM_MODULE)
        g_ptr_array_add (modules, (gpointer) item);
      if (fb_item_is_instance (item))
        g_array_append_val (composites, fb_model_get_composite (model, item)->id);
      for (int p = 0; p < item->n_bindings; p++)
        if (item->bindings[p].to.id != 0 && item->bindings[p].to.port == 0)
          note_use (uses, item->bindings[p].to.id,
                    item->module.shape->ports[p].role == FB_OUTPUT ? WRITTEN : READ);
    }
  fb_sort_by_rank (modules);

  fb_print_composites (model, (const FbId *) (gpointer) composites->data, composites->len, text);
  print_symbols (model, symbols, text);
  print_used (model, uses, READ, text);
  for (guint i = 0; i < modules->len; i++)
    fb_print_item (model, g_ptr_array_index (modules, i), FB_PRINT_LOOSE, text);
  print_used (model, uses, CHOSEN, text);
  print_used (model, uses, WRITTEN, text);
  print_outside_readers (model, uses, text);
  for (guint i = 0; i < modules->len; i++)
    print_outside_ends (model, uses, g_ptr_array_index (modules, i), nodes, text);
  return g_string_free (text, FALSE);
}
